//! Flocking, then a second look at each tile for predators.

use core::ops::Range;

use super::flock::{Flocking, check_reach};
use super::sweep::sorted_results;
use super::tile::{Lookup, Results, Tile, lookup};
use crate::batch::per_agent::Values;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::direction_or;
use crate::error::Error;
use crate::math::{Lanes, Polar, VecN, Vector};
use crate::sense::grid::Grid;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, Job, compile_here};
use crate::world::wrap::shortest;

/// Flocking with predators: [`Escape::heading`] over [`flock`](super::flock), as a unit heading and an alert
/// level for each agent. `start` and `out` are as there.
///
/// Predators need not be in the grid, and may be noticed from beyond its radius. Every block of
/// agents looks at every predator, so keep them to dozens.
///
/// # Errors
/// If the flock reaches further than the grid's radius, or `out` runs past the last agent. Nothing
/// is written.
///
/// # Examples
/// ```
/// use steermath::*;
///
/// let flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
/// let escape = Escape::new(checked!(Switch::new(10.0, 20.0)), checked!(Vision::new(30.0, 1.5)));
/// let mut storage = vec![0; Grid::<2>::storage_needed(1)];
/// let grid = Grid::new(&[[0.0, 0.0]], 7.0, None, &mut storage)?.with_headings(&[[1.0, 0.0]])?;
///
/// let mut sorted = [([0.0, 0.0], Alert::Unaware)];
/// batch::escape(&grid, &flock, &escape, &[[0.0, 9.0]], 0, &mut sorted)?;
/// assert_eq!(sorted, [([0.0, -1.0], Alert::Threatened)]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn escape<V: Vector<N>, const N: usize>(
    grid: &Grid<N>,
    flock: &Flock,
    escape: &Escape,
    predators: &[V],
    start: usize,
    out: &mut [(V, Alert)],
) -> Result<(), Error> {
    check_reach(grid, flock)?;
    let escaping = Escaping { flock, escape, predators: &lookup(predators) };
    sorted_results(grid, &escaping, start, out, |answer| (answer.vector(), answer.alert()))
}

#[derive(Clone, Copy)]
pub(super) struct Escaping<'a> {
    pub(super) flock: &'a Flock,
    pub(super) escape: &'a Escape,
    pub(super) predators: Lookup<'a>,
}

impl Results for Escaping<'_> {
    fn fill<const N: usize>(&self, columns: &Columns, tile: &mut Tile) {
        Flocking { flock: self.flock, speed: Values::Same(1.0) }.fill::<N>(columns, tile);
        simd::run::<N>(Alarm { escaping: *self, columns, tile });
    }
}

/// Turns a tile of flocking wishes into headings and alerts.
pub(super) struct Alarm<'a> {
    pub(super) escaping: Escaping<'a>,
    pub(super) columns: &'a Columns<'a>,
    pub(super) tile: &'a mut Tile,
}

compile_here!(Alarm<'_>);

impl<const N: usize> Job<N> for Alarm<'_> {
    /// Most agents are far from every predator. The few others take the scalar call.
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self { escaping, columns, tile } = self;
        let (places, zero) = (tile.places.clone(), backend.splat(0.0));
        // Finite, so that no gap is NaN.
        let size = columns.table.size::<N>().saturated();
        let reach = escaping.escape.switch().outer() * 1.001 + 1e-18;

        tile.marks.fill(0);
        for predator in escaping.predators::<N>(columns) {
            for place in places.clone().step_by(B::WIDTH) {
                let Some(position) = backend.load_columns(columns.positions, place) else { break };
                let mut gap = backend.splat_vector(predator) - position;
                // Minus the shorter way round, which squares as `shortest` does in half the steps.
                for (gap, size) in gap.0.iter_mut().zip(size.0) {
                    *gap = (-gap.abs()).at_least(gap.abs() - backend.splat(size));
                }
                let calm = backend.splat(reach * reach).less_than(gap.dot(gap));
                if !B::Lanes::all(calm) {
                    tile.mark(backend, place, !calm);
                }
            }
        }

        for place in places.clone().step_by(B::WIDTH) {
            let (wish, marked) = tile.load::<B, N>(backend, place);
            let facing = backend.load_columns(columns.facings, place).unwrap_or(VecN([zero; N]));
            tile.store(backend, place, VecN::select(marked, wish, direction_or(wish, facing)));
            if !B::Lanes::all(!marked) {
                escaping.flee::<N>(columns, place..places.end.min(place + B::WIDTH), tile);
            }
        }
    }
}

impl Escaping<'_> {
    #[inline(always)]
    fn predators<const N: usize>(self, columns: &Columns) -> impl Iterator<Item = VecN<N>> {
        let all = (0..usize::MAX).map_while(self.predators);
        all.filter_map(|at| columns.table.stored(at.resized()))
    }

    /// Replaces the wish of each marked agent.
    #[inline(never)]
    fn flee<const N: usize>(self, columns: &Columns, places: Range<usize>, tile: &mut Tile) {
        for place in places {
            let (answer, position) = (tile.answer::<N>(place), columns.position::<N>(place));
            if answer.is_marked() {
                let offset = |at| shortest(at - position, columns.table.size()).saturated();
                let offsets =
                    self.predators(columns).map(|at| Polar::between(VecN::ZERO, offset(at)));
                let (heading, alert) =
                    self.escape.among(columns.facing(place), answer.floats(), offsets);
                tile.set(place, heading, alert);
            }
        }
    }
}
