//! A single wall, and the geometry of its capsule shape.

use crate::math::{Axis, Polar, VecN, Vector, headroom, max, min, sanitize, saturate};

/// A capsule: every point within `radius` of a line segment. It can form a thin line, a circle or a
/// thick wall with rounded ends.
///
/// A wall blocks from both sides. In 3D it is a capsule or a sphere, unless its set is
/// [upright](super::Walls::upright), which extrudes it along the up axis.
///
/// A wall with a non-finite endpoint or a radius of `+inf` is ignored. A NaN or negative radius is
/// treated as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wall<V> {
    /// One endpoint of the segment.
    pub from: V,
    /// The other endpoint.
    pub to: V,
    /// Half of the wall's thickness.
    pub radius: f32,
}

impl<V: Copy> Wall<V> {
    /// Creates a wall with no thickness. Bodies still cannot pass through it.
    #[must_use]
    pub const fn line(from: V, to: V) -> Self {
        Self { from, to, radius: 0.0 }
    }

    /// Creates a solid circle, or a sphere in 3D.
    #[must_use]
    pub const fn circle(center: V, radius: f32) -> Self {
        Self { from: center, to: center, radius }
    }
}

/// A [`Wall`] in the crate's own vector type. Its *segment* runs from `from` to `to`.
#[derive(Clone, Copy)]
pub(super) struct Capsule<const N: usize> {
    pub(super) from: VecN<N>,
    pub(super) to: VecN<N>,
    pub(super) radius: f32,
}

impl<const N: usize> Capsule<N> {
    /// Converts a wall, or returns `None` if it is non-finite.
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(wall: &Wall<V>) -> Option<Self> {
        Some(Self::unchecked(wall)).filter(Self::is_finite)
    }

    /// Converts a wall that may be non-finite. A NaN or negative radius becomes zero.
    #[inline(always)]
    pub(super) fn unchecked<V: Vector<N>>(wall: &Wall<V>) -> Self {
        let radius = sanitize::limit(wall.radius);
        Self { from: VecN::of(wall.from), to: VecN::of(wall.to), radius }
    }

    #[inline(always)]
    pub(super) fn is_finite(&self) -> bool {
        self.from.is_finite() && self.to.is_finite() && self.radius.is_finite()
    }

    /// Returns the lower and upper corners of the axis-aligned bounding box.
    #[inline(always)]
    pub(super) fn aabb(&self) -> [VecN<N>; 2] {
        let (mut low, mut high) = (self.from, self.to);
        for axis in 0..N {
            low.0[axis] = min(self.from.0[axis], self.to.0[axis]) - self.radius;
            high.0[axis] = max(self.to.0[axis], self.from.0[axis]) + self.radius;
        }
        [low, high]
    }

    /// Projects the wall onto the ground plane, if there is an up axis.
    #[inline]
    pub(super) fn flattened(self, up: Option<Axis>) -> Self {
        Self { from: self.from.flattened(up), to: self.to.flattened(up), ..self }
    }

    pub(super) fn midpoint(&self) -> VecN<N> {
        self.from * 0.5 + self.to * 0.5
    }

    /// Returns the direction and distance from `point` to the nearest point of the segment. It
    /// ignores the radius, and accepts any finite coordinates.
    pub(super) fn offset_from(&self, point: VecN<N>) -> Polar<N> {
        let scale = headroom(&[self.from, self.to, point]);
        let scaled = Self { from: self.from * scale, to: self.to * scale, ..*self };
        let offset = scaled.raw_offset_from(point * scale).polar();
        Polar { length: saturate(offset.length / scale), ..offset }
    }

    /// Returns [`Self::offset_from`] as a vector, with no protection against overflow.
    pub(super) fn raw_offset_from(&self, point: VecN<N>) -> VecN<N> {
        let (to_start, to_end) = (self.from - point, self.to - point);
        if self.from == self.to {
            return to_start;
        }
        let tangent = (self.to - self.from).polar().direction;
        let (past_start, before_end) = (-to_start.dot(tangent), to_end.dot(tangent));
        if past_start <= 0.0 {
            to_start
        } else if before_end <= 0.0 {
            to_end
        } else {
            // The offset to the nearer endpoint has less rounding error.
            if past_start < before_end { to_start } else { to_end }.perpendicular_part(tangent)
        }
    }
}
