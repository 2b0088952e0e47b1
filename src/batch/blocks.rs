//! Walks a slice in blocks, and hands what a kernel cannot vouch for to the scalar call.

use core::ops::Range;

use super::isa::{Isa, Job};

/// A batch call. `block` must be `#[inline(always)]`.
pub(super) trait Pass {
    /// Whether doing an agent twice is harmless, so that the last block may overlap the one before.
    const REPEATABLE: bool;

    fn agents(&self) -> usize;
    /// Does the block from `start` on, or writes nothing and gives `None`.
    fn block<I: Isa>(&mut self, isa: I, start: usize) -> Option<()>;
    /// Does one agent by the scalar call.
    fn one(&mut self, agent: usize) -> Option<()>;
    /// The same pass on a shorter borrow. The cold path takes this copy, so that the original can
    /// stay in registers.
    fn reborrow(&mut self) -> impl Pass;
}

pub(super) struct Blocks<P>(pub(super) P);

impl<P: Pass> Job for Blocks<P> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self(mut pass) = self;
        let agents = pass.agents();
        let mut start = 0;
        if let Some(last) = agents.checked_sub(I::WIDTH) {
            while start <= last {
                if pass.block(isa, start).is_none() {
                    one_by_one(pass.reborrow(), start..start + I::WIDTH);
                }
                start += I::WIDTH;
            }
            let overlap = I::WIDTH > 1 && P::REPEATABLE;
            if start == agents || (overlap && pass.block(isa, last).is_some()) {
                return;
            }
        }
        one_by_one(pass.reborrow(), start..agents);
    }
}

#[cold]
#[inline(never)]
fn one_by_one(mut pass: impl Pass, agents: Range<usize>) {
    for agent in agents {
        pass.one(agent);
    }
}
