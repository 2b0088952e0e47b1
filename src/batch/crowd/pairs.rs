//! Feeds a block's neighbours to a sum, in two passes over a small buffer.
//!
//! The first pass takes the roots and drops the candidates that no lane reaches. The second adds.
//! In a single loop the additions queue up behind each root, which takes twice as long.

use super::Block;
use crate::batch::isa::Isa;
use crate::math::{Lanes, VecN};
use crate::sense::grid::Entry;

/// A candidate, as each agent of a block sees it.
#[derive(Clone, Copy)]
pub(super) struct Pair<const N: usize, L> {
    pub(super) offset: VecN<N, L>,
    pub(super) distance: L,
    pub(super) other: Entry<N>,
}

/// `add` must be `#[inline(always)]`, and change nothing for a pair that is out of reach.
pub(super) trait PairSum<I: Isa, const N: usize> {
    fn add(&mut self, isa: I, pair: &Pair<N, I::Lanes>);
}

/// A microcontroller has little stack, and no queue to gain from. No result depends on this.
const CAPACITY: usize = if cfg!(target_os = "none") { 4 } else { 64 };

pub(super) struct Pairs<I: Isa, const N: usize>([Pair<N, I::Lanes>; CAPACITY]);

impl<I: Isa, const N: usize> Pairs<I, N> {
    #[inline(always)]
    pub(super) fn new(isa: I, filler: Entry<N>) -> Self {
        let zero = isa.splat(0.0);
        Self([Pair { offset: VecN([zero; N]), distance: zero, other: filler }; CAPACITY])
    }

    /// Adds every candidate that is within `reach` of any agent of the block, in order.
    #[inline(always)]
    pub(super) fn feed(&mut self, block: &Block<I, N>, reach: f32, sum: &mut impl PairSum<I, N>) {
        let limit = block.isa.splat(reach * reach * 1.001 + 1e-35);
        let mut count = 0;
        for run in block.runs() {
            for other in run {
                let offset = block.offset_to(other);
                let square = offset.dot(offset);
                if I::Lanes::shortcut(limit.below(square)) {
                    continue;
                }
                // Written either way and kept by counting, which needs no branch.
                self.0[count % CAPACITY] = Pair { offset, distance: square.sqrt(), other };
                count += usize::from(!I::Lanes::all(limit.below(square)));
                if count == CAPACITY {
                    self.drain(block.isa, core::mem::take(&mut count), sum);
                }
            }
        }
        self.drain(block.isa, count, sum);
    }

    #[inline(always)]
    fn drain(&self, isa: I, count: usize, sum: &mut impl PairSum<I, N>) {
        for pair in self.0.iter().take(count) {
            sum.add(isa, pair);
        }
    }
}
