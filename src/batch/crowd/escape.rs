//! Flocking, then a second look at each tile for predators.

use core::ops::Range;

use super::flock::Flocking;
use super::tile::{Lookup, Results, Tile};
use crate::batch::per_agent::Values;
use crate::behavior::escape::Escape;
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::direction_or;
use crate::math::{Lanes, Polar, VecN};
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, Job, compile_here};
use crate::world::wrap::shortest;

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
