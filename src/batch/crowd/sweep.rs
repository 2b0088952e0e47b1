//! Takes a query through a range of the grid's agents, a block at a time.

use super::block::Block;
use super::pairs::Pairs;
use crate::error::{Error, require};
use crate::sense::grid::Grid;
use crate::simd::{Backend, InstructionSet, Job};

/// What a crowd call works out for each agent, from its neighbours.
///
/// `block` must be `#[inline(always)]`.
pub(super) trait Query<const N: usize> {
    type Output: Copy;

    /// The result for an agent with a bad position.
    fn lost(&self) -> Self::Output;
    fn block<B: Backend>(
        &self,
        block: &Block<B, N>,
        pairs: &mut Pairs<B, N>,
        out: &mut [Self::Output],
    );
}

pub(super) struct Sweep<'a, Q: Query<N>, const N: usize> {
    pub(super) query: &'a Q,
    pub(super) grid: &'a Grid<'a, N>,
    pub(super) start: usize,
    pub(super) out: &'a mut [Q::Output],
}

impl<Q: Query<N>, const N: usize> Job<N> for Sweep<'_, Q, N> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self { query, grid, mut start, mut out } = self;
        let end = grid.placed().min(start + out.len());
        let Some(filler) = grid.entry(0) else { return };
        let mut pairs = Pairs::new(backend, filler);
        while let Some((block, count)) = Block::first_of(backend, grid, start..end) {
            let Some((now, later)) = out.split_at_mut_checked(count) else { return };
            query.block(&block, &mut pairs, now);
            (start, out) = (start + count, later);
        }
        out.fill(query.lost());
    }
}

#[inline(always)]
pub(super) fn sweep<Q: Query<N>, const N: usize>(
    query: &Q,
    grid: &Grid<N>,
    start: usize,
    out: &mut [Q::Output],
) -> Result<(), Error> {
    let fits = start.checked_add(out.len()).is_some_and(|end| end <= grid.agents());
    require!(fits, "`out` must end within the grid's agents, counting from `start`");
    InstructionSet::best().run(Sweep { query, grid, start, out });
    Ok(())
}
