//! The public methods of `Crowd`. Each one builds its own grid and writes its results in the
//! caller's order.

use core::fmt;

use super::bubble_pass::{BubblePass, largest_radius};
use super::bubbles::BubbleQuery;
use super::escape::{EscapeOp, Predators};
use super::flock::FlockQuery;
use super::nearest::{AsIndex, NearestQuery};
use super::output::{AsVector, compute};
use super::predator_grid::{MAX_FOR_ALL_PAIRS, PredatorSearch};
use super::result_tile::vector_lookup;
use crate::batch::per_agent::PerAgent;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::body::health::Health;
use crate::error::{Error, require};
use crate::math::{Vector, max, min, sanitize};
use crate::sense::grid::{Grid, RADIUS_RANGE};
use crate::threads::{Join, Threads};
use crate::world::wrap::Wrap;

/// Computes a neighbor-based behavior for every agent of a crowd.
///
/// A call takes linear time if the density is bounded. All input and output slices are in the same
/// order as the positions.
///
/// Each call sorts the agents into a [`Grid`] whose cells suit its search radius. The grid is built
/// in `storage`, which needs [`Grid::storage_needed`] `u32` elements and can be reused in every
/// frame. An agent with a non-finite position is not a neighbor of any agent, and its own result is
/// zero, or `None` in a search for the nearest agent.
///
/// # Examples
/// ```
/// use steermath::{Flock, Grid, batch::Crowd, checked};
///
/// const FLOCK: Flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
/// let (positions, velocities) = ([[3.0, 0.0], [0.0, 0.0]], [[0.0, 1.0], [1.0, 0.0]]);
/// let mut storage = vec![0; Grid::<2>::storage_needed(positions.len())];
///
/// let mut desired = [[0.0, 0.0]; 2];
/// Crowd::new(&positions, &mut storage).flock(&FLOCK, &velocities, 4.0, &mut desired)?;
/// assert_eq!(desired, [[1.0, 0.0], [1.0, 2.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
#[must_use = "nothing happens until a call such as `flock` or `nearest`"]
pub struct Crowd<'a, V, const N: usize> {
    positions: &'a [V],
    storage: &'a mut [u32],
    wrap: Option<Wrap<N>>,
    threads: Threads<'a>,
    healths: Option<&'a [Health]>,
    pulls: Option<&'a [V]>,
}

impl<'a, V: Vector<N> + Send + Sync, const N: usize> Crowd<'a, V, N> {
    /// Creates a crowd in an unbounded world. Its work runs on the calling thread.
    pub fn new(positions: &'a [V], storage: &'a mut [u32]) -> Self {
        Self { positions, storage, wrap: None, threads: Threads::ONE, healths: None, pulls: None }
    }

    /// Places the crowd in a wrapped world, where agents see each other across the edges.
    pub fn with_wrap(self, wrap: Wrap<N>) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// Divides the work into `parts` that can run in parallel.
    ///
    /// The results are bit-identical to those of a single thread. Two steps are not divided: the
    /// grid's sorting, and the search of [`escape`](Self::escape) for agents near many predators.
    ///
    /// `join` receives two tasks. It should run them in parallel and return when both have
    /// finished. With rayon, pass `&|a, b| _ = rayon::join(a, b)`, and use a few parts per thread
    /// to balance the load. A task that `join` does not run is run after it returns. A closure that
    /// is stored in a variable needs the parameter types shown in the example.
    ///
    /// # Examples
    /// ```
    /// # use steermath::{Grid, batch::Crowd};
    /// # let (positions, mut desired) = ([[0.0, 0.0], [1.0, 0.0]], [[0.0, 0.0]; 2]);
    /// # let mut storage = vec![0; Grid::<2>::storage_needed(2)];
    /// fn join(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    ///     std::thread::scope(|scope| {
    ///         scope.spawn(a);
    ///         b();
    ///     });
    /// }
    ///
    /// let crowd = Crowd::new(&positions, &mut storage).with_threads(2, &join);
    /// crowd.bubbles(&[[2.0]], &[0, 0], 3.0, &mut desired)?;
    /// assert_eq!(desired, [[-3.0, 0.0], [3.0, 0.0]]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "parallel", alias = "rayon")]
    pub fn with_threads(self, parts: usize, join: Join<'a>) -> Self {
        Self { threads: Threads { parts, join }, ..self }
    }

    /// Sets each agent's health for [`bubbles`](Self::bubbles). Health scales the agent's speed and
    /// the radii of the bubbles that it sees.
    pub fn with_healths(self, healths: &'a [Health]) -> Self {
        Self { healths: Some(healths), ..self }
    }

    /// Sets each agent's pull for [`bubbles`](Self::bubbles). The pull is the attraction vector of
    /// [`bubble_velocity`](crate::bubble_velocity).
    pub fn with_pulls(self, pulls: &'a [V]) -> Self {
        Self { pulls: Some(pulls), ..self }
    }

    /// Computes [`Flock::velocity`] for every agent, and writes the desired velocities to `out`.
    ///
    /// The result matches a loop over all pairs up to rounding, except that coincident agents
    /// (within 1e-18 of each other) are pushed apart. The direction of that push depends on the
    /// agent's index. A non-finite velocity is treated as zero.
    ///
    /// # Errors
    /// Returns an error and writes nothing if a slice is not as long as the positions, the flock's
    /// reach exceeds 1e9, healths or pulls are set, or [`Grid::new`] would reject the number of
    /// agents or the storage.
    pub fn flock(
        mut self,
        flock: &Flock,
        velocities: &[V],
        speed: impl PerAgent,
        out: &mut [V],
    ) -> Result<(), Error> {
        let threads = self.threads;
        let query = FlockQuery { flock, speed: speed.values() };
        query.speed.check_speeds(self.positions.len())?;
        self.check_flock_inputs(flock, velocities)?;
        let grid = self.build_grid(flock.search_radius(), out.len())?;
        let grid = grid.with_facings(velocities, threads);
        compute(grid, threads, AsVector, (out, &mut []), |writer| writer.write_all(&query));
        Ok(())
    }

    /// Computes flocking with escape from predators. For every agent, it applies
    /// [`Escape::heading`] to the result of [`flock`](Self::flock).
    ///
    /// The call writes a unit heading to `out`, ready for [`batch::turn`](crate::batch::turn), and
    /// the alert level to `alerts`. Predators are not part of the crowd, and agents can notice them
    /// from beyond the flock's reach.
    ///
    /// There may be any number of predators. An agent that is near one flees from all that it sees,
    /// so with many predators, keep the range of the escape's [`Vision`](crate::Vision) short.
    ///
    /// # Errors
    /// Returns the same errors as [`flock`](Self::flock).
    ///
    /// # Examples
    /// ```
    /// use steermath::*;
    ///
    /// let flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
    /// let vision = checked!(Vision::new(30.0, 1.5));
    /// let escape = Escape::new(checked!(Switch::new(10.0, 20.0)), vision);
    /// let (turn, speed, dt) = (checked!(TurnLimit::new(0.1)), 4.0, 1.0 / 60.0);
    ///
    /// let (mut positions, mut headings, hawk) = ([[0.0, 0.0]], [[1.0, 0.0]], [0.0, 5.0]);
    /// let (mut desired, mut alerts) = ([[0.0, 0.0]], [Alert::Unaware]);
    /// let mut storage = vec![0; Grid::<2>::storage_needed(1)];
    /// for _ in 0..60 {
    ///     let crowd = batch::Crowd::new(&positions, &mut storage);
    ///     crowd.escape(&flock, &escape, &headings, &[hawk], &mut desired, &mut alerts)?;
    ///     batch::turn(&turn, &mut headings, &desired)?;
    ///     batch::advance(None, &mut positions, &headings, speed * dt)?;
    /// }
    /// assert!(distance(positions[0], hawk) > 8.0);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn escape(
        mut self,
        flock: &Flock,
        escape: &Escape,
        headings: &[V],
        predators: &[V],
        out: &mut [V],
        alerts: &mut [Alert],
    ) -> Result<(), Error> {
        require!(
            headings.len() == self.positions.len(),
            "`headings` must be as long as `positions`"
        );
        require!(alerts.len() == self.positions.len(), "`alerts` must be as long as `positions`");
        self.check_flock_inputs(flock, headings)?;
        let Self { positions, wrap, threads, .. } = self;
        if positions.len().min(predators.len()) > MAX_FOR_ALL_PAIRS {
            let search = PredatorSearch { escape, positions, headings, predators, wrap, threads };
            return self.escape_many(flock, &search, out, alerts);
        }
        let grid = self.build_grid(flock.search_radius(), out.len())?;
        compute(grid.with_facings(headings, threads), threads, AsVector, (out, alerts), |writer| {
            let predators = Predators::All(&vector_lookup(predators));
            writer.write_all(&EscapeOp { flock, escape, predators });
        });
        Ok(())
    }

    /// Runs the steps that `predator_grid.rs` describes. Only the first grid can give an error.
    fn escape_many(
        mut self,
        flock: &Flock,
        search: &PredatorSearch<V, N>,
        out: &mut [V],
        alerts: &mut [Alert],
    ) -> Result<(), Error> {
        let PredatorSearch { escape, headings, threads, .. } = *search;
        let (reach, mark_radius) = (flock.search_radius(), search.mark_radius());
        // The flock's grid also serves for marking, unless its cells are too small.
        if let Some(radius) = mark_radius.filter(|&radius| radius > reach) {
            search.mark(&self.build_grid(min(radius, RADIUS_RANGE[1]), out.len())?, radius, alerts);
        }
        let grid = self.build_grid(reach, out.len())?.with_facings(headings, threads);
        match mark_radius {
            Some(radius) if radius > reach => {}
            Some(radius) => search.mark(&grid, radius, alerts),
            None => alerts.fill(Alert::Wary),
        }
        compute(grid, threads, AsVector, (out, &mut []), |writer| {
            writer.write_all(&EscapeOp { flock, escape, predators: Predators::Marked(alerts) });
        });
        search.flee(self.storage, out, alerts);
        Ok(())
    }

    /// Computes [`bubble_velocity`](crate::bubble_velocity) for every agent, and writes the desired
    /// velocities to `out`.
    ///
    /// `radii[a][b]` is the radius of the bubble that an agent of kind `a` sees around an agent of
    /// kind `b`, which is the distance within which it is repelled. By default, every agent has
    /// full health and no pull. Coincident agents are pushed apart, each in a direction that
    /// depends on its index.
    ///
    /// A wide bubble slows the search only between the two kinds that it concerns.
    ///
    /// # Errors
    /// Returns an error and writes nothing if a slice is not as long as the positions, a kind has
    /// no row in `radii`, a radius exceeds 1e9, or [`Grid::new`] would reject the number of agents
    /// or the storage.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Grid, batch::Crowd};
    ///
    /// // Prey (kind 1) see a bubble of radius 5 around hunters (kind 0).
    /// let (radii, kinds) = ([[0.0, 0.0], [5.0, 0.0]], [1, 0]);
    /// let (positions, mut desired) = ([[3.0, 0.0], [0.0, 0.0]], [[0.0, 0.0]; 2]);
    /// let mut storage = vec![0; Grid::<2>::storage_needed(2)];
    ///
    /// Crowd::new(&positions, &mut storage).bubbles(&radii, &kinds, 2.0, &mut desired)?;
    /// assert_eq!(desired, [[2.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn bubbles<const KINDS: usize>(
        mut self,
        radii: &[[f32; KINDS]; KINDS],
        kinds: &[u8],
        speed: impl PerAgent,
        out: &mut [V],
    ) -> Result<(), Error> {
        let Self { positions, threads, healths, pulls, .. } = self;
        let mut reach = largest_radius(radii.as_flattened());
        require!(reach <= RADIUS_RANGE[1], "`radii` must be at most 1e9");
        require!(kinds.len() == positions.len(), "`kinds` must be as long as `positions`");
        let has_every_kind = usize::from(kinds.iter().copied().max().unwrap_or(0)) < KINDS;
        require!(has_every_kind, "`radii` must have a row for every kind");
        let has_agent_count = |length: usize| length == positions.len();
        require!(
            healths.map(<[_]>::len).is_none_or(has_agent_count),
            "`healths` must be as long as `positions`"
        );
        require!(
            pulls.map(<[_]>::len).is_none_or(has_agent_count),
            "`pulls` must be as long as `positions`"
        );
        let speed = speed.values();
        speed.check_speeds(positions.len())?;

        // Between passes, `out` holds each agent's sum. Only the first grid can give an error.
        let mut has_sums = false;
        loop {
            let mut grid = self.build_grid(reach, out.len())?.with_kinds(kinds, threads);
            let pass = BubblePass::plan(radii, kinds, reach, grid.columns().mean_occupancy());
            reach = pass.next_reach;
            if pass.is_idle {
                continue;
            }
            if pass.skips_kinds {
                grid = grid.grouped_by_kind(positions, threads);
            }
            if has_sums {
                grid = grid.with_vectors(out, threads);
            }
            compute(grid, threads, AsVector, (out, &mut []), |writer| {
                let pulls = pulls.map(vector_lookup);
                let pulls = pulls.as_ref().map(|pulls| pulls as _);
                writer.write_all(&BubbleQuery::new(radii, pass, healths, pulls, speed));
            });
            if pass.is_last() {
                return Ok(());
            }
            has_sums = true;
        }
    }

    /// Writes to `out` the index of each agent's nearest *other* agent that is strictly within
    /// `range`, or `None` if there is none.
    ///
    /// The lowest index wins a tie. Distances below 1e-18 may tie, and a range below that may find
    /// nobody. A negative or NaN range is treated as zero. The running time grows with the number
    /// of agents within `range`, so keep the range as short as you can. For a single search with no
    /// limit, use [`nearest`](crate::nearest).
    ///
    /// # Errors
    /// Returns an error and writes nothing if `out` is not as long as the positions, `range`
    /// exceeds 1e9, healths or pulls are set, or [`Grid::new`] would reject the number of agents or
    /// the storage.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Grid, batch::Crowd};
    ///
    /// let (positions, mut nearest) = ([[9.0, 0.0], [0.0, 0.0], [1.0, 0.0]], [None; 3]);
    /// let mut storage = vec![0; Grid::<2>::storage_needed(3)];
    ///
    /// Crowd::new(&positions, &mut storage).nearest(5.0, &mut nearest)?;
    /// assert_eq!(nearest, [None, Some(2), Some(1)]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "closest")]
    pub fn nearest(self, range: f32, out: &mut [Option<usize>]) -> Result<(), Error> {
        self.find_nearest(None, range, out)
    }

    /// Works like [`nearest`](Self::nearest), but finds only agents whose entry in `kinds` is
    /// `kind`.
    ///
    /// Every agent gets a result, whatever its own kind is.
    ///
    /// # Errors
    /// Returns the same errors as [`nearest`](Self::nearest), and also an error if `kinds` is not
    /// as long as the positions.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Grid, batch::Crowd};
    ///
    /// const HUNTER: u8 = 0;
    /// const PREY: u8 = 1;
    /// let (positions, kinds) = ([[0.0, 0.0], [1.0, 0.0], [4.0, 0.0]], [HUNTER, HUNTER, PREY]);
    /// let (mut storage, mut targets) = (vec![0; Grid::<2>::storage_needed(3)], [None; 3]);
    ///
    /// Crowd::new(&positions, &mut storage).nearest_of_kind(PREY, &kinds, 5.0, &mut targets)?;
    /// assert_eq!(targets, [Some(2), Some(2), None]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn nearest_of_kind(
        self,
        kind: u8,
        kinds: &[u8],
        range: f32,
        out: &mut [Option<usize>],
    ) -> Result<(), Error> {
        require!(kinds.len() == self.positions.len(), "`kinds` must be as long as `positions`");
        self.find_nearest(Some((kind, kinds)), range, out)
    }

    /// Runs either search. `filter` holds the kind to find and the kind of every agent.
    fn find_nearest(
        mut self,
        filter: Option<(u8, &[u8])>,
        range: f32,
        out: &mut [Option<usize>],
    ) -> Result<(), Error> {
        let (threads, range) = (self.threads, sanitize::limit(range));
        self.check_no_bubble_inputs()?;
        require!(range <= RADIUS_RANGE[1], "`range` must be at most 1e9");
        let mut grid = self.build_grid(range, out.len())?;
        if let Some((_, kinds)) = filter {
            grid = grid.with_kinds(kinds, threads);
        }
        let nearest = NearestQuery { kind: filter.map(|(kind, _)| kind), range };
        compute(grid, threads, AsIndex, (out, &mut []), |writer| writer.write_all(&nearest));
        Ok(())
    }

    fn check_no_bubble_inputs(&self) -> Result<(), Error> {
        require!(
            self.healths.is_none() && self.pulls.is_none(),
            "`healths` and `pulls` are for bubbles only"
        );
        Ok(())
    }

    /// Checks the arguments that `flock` and `escape` share.
    fn check_flock_inputs(&self, flock: &Flock, velocities: &[V]) -> Result<(), Error> {
        self.check_no_bubble_inputs()?;
        require!(
            flock.search_radius() <= RADIUS_RANGE[1],
            "`flock` must reach no further than 1e9"
        );
        require!(
            velocities.len() == self.positions.len(),
            "`velocities` must be as long as `positions`"
        );
        Ok(())
    }

    /// Checks the length of the output, and builds a grid for neighbors within `reach`.
    fn build_grid(&mut self, reach: f32, output_length: usize) -> Result<Grid<'_, N>, Error> {
        require!(output_length == self.positions.len(), "`out` must be as long as `positions`");
        Grid::build(
            self.positions,
            V::into,
            max(RADIUS_RANGE[0], reach),
            self.wrap,
            self.storage,
            self.threads,
        )
    }
}

impl<V, const N: usize> fmt::Debug for Crowd<'_, V, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (agents, parts) = (self.positions.len(), self.threads.parts);
        let mut fields = formatter.debug_struct("Crowd");
        fields.field("agents", &agents).field("wrap", &self.wrap).field("parts", &parts);
        fields.finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<V, const N: usize> defmt::Format for Crowd<'_, V, N> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "Crowd {{ agents: {} }}", self.positions.len());
    }
}
