//! Crowd calls that build their own grid, and answer in the caller's order.

use core::fmt;

use super::bubbles::{Bubbles, widest};
use super::escape::Escaping;
use super::flock::Flocking;
use super::nearest::{AsIndex, Nearest};
use super::output::{AsVector, compute};
use super::tile::lookup;
use crate::batch::per_agent::PerAgent;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::body::health::Health;
use crate::error::{Error, require};
use crate::math::{Vector, max, sanitize};
use crate::sense::grid::{Grid, RADII};
use crate::threads::{Join, Threads};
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

    /// Writes [`Flock::velocity`] for every agent to `out`.
    ///
    /// It matches a loop over all pairs up to rounding. The exception is that agents at one point
    /// (within 1e-18) are pushed apart, each in a direction that depends on its index. An agent
    /// whose velocity is non-finite counts as standing still.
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
        compute(grid, threads, AsVector, (out, &mut []), |writer| writer.write_all(&flocking));
        Ok(())
    }

    /// Flocks with predators: [`Escape::heading`] over [`flock`](Self::flock) for every agent.
    ///
    /// It writes a unit heading to `out`, ready for [`batch::turn`](crate::batch::turn), and the
    /// alert level to `alerts`. Predators are not part of the crowd, and may be noticed from beyond
    /// the flock's reach. Every block of agents looks at every predator, so keep them to dozens.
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
        compute(grid, threads, AsVector, (out, alerts), |writer| {
            writer.write_all(&Escaping { flock, escape, predators: &lookup(predators) });
        });
        Ok(())
    }

    /// Writes [`bubble_velocity`](crate::bubble_velocity) for every agent to `out`.
    ///
    /// `radii[a][b]` is the bubble that an agent of kind `a` sees around one of kind `b`. By default
    /// every agent has full health and no pull. Agents at one point are pushed apart, each in a
    /// direction that depends on its index.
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
        let has_every_kind = usize::from(kinds.iter().copied().max().unwrap_or(0)) < KINDS;
        require!(has_every_kind, "`radii` must have a row for every kind");
        let fits = |length: usize| length == positions.len();
        require!(
            healths.map(<[_]>::len).is_none_or(fits),
            "`healths` must be as long as `positions`"
        );
        require!(pulls.map(<[_]>::len).is_none_or(fits), "`pulls` must be as long as `positions`");
        let speed = speed.values();
        speed.check_speeds(positions.len())?;
        let grid = self.grid(reach, out.len())?.with_kinds(kinds, threads);
        compute(grid, threads, AsVector, (out, &mut []), |writer| {
            let pulls = pulls.map(lookup);
            let pulls = pulls.as_ref().map(|pulls| pulls as _);
            writer.write_all(&Bubbles::new(radii, healths, pulls, speed));
        });
        Ok(())
    }

    /// Writes to `out` the index of each agent's nearest *other* agent that is strictly within
    /// `range`, or `None` if there is none.
    ///
    /// The lowest index wins a tie, and distances below 1e-18 may tie. A negative or NaN range
    /// counts as zero. The time grows with the number of agents within `range`, so keep it as short
    /// as the job allows. For a single search with no limit, use [`nearest`](crate::nearest).
    ///
    /// # Errors
    /// If `out` is not as long as the positions, `range` is over 1e9, there are healths or pulls,
    /// or [`Grid::new`] refuses the agents or the storage. Nothing is written.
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

    /// Works like [`nearest`](Self::nearest), but finds only agents whose entry in `kinds` is `kind`.
    ///
    /// Every agent gets a result, whatever its own kind is.
    ///
    /// # Errors
    /// Those of [`nearest`](Self::nearest), and if `kinds` is not as long as the positions.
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

    fn find_nearest(
        self,
        filter: Option<(u8, &[u8])>,
        range: f32,
        out: &mut [Option<usize>],
    ) -> Result<(), Error> {
        let (threads, range) = (self.threads, sanitize::limit(range));
        self.check_no_bubble_inputs()?;
        require!(range <= RADII[1], "`range` must be at most 1e9");
        let mut grid = self.grid(range, out.len())?;
        if let Some((_, kinds)) = filter {
            grid = grid.with_kinds(kinds, threads);
        }
        let nearest = Nearest { kind: filter.map(|(kind, _)| kind), range };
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

    fn flock_grid(self, flock: &Flock, velocities: &[V], out: &[V]) -> Result<Grid<'a, N>, Error> {
        let Self { positions, threads, .. } = self;
        self.check_no_bubble_inputs()?;
        require!(flock.reach() <= RADII[1], "`flock` must reach no further than 1e9");
        require!(
            velocities.len() == positions.len(),
            "`velocities` must be as long as `positions`"
        );
        Ok(self.grid(flock.reach(), out.len())?.with_facings(velocities, threads))
    }

    fn grid(self, reach: f32, outputs: usize) -> Result<Grid<'a, N>, Error> {
        require!(outputs == self.positions.len(), "`out` must be as long as `positions`");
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
