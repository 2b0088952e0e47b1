//! The neighbor query of `Crowd::flock`.

use super::candidates::{Pair, PairBuffer, PairSum};
use super::query::{NeighborQuery, QueryJob};
use super::result_tile::{CrowdOp, ResultTile};
use crate::batch::per_agent::Values;
use crate::behavior::coincident::separation_direction;
use crate::behavior::flock::Flock;
use crate::behavior::flock_pairs::FlockSums;
use crate::math::{Lanes, sanitize};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// Computes each agent's desired velocity from separation, alignment and cohesion.
#[derive(Clone, Copy)]
pub(super) struct FlockQuery<'a> {
    pub(super) flock: &'a Flock,
    pub(super) speed: Values<'a>,
}

compile_here!(QueryJob<'_, FlockQuery<'_>>);

impl CrowdOp for FlockQuery<'_> {
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile) {
        simd::run::<N>(QueryJob { query: *self, columns, tile });
    }
}

impl NeighborQuery for FlockQuery<'_> {
    #[inline(always)]
    fn compute_block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffer: &mut PairBuffer<B, N>,
        tile: &mut ResultTile,
    ) {
        let backend = block.backend;
        let mut sums = FlockSums::new(self.flock, block.facing());
        buffer.accumulate(block, self.flock.search_radius(), None, &mut sums);
        // A coincident neighbor gives no direction to separate in, so the agent's index selects
        // one.
        if !B::Lanes::all(!sums.has_coincident_neighbor()) {
            sums.separate_coincident(
                backend.gather_vectors(|lane| separation_direction(block.original_index(lane))),
            );
        }
        let speed = match self.speed {
            Values::Uniform(speed) => backend.splat(sanitize::speed(speed)),
            speeds => backend
                .gather(|lane| speeds.get(block.original_index(lane)).map_or(0.0, sanitize::speed)),
        };
        tile.store(backend, block.sorted_range.start, sums.desired(self.flock) * speed);
    }
}

impl<B: Backend, const N: usize> PairSum<B, N> for FlockSums<N, B::Lanes> {
    #[inline(always)]
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize) {
        let facing = block.backend.splat_row(block.columns.facings, other);
        self.add(pair.offset, pair.distance, facing);
    }
}
