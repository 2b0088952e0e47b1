//! Directions square to a heading.

use super::VecN;

/// Below this sine, two directions are in line, and the side between them is rounding.
const IN_LINE: f32 = 1e-6;

/// `self` is a unit vector.
impl<const N: usize> VecN<N> {
    /// The part of `other` that is square to this direction.
    #[inline]
    pub(crate) fn reject(self, other: Self) -> Self {
        other - self * self.dot(other)
    }

    /// This direction, turned toward the unit vector `other` by an angle.
    #[inline]
    pub(crate) fn turned_toward(self, other: Self, [cos, sin]: [f32; 2]) -> Self {
        self * cos + self.side_toward(other) * sin
    }

    /// The unit vector square to this one on the side of the unit vector `other`, or on the fixed
    /// side if they are in line.
    #[inline]
    pub(crate) fn side_toward(self, other: Self) -> Self {
        if N == 2 {
            let left = self.fixed_side();
            return if left.dot(other) < -IN_LINE { -left } else { left };
        }
        let side = self.reject(other).polar();
        // A short rejection is mostly rounding, so it is squared up once more.
        let rough = if side.length > IN_LINE { side.direction } else { self.fixed_side() };
        self.reject(rough).polar().direction
    }

    /// The nearest direction on a cone about the unit vector `axis`, if this one is inside it. The
    /// cone is the cosine and sine of its half angle. Zero is in no cone.
    pub(crate) fn out_of_cone(self, axis: Self, [cos, sin]: [f32; 2]) -> Option<Self> {
        let inside = !self.is_zero() && !axis.is_zero() && axis.is_within([cos, sin], self);
        inside.then(|| axis.turned_toward(self, [cos, sin]))
    }

    /// Whether the unit vector `other` is at most an angle away. Sines tell small angles apart, and
    /// angles near π, where cosines cannot.
    #[inline]
    pub(crate) fn is_within(self, [cos, sin]: [f32; 2], other: Self) -> bool {
        let (forward, across) = (self.dot(other) >= 0.0, self.reject(other));
        let (square, limit) = (across.dot(across), sin * sin);
        if cos >= 0.0 { forward && square <= limit } else { forward || square >= limit }
    }

    /// Opposite headings get opposite sides, so a head-on pair parts.
    ///
    /// In 3D it turns about the heading's smallest axis, so level flight stays level whichever axis
    /// is up. If two axes tie, it turns about both, so that it keeps a level part either way.
    fn fixed_side(mut self) -> Self {
        match self.0.as_mut_slice() {
            [x, y] => (*x, *y) = (-*y, *x),
            [x, y, z] => {
                let least = |a: f32, b: f32, c: f32| a.abs() <= b.abs() && a.abs() <= c.abs();
                let (about_y, about_z) = (least(*y, *x, *z), least(*z, *x, *y));
                // About all three, a diagonal heading would not turn at all.
                let about_x = least(*x, *y, *z) && !(about_y && about_z);
                let [a, b, c] = [about_x, about_y, about_z].map(f32::from);
                (*x, *y, *z) = (b * *z - c * *y, c * *x - a * *z, a * *y - b * *x);
            }
            _ => {}
        }
        self
    }
}
