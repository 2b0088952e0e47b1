use super::edge_rule::{self, Edges, Motion};
use crate::error::{Error, require};
use crate::math::{VecN, Vector};

/// An axis-aligned field in 2D or 3D, and the edge rule that keeps agents in it.
///
/// # Examples
/// ```
/// use steermath::{Bounds, checked};
///
/// const FIELD: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// // The agent slides along the right edge.
/// assert_eq!(FIELD.step([9.5, 0.0], [4.0, 2.0], 0.25), ([9.5, 0.5], [0.0, 2.0]));
/// ```
#[doc(alias = "aabb", alias = "arena", alias = "fence")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bounds<const N: usize> {
    min: [f32; N],
    max: [f32; N],
}

impl<const N: usize> Bounds<N> {
    /// The field between two corners. `-inf` in `min` or `+inf` in `max` is an open side.
    ///
    /// # Errors
    /// Unless `N` is 2 or 3 and `min <= max` on every axis, with no NaN, no `+inf` in `min` and no
    /// `-inf` in `max`.
    pub const fn new(min: [f32; N], max: [f32; N]) -> Result<Self, Error> {
        require!(N == 2 || N == 3, "Bounds: `min` and `max` must have 2 or 3 components");
        let mut axis = 0;
        while axis < N {
            require!(min[axis] < f32::INFINITY, "Bounds: `min` must be finite or -inf");
            require!(max[axis] > f32::NEG_INFINITY, "Bounds: `max` must be finite or +inf");
            require!(min[axis] <= max[axis], "Bounds: `min` must be at most `max` on every axis");
            axis += 1;
        }
        Ok(Self { min, max })
    }

    /// The same as [`new`](Self::new), from your own vectors. It is not `const`.
    ///
    /// # Errors
    /// Those of `new`.
    ///
    /// # Examples
    /// ```
    /// use glam::Vec2;
    ///
    /// let window = Vec2::new(800.0, 600.0);
    /// let field = steermath::Bounds::from_min_max(-window / 2.0, window / 2.0)?;
    /// assert_eq!(field.max(), [400.0, 300.0]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "from_corners")]
    pub fn from_min_max<V: Vector<N>>(min: V, max: V) -> Result<Self, Error> {
        Self::new(min.into(), max.into())
    }

    /// The lowest corner.
    #[must_use]
    pub const fn min(&self) -> [f32; N] {
        self.min
    }

    /// The highest corner.
    #[must_use]
    pub const fn max(&self) -> [f32; N] {
        self.max
    }

    /// Whether a position is in the field. The edge is inside; a bad position is not.
    ///
    /// # Examples
    /// ```
    /// let field = steermath::checked!(steermath::Bounds::new([0.0, 0.0], [4.0, 3.0]));
    /// assert!(field.contains([4.0, 0.0]) && !field.contains([4.1, 0.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn contains<V: Vector<N>>(&self, position: V) -> bool {
        let position = VecN::of(position);
        position.is_finite()
            && (0..N).all(|axis| (self.min[axis]..=self.max[axis]).contains(&position.0[axis]))
    }

    /// The edge rule: the velocity without each axis whose step would cross the edge outward.
    ///
    /// So agents slide along an edge and stop in a corner. Apply it last, after everything else
    /// that changes the velocity.
    ///
    /// You may compute `position + velocity * dt` with two roundings or fused. An axis is returned
    /// untouched exactly when both sums are finite and neither is beyond the edge that it moves
    /// toward; a zero step moves toward none. Otherwise it is zero. For a finite `position` and
    /// `dt`, the next position thus lies in `min(position, min)..=max(position, max)`.
    ///
    /// Nothing is clamped. An agent that is outside is never snapped in, may walk back, and cannot
    /// go further out. An agent may rest up to one step short of the wall. The stop is instant, so
    /// a machine with mass must also brake before the edge.
    ///
    /// # Examples
    /// ```
    /// let field = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
    /// assert_eq!(field.slide([9.5, 0.0], [4.0, 2.0], 0.25), [0.0, 2.0]);
    /// assert_eq!(field.slide([10.0, -10.0], [1.0, -1.0], 0.25), [0.0, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn slide<V: Vector<N>>(&self, position: V, velocity: V, dt: f32) -> V {
        self.stepped(VecN::of(position), VecN::of(velocity), dt).1.out()
    }

    /// The [edge rule](Self::slide), then the move: the next `(position, velocity)`.
    ///
    /// A dropped axis stays where it was, so a NaN `dt` or velocity never spoils the position.
    ///
    /// # Examples
    /// ```
    /// let field = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
    /// assert_eq!(field.step([0.0, 0.0], [f32::NAN, 2.0], 0.25), ([0.0, 0.5], [0.0, 2.0]));
    /// ```
    #[doc(alias = "integrate")]
    #[inline]
    #[must_use]
    pub fn step<V: Vector<N>>(&self, position: V, velocity: V, dt: f32) -> (V, V) {
        let (position, velocity) = self.stepped(VecN::of(position), VecN::of(velocity), dt);
        (position.out(), velocity.out())
    }

    /// As [`VecN::resized`].
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Bounds<M> {
        Bounds { min: VecN(self.min).resized().0, max: VecN(self.max).resized().0 }
    }

    #[inline(always)]
    pub(crate) fn stepped(
        &self,
        mut position: VecN<N>,
        mut velocity: VecN<N>,
        dt: f32,
    ) -> (VecN<N>, VecN<N>) {
        for axis in 0..N {
            let edges = Edges { min: self.min[axis], max: self.max[axis] };
            let now = Motion { position: position.0[axis], velocity: velocity.0[axis] };
            let next = edge_rule::step(edges, now, dt);
            (position.0[axis], velocity.0[axis]) = (next.position, next.velocity);
        }
        (position, velocity)
    }
}
