//! Takes a query through a tile of the grid's agents, a block at a time.

use super::candidates::Buffers;
use super::tile::{Answer, Results, Tile};
use crate::error::{Error, require};
use crate::sense::grid::Grid;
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

/// Fills `out` in the grid's order, from place `start` on.
#[inline(always)]
pub(super) fn sorted_results<T, const N: usize>(
    grid: &Grid<N>,
    results: &impl Results,
    start: usize,
    out: &mut [T],
    convert: impl Fn(Answer<N>) -> T,
) -> Result<(), Error> {
    let fits = start.checked_add(out.len()).is_some_and(|end| end <= grid.agents());
    require!(fits, "`out` must end within the grid's agents, counting from `start`");
    results.each(&grid.columns(), start..start + out.len(), |place, answer| {
        if let Some(out) = out.get_mut(place - start) {
            *out = convert(answer);
        }
    });
    Ok(())
}
