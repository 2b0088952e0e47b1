//! Steps over a [`Grid`]. Up to eight agents that lie side by side fill the lanes, and each
//! candidate neighbour is broadcast to them all.
//!
//! An agent meets its true neighbours in the same order in any block, and the other candidates add
//! zero. That is why every instruction set, and every split into ranges, gives the same bits.

mod bubbles;
mod flock;
mod nearest;
mod pairs;
#[cfg(test)]
mod tests;

pub use bubbles::bubbles;
pub use flock::{escape, flock};
pub use nearest::nearest;

use core::ops::Range;

use super::isa::{Engine, Isa, Job};
use crate::error::require;
use crate::math::VecN;
use crate::sense::grid::Entry;
use crate::sense::grid::table::Reach;
use crate::{Error, Grid};
use pairs::Pairs;

/// A result for each agent of a block. `block` must be `#[inline(always)]`.
trait Step<const N: usize> {
    type Output: Copy;

    /// The result for an agent with a bad position.
    fn lost(&self) -> Self::Output;
    fn block<I: Isa>(&self, block: &Block<I, N>, pairs: &mut Pairs<I, N>, out: &mut [Self::Output]);
}

struct Block<'a, I: Isa, const N: usize> {
    isa: I,
    grid: &'a Grid<'a, N>,
    /// Spare lanes repeat the first agent.
    agents: [Entry<N>; 8],
    position: VecN<N, I::Lanes>,
    reach: Reach,
}

impl<'a, I: Isa, const N: usize> Block<'a, I, N> {
    /// The agents at the start of `places` that can share a block, and how many they are.
    #[inline(always)]
    fn first_of(isa: I, grid: &'a Grid<N>, places: Range<usize>) -> Option<(Self, usize)> {
        let first = grid.entry(places.start)?;
        let slot = grid.table.slot(first.position());
        let end =
            places.end.min(places.start + I::WIDTH).min(grid.start_of(grid.table.block_end(slot)));
        let count = end.checked_sub(places.start)?;
        let last = grid.entry(places.start + count.checked_sub(1)?)?;
        let mut agents = [first; 8];
        for (agent, place) in agents.iter_mut().zip(places.start..end) {
            *agent = grid.entry(place)?;
        }
        let reach = grid.table.reach(slot, grid.table.slot(last.position()));
        let position = isa.gather_vectors(|lane| agents[lane % 8].position());
        Some((Self { isa, grid, agents, position, reach }, count))
    }

    #[inline(always)]
    fn agent(&self, lane: usize) -> Entry<N> {
        self.agents[lane % 8]
    }

    /// The candidates, in runs. They include the block's own agents.
    #[inline(always)]
    fn runs(&self) -> impl Iterator<Item = impl Iterator<Item = Entry<N>>> {
        self.reach.runs.iter().take(self.reach.count).map(|slots| self.grid.in_slots(slots.clone()))
    }

    /// The offset from each agent to a candidate.
    #[inline(always)]
    fn offset_to(&self, candidate: Entry<N>) -> VecN<N, I::Lanes> {
        let offset = self.isa.splat_vector(candidate.position()) - self.position;
        if self.reach.crosses_seam { self.grid.table.shortest(offset) } else { offset }
    }
}

struct Sweep<'a, S: Step<N>, const N: usize> {
    step: &'a S,
    grid: &'a Grid<'a, N>,
    start: usize,
    out: &'a mut [S::Output],
}

impl<S: Step<N>, const N: usize> Job for Sweep<'_, S, N> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { step, grid, mut start, mut out } = self;
        let end = grid.placed().min(start + out.len());
        let Some(filler) = grid.entry(0) else { return };
        let mut pairs = Pairs::new(isa, filler);
        while let Some((block, count)) = Block::first_of(isa, grid, start..end) {
            let Some((now, later)) = out.split_at_mut_checked(count) else { return };
            step.block(&block, &mut pairs, now);
            (start, out) = (start + count, later);
        }
        out.fill(step.lost());
    }
}

#[inline(always)]
fn sweep<S: Step<N>, const N: usize>(
    step: &S,
    grid: &Grid<N>,
    start: usize,
    out: &mut [S::Output],
) -> Result<(), Error> {
    let fits = start.checked_add(out.len()).is_some_and(|end| end <= grid.agents());
    require!(fits, "`out` must end within the grid's agents, counting from `start`");
    Engine::best().run(Sweep { step, grid, start, out });
    Ok(())
}
