//! Bounding cylinders, with which an index skips a bundle of long slanted walls.
//!
//! A cylinder's axis is the infinite line through one wall of the bundle, so only its radius is
//! stored. In 2D, and when it is projected onto the ground, a cylinder is a strip.

use super::swept_aabb::SweptAabb;
use super::wall::{Capsule, SKIN_FRACTION};
use crate::math::{Polar, VecN, max, min};

/// The allowance for skins and rounding, as a fraction of the lengths involved.
const TOLERANCE: f32 = 4.0 * SKIN_FRACTION;

/// Returns the second largest side of the box that `diagonal` spans. It is zero along an axis.
#[inline]
pub(super) fn slant<const N: usize>(diagonal: VecN<N>) -> f32 {
    let [x, y, z] = diagonal.resized().0.map(f32::abs);
    max(min(x, y), min(max(x, y), z))
}

/// The infinite line through a wall's segment.
pub(super) struct Line<const N: usize> {
    point: VecN<N>,
    direction: VecN<N>,
}

impl<const N: usize> Line<N> {
    pub(super) fn along(wall: &Capsule<N>) -> Self {
        Self { point: wall.from, direction: Polar::between(wall.from, wall.to).direction }
    }

    /// Returns the offset from the line to one end of `wall`: the `last` along the line, or the
    /// first. It is zero if it overflows.
    pub(super) fn offset_of(&self, wall: &Capsule<N>, last: bool) -> VecN<N> {
        let is_forward = (wall.to - wall.from).dot(self.direction) >= 0.0;
        let end = if is_forward == last { wall.to } else { wall.from };
        self.direction.reject(end - self.point).finite_or_zero()
    }

    /// Returns the radius of the cylinder around the line that contains `wall`. It is `+inf`
    /// if the arithmetic overflows.
    pub(super) fn radius_around(&self, wall: &Capsule<N>) -> f32 {
        let radius = |end: VecN<N>| {
            let offset = self.direction.reject(end - self.point).finite()?;
            let size = (end - self.point).max_abs() + wall.radius;
            Some(offset.polar().length + wall.radius + TOLERANCE * size)
        };
        radius(wall.from).zip(radius(wall.to)).map_or(f32::INFINITY, |(from, to)| max(from, to))
    }

    /// Returns a lower bound on how far the ball inside `aabb` moves before it touches the
    /// cylinder of this `radius`. It is zero if the arithmetic overflows.
    pub(super) fn entry_distance(&self, radius: f32, aabb: &SweptAabb<N>) -> f32 {
        let &SweptAabb { ball: (center, ball_radius), direction, .. } = aabb;
        let offset = (self.point - center).perpendicular_part(self.direction);
        let Some(offset) = offset.finite() else { return 0.0 };
        let Polar { direction: normal, length } = offset.polar();
        // The extra 1% covers a grazing sweep that runs out of iterations.
        let gap = length
            - 1.01 * (radius + ball_radius)
            - TOLERANCE * (self.point.max_abs() + center.max_abs());
        // The cylinder lies behind its tangent plane, so the ball must reach that plane first.
        let closing_rate = max(direction.dot(normal), 0.0) + TOLERANCE;
        if gap > 0.0 { gap / closing_rate } else { 0.0 }
    }
}
