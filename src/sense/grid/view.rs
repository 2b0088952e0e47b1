//! Where some agents look for neighbours: around them, and across each seam that they are near.
//!
//! A pair meets across a seam only if both are within a band of it. That depends on the pair alone,
//! so it meets in one view, and in the same one whichever agents share its block.

use core::ops::Range;

use super::table::Table;
use crate::math::{Lanes, VecN};
use crate::world::wrap::shortest;

/// The band, in radii. It is narrower than a cell, so it lies within two.
const BAND: f32 = 1.0005;

/// The end of an axis past which a view looks.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    None,
    Low,
    High,
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a, const N: usize> {
    table: &'a Table,
    seams: [Seam; N],
    /// From the slot of an agent to that of its image across the seams.
    shift: u32,
    /// The world's size on each axis that wraps in this view, and infinity on the others.
    laps: VecN<N>,
    /// Whether any does.
    pub(crate) wraps: bool,
}

impl Table {
    /// The views from stored positions between two corners, in a fixed order.
    #[inline(always)]
    pub(crate) fn views<const N: usize>(
        &self,
        [least, most]: [VecN<N>; 2],
    ) -> impl Iterator<Item = View<'_, N>> {
        // A bit for each view. Its place, in base 3, has a digit for each axis's seam.
        let (mut views, mut digit) = (1_u32, 1);
        for axis in 0..N.min(3) {
            if self.space.wraps() && self.strides[axis] != 0 {
                let low = self.is_near(Seam::Low, axis, least.0[axis]);
                let high = self.is_near(Seam::High, axis, most.0[axis]);
                views |=
                    (views * u32::from(low)) << digit | (views * u32::from(high)) << (2 * digit);
            }
            digit *= 3;
        }
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let place = (views != 0).then(|| views.trailing_zeros())?;
                views &= views - 1;
                Some(self.view(place))
            },
        )
    }

    #[inline(always)]
    fn view<const N: usize>(&self, mut digits: u32) -> View<'_, N> {
        let (seams, laps) = ([Seam::None; N], VecN([f32::INFINITY; N]));
        let mut view = View { table: self, seams, shift: 0, laps, wraps: false };
        for axis in 0..N.min(3) {
            if self.space.wraps() && (!digits.is_multiple_of(3) || self.strides[axis] == 0) {
                (view.laps.0[axis], view.wraps) = (self.space.size().0[axis], true);
                (view.seams[axis], view.shift) = match digits % 3 {
                    0 => (Seam::None, view.shift),
                    1 => (Seam::Low, view.shift.wrapping_add(self.slots_across(axis))),
                    _ => (Seam::High, view.shift.wrapping_sub(self.slots_across(axis))),
                };
            }
            digits /= 3;
        }
        view
    }

    /// From the first two cells of an axis to its last two.
    #[inline]
    fn slots_across(&self, axis: usize) -> u32 {
        let [first, last] = [self.space.min, self.space.max].map(|end| self.cell(end.0[axis % 3]));
        last.wrapping_sub(first).wrapping_sub(1).wrapping_mul(self.strides[axis % 3])
    }

    #[inline(always)]
    fn is_near<L: Lanes>(&self, seam: Seam, axis: usize, coordinate: L) -> L::Mask {
        let gap = match seam {
            Seam::Low => coordinate - coordinate.splat(self.space.min.0[axis % 3]),
            _ => coordinate.splat(self.space.max.0[axis % 3]) - coordinate,
        };
        gap.less_than(gap.splat(self.radius * BAND))
    }
}

impl<const N: usize> View<'_, N> {
    /// Whether an agent at this position looks this way.
    #[inline(always)]
    pub(crate) fn is_from<L: Lanes>(&self, position: VecN<N, L>) -> L::Mask {
        self.is_in_bands(position, [Seam::Low, Seam::High])
    }

    /// Whether a candidate at this position counts in this view.
    #[inline(always)]
    pub(crate) fn shows<L: Lanes>(&self, position: VecN<N, L>) -> L::Mask {
        self.is_in_bands(position, [Seam::High, Seam::Low])
    }

    #[inline(always)]
    fn is_in_bands<L: Lanes>(&self, position: VecN<N, L>, [low, high]: [Seam; 2]) -> L::Mask {
        let mut inside = position.0[0].splat(0.0).is_zero();
        for (axis, seam) in self.seams.into_iter().enumerate() {
            if seam != Seam::None {
                let end = if seam == Seam::Low { low } else { high };
                inside = inside & self.table.is_near(end, axis, position.0[axis]);
            }
        }
        inside
    }

    #[inline(always)]
    pub(crate) fn offset<L: Lanes>(&self, from: VecN<N, L>, to: VecN<N, L>) -> VecN<N, L> {
        if self.wraps { shortest(to - from, self.laps) } else { to - from }
    }
}

/// Every slot that a view shows from a block, once, in an order that does not depend on the block.
pub(crate) struct Runs<'a> {
    table: &'a Table,
    rows: core::slice::Iter<'a, u32>,
    from: u32,
    width: u32,
    /// The second part of a row that goes round the end of the ring.
    rest: Option<Range<u32>>,
}

impl<'a, const N: usize> View<'a, N> {
    #[inline(always)]
    pub(crate) fn runs(&self, [first, last]: [u32; 2]) -> Runs<'a> {
        let (table, from) = (self.table, first.wrapping_add(self.shift).wrapping_sub(1));
        Runs { table, rows: table.rows().iter(), from, width: last - first + 3, rest: None }
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<u32>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<u32>> {
        if let Some(rest) = self.rest.take() {
            return Some(rest);
        }
        let start = self.table.on_ring(self.from.wrapping_add(*self.rows.next()?));
        let (end, slots) = (start + self.width, self.table.slots);
        if end <= slots {
            return Some(start..end);
        }
        self.rest = Some(start..slots);
        Some(0..end - slots)
    }
}
