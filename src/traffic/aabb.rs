//! Axis-aligned bounding boxes, with which several agents share one search.

use crate::math::{Axis, Lanes, VecN, min};

/// Lanes share one box unless it is this many times as large as their own boxes together.
const MAX_WASTE: f32 = 2.0;

/// An axis-aligned bounding box in each lane. No bound is NaN.
#[derive(Clone, Copy)]
pub(super) struct Aabb<const N: usize, L = f32> {
    pub(super) low: VecN<N, L>,
    pub(super) high: VecN<N, L>,
}

impl<const N: usize, L: Lanes> Aabb<N, L> {
    /// Returns the cube around a finite `center`.
    #[inline(always)]
    pub(super) fn around(center: VecN<N, L>, half_extent: L) -> Self {
        let half_extents = VecN([half_extent; N]);
        Self { low: center - half_extents, high: center + half_extents }
    }

    /// Returns the box with no limits on one axis, in some lanes.
    #[inline(always)]
    pub(super) fn extruded(self, up: Option<Axis>, lanes: L::Mask) -> Self {
        let Some(up) = up else { return self };
        let infinite = VecN([self.low.0[0].splat(f32::INFINITY); N]);
        Self {
            low: VecN::select(lanes, self.low.with_axis_of(-infinite, up), self.low),
            high: VecN::select(lanes, self.high.with_axis_of(infinite, up), self.high),
        }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Aabb<N> {
        Aabb { low: self.low.lane(lane), high: self.high.lane(lane) }
    }

    /// Returns the box around the boxes of some lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn union(&self, lanes: L::Mask) -> Aabb<N> {
        let (mut low, mut high) = (VecN::ZERO, VecN::ZERO);
        let lowest = self.low.0[0].splat(f32::NEG_INFINITY);
        for axis in 0..N {
            low.0[axis] = -L::select(lanes, -self.low.0[axis], lowest).reduce_max();
            high.0[axis] = L::select(lanes, self.high.0[axis], lowest).reduce_max();
        }
        Aabb { low, high }
    }

    /// Tests whether these lanes are too far apart to gain from searching their `union`.
    #[inline(always)]
    pub(super) fn is_scattered(&self, lanes: L::Mask, union: &Aabb<N>) -> bool {
        if L::WIDTH == 1 {
            return false;
        }
        let (sizes, union_size) = (self.high - self.low, union.high - union.low);
        let one = sizes.0[0].splat(1.0);
        let mut fraction = one.masked(lanes);
        for axis in 0..N {
            // Both sizes may be infinite.
            fraction = fraction * min(one, sizes.0[axis] / union_size.0[axis]);
        }
        let mut total = 0.0;
        for lane in 0..L::WIDTH {
            total += fraction.lane(lane);
        }
        total < 1.0 / MAX_WASTE
    }

    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Aabb<N>) -> L::Mask {
        let mut is_apart = self.low.0[0].splat_mask(false);
        for axis in 0..N {
            is_apart = is_apart
                | self.low.0[axis].is_above(other.high.0[axis])
                | self.high.0[axis].is_below(other.low.0[axis]);
        }
        !is_apart
    }
}
