//! Takes a query through a tile of the grid's agents, a block at a time.

use super::candidates::Buffers;
use super::tile::Tile;
use crate::sense::grid::block::Block;
use crate::sense::grid::columns::Columns;
use crate::simd::{Backend, Job};

/// What a crowd call works out for each agent, from its neighbours.
pub(super) trait Query: Copy {
    /// It must be `#[inline(always)]`.
    fn block<B: Backend, const N: usize>(
        self,
        block: &Block<B, N>,
        buffers: &mut Buffers<B, N>,
        tile: &mut Tile,
    );
}

pub(super) struct Sweep<'a, Q> {
    pub(super) query: Q,
    pub(super) columns: &'a Columns<'a>,
    pub(super) tile: &'a mut Tile,
}

impl<Q: Query, const N: usize> Job<N> for Sweep<'_, Q> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        // A copy of the columns can stay in registers.
        let Self { query, columns: &columns, tile } = self;
        let (mut buffers, mut places) = (Buffers::<B, N>::new(backend), tile.places.clone());
        while let Some(block) = Block::first_of(backend, &columns, places.clone()) {
            query.block(&block, &mut buffers, tile);
            places.start = block.places.end;
        }
    }
}
