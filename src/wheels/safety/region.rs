//! The shape that holds all the space that a vehicle may need.

use core::f32::consts::FRAC_PI_2;

use crate::math::angle::{complementary_sine, cos_sin};
use crate::math::{Polar, VecN, max, min, positive_part};

/// Every point within `radius` of a circular sector. With a length of zero it is a disk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Region {
    pub(in crate::wheels) apex: VecN<2>,
    /// The unit vector that bisects the sector.
    pub(in crate::wheels) axis: VecN<2>,
    /// The angle from the axis to either edge. From a right angle on, the sector is a whole disk:
    /// a wider one is not convex, so a curved path could leave it.
    pub(in crate::wheels) half_angle: f32,
    pub(in crate::wheels) length: f32,
    pub(in crate::wheels) radius: f32,
}

impl Region {
    pub(in crate::wheels) const fn disk(center: VecN<2>, radius: f32) -> Self {
        Self { apex: center, axis: VecN([1.0, 0.0]), half_angle: 0.0, length: 0.0, radius }
    }

    /// Returns the region with every number finite. A size that overflowed becomes the largest.
    pub(super) fn saturated(self) -> Self {
        let [half_angle, length, radius] =
            [self.half_angle, self.length, self.radius].map(|size| min(f32::MAX, size));
        Self { apex: self.apex.saturated(), half_angle, length, radius, ..self }
    }

    /// Returns the cosine and sine of the half angle.
    pub(super) fn spread(&self) -> [f32; 2] {
        if self.half_angle < FRAC_PI_2 { cos_sin(self.half_angle) } else { [-1.0, 0.0] }
    }

    /// Returns whether any direction in the sector may lead toward an obstacle. `error` is the sine
    /// of the angle by which the obstacle's `direction` may be wrong.
    pub(super) fn may_approach(&self, direction: VecN<2>, error: f32) -> bool {
        let ([cos, sin], error_cos) = (self.spread(), complementary_sine(error));
        // These are the cosine and sine of the half angle plus the error.
        let (wide_cos, wide_sin) = (cos * error_cos - sin * error, sin * error_cos + cos * error);
        wide_cos <= 0.0 || direction.dot(self.axis) > -wide_sin
    }

    /// Returns the support function: how far the region extends from `origin` along `normal`.
    pub(super) fn extent(&self, normal: VecN<2>, origin: VecN<2>) -> f32 {
        let [cos, sin] = self.spread();
        let (along, aside) = (normal.dot(self.axis), normal.dot(self.axis.perpendicular()).abs());
        let fraction = if along >= cos { 1.0 } else { positive_part(along * cos + aside * sin) };
        (self.apex - origin).dot(normal) + self.length * fraction + self.radius
    }

    /// Returns a unit normal toward `other`, and the gap between the regions along it. The gap is
    /// negative if none of the normals that it tries separates them.
    ///
    /// Both regions must get the same line, so the arithmetic is done in one fixed order.
    pub(super) fn separation(&self, other: &Self) -> (VecN<2>, f32) {
        let is_swapped = other.apex.0 < self.apex.0;
        let (first, second) = if is_swapped { (other, self) } else { (self, other) };
        let between = second.apex - first.apex;
        let offsets = [
            between,
            second.offset_to_axis(-between),
            second.offset_to_axis(first.axis * first.length - between),
            -first.offset_to_axis(between),
            -first.offset_to_axis(second.axis * second.length + between),
        ];
        let (mut best_normal, mut best_gap) = (VecN([1.0, 0.0]), f32::NEG_INFINITY);
        for offset in offsets.into_iter().filter_map(VecN::finite) {
            let Polar { direction: normal, length } = offset.polar();
            let gap = -first.extent(normal, first.apex) - second.extent(-normal, first.apex);
            if length > 0.0 && gap > best_gap {
                (best_normal, best_gap) = (normal, gap);
            }
        }
        (if is_swapped { -best_normal } else { best_normal }, best_gap)
    }

    /// Returns the offset from a point, given relative to the apex, to the sector's center line.
    fn offset_to_axis(&self, point: VecN<2>) -> VecN<2> {
        self.axis * max(0.0, min(self.length, point.dot(self.axis))) - point
    }
}
