//! Directions square to a heading.

use super::{FastResult, Lanes, VecN, direction_kernel};

/// Below this sine, two directions are in line, and the side between them is rounding.
const IN_LINE: f32 = 1e-6;

/// From this sine, two directions give a plane that holds still as they move.
const WELL_OFF: f32 = 1.0 / 16.0;

/// `self` is a unit vector.
impl<const N: usize, L: Lanes> VecN<N, L> {
    /// The part of `other` that is square to this direction.
    #[inline(always)]
    pub(crate) fn reject(self, other: Self) -> Self {
        other - self * self.dot(other)
    }

    /// Whether the unit vector `other` is at most an angle away. Sines tell small angles apart, and
    /// angles near π, where cosines cannot.
    #[inline(always)]
    pub(crate) fn is_within(self, [cos, sin]: [f32; 2], other: Self) -> L::Mask {
        let (along, across) = (self.dot(other), self.reject(other));
        let forward = !along.less_than(along.splat(0.0));
        let (square, limit) = (across.dot(across), along.splat(sin * sin));
        if cos >= 0.0 {
            forward & !limit.less_than(square)
        } else {
            forward | !square.less_than(limit)
        }
    }

    /// [`VecN::perpendicular_toward`] on lanes. In 3D it does not vouch for directions that are in line.
    #[inline(always)]
    pub(crate) fn perpendicular_toward_kernel(self, other: Self) -> FastResult<Self, L> {
        let mut left = self;
        if let [x, y] = left.0.as_mut_slice() {
            (*x, *y) = (-*y, *x);
            let leaning = left.dot(other);
            let value = Self::select(leaning.less_than(leaning.splat(-IN_LINE)), -left, left);
            return FastResult { value, valid: leaning.is_finite() };
        }
        let aside = self.reject(other);
        let length = aside.dot(aside).sqrt();
        let FastResult { value, valid } = direction_kernel(self.reject(aside / length));
        FastResult { value, valid: valid & length.splat(IN_LINE).less_than(length) }
    }

    /// Opposite headings get opposite sides, so a head-on pair parts. In 2D it is the left.
    ///
    /// In 3D it turns about the heading's smallest axis, so level flight stays level whichever axis
    /// is up. If two axes tie, it turns about both, so that it keeps a level part either way.
    #[inline(always)]
    pub(crate) fn perpendicular_kernel(mut self) -> Self {
        match self.0.as_mut_slice() {
            [x, y] => (*x, *y) = (-*y, *x),
            [x, y, z] => {
                let (about_y, about_z) = (is_least(*y, *x, *z), is_least(*z, *x, *y));
                // About all three, a diagonal heading would not turn at all.
                let about_x = is_least(*x, *y, *z) & !(about_y & about_z);
                let one = x.splat(1.0);
                let (a, b, c) = (one.masked(about_x), one.masked(about_y), one.masked(about_z));
                (*x, *y, *z) = (b * *z - c * *y, c * *x - a * *z, a * *y - b * *x);
            }
            _ => {}
        }
        self
    }
}

#[inline(always)]
fn is_least<L: Lanes>(a: L, b: L, c: L) -> L::Mask {
    !(b.abs().less_than(a.abs()) | c.abs().less_than(a.abs()))
}

/// `self` is a unit vector.
impl<const N: usize> VecN<N> {
    /// This direction, turned toward the unit vector `other` by an angle.
    #[inline]
    pub(crate) fn turned_toward(self, other: Self, [cos, sin]: [f32; 2]) -> Self {
        self * cos + self.perpendicular_toward(other) * sin
    }

    /// The unit vector square to this one on the side of the unit vector `other`, or on the fixed
    /// side if they are in line.
    #[inline]
    pub(crate) fn perpendicular_toward(self, other: Self) -> Self {
        if N == 2 {
            return self.perpendicular_toward_kernel(other).value;
        }
        let side = self.reject(other).polar();
        // A short rejection is mostly rounding, so it is squared up once more.
        let rough = if side.length > IN_LINE { side.direction } else { self.perpendicular() };
        self.reject(rough).polar().direction
    }

    /// The nearest direction on a cone about the unit vector `axis`, if this one is inside it. The
    /// cone is the cosine and sine of its half angle. Zero is in no cone.
    pub(crate) fn out_of_cone(self, axis: Self, [cos, sin]: [f32; 2]) -> Option<Self> {
        let inside = !self.is_zero() && !axis.is_zero() && axis.is_within([cos, sin], self);
        inside.then(|| axis.turned_toward(self, [cos, sin]))
    }

    /// [`Self::perpendicular_kernel`] in a frame of its own, which spares an unoptimised caller's stack.
    pub(crate) fn perpendicular(self) -> Self {
        self.perpendicular_kernel()
    }
}

/// A plane with a way round, so that in 3D several agents circle each other as they do in 2D.
#[derive(Clone, Copy)]
pub(crate) struct PassingPlane<const N: usize> {
    ahead: VecN<N>,
    side: VecN<N>,
}

impl<const N: usize> PassingPlane<N> {
    /// The way round that turns one direction toward another.
    #[inline]
    pub(crate) fn toward(ahead: VecN<N>, other: VecN<N>) -> Self {
        Self { ahead, side: ahead.perpendicular_toward(other) }
    }

    /// In 3D, the plane of one direction and the other that is most off its line, if any is well
    /// off it. Any directions in that plane give the same way round.
    #[inline]
    pub(crate) fn through(ahead: VecN<N>, others: impl Iterator<Item = VecN<N>>) -> Option<Self> {
        let &[x, y, z] = ahead.0.as_slice() else { return None };
        let (mut widest, mut square_sine) = (None, WELL_OFF * WELL_OFF);
        for aside in others.map(|other| ahead.reject(other)) {
            if aside.dot(aside) > square_sine {
                (widest, square_sine) = (Some(aside), aside.dot(aside));
            }
        }
        let side = ahead.perpendicular_toward(widest?);
        let &[a, b, c] = side.0.as_slice() else { return None };
        // Planes that hold the axis of turning have no way round, so it is an unlikely one.
        let turn = 0.37 * (y * c - z * b) + 0.61 * (z * a - x * c) + 0.71 * (x * b - y * a);
        Some(Self { ahead, side: if turn < 0.0 { -side } else { side } })
    }

    /// The unit vector square to a direction, on the side that leads round. In 2D that is always
    /// the fixed side.
    #[inline]
    pub(crate) fn side_of(&self, direction: VecN<N>) -> VecN<N> {
        if N == 2 {
            return direction.perpendicular();
        }
        let (ahead, side) = (direction.dot(self.ahead), direction.dot(self.side));
        direction.perpendicular_toward(self.side * ahead - self.ahead * side)
    }
}
