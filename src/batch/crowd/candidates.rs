//! Finds the neighbors of a block and adds them to a sum, in two short loops over a small buffer.
//!
//! The first loop computes the offsets to each candidate, and discards candidates that are out of
//! range in every lane. The second loop adds the buffered pairs to the sum, and takes each square
//! root a few pairs early. In a single loop, the additions would have to wait for every square
//! root.

use crate::math::{Lanes, VecN};
use crate::sense::grid::block::Block;
use crate::sense::grid::kinds::{KindSearch, KindSet};
use crate::sense::grid::periodic_image::PeriodicImage;
use crate::simd::{Backend, SMALL_STACK};

/// The number of pairs in the buffer. It is small on a microcontroller, which has little stack. No
/// result depends on it.
const CAPACITY: usize = if SMALL_STACK { 8 } else { 128 };
/// How many pairs early a square root is taken. A microcontroller does not execute out of order, so
/// it would gain nothing. No result depends on it.
const SQRT_LEAD: usize = if SMALL_STACK { 0 } else { 4 };

/// The offset and the distance from each agent of a block to one candidate.
#[derive(Clone, Copy)]
pub(super) struct Pair<const N: usize, L> {
    pub(super) offset: VecN<N, L>,
    /// The squared distance at first. `flush` replaces it with the distance before it adds the
    /// pair.
    pub(super) distance: L,
}

/// A running sum over the neighbors of each agent of a block.
pub(super) trait PairSum<B: Backend, const N: usize>: Copy {
    /// Adds the candidate whose sorted index is `other`. An implementation must be
    /// `#[inline(always)]`, and must change nothing in a lane where the candidate is out of range.
    fn add(&mut self, block: &Block<B, N>, pair: &Pair<N, B::Lanes>, other: usize);
}

/// The pairs that have been found but not yet added to the sum.
pub(super) struct PairBuffer<B: Backend, const N: usize> {
    pairs: [Pair<N, B::Lanes>; CAPACITY + SQRT_LEAD],
    /// The sorted index of the candidate in each pair.
    others: [u32; CAPACITY],
}

impl<B: Backend, const N: usize> PairBuffer<B, N> {
    #[inline(always)]
    pub(super) fn new(backend: B) -> Self {
        let zero_pair =
            Pair { offset: backend.splat_vector(VecN::ZERO), distance: backend.splat(0.0) };
        Self { pairs: [zero_pair; CAPACITY + SQRT_LEAD], others: [0; CAPACITY] }
    }

    /// Adds to `sum` every candidate that is within `reach` of any agent of the block, in a fixed
    /// order. With `kinds`, the grid must be grouped by kind, and other kinds are skipped.
    #[inline(always)]
    pub(super) fn accumulate(
        &mut self,
        block: &Block<B, N>,
        reach: f32,
        kinds: Option<&KindSet>,
        sum: &mut impl PairSum<B, N>,
    ) {
        // The limit is slightly too large, so that rounding cannot discard a true neighbor.
        let limit_squared = block.backend.splat(reach * reach * 1.001 + 1e-35);
        let mut count = 0;
        for image in block.images() {
            let offsets = ImageOffsets::new(block, image);
            for slots in image.slot_ranges(block.slots) {
                let mut search = KindSearch::new(slots.clone());
                let mut candidates =
                    if kinds.is_none() { block.columns.sorted_range_of(slots) } else { 0..0 };
                loop {
                    if candidates.is_empty() {
                        let Some(kinds) = kinds else { break };
                        let Some(next) = search.next(block.columns, kinds) else { break };
                        candidates = next;
                    }
                    if count == CAPACITY {
                        self.flush(block, core::mem::take(&mut count), sum);
                    }
                    let end = candidates.end.min(candidates.start + CAPACITY - count);
                    for (other, position) in block.columns.positions_in(candidates.start..end) {
                        let Some(offset) = offsets.offset_to(position) else { continue };
                        let distance_squared = offset.dot(offset);
                        if B::Lanes::exits_early(limit_squared.less_than(distance_squared)) {
                            continue;
                        }
                        // The pair is always written, but is kept only if `count` advances. This
                        // avoids a branch.
                        self.pairs[count % CAPACITY] = Pair { offset, distance: distance_squared };
                        self.others[count % CAPACITY] = other as u32;
                        count +=
                            usize::from(!B::Lanes::all(limit_squared.less_than(distance_squared)));
                    }
                    candidates.start = end;
                }
            }
        }
        self.flush(block, count, sum);
    }

    /// Adds the first `count` buffered pairs to `total`.
    #[inline(always)]
    fn flush(&mut self, block: &Block<B, N>, count: usize, total: &mut impl PairSum<B, N>) {
        block.backend.run_out_of_line(
            #[inline(always)]
            || {
                // These values are copied so that they can stay in registers.
                let (mut sum, columns) = (*total, *block.columns);
                let block =
                    Block { columns: &columns, sorted_range: block.sorted_range.clone(), ..*block };
                for pair in self.pairs.iter_mut().take(SQRT_LEAD) {
                    pair.distance = pair.distance.sqrt();
                }
                for index in 0..count.min(CAPACITY) {
                    let ahead = &mut self.pairs[index + SQRT_LEAD];
                    ahead.distance = ahead.distance.sqrt();
                    sum.add(&block, &self.pairs[index], self.others[index] as usize);
                }
                *total = sum;
            },
        );
    }
}

/// Computes the offsets from the agents of a block to the candidates in one periodic image.
pub(super) struct ImageOffsets<'a, B: Backend, const N: usize> {
    backend: B,
    image: PeriodicImage<'a, N>,
    /// The positions of the agents. An agent to which the image does not apply is moved to
    /// infinity, so that every candidate is out of its range.
    position: VecN<N, B::Lanes>,
}

impl<'a, B: Backend, const N: usize> ImageOffsets<'a, B, N> {
    #[inline(always)]
    pub(super) fn new(block: &Block<B, N>, image: PeriodicImage<'a, N>) -> Self {
        let mut position = block.position;
        if image.wraps {
            let infinity = block.backend.splat(f32::INFINITY);
            position.0[0] = B::Lanes::select(image.applies_to(position), position.0[0], infinity);
        }
        Self { backend: block.backend, image, position }
    }

    /// Returns the offset from each agent to a candidate, or `None` if the candidate is not in this
    /// image.
    #[inline(always)]
    pub(super) fn offset_to(&self, candidate: VecN<N>) -> Option<VecN<N, B::Lanes>> {
        if self.image.wraps && !self.image.contains(candidate) {
            return None;
        }
        Some(self.image.offset(self.position, self.backend.splat_vector(candidate)))
    }
}
