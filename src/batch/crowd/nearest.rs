//! The neighbor query of `Crowd::nearest` and `Crowd::nearest_of_kind`.

use super::candidates::{ImageOffsets, PairBuffer};
use super::output::Encoding;
use super::query::{NeighborQuery, QueryJob};
use super::result_tile::{CrowdOp, ResultTile};
use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{self, Backend, compile_here};

/// Finds each agent's nearest neighbor. The result is the neighbor's original index plus one, so
/// that zero means that there is none.
#[derive(Clone, Copy)]
pub(super) struct NearestQuery {
    pub(super) kind: Option<u8>,
    pub(super) range: f32,
}

/// Stores an optional agent index in the first component of a result, as the index plus one. The
/// `f32` is exact, because a grid holds at most 2²⁴ agents.
pub(super) struct AsIndex;

impl<const N: usize> Encoding<Option<usize>, N> for AsIndex {
    #[inline(always)]
    fn encode(index: Option<usize>) -> VecN<N> {
        VecN([index.map_or(0.0, |index| index as f32 + 1.0)]).resized()
    }

    #[inline(always)]
    fn decode(vector: VecN<N>) -> Option<usize> {
        (vector.0[0] as usize).checked_sub(1)
    }
}

compile_here!(QueryJob<'_, NearestQuery>);

impl CrowdOp for NearestQuery {
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile) {
        simd::run::<N>(QueryJob { query: *self, columns, tile });
    }
}

impl NeighborQuery for NearestQuery {
    #[inline(always)]
    fn compute_block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        _: &mut PairBuffer<B, N>,
        tile: &mut ResultTile,
    ) {
        let (backend, columns) = (block.backend, block.columns);
        let own_index = backend.gather(|lane| block.original_index(lane) as f32);
        // Ties go to the lower index. Starting at index -1 makes a candidate exactly at `range`
        // lose its tie.
        let (mut best_squared, mut best_index) =
            (backend.splat(self.range * self.range), backend.splat(-1.0));
        for image in block.images() {
            let offsets = ImageOffsets::new(block, image);
            for slots in image.slot_ranges(block.slots) {
                for (other, position) in columns.positions_in(columns.sorted_range_of(slots)) {
                    if self.kind.is_some_and(|kind| usize::from(kind) != columns.kind(other)) {
                        continue;
                    }
                    let index = backend.splat(columns.original_index(other) as f32);
                    let Some(offset) = offsets.offset_to(position) else { continue };
                    let distance_squared = offset.dot(offset);
                    let nearer = distance_squared.less_than(best_squared)
                        | (distance_squared.equals(best_squared) & index.less_than(best_index));
                    let is_best = nearer & !index.equals(own_index);
                    best_squared = B::Lanes::select(is_best, distance_squared, best_squared);
                    best_index = B::Lanes::select(is_best, index, best_index);
                }
            }
        }
        tile.store(backend, block.sorted_range.start, VecN([best_index + backend.splat(1.0)]));
    }
}
