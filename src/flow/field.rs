//! The public flow field type. `build.rs` and `march.rs` fill it, and `lookup.rs`, `heading.rs` and
//! `speed.rs` read it.

use super::build::Phase;
use super::goals::{self, StoredGoal};
use super::layout::Layout;
use super::lookup::Lookup;
use super::march::Search;
use super::queue::{BUCKETS, Cursor, Queue};
use super::terrain::Terrain;
use super::value::{MAX_GOALS, Value};
use crate::body::motor::Motor;
use crate::error::{Error, require};
use crate::math::{VecN, Vector, sanitize};

/// The best route from everywhere on a [`Terrain`] to the nearest of some goals.
///
/// Call [`set_goals`](Self::set_goals) and then [`build`](Self::build). After that, any number of
/// agents can ask for their [`velocity`](Self::velocity). The [module](super) has an example.
///
/// Where no goal can be reached, the field leads to the reachable point that is nearest to one. So
/// agents gather at a closed door, or at the edge of the rock that holds their goal.
///
/// It can own or borrow its storage: `S` is a `Vec`, an array or a slice of `u32`.
#[doc(alias = "pathfinding", alias = "dijkstra_map", alias = "integration_field")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FlowField<S> {
    layout: Layout,
    goal_count: usize,
    /// Whether the build has settled any cell. Until then, lookups need not search for one.
    has_source: bool,
    phase: Phase,
    cursor: Cursor,
    /// A value for each cell, then the queue's buckets, and then the goals.
    storage: S,
}

// This is implemented for one concrete type, so that a call needs no type arguments.
impl FlowField<()> {
    /// Returns how many `u32` elements of storage a field needs for up to this many goals. That is
    /// one per cell, two per goal, and 256 more.
    #[must_use]
    pub const fn storage_needed(layout: Layout, goals: usize) -> usize {
        layout.cell_count().saturating_add(BUCKETS).saturating_add(goals.saturating_mul(2))
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> FlowField<S> {
    /// Creates a field with no goal, in which every velocity is zero.
    ///
    /// # Errors
    /// Returns an error, and writes nothing, if `storage` is too short for one goal.
    /// [`Error::storage_needed`] gives the required length.
    pub fn new(layout: Layout, mut storage: S) -> Result<Self, Error> {
        split(&layout, storage.as_mut(), 1)?;
        let (phase, cursor) = (Phase::Finished, Cursor::START);
        Ok(Self { layout, goal_count: 0, has_source: false, phase, cursor, storage })
    }

    /// Clears the field and starts a new [build](Self::build). Call it again whenever the terrain
    /// has changed.
    ///
    /// Non-finite goals are skipped. Of several goals in one cell, agents go to only one.
    ///
    /// # Errors
    /// Returns an error, and leaves the field unchanged, if there are more than 2²⁴ goals or the
    /// storage is too short for them. In the second case, [`Error::storage_needed`] gives the
    /// required length.
    pub fn set_goals<V: Vector<N>, const N: usize>(&mut self, goals: &[V]) -> Result<(), Error> {
        require!(
            u32::try_from(goals.len()).is_ok_and(|count| count <= MAX_GOALS),
            "FlowField: `goals` must be at most 2^24"
        );
        let layout = self.layout;
        let (values, buckets, slots) = split(&layout, self.storage.as_mut(), goals.len())?;
        values.fill(Value::UNSEEN.0);
        buckets.fill(Value::END.0);
        self.goal_count = 0;
        for (slot, goal) in slots.iter_mut().zip(goals.iter().filter_map(|&it| layout.project(it)))
        {
            *slot = goals::stored(&layout, goal);
            self.goal_count += 1;
        }
        goals::sort(slots.get_mut(..self.goal_count).unwrap_or_default());
        self.phase = if self.goal_count == 0 { Phase::Finished } else { Phase::MarkGoal(0) };
        (self.cursor, self.has_source) = (Cursor::START, false);
        Ok(())
    }

    /// Continues the build for about `budget` cells, and returns whether it is finished. Pass
    /// `usize::MAX` to finish at once.
    ///
    /// The finished field does not depend on the budgets. Cells near the goals are ready first, and
    /// the velocity in the others is zero until they are. To keep agents moving during a rebuild,
    /// keep two fields and swap them.
    ///
    /// With a terrain of another layout, it does nothing and returns `true`, so that a loop ends.
    ///
    /// # Examples
    /// ```
    /// use steermath::flow::{FlowField, Layout, Terrain};
    ///
    /// let layout = Layout::new([0.0, 0.0], 1.0, 100, 100)?;
    /// let terrain = Terrain::new(layout, 0.4, vec![0; Terrain::storage_needed(layout)])?;
    /// let mut field = FlowField::new(layout, vec![0; FlowField::storage_needed(layout, 1)])?;
    /// field.set_goals(&[[5.0, 5.0]])?;
    ///
    /// assert!(!field.build(&terrain, 6000));
    /// assert!(field.is_reachable(&terrain, [9.0, 9.0]));
    /// assert!(!field.is_reachable(&terrain, [99.0, 99.0]));
    ///
    /// assert!(field.build(&terrain, 6000));
    /// assert!(field.is_reachable(&terrain, [99.0, 99.0]));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn build<T: AsRef<[u32]>>(&mut self, terrain: &Terrain<T>, budget: usize) -> bool {
        let parts = split(&self.layout, self.storage.as_mut(), self.goal_count).ok();
        let Some((values, buckets, goals)) = parts.filter(|_| terrain.layout() == self.layout)
        else {
            return true;
        };
        let queue = Queue { buckets, cursor: self.cursor };
        let mut search =
            Search { graph: terrain.graph(), values, goals, queue, has_source: self.has_source };
        self.phase = search.run(self.phase, budget, &|goal| terrain.cell_of_goal(goal));
        (self.cursor, self.has_source) = (search.queue.cursor, search.has_source);
        matches!(self.phase, Phase::Finished)
    }

    /// Returns the desired velocity that follows the field and stops exactly on the goal.
    ///
    /// The speed is the motor's maximum, except where the agent must brake for a sharp turn, or for
    /// the goal as in [`arrive_velocity`](crate::arrive_velocity). An agent that is off the grid or
    /// inside an obstacle first heads for the nearest point where it fits.
    ///
    /// The result is zero if:
    ///
    /// - `position` is non-finite, or `dt` is not positive and finite;
    /// - the field has no goal, the body fits nowhere, or the build has not reached `position`;
    /// - the terrain has another layout;
    /// - in 3D, the motor has another up axis than the [layout](Layout::on_ground).
    #[must_use]
    pub fn velocity<T: AsRef<[u32]>, V: Vector<N>, const N: usize>(
        &self,
        terrain: &Terrain<T>,
        position: V,
        motor: &Motor,
        dt: f32,
    ) -> V {
        let velocity = || {
            let (ground, dt) = (self.layout.project(position)?, sanitize::time_step(dt)?);
            let is_on_plane = N == 2 || motor.up().is_none_or(|up| up == self.layout.up());
            self.lookup(terrain).filter(|_| is_on_plane)?.velocity(ground, motor, dt)
        };
        self.layout.lift(velocity().unwrap_or(VecN::ZERO))
    }

    /// Returns the length of the route from `position` to where the field leads, with each part
    /// multiplied by its [cost](Terrain::set_costs) and crowding. It is an estimate. On open ground
    /// it is within 2% plus one cell, and each change of cost can add the cost of half a cell.
    ///
    /// Returns `None` if `position` is non-finite, the field has no goal, the body fits nowhere,
    /// the build has not reached `position`, or the terrain has another layout.
    #[must_use]
    pub fn distance<T: AsRef<[u32]>, V: Vector<N>, const N: usize>(
        &self,
        terrain: &Terrain<T>,
        position: V,
    ) -> Option<f32> {
        let lookup = self.lookup(terrain)?;
        let sample = lookup.sample(self.layout.project(position)?)?;
        Some(lookup.cost_to_go(&sample) * self.layout.cell_size())
    }

    /// Returns whether a body that follows the field from `position` will reach a goal. The
    /// [guide](crate::guide::flow_fields#what-reachable-means) has the details.
    ///
    /// It is `false` inside a solid tile or deep inside a wall, and wherever
    /// [`distance`](Self::distance) is `None`.
    #[must_use]
    pub fn is_reachable<T: AsRef<[u32]>, V: Vector<N>, const N: usize>(
        &self,
        terrain: &Terrain<T>,
        position: V,
    ) -> bool {
        let sample = || self.lookup(terrain)?.sample(self.layout.project(position)?);
        sample().is_some_and(|sample| {
            !sample.value.is_cut_off() && terrain.connects(sample.position, sample.point)
        })
    }

    /// Returns the goal that is nearest to `position` in a straight line, at a height of 0.
    pub(crate) fn nearest_goal<V: Vector<N>, const N: usize>(&self, position: V) -> Option<V> {
        let goals = self.goals()?;
        let nearest = goals::nearest_goal(goals, self.layout.project(position)?, f32::INFINITY);
        // The squared distances overflow for a position that is very far away.
        Some(self.layout.lift(nearest.or(goals.first().map(goals::position_of))?))
    }

    /// Returns a hash of the number of goals and of three of them, by which agents recognize the
    /// followers of the same field. It is 0 if there are fewer than two goals.
    pub(crate) fn id(&self) -> u16 {
        let Some(goals @ [first, .., last]) = self.goals() else { return 0 };
        let mix = |hash: u32, &bits: &u32| (hash.rotate_left(13) ^ bits).wrapping_mul(0x9E37_79B1);
        let middle = goals.get(goals.len() / 2).unwrap_or(first);
        ((first.iter().chain(middle).chain(last).fold(goals.len() as u32, mix) >> 16) as u16).max(1)
    }

    #[inline]
    fn goals(&self) -> Option<&[StoredGoal]> {
        let rest = self.storage.as_ref().get(self.layout.cell_count()..)?;
        rest.get(BUCKETS..)?.as_chunks().0.get(..self.goal_count)
    }

    #[inline]
    fn lookup<'a, T: AsRef<[u32]>>(&'a self, terrain: &'a Terrain<T>) -> Option<Lookup<'a>> {
        let (values, goals) =
            (self.storage.as_ref().get(..self.layout.cell_count())?, self.goals()?);
        let is_usable = self.has_source && terrain.layout() == self.layout;
        is_usable.then_some(Lookup {
            graph: terrain.graph(),
            values,
            goals,
            radius: terrain.radius(),
            is_tiled: terrain.is_tiled,
        })
    }
}

/// The values, the buckets and the goals.
type Parts<'a> = (&'a mut [u32], &'a mut [u32; BUCKETS], &'a mut [StoredGoal]);

fn split<'a>(layout: &Layout, storage: &'a mut [u32], goals: usize) -> Result<Parts<'a>, Error> {
    let parts = storage.split_at_mut_checked(layout.cell_count()).and_then(|(values, rest)| {
        let (buckets, rest) = rest.split_first_chunk_mut()?;
        Some((values, buckets, rest.as_chunks_mut().0.get_mut(..goals)?))
    });
    parts.ok_or(Error::storage_too_short(
        "FlowField: `storage` must be at least `FlowField::storage_needed` elements long",
        FlowField::storage_needed(*layout, goals),
    ))
}
