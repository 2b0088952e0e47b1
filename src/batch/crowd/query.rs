//! The loop that runs a neighbor query on the agents of one tile, one block at a time.

use super::candidates::PairBuffer;
use super::result_tile::ResultTile;
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{Backend, Job};

/// A formula that computes each agent's result from its neighbors.
pub(super) trait NeighborQuery: Copy {
    /// Computes the results of one block and stores them in `tile`. An implementation must be
    /// `#[inline(always)]`.
    fn compute_block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffer: &mut PairBuffer<B, N>,
        tile: &mut ResultTile,
    );
}

/// The job that fills a tile with the results of a query.
pub(super) struct QueryJob<'a, Q> {
    pub(super) query: Q,
    pub(super) columns: &'a Columns<'a>,
    pub(super) tile: &'a mut ResultTile,
}

impl<Q: NeighborQuery, const N: usize> Job<N> for QueryJob<'_, Q> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        // The columns are copied so that they can stay in registers.
        let Self { query, columns: &columns, tile } = self;
        let mut buffer = PairBuffer::<B, N>::new(backend);
        let mut remaining = tile.sorted_range.clone();
        while let Some(block) = Block::first_in(backend, &columns, remaining.clone()) {
            query.compute_block(&block, &mut buffer, tile);
            remaining.start = block.sorted_range.end;
        }
    }
}
