//! Feeds a block's neighbours to a sum, in three short loops over small buffers.
//!
//! The first lists the candidates near the block's box, eight at a time. The second takes their
//! roots, and drops those that no lane reaches. The third adds. In a single loop the additions
//! queue up behind each root, which takes twice as long.

use core::ops::Range;

use super::block::Block;
use crate::math::{Lanes, VecN};
use crate::sense::grid::view::{Runs, View};
use crate::simd::{Backend, Mask};

/// A microcontroller has little stack, and no queue to gain from. No result depends on this.
const CAPACITY: usize = if cfg!(target_os = "none") { 8 } else { 128 };

/// A candidate, as each agent of a block sees it.
#[derive(Clone, Copy)]
pub(super) struct Pair<const N: usize, L> {
    pub(super) offset: VecN<N, L>,
    pub(super) distance: L,
}

/// `add` must be `#[inline(always)]`, and change nothing for a pair that is out of reach.
pub(super) trait PairSum<B: Backend, const N: usize> {
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize);
}

pub(super) struct Buffers<B: Backend, const N: usize> {
    pub(super) places: [u32; CAPACITY],
    pairs: [Pair<N, B::Lanes>; CAPACITY],
    /// The place of the candidate in each pair.
    others: [u32; CAPACITY],
}

impl<B: Backend, const N: usize> Buffers<B, N> {
    #[inline(always)]
    pub(super) fn new(backend: B) -> Self {
        let blank = Pair { offset: backend.splat_vector(VecN::ZERO), distance: backend.splat(0.0) };
        Self { places: [0; CAPACITY], pairs: [blank; CAPACITY], others: [0; CAPACITY] }
    }

    /// Adds every candidate that is within `reach` of any agent of the block, in order.
    #[inline(always)]
    pub(super) fn feed(&mut self, block: &Block<B, N>, reach: f32, sum: &mut impl PairSum<B, N>) {
        for view in block.columns.table.views(block.corners) {
            let mut candidates = Candidates::new(block, view, reach);
            while let Some(places) = candidates.next(&mut self.places) {
                let (limit, mut count) = (candidates.limit, 0);
                for &mut other in places {
                    let offset = candidates.offset_to(other as usize);
                    let square = offset.dot(offset);
                    if B::Lanes::shortcut(limit.below(square)) {
                        continue;
                    }
                    // Written either way and kept by counting, which needs no branch.
                    self.pairs[count % CAPACITY] = Pair { offset, distance: square.sqrt() };
                    self.others[count % CAPACITY] = other;
                    count += usize::from(!B::Lanes::all(limit.below(square)));
                }
                for (pair, &other) in self.pairs.iter().zip(&self.others).take(count) {
                    sum.add(block, pair, other as usize);
                }
            }
        }
    }
}

/// The agents that a view shows, and that may be within reach of a block. They include its own.
pub(super) struct Candidates<'a, B: Backend, const N: usize> {
    block: &'a Block<'a, B, N>,
    view: View<'a, N>,
    /// An agent that does not look this way is put infinitely far from everything.
    position: VecN<N, B::Lanes>,
    /// Beyond this square, a pair is out of reach.
    limit: B::Lanes,
    /// The block's box, which has no end along an axis that wraps.
    corners: [VecN<N>; 2],
    runs: Runs<'a>,
    run: Range<usize>,
}

impl<'a, B: Backend, const N: usize> Candidates<'a, B, N> {
    #[inline(always)]
    pub(super) fn new(block: &'a Block<B, N>, view: View<'a, N>, reach: f32) -> Self {
        let (mut position, [mut least, mut most]) = (block.position, block.corners);
        if view.wraps {
            let nowhere = block.backend.splat(f32::INFINITY);
            position.0[0] = B::Lanes::select(view.is_from(position), position.0[0], nowhere);
            for axis in (0..N).filter(|&axis| !view.is_straight(axis)) {
                (least.0[axis % N], most.0[axis % N]) = (f32::NEG_INFINITY, f32::INFINITY);
            }
        }
        let (limit, runs) =
            (block.backend.splat(reach * reach * 1.001 + 1e-35), view.runs(block.slots));
        Self { block, view, position, limit, corners: [least, most], runs, run: 0..0 }
    }

    /// The places of some more, until there are none.
    #[inline(always)]
    pub(super) fn next<'l>(&mut self, list: &'l mut [u32; CAPACITY]) -> Option<&'l mut [u32]> {
        let (backend, columns, mut count) = (self.block.backend, self.block.columns, 0);
        while count + B::WIDTH <= CAPACITY {
            if self.run.is_empty() {
                let Some(slots) = self.runs.next() else { break };
                self.run = columns.places_in(slots);
            }
            let Range { start, end } = self.run;
            let position = backend.load_columns(columns.positions, start)?;
            let listed = self.may_reach(position) & backend.first_lanes(end.saturating_sub(start));
            count += backend.list_lanes(listed, start as u32, list, count);
            self.run.start += B::WIDTH;
        }
        list.get_mut(..count).filter(|places| !places.is_empty())
    }

    /// No agent of the block is nearer than its box, even after rounding.
    #[inline(always)]
    fn may_reach(&self, candidate: VecN<N, B::Lanes>) -> Mask<B> {
        let (backend, zero) = (self.block.backend, self.block.backend.splat(0.0));
        let mut gap = VecN([zero; N]);
        // One agent's box is no cheaper than the agent.
        if B::WIDTH > 1 {
            let below = backend.splat_vector(self.corners[0]) - candidate;
            let above = candidate - backend.splat_vector(self.corners[1]);
            for axis in 0..N {
                gap.0[axis] = below.0[axis].larger_size(above.0[axis]).larger_size(zero);
            }
        }
        let near = if B::WIDTH > 1 { !self.limit.below(gap.dot(gap)) } else { zero.is_zero() };
        if self.view.wraps { near & self.view.shows(candidate) } else { near }
    }

    /// The offset from each agent to a candidate.
    #[inline(always)]
    pub(super) fn offset_to(&self, place: usize) -> VecN<N, B::Lanes> {
        let candidate = self.block.backend.splat_vector(self.block.columns.position(place));
        self.view.offset(self.position, candidate)
    }
}
