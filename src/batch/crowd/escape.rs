//! The operation of `Crowd::escape`. It fills a tile with flocking results, and then makes a second
//! pass over the tile to react to predators.

use core::ops::Range;

use super::flock::FlockQuery;
use super::result_tile::{CrowdOp, ResultTile, VectorLookup};
use crate::batch::per_agent::Values;
use crate::behavior::escape::{Alert, Escape};
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::direction_or;
use crate::math::{Lanes, Polar, VecN};
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, Job, compile_here};
use crate::world::wrap::shortest_offset;

/// The parameters of `Crowd::escape`.
#[derive(Clone, Copy)]
pub(super) struct EscapeOp<'a> {
    pub(super) flock: &'a Flock,
    pub(super) escape: &'a Escape,
    pub(super) predators: Predators<'a>,
}

/// How the agents near a predator are found.
#[derive(Clone, Copy)]
pub(super) enum Predators<'a> {
    /// Every agent is tested against these few predators.
    All(VectorLookup<'a>),
    /// The agents with an alert in this slice are already marked. They keep their desired
    /// velocities, from which `predator_grid.rs` continues.
    Marked(&'a [Alert]),
}

impl CrowdOp for EscapeOp<'_> {
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile) {
        FlockQuery { flock: self.flock, speed: Values::Uniform(1.0) }.fill_tile::<N>(columns, tile);
        simd::run::<N>(PredatorPass { op: *self, columns, tile });
    }
}

/// The job that turns a tile of desired flocking velocities into headings and alerts.
pub(super) struct PredatorPass<'a> {
    pub(super) op: EscapeOp<'a>,
    pub(super) columns: &'a Columns<'a>,
    pub(super) tile: &'a mut ResultTile,
}

compile_here!(PredatorPass<'_>);

impl<const N: usize> Job<N> for PredatorPass<'_> {
    /// Most agents are far from every predator, and only need their velocity normalized. The few
    /// others go through the scalar function.
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self { op, columns, tile } = self;
        let (sorted_range, zero) = (tile.sorted_range.clone(), backend.splat(0.0));
        // The size of an unbounded world is saturated to a finite value, so that no offset is NaN.
        let size = columns.hash.size::<N>().saturated();
        let reach = op.escape.switch().outer() * 1.001 + 1e-18;

        // Mark the agents that may be within range of a predator.
        tile.statuses.fill(0);
        if let Predators::Marked(alerts) = op.predators {
            for (status, sorted_index) in tile.statuses.iter_mut().zip(sorted_range.clone()) {
                let alert = alerts.get(columns.original_index(sorted_index));
                *status = u32::from(alert != Some(&Alert::Unaware)) << 31;
            }
        }
        for predator in op.predators::<N>(columns) {
            for start in sorted_range.clone().step_by(B::WIDTH) {
                let Some(position) = backend.load_columns(columns.positions, start) else {
                    break;
                };
                let mut offset = backend.splat_vector(predator) - position;
                // This is the negated distance along each axis, across the edge if that is shorter.
                // Its square equals that of `shortest_offset`, in half the operations.
                for (offset, size) in offset.0.iter_mut().zip(size.0) {
                    *offset = (-offset.abs()).at_least(offset.abs() - backend.splat(size));
                }
                let out_of_range = backend.splat(reach * reach).less_than(offset.dot(offset));
                if !B::Lanes::all(out_of_range) {
                    tile.mark(backend, start, !out_of_range);
                }
            }
        }

        for start in sorted_range.clone().step_by(B::WIDTH) {
            // An unmarked agent heads along its desired velocity, or keeps its heading if that is
            // zero. A marked agent keeps its desired velocity as the input to `flee_marked`.
            let (desired, marked) = tile.load::<B, N>(backend, start);
            let facing = backend.load_columns(columns.facings, start).unwrap_or(VecN([zero; N]));
            tile.store(
                backend,
                start,
                VecN::select(marked, desired, direction_or(desired, facing)),
            );
            if !B::Lanes::all(!marked) && matches!(op.predators, Predators::All(_)) {
                op.flee_marked::<N>(columns, start..sorted_range.end.min(start + B::WIDTH), tile);
            }
        }
    }
}

impl EscapeOp<'_> {
    /// Returns the finite predator positions, folded into the world.
    #[inline(always)]
    fn predators<const N: usize>(self, columns: &Columns) -> impl Iterator<Item = VecN<N>> {
        let all = (0..usize::MAX).map_while(move |index| match self.predators {
            Predators::All(predator_at) => predator_at(index),
            Predators::Marked(_) => None,
        });
        all.filter_map(|predator| columns.hash.fold(predator.resized()))
    }

    /// Replaces the desired velocity of each marked agent with its escape heading and its alert.
    #[inline(never)]
    fn flee_marked<const N: usize>(
        self,
        columns: &Columns,
        sorted_range: Range<usize>,
        tile: &mut ResultTile,
    ) {
        for sorted_index in sorted_range {
            let (result, position) =
                (tile.result::<N>(sorted_index), columns.position::<N>(sorted_index));
            if result.has_status() {
                let offset = |predator| {
                    shortest_offset(predator - position, columns.hash.size()).saturated()
                };
                let offsets = self
                    .predators(columns)
                    .map(|predator| Polar::between(VecN::ZERO, offset(predator)));
                let (heading, alert) = self.escape.heading_from_offsets(
                    columns.facing(sorted_index),
                    result.vector(),
                    offsets,
                );
                tile.set(sorted_index, heading, alert);
            }
        }
    }
}
