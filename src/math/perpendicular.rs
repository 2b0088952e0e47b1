//! Directions perpendicular to a heading, which decide on which side an agent turns or passes. An
//! angle is given as `[cos, sin]` throughout.

use super::{FastResult, Lanes, VecN, direction_kernel};

/// Two directions are treated as collinear if the sine of the angle between them is below this.
/// Which side one of them lies on is then only rounding error.
const COLLINEAR_SINE: f32 = 1e-6;

/// Two directions define a plane that stays stable as they move if the sine of the angle between
/// them exceeds this.
const STABLE_PLANE_SINE: f32 = 1.0 / 16.0;

/// In these methods, `self` is a unit vector.
impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Returns the component of `other` that is perpendicular to this direction (the vector
    /// rejection).
    #[inline(always)]
    pub(crate) fn reject(self, other: Self) -> Self {
        other - self * self.dot(other)
    }

    /// Tests whether the angle between this direction and the unit vector `other` is at most the
    /// given angle. It compares sines, because cosines cannot resolve angles near 0 or π.
    #[inline(always)]
    pub(crate) fn is_within(self, [cos, sin]: [f32; 2], other: Self) -> L::Mask {
        let (along, across) = (self.dot(other), self.reject(other));
        let forward = !along.less_than(along.splat(0.0));
        let (sine_squared, limit_squared) = (across.dot(across), along.splat(sin * sin));
        if cos >= 0.0 {
            forward & !limit_squared.less_than(sine_squared)
        } else {
            forward | !sine_squared.less_than(limit_squared)
        }
    }

    /// Computes [`VecN::perpendicular_toward`] on lanes. In 3D, the result is not valid for
    /// collinear directions.
    #[inline(always)]
    pub(crate) fn perpendicular_toward_kernel(self, other: Self) -> FastResult<Self, L> {
        let mut left = self;
        if let [x, y] = left.0.as_mut_slice() {
            (*x, *y) = (-*y, *x);
            let leftward = left.dot(other);
            let value =
                Self::select(leftward.less_than(leftward.splat(-COLLINEAR_SINE)), -left, left);
            return FastResult { value, valid: leftward.is_finite() };
        }
        let rejection = self.reject(other);
        let length = rejection.dot(rejection).sqrt();
        let FastResult { value, valid } = direction_kernel(self.reject(rejection / length));
        FastResult { value, valid: valid & length.splat(COLLINEAR_SINE).less_than(length) }
    }

    /// Returns a perpendicular vector that depends only on this heading. Opposite headings get
    /// opposite results, so two agents that meet head-on move apart. In 2D, it points to the left.
    ///
    /// In 3D, it is the cross product of an axis and the heading, and it is not normalized. The
    /// axis is that of the heading's smallest component, so horizontal flight stays horizontal
    /// whichever axis is up. If two components tie, the sum of both axes is used, so that the
    /// result has a horizontal part whichever of them is up.
    #[inline(always)]
    pub(crate) fn perpendicular_kernel(mut self) -> Self {
        match self.0.as_mut_slice() {
            [x, y] => (*x, *y) = (-*y, *x),
            [x, y, z] => {
                let (about_y, about_z) = (is_smallest(*y, *x, *z), is_smallest(*z, *x, *y));
                // If all three components tie, x is left out. The sum of all three axes could be
                // parallel to such a diagonal heading, which would give zero.
                let about_x = is_smallest(*x, *y, *z) & !(about_y & about_z);
                let one = x.splat(1.0);
                let (a, b, c) = (one.masked(about_x), one.masked(about_y), one.masked(about_z));
                (*x, *y, *z) = (b * *z - c * *y, c * *x - a * *z, a * *y - b * *x);
            }
            _ => {}
        }
        self
    }
}

/// Tests whether `|a|` is the smallest of `|a|`, `|b|` and `|c|`, or ties for it.
#[inline(always)]
fn is_smallest<L: Lanes>(a: L, b: L, c: L) -> L::Mask {
    !(b.abs().less_than(a.abs()) | c.abs().less_than(a.abs()))
}

/// In these methods, `self` is a unit vector.
impl<const N: usize> VecN<N> {
    /// Returns this direction rotated by the given angle toward the unit vector `other`.
    #[inline]
    pub(crate) fn turned_toward(self, other: Self, [cos, sin]: [f32; 2]) -> Self {
        self * cos + self.perpendicular_toward(other) * sin
    }

    /// Returns the unit vector perpendicular to this one on the side of the unit vector `other`. If
    /// the two are collinear, it uses the side that [`Self::perpendicular`] gives.
    #[inline]
    pub(crate) fn perpendicular_toward(self, other: Self) -> Self {
        if N == 2 {
            return self.perpendicular_toward_kernel(other).value;
        }
        let rejection = self.reject(other).polar();
        // A short rejection is mostly rounding error, so the last line makes it perpendicular
        // again.
        let approximate = if rejection.length > COLLINEAR_SINE {
            rejection.direction
        } else {
            self.perpendicular()
        };
        self.reject(approximate).polar().direction
    }

    /// Returns the nearest direction on the surface of a cone if this direction is inside the cone.
    /// The cone has the unit vector `axis` and the given half angle.
    ///
    /// Returns `None` if this direction is outside the cone, or if it or `axis` is zero.
    pub(crate) fn clamp_outside_cone(self, axis: Self, [cos, sin]: [f32; 2]) -> Option<Self> {
        let inside = !self.is_zero() && !axis.is_zero() && axis.is_within([cos, sin], self);
        inside.then(|| axis.turned_toward(self, [cos, sin]))
    }

    /// Computes [`Self::perpendicular_kernel`] in its own stack frame, which keeps the caller's
    /// frame small in an unoptimized build.
    pub(crate) fn perpendicular(self) -> Self {
        self.perpendicular_kernel()
    }
}

/// A plane with a direction of rotation, from `ahead` toward `side`, which are perpendicular unit
/// vectors. It lets several agents in 3D circle each other consistently, as they do in 2D.
#[derive(Clone, Copy)]
pub(crate) struct PassingPlane<const N: usize> {
    ahead: VecN<N>,
    side: VecN<N>,
}

impl<const N: usize> PassingPlane<N> {
    /// Returns the plane whose rotation turns the direction `ahead` toward the direction `other`.
    #[inline]
    pub(crate) fn toward(ahead: VecN<N>, other: VecN<N>) -> Self {
        Self { ahead, side: ahead.perpendicular_toward(other) }
    }

    /// Returns the plane through `ahead` and the direction among `others` that is farthest from
    /// collinear with it. The direction of rotation depends only on the plane, so agents that find
    /// the same plane agree on it.
    ///
    /// Returns `None` in 2D, or if no direction is far enough from collinear to give a stable
    /// plane.
    #[inline]
    pub(crate) fn through(ahead: VecN<N>, others: impl Iterator<Item = VecN<N>>) -> Option<Self> {
        let &[x, y, z] = ahead.0.as_slice() else { return None };
        let mut longest_rejection = None;
        let mut max_sine_squared = STABLE_PLANE_SINE * STABLE_PLANE_SINE;
        for rejection in others.map(|other| ahead.reject(other)) {
            if rejection.dot(rejection) > max_sine_squared {
                longest_rejection = Some(rejection);
                max_sine_squared = rejection.dot(rejection);
            }
        }
        let side = ahead.perpendicular_toward(longest_rejection?);
        let &[a, b, c] = side.0.as_slice() else { return None };
        // Orient the plane so that its normal, `ahead × side`, has a positive dot product with a
        // fixed reference vector. That is ambiguous for a plane that contains the reference vector,
        // so the vector is one that is unlikely to occur.
        let orientation = 0.37 * (y * c - z * b) + 0.61 * (z * a - x * c) + 0.71 * (x * b - y * a);
        Some(Self { ahead, side: if orientation < 0.0 { -side } else { side } })
    }

    /// Returns the unit vector perpendicular to `direction`, on the side toward which the plane
    /// rotates. In 2D, that is always the left side.
    #[inline]
    pub(crate) fn side_of(&self, direction: VecN<N>) -> VecN<N> {
        if N == 2 {
            return direction.perpendicular();
        }
        let (along_ahead, along_side) = (direction.dot(self.ahead), direction.dot(self.side));
        direction.perpendicular_toward(self.side * along_ahead - self.ahead * along_side)
    }
}
