use super::candidates::{Buffers, Pair, PairSum};
use super::sweep::{Query, Sweep, sorted_results};
use super::tile::{Results, Tile};
use crate::batch::per_agent::{PerAgent, Values};
use crate::behavior::coincident::separation_direction;
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::FlockSums;
use crate::error::{Error, require};
use crate::math::{Lanes, Vector, sanitize};
use crate::sense::grid::Grid;
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// [`Flock::velocity`] for the agents of a grid that has [headings](Grid::with_headings).
///
/// Like every crowd call, it fills `out` in the grid's sorted order, from place `start` on. Pass 0
/// and a whole slice, or give each thread a chunk; then [`Grid::restore`] the input order. `speed`
/// is in input order.
///
/// It matches all-pairs but for rounding, except that agents at one point (within 1e-18) are
/// pushed apart, each its own way by index.
///
/// # Errors
/// If the flock reaches further than the grid's radius, `speed` is not as long as the positions,
/// or `out` runs past the last agent. Nothing is written.
///
/// # Examples
/// ```
/// use steermath::{Flock, Grid, batch, checked};
///
/// let flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
/// let (positions, velocities) = ([[0.0, 0.0], [3.0, 0.0]], [[1.0, 0.0], [0.0, 1.0]]);
/// let (mut sorted, mut desired) = ([[0.0, 0.0]; 2], [[0.0, 0.0]; 2]);
///
/// let mut storage = vec![0; Grid::<2>::storage_needed(2)];
/// let grid = Grid::new(&positions, 7.0, None, &mut storage)?.with_headings(&velocities)?;
/// batch::flock(&grid, &flock, 4.0, 0, &mut sorted)?;
/// grid.restore(&sorted, &mut desired)?;
/// assert_eq!(desired, [[1.0, 2.0], [1.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn flock<V: Vector<N>, const N: usize>(
    grid: &Grid<N>,
    flock: &Flock,
    speed: impl PerAgent,
    start: usize,
    out: &mut [V],
) -> Result<(), Error> {
    check_reach(grid, flock)?;
    speed.values().check_speeds(grid.agents())?;
    let flocking = Flocking { flock, speed: speed.values() };
    sorted_results(grid, &flocking, start, out, |answer| answer.vector())
}

pub(super) fn check_reach<const N: usize>(grid: &Grid<N>, flock: &Flock) -> Result<(), Error> {
    require!(
        flock.reach() <= grid.radius(),
        "`flock` must reach no further than the grid's radius"
    );
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Flocking<'a> {
    pub(super) flock: &'a Flock,
    pub(super) speed: Values<'a>,
}

compile_here!(Sweep<'_, Flocking<'_>>);

impl Results for Flocking<'_> {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        simd::run::<N>(Sweep { query: *self, columns, tile });
    }
}

impl Query for Flocking<'_> {
    #[inline(always)]
    fn block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffers: &mut Buffers<B, N>,
        tile: &mut Tile,
    ) {
        let backend = block.backend;
        let mut sums = FlockSums::new(self.flock, block.facing());
        buffers.feed(block, self.flock.reach(), &mut sums);
        if !B::Lanes::all(!sums.has_coincident_neighbor()) {
            sums.separate_coincident(
                backend.gather_vectors(|lane| separation_direction(block.index(lane))),
            );
        }
        let speed = match self.speed {
            Values::Same(speed) => backend.splat(sanitize::speed(speed)),
            each => backend.gather(|lane| each.get(block.index(lane)).map_or(0.0, sanitize::speed)),
        };
        tile.store(backend, block.places.start, sums.desired(self.flock) * speed);
    }
}

impl<B: Backend, const N: usize> PairSum<B, N> for FlockSums<N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let facing = block.backend.splat_row(block.columns.facings, other);
        self.add(pair.offset, pair.distance, facing);
    }
}
