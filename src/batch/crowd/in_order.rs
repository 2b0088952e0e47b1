//! Crowd calls that build their own grid, and answer in the caller's order.

use core::fmt;
use core::ops::Range;

use super::alarm::Escaping;
use super::bubbles::{Bubbles, check_slices, widest};
use super::flock::Flocking;
use super::tile::{Answer, Results, lookup};
use crate::batch::per_agent::PerAgent;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::body::health::Health;
use crate::error::{Error, require};
use crate::math::{Vector, max};
use crate::sense::grid::columns::Columns;
use crate::sense::grid::{Grid, RADII, last_kind};
use crate::threads::{Executor, Join, Threads};
use crate::world::wrap::Wrap;

/// One step of a whole crowd, in linear time at bounded density. Every slice is in your own order.
///
/// Each call sorts the agents into a [`Grid`] that suits it, in `storage` of
/// [`Grid::storage_needed`] words, which you keep from frame to frame. An agent with a bad position
/// is nobody's neighbour, and gets zero.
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
#[must_use = "nothing happens until `flock`, `escape` or `bubbles` is called"]
pub struct Crowd<'a, V, const N: usize> {
    positions: &'a [V],
    storage: &'a mut [u32],
    wrap: Option<Wrap<N>>,
    threads: Threads<'a>,
    healths: Option<&'a [Health]>,
    pulls: Option<&'a [V]>,
}

impl<'a, V: Vector<N> + Send + Sync, const N: usize> Crowd<'a, V, N> {
    /// Agents in an open world, on the calling thread.
    pub fn new(positions: &'a [V], storage: &'a mut [u32]) -> Self {
        Self { positions, storage, wrap: None, threads: Threads::ONE, healths: None, pulls: None }
    }

    /// The same agents in a wrapped world, where they see each other across its edges.
    pub fn with_wrap(self, wrap: Wrap<N>) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// Cuts all the work but the counting sort into `parts`, with the same bits as on one thread.
    ///
    /// `join` gets two tasks, runs them side by side, and returns when both have ended. With rayon
    /// it is `&|a, b| _ = rayon::join(a, b)`, and a few parts a thread even out the load. A task
    /// that it leaves out runs afterwards. A closure in a variable needs the types of the example.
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

    /// For [`bubbles`](Self::bubbles): each agent's health scales its speed and the radii it sees.
    pub fn with_healths(self, healths: &'a [Health]) -> Self {
        Self { healths: Some(healths), ..self }
    }

    /// For [`bubbles`](Self::bubbles): each agent's pull, as in
    /// [`bubble_velocity`](crate::bubble_velocity).
    pub fn with_pulls(self, pulls: &'a [V]) -> Self {
        Self { pulls: Some(pulls), ..self }
    }

    /// [`Flock::velocity`] for every agent, with the bits of [`batch::flock`](super::flock) on a
    /// grid whose radius is the flock's reach.
    ///
    /// # Errors
    /// If a slice is not as long as the positions, the flock reaches beyond 1e9, there are healths
    /// or pulls, or [`Grid::new`] refuses the agents or the storage. Nothing is written.
    pub fn flock(
        self,
        flock: &Flock,
        velocities: &[V],
        speed: impl PerAgent,
        out: &mut [V],
    ) -> Result<(), Error> {
        let (threads, flocking) = (self.threads, Flocking { flock, speed: speed.values() });
        flocking.speed.check_speeds(self.positions.len())?;
        let grid = self.flock_grid(flock, velocities, out)?;
        answer(grid, threads, (out, &mut []), |columns, places, put| {
            put.all(&flocking, columns, places);
        });
        Ok(())
    }

    /// Flocking with predators, as in [`batch::escape`](super::escape): a unit heading for each
    /// agent in `out`, ready for [`batch::turn`](crate::batch::turn), and its level in `alerts`.
    ///
    /// # Errors
    /// Those of [`flock`](Self::flock).
    ///
    /// # Examples
    /// ```
    /// use steermath::*;
    ///
    /// let flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
    /// let escape = Escape::new(checked!(Switch::new(10.0, 20.0)), checked!(Vision::new(30.0, 1.5)));
    /// let (turn, speed, dt) = (checked!(TurnLimit::new(0.1)), 4.0, 1.0 / 60.0);
    ///
    /// let (mut positions, mut headings, hawk) = ([[0.0, 0.0]], [[1.0, 0.0]], [0.0, 5.0]);
    /// let (mut wishes, mut alerts) = ([[0.0, 0.0]], [Alert::Unaware]);
    /// let mut storage = vec![0; Grid::<2>::storage_needed(1)];
    /// for _ in 0..60 {
    ///     let crowd = batch::Crowd::new(&positions, &mut storage);
    ///     crowd.escape(&flock, &escape, &headings, &[hawk], &mut wishes, &mut alerts)?;
    ///     batch::turn(&turn, &mut headings, &wishes)?;
    ///     batch::advance(None, &mut positions, &headings, speed * dt)?;
    /// }
    /// assert!(distance(positions[0], hawk) > 8.0);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn escape(
        self,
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
        let (threads, grid) = (self.threads, self.flock_grid(flock, headings, out)?);
        answer(grid, threads, (out, alerts), |columns, places, put| {
            put.all(&Escaping { flock, escape, predators: &lookup(predators) }, columns, places);
        });
        Ok(())
    }

    /// [`bubble_velocity`](crate::bubble_velocity) for every agent, as in
    /// [`batch::bubbles`](super::bubbles). `radii[a][b]` is the bubble that an agent of kind `a`
    /// sees around one of kind `b`.
    ///
    /// # Errors
    /// If a slice is not as long as the positions, a kind has no row in `radii`, a radius is over
    /// 1e9, or [`Grid::new`] refuses the agents or the storage. Nothing is written.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Grid, batch::Crowd};
    ///
    /// // Prey, kind 1, see a bubble of 5 around hunters, kind 0.
    /// let (radii, kinds) = ([[0.0, 0.0], [5.0, 0.0]], [1, 0]);
    /// let (positions, mut desired) = ([[3.0, 0.0], [0.0, 0.0]], [[0.0, 0.0]; 2]);
    /// let mut storage = vec![0; Grid::<2>::storage_needed(2)];
    ///
    /// Crowd::new(&positions, &mut storage).bubbles(&radii, &kinds, 2.0, &mut desired)?;
    /// assert_eq!(desired, [[2.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    pub fn bubbles<const KINDS: usize>(
        self,
        radii: &[[f32; KINDS]; KINDS],
        kinds: &[u8],
        speed: impl PerAgent,
        out: &mut [V],
    ) -> Result<(), Error> {
        let Self { positions, threads, healths, pulls, .. } = self;
        let reach = widest(radii.as_flattened());
        require!(reach <= RADII[1], "`radii` must be at most 1e9");
        require!(kinds.len() == positions.len(), "`kinds` must be as long as `positions`");
        check_slices(
            positions.len(),
            usize::from(last_kind(kinds)) < KINDS,
            healths,
            pulls,
            speed,
        )?;
        let (grid, speed) = (self.grid(reach, out)?.of_kinds(kinds, threads), speed.values());
        answer(grid, threads, (out, &mut []), |columns, places, put| {
            let pulls = pulls.map(lookup);
            let pulls = pulls.as_ref().map(|pulls| pulls as _);
            put.all(&Bubbles::new(radii, healths, pulls, speed), columns, places);
        });
        Ok(())
    }

    fn flock_grid(self, flock: &Flock, velocities: &[V], out: &[V]) -> Result<Grid<'a, N>, Error> {
        let Self { positions, threads, healths, pulls, .. } = self;
        require!(
            healths.is_none() && pulls.is_none(),
            "`healths` and `pulls` are for bubbles only"
        );
        require!(flock.reach() <= RADII[1], "`flock` must reach no further than 1e9");
        require!(
            velocities.len() == positions.len(),
            "`velocities` must be as long as `positions`"
        );
        Ok(self.grid(flock.reach(), out)?.facing(velocities, threads))
    }

    fn grid(self, reach: f32, out: &[V]) -> Result<Grid<'a, N>, Error> {
        require!(out.len() == self.positions.len(), "`out` must be as long as `positions`");
        Grid::build(
            self.positions,
            V::into,
            max(RADII[0], reach),
            self.wrap,
            self.storage,
            self.threads,
        )
    }
}

/// The alerts may be empty.
type Out<'a, V> = (&'a mut [V], &'a mut [Alert]);

/// Where answers go.
struct Put<'a, V> {
    out: Out<'a, V>,
    /// Whether by an agent's index, or by its place from the first.
    by_index: bool,
}

impl<V> Put<'_, V> {
    fn all<const N: usize>(
        mut self,
        results: &impl Results,
        columns: &Columns,
        places: Range<usize>,
    ) where
        V: Vector<N>,
    {
        let start = places.start;
        self.out.1.fill(Alert::Unaware);
        results.each(columns, places, |place, answer| {
            let at = if self.by_index { columns.index(place) } else { place - start };
            write(&mut self.out, at, answer);
        });
    }
}

/// The alerts start as unaware, and most stay so, which saves a cache miss an agent.
#[inline(always)]
fn write<V: Vector<N>, const N: usize>(
    (vectors, alerts): &mut Out<V>,
    at: usize,
    answer: Answer<N>,
) {
    if let Some(vector) = vectors.get_mut(at) {
        *vector = answer.vector();
    }
    if answer.is_marked()
        && let Some(alert) = alerts.get_mut(at)
    {
        *alert = answer.alert();
    }
}

/// Has `work` done for every place, and leaves the answers in the caller's order.
fn answer<V: Vector<N> + Send + Sync, const N: usize>(
    grid: Grid<N>,
    threads: Threads,
    (vectors, alerts): Out<V>,
    work: impl Fn(&Columns, Range<usize>, Put<V>) + Sync,
) {
    let (agents, by_index) = (grid.agents(), threads.parts < 2);
    threads.for_each_part(
        &grid.columns(),
        agents,
        (&mut *vectors, &mut *alerts),
        |columns, places, out| {
            work(columns, places, Put { out, by_index });
        },
    );
    if by_index {
        return;
    }
    // A thread can write only its own range, which was one of the sorted order. So the answers move
    // to the spent grid, from which each thread fetches those of its range of indices.
    let (stash, places) = grid.into_scratch();
    threads.for_each_part(
        (&*vectors, &*alerts),
        agents,
        &mut *stash,
        |(vectors, alerts), range, stash| {
            for (place, words) in range.zip(stash) {
                let Some(&vector) = vectors.get(place) else { return };
                *words = Answer::new(vector, alerts.get(place).copied().unwrap_or_default()).0;
            }
        },
    );
    threads.for_each_part(&*stash, agents, (vectors, alerts), |stash, range, mut out| {
        out.1.fill(Alert::Unaware);
        for (at, &place) in places.get(range).unwrap_or_default().iter().enumerate() {
            let Some(&words) = stash.get(place as usize) else { return };
            write(&mut out, at, Answer(words));
        }
    });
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
