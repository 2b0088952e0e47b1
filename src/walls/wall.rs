use crate::math::{Axis, Polar, VecN, Vector, headroom, max, min, sanitize, saturate};

/// Every point within `radius` of a segment: a line, a circle or a thick wall with round ends.
///
/// A wall has two sides. In 3D it is a rod or a sphere, unless its set is
/// [upright](super::Walls::upright).
///
/// A wall with a NaN or infinite end, or with a radius of `+inf`, is skipped. A NaN or negative
/// radius counts as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wall<V> {
    /// One end.
    pub from: V,
    /// The other end.
    pub to: V,
    /// Half the thickness.
    pub radius: f32,
}

impl<V: Copy> Wall<V> {
    /// A wall with no thickness. Nothing passes through it all the same.
    #[must_use]
    pub const fn line(from: V, to: V) -> Self {
        Self { from, to, radius: 0.0 }
    }

    /// A solid circle, or a sphere in 3D.
    #[must_use]
    pub const fn circle(center: V, radius: f32) -> Self {
        Self { from: center, to: center, radius }
    }
}

/// A wall, in the crate's own vectors.
#[derive(Clone, Copy)]
pub(super) struct Capsule<const N: usize> {
    pub(super) from: VecN<N>,
    pub(super) to: VecN<N>,
    pub(super) radius: f32,
}

impl<const N: usize> Capsule<N> {
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(wall: &Wall<V>) -> Option<Self> {
        Some(Self::unchecked(wall)).filter(Self::is_finite)
    }

    #[inline(always)]
    pub(super) fn unchecked<V: Vector<N>>(wall: &Wall<V>) -> Self {
        let radius = sanitize::limit(wall.radius);
        Self { from: VecN::of(wall.from), to: VecN::of(wall.to), radius }
    }

    #[inline(always)]
    pub(super) fn is_finite(&self) -> bool {
        self.from.is_finite() && self.to.is_finite() && self.radius.is_finite()
    }

    /// The lowest and the highest corner of the box round it.
    #[inline(always)]
    pub(super) fn corners(&self) -> [VecN<N>; 2] {
        let (mut low, mut high) = (self.from, self.to);
        for axis in 0..N {
            low.0[axis] = min(self.from.0[axis], self.to.0[axis]) - self.radius;
            high.0[axis] = max(self.to.0[axis], self.from.0[axis]) + self.radius;
        }
        [low, high]
    }

    #[inline]
    pub(super) fn flattened(self, up: Option<Axis>) -> Self {
        Self { from: self.from.flattened(up), to: self.to.flattened(up), ..self }
    }

    pub(super) fn middle(&self) -> VecN<N> {
        self.from * 0.5 + self.to * 0.5
    }

    /// [`Self::toward`] for points of any finite size.
    pub(super) fn offset_from(&self, point: VecN<N>) -> Polar<N> {
        let unit = headroom(&[self.from, self.to, point]);
        let scaled = Self { from: self.from * unit, to: self.to * unit, ..*self };
        let offset = scaled.toward(point * unit).polar();
        Polar { length: saturate(offset.length / unit), ..offset }
    }

    /// The offset from `point` to the nearest point of the segment.
    pub(super) fn toward(&self, point: VecN<N>) -> VecN<N> {
        let (to_from, to_to) = (self.from - point, self.to - point);
        if self.from == self.to {
            return to_from;
        }
        let along = (self.to - self.from).polar().direction;
        let (before, after) = (-to_from.dot(along), to_to.dot(along));
        if before <= 0.0 {
            to_from
        } else if after <= 0.0 {
            to_to
        } else {
            // The nearer end carries less rounding.
            if before < after { to_from } else { to_to }.perpendicular_part(along)
        }
    }
}
