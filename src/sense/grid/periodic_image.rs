//! Selects the slots that a neighbor search visits, including those across the edges of a wrapped
//! world.
//!
//! A *seam* is an edge at which the world wraps. A *periodic image* is a copy of the world that is
//! shifted across one or more seams. Every search covers the unshifted image, which is the only one
//! in an unbounded world. An agent near a seam also searches the image beyond that seam.
//!
//! Two agents are paired across a seam only if each is within a narrow band on its side of it. That
//! test depends only on the pair. The pair is therefore found in exactly one image, and always in
//! the same one, whichever other agents share the block.

use core::ops::Range;

use super::spatial_hash::SpatialHash;
use crate::math::{Lanes, VecN};
use crate::world::wrap::shortest_offset;

/// The width of the band along a seam, in search radii. The band is narrower than a cell, so it
/// overlaps at most two cells.
const BAND_WIDTH: f32 = 1.0005;

/// The end of an axis across which an image lies, if any.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    None,
    Low,
    High,
}

/// One periodic image of the world.
#[derive(Clone, Copy)]
pub(crate) struct PeriodicImage<'a, const N: usize> {
    hash: &'a SpatialHash,
    seams: [Seam; N],
    /// The offset from an agent's slot to the matching slot on the other side of the seams.
    shift: u32,
    /// The size of the world on each axis that wraps in this image, and infinity on the other axes.
    /// An axis that is not divided into cells wraps in every image of a wrapped world.
    periods: VecN<N>,
    /// Whether any axis wraps in this image.
    pub(crate) wraps: bool,
}

impl SpatialHash {
    /// Returns the images that agents must search if their folded positions lie in the box with the
    /// given corners. The order of the images is fixed.
    #[inline(always)]
    pub(crate) fn images<const N: usize>(
        &self,
        [min_corner, max_corner]: [VecN<N>; 2],
    ) -> impl Iterator<Item = PeriodicImage<'_, N>> {
        // `images` is a bit set. The number of each bit is an image's code, which has one base-3
        // digit per axis: 0 for no seam, 1 for the low seam, and 2 for the high seam.
        let (mut images, mut digit_weight) = (1_u32, 1);
        for axis in 0..N.min(3) {
            if self.space.wraps() && self.strides[axis] != 0 {
                let low = self.is_near(Seam::Low, axis, min_corner.0[axis]);
                let high = self.is_near(Seam::High, axis, max_corner.0[axis]);
                images |= (images * u32::from(low)) << digit_weight
                    | (images * u32::from(high)) << (2 * digit_weight);
            }
            digit_weight *= 3;
        }
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let code = (images != 0).then(|| images.trailing_zeros())?;
                images &= images - 1;
                Some(self.image(code))
            },
        )
    }

    /// Returns the image whose code has the given base-3 digits.
    #[inline(always)]
    fn image<const N: usize>(&self, mut digits: u32) -> PeriodicImage<'_, N> {
        let (seams, periods) = ([Seam::None; N], VecN([f32::INFINITY; N]));
        let mut image = PeriodicImage { hash: self, seams, shift: 0, periods, wraps: false };
        for axis in 0..N.min(3) {
            if self.space.wraps() && (!digits.is_multiple_of(3) || self.strides[axis] == 0) {
                (image.periods.0[axis], image.wraps) = (self.space.size().0[axis], true);
                (image.seams[axis], image.shift) = match digits % 3 {
                    0 => (Seam::None, image.shift),
                    1 => (Seam::Low, image.shift.wrapping_add(self.slots_across(axis))),
                    _ => (Seam::High, image.shift.wrapping_sub(self.slots_across(axis))),
                };
            }
            digits /= 3;
        }
        image
    }

    /// Returns the slot offset from the first two cells of an axis to its last two cells.
    #[inline]
    fn slots_across(&self, axis: usize) -> u32 {
        let [first, last] = [self.space.min, self.space.max].map(|end| self.cell(end.0[axis % 3]));
        // The last two cells start at `last - 1`.
        last.wrapping_sub(first).wrapping_sub(1).wrapping_mul(self.strides[axis % 3])
    }

    /// Returns whether a coordinate is within the band along a seam.
    #[inline(always)]
    fn is_near<L: Lanes>(&self, seam: Seam, axis: usize, coordinate: L) -> L::Mask {
        let distance = match seam {
            Seam::Low => coordinate - coordinate.splat(self.space.min.0[axis % 3]),
            _ => coordinate.splat(self.space.max.0[axis % 3]) - coordinate,
        };
        distance.less_than(distance.splat(self.radius * BAND_WIDTH))
    }
}

impl<const N: usize> PeriodicImage<'_, N> {
    /// Returns whether an agent at `position` must search this image, because it is near all of the
    /// image's seams.
    #[inline(always)]
    pub(crate) fn applies_to<L: Lanes>(&self, position: VecN<N, L>) -> L::Mask {
        self.is_in_bands(position, [Seam::Low, Seam::High])
    }

    /// Returns whether a candidate at `position` belongs to this image, because it is near the
    /// opposite side of all of the image's seams.
    #[inline(always)]
    pub(crate) fn contains<L: Lanes>(&self, position: VecN<N, L>) -> L::Mask {
        self.is_in_bands(position, [Seam::High, Seam::Low])
    }

    /// Returns whether `position` is in a band on every axis that has a seam. It tests the end
    /// `low` for a low seam, and the end `high` for a high seam.
    #[inline(always)]
    fn is_in_bands<L: Lanes>(&self, position: VecN<N, L>, [low, high]: [Seam; 2]) -> L::Mask {
        let mut inside = position.0[0].splat(0.0).is_zero();
        for (axis, seam) in self.seams.into_iter().enumerate() {
            if seam != Seam::None {
                let end = if seam == Seam::Low { low } else { high };
                inside = inside & self.hash.is_near(end, axis, position.0[axis]);
            }
        }
        inside
    }

    /// Returns the offset from `from` to `to`, taking the shorter path on each axis that wraps.
    #[inline(always)]
    pub(crate) fn offset<L: Lanes>(&self, from: VecN<N, L>, to: VecN<N, L>) -> VecN<N, L> {
        if self.wraps { shortest_offset(to - from, self.periods) } else { to - from }
    }
}

/// An iterator over the ranges of slots that a block must search in one image. It yields each slot
/// once, and the relative order of an agent's slots does not depend on its block.
pub(crate) struct SlotRanges<'a> {
    hash: &'a SpatialHash,
    row_offsets: core::slice::Iter<'a, u32>,
    /// The first slot to search in the block's own row.
    from: u32,
    /// The number of slots to search in each row: those of the block, and one more on each side.
    width: u32,
    /// The range to yield next, if the previous row was split by the end of the table.
    pending: Option<Range<u32>>,
}

impl<'a, const N: usize> PeriodicImage<'a, N> {
    /// Returns the slots to search for a block whose agents lie in the slots `first..=last`.
    #[inline(always)]
    pub(crate) fn slot_ranges(&self, [first, last]: [u32; 2]) -> SlotRanges<'a> {
        let (hash, from) = (self.hash, first.wrapping_add(self.shift).wrapping_sub(1));
        SlotRanges {
            hash,
            row_offsets: hash.row_offsets().iter(),
            from,
            width: last - first + 3,
            pending: None,
        }
    }
}

impl Iterator for SlotRanges<'_> {
    type Item = Range<u32>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<u32>> {
        if let Some(pending) = self.pending.take() {
            return Some(pending);
        }
        let start = self.hash.wrap_slot(self.from.wrapping_add(*self.row_offsets.next()?));
        let (end, slot_count) = (start + self.width, self.hash.slot_count);
        if end <= slot_count {
            return Some(start..end);
        }
        self.pending = Some(start..slot_count);
        Some(0..end - slot_count)
    }
}
