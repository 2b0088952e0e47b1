//! A single wall, and the geometry of its capsule shape.

use super::segment::Segment;
use crate::math::{
    Axis, Lanes, Polar, VecN, Vector, headroom, max, min, power_of_two, sanitize, saturate,
};

/// The skin width as a fraction of the largest coordinate. It is about 30 times the rounding error
/// of that coordinate.
pub(crate) const SKIN_FRACTION: f32 = power_of_two(-18);

/// A capsule: every point within `radius` of a line segment. It can form a thin line, a circle or a
/// thick wall with rounded ends.
///
/// A wall blocks from both sides. In 3D it is a capsule or a sphere, unless its set is
/// [upright](super::Walls::upright), which extrudes it along the up axis.
///
/// A wall may have any length. One that is parallel to an axis may even end at infinity on that
/// axis. Any other wall with a non-finite endpoint has no direction, and is ignored. So is a wall
/// with a radius of `+inf`. A NaN or negative radius is treated as zero.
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
///
/// It can also be a *ring*, which is the outline of a round keep-in fence.
#[derive(Clone, Copy)]
pub(crate) struct Capsule<const N: usize> {
    pub(crate) from: VecN<N>,
    pub(crate) to: VecN<N>,
    pub(crate) radius: f32,
    /// If this is greater than 0, the wall is a thin circle of this radius around `from`.
    pub(crate) ring_radius: f32,
}

impl<const N: usize> Capsule<N> {
    #[inline(always)]
    pub(super) fn new(from: VecN<N>, to: VecN<N>, radius: f32) -> Self {
        Self { from, to, radius, ring_radius: 0.0 }
    }

    /// Converts a wall that may be non-finite. A NaN or negative radius becomes zero.
    #[inline(always)]
    pub(super) fn unchecked<V: Vector<N>>(wall: &Wall<V>) -> Self {
        Self::new(VecN::of(wall.from), VecN::of(wall.to), sanitize::limit(wall.radius))
    }

    /// Converts a wall, or returns `None` if it is to be ignored. The result is finite.
    #[inline(always)]
    pub(crate) fn of<V: Vector<N>>(wall: &Wall<V>) -> Option<Self> {
        let wall = Self::unchecked(wall);
        if wall.is_finite() {
            return Some(wall);
        }
        // The difference is zero only on an axis where both coordinates are finite and equal.
        let axes_spanned = (wall.to - wall.from).0.iter().filter(|&&span| span != 0.0).count();
        let bounded = Self { from: wall.from.saturated(), to: wall.to.saturated(), ..wall };
        (axes_spanned == 1 && wall.from != wall.to && bounded.is_finite()).then_some(bounded)
    }

    #[inline(always)]
    fn is_finite(&self) -> bool {
        self.from.is_finite() && self.to.is_finite() && self.radius.is_finite()
    }

    #[inline(always)]
    pub(crate) fn is_ring(&self) -> bool {
        self.ring_radius > 0.0
    }

    /// Returns the lower and upper corners of the axis-aligned bounding box. It does not apply to
    /// a ring.
    #[inline(always)]
    pub(crate) fn aabb(&self) -> [VecN<N>; 2] {
        // The skin width of a very thick wall grows with its radius.
        let padding = self.radius * (1.0 + 2.0 * SKIN_FRACTION);
        let (mut low, mut high) = (self.from, self.to);
        for axis in 0..N {
            low.0[axis] = min(self.from.0[axis], self.to.0[axis]) - padding;
            high.0[axis] = max(self.to.0[axis], self.from.0[axis]) + padding;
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

    /// Returns the direction and distance from `point` to the nearest point of the segment, or of
    /// the ring. It ignores the thickness, and accepts any finite coordinates.
    pub(crate) fn offset_from(&self, point: VecN<N>) -> Polar<N> {
        if self.is_ring() {
            return self.offset_to_ring(point);
        }
        let scale = headroom(&[self.from, self.to, point]);
        let offset = Segment::new(self.from * scale, self.to * scale).offset_from(point * scale);
        Polar { length: saturate(offset.length / scale), ..offset }
    }

    /// Prepares the wall for measuring its distance from many points.
    #[inline]
    pub(crate) fn prepared(&self) -> PreparedWall<N> {
        let scale = headroom(&[self.from, self.to]);
        PreparedWall {
            wall: *self,
            segment: Segment::new(self.from * scale, self.to * scale),
            scale,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offset_to_ring<L: Lanes>(&self, point: VecN<N, L>) -> Polar<N, L> {
        let center = VecN::splat(point.0[0], self.from);
        let Polar { direction: inward, length } = Polar::between(point, center);
        let direction = VecN::select(length.is_above(self.ring_radius), inward, -inward);
        Polar { direction, length: (length - self.ring_radius).abs() }
    }

    /// Returns the wall with `convert` applied to both of its ends.
    #[inline(always)]
    pub(crate) fn map<const M: usize>(&self, convert: impl Fn(VecN<N>) -> VecN<M>) -> Capsule<M> {
        let Self { from, to, radius, ring_radius } = *self;
        Capsule { from: convert(from), to: convert(to), radius, ring_radius }
    }
}

/// See [`Capsule::prepared`].
pub(crate) struct PreparedWall<const N: usize> {
    pub(crate) wall: Capsule<N>,
    /// The wall's segment, multiplied by `scale` so that its length is finite.
    segment: Segment<N>,
    scale: f32,
}

impl<const N: usize> PreparedWall<N> {
    /// Computes [`Capsule::offset_from`] on lanes. The length may be non-finite for a point that
    /// needs [`headroom`].
    #[inline(always)]
    pub(crate) fn offset_from<L: Lanes>(&self, point: VecN<N, L>) -> Polar<N, L> {
        if self.wall.is_ring() {
            return self.wall.offset_to_ring(point);
        }
        let offset = self.segment.offset_from_each(point.times(self.scale));
        Polar { length: offset.length * (1.0 / self.scale), ..offset }
    }
}
