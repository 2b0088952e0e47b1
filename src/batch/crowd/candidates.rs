//! Feeds a block's neighbours to a sum, in two short loops over a small buffer.
//!
//! The first takes each candidate's offsets, and drops those that no lane reaches. The second adds,
//! and takes roots some pairs ahead. In a single loop the additions queue up behind each root.

use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::sense::grid::view::View;
use crate::simd::{Backend, SMALL_STACK};

/// A microcontroller has little stack, and no queue to gain from. No result depends on these.
const CAPACITY: usize = if SMALL_STACK { 8 } else { 128 };
const AHEAD: usize = if SMALL_STACK { 0 } else { 4 };

/// A candidate, as each agent of a block sees it.
#[derive(Clone, Copy)]
pub(super) struct Pair<const N: usize, L> {
    pub(super) offset: VecN<N, L>,
    /// Its square, until the pair is about to be added.
    pub(super) distance: L,
}

/// `add` must be `#[inline(always)]`, and change nothing for a pair that is out of reach.
pub(super) trait PairSum<B: Backend, const N: usize>: Copy {
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize);
}

pub(super) struct Buffers<B: Backend, const N: usize> {
    pairs: [Pair<N, B::Lanes>; CAPACITY + AHEAD],
    /// The place of the candidate in each pair.
    others: [u32; CAPACITY],
}

impl<B: Backend, const N: usize> Buffers<B, N> {
    #[inline(always)]
    pub(super) fn new(backend: B) -> Self {
        let blank = Pair { offset: backend.splat_vector(VecN::ZERO), distance: backend.splat(0.0) };
        Self { pairs: [blank; CAPACITY + AHEAD], others: [0; CAPACITY] }
    }

    /// Adds every candidate that is within `reach` of any agent of the block, in order.
    #[inline(always)]
    pub(super) fn feed(&mut self, block: &Block<B, N>, reach: f32, sum: &mut impl PairSum<B, N>) {
        let (limit, mut count) = (block.backend.splat(reach * reach * 1.001 + 1e-35), 0);
        for view in block.views() {
            let sight = Sight::new(block, view);
            for slots in view.runs(block.slots) {
                let mut run = block.columns.places_in(slots);
                while !run.is_empty() {
                    if count == CAPACITY {
                        self.drain(block, core::mem::take(&mut count), sum);
                    }
                    let end = run.end.min(run.start + CAPACITY - count);
                    for (other, position) in block.columns.positions_in(run.start..end) {
                        let Some(offset) = sight.offset_to(position) else { continue };
                        let square = offset.dot(offset);
                        if B::Lanes::shortcut(limit.less_than(square)) {
                            continue;
                        }
                        // Written either way and kept by counting, which needs no branch.
                        self.pairs[count % CAPACITY] = Pair { offset, distance: square };
                        self.others[count % CAPACITY] = other as u32;
                        count += usize::from(!B::Lanes::all(limit.less_than(square)));
                    }
                    run.start = end;
                }
            }
        }
        self.drain(block, count, sum);
    }

    #[inline(always)]
    fn drain(&mut self, block: &Block<B, N>, count: usize, total: &mut impl PairSum<B, N>) {
        block.backend.run_out_of_line(
            #[inline(always)]
            || {
                // Copies can stay in registers.
                let (mut sum, columns) = (*total, *block.columns);
                let block = Block { columns: &columns, places: block.places.clone(), ..*block };
                for pair in self.pairs.iter_mut().take(AHEAD) {
                    pair.distance = pair.distance.sqrt();
                }
                for index in 0..count.min(CAPACITY) {
                    let ahead = &mut self.pairs[index + AHEAD];
                    ahead.distance = ahead.distance.sqrt();
                    sum.add(&block, &self.pairs[index], self.others[index] as usize);
                }
                *total = sum;
            },
        );
    }
}

/// What the agents of a block see in one view.
pub(super) struct Sight<'a, B: Backend, const N: usize> {
    backend: B,
    view: View<'a, N>,
    /// An agent that does not look this way is put infinitely far from everything.
    position: VecN<N, B::Lanes>,
}

impl<'a, B: Backend, const N: usize> Sight<'a, B, N> {
    #[inline(always)]
    pub(super) fn new(block: &Block<B, N>, view: View<'a, N>) -> Self {
        let mut position = block.position;
        if view.wraps {
            let nowhere = block.backend.splat(f32::INFINITY);
            position.0[0] = B::Lanes::select(view.is_from(position), position.0[0], nowhere);
        }
        Self { backend: block.backend, view, position }
    }

    /// The offset from each agent to a candidate, if the view shows it.
    #[inline(always)]
    pub(super) fn offset_to(&self, candidate: VecN<N>) -> Option<VecN<N, B::Lanes>> {
        if self.view.wraps && !self.view.shows(candidate) {
            return None;
        }
        Some(self.view.offset(self.position, self.backend.splat_vector(candidate)))
    }
}
