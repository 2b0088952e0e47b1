//! An axis-aligned box that agents cannot leave.

use super::edge_rule::{self, Edges, Motion};
use crate::error::{Error, require};
use crate::math::{VecN, Vector};

/// An axis-aligned box in 2D or 3D that keeps agents inside.
///
/// It does so with the [edge rule](Self::slide), which sets a component of the velocity to zero if
/// the next step would carry the agent out on that axis.
///
/// # Examples
/// ```
/// use steermath::{Bounds, checked};
///
/// const BOUNDS: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// // The agent slides along the right edge.
/// assert_eq!(BOUNDS.step([9.5, 0.0], [4.0, 2.0], 0.25), ([9.5, 0.5], [0.0, 2.0]));
/// ```
#[doc(alias = "aabb", alias = "arena", alias = "fence")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bounds<const N: usize> {
    min: [f32; N],
    max: [f32; N],
}

impl<const N: usize> Bounds<N> {
    /// Creates bounds from two corners. `-inf` in `min` or `+inf` in `max` leaves that side open.
    ///
    /// # Errors
    /// Returns an error unless `N` is 2 or 3 and `min <= max` on every axis. NaN, `+inf` in `min`
    /// and `-inf` in `max` are also errors.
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

    /// Creates bounds from two corners of your own vector type. Unlike [`new`](Self::new), it is
    /// not `const`.
    ///
    /// # Errors
    /// Returns the same errors as [`new`](Self::new).
    ///
    /// # Examples
    /// ```
    /// use glam::Vec2;
    ///
    /// let window = Vec2::new(800.0, 600.0);
    /// let bounds = steermath::Bounds::from_min_max(-window / 2.0, window / 2.0)?;
    /// assert_eq!(bounds.max(), [400.0, 300.0]);
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "from_corners")]
    pub fn from_min_max<V: Vector<N>>(min: V, max: V) -> Result<Self, Error> {
        Self::new(min.into(), max.into())
    }

    /// Returns the corner with the lowest coordinates.
    #[must_use]
    pub const fn min(&self) -> [f32; N] {
        self.min
    }

    /// Returns the corner with the highest coordinates.
    #[must_use]
    pub const fn max(&self) -> [f32; N] {
        self.max
    }

    /// Returns whether `position` is inside the bounds. A position on an edge is inside, and a
    /// non-finite position is not.
    ///
    /// # Examples
    /// ```
    /// let bounds = steermath::checked!(steermath::Bounds::new([0.0, 0.0], [4.0, 3.0]));
    /// assert!(bounds.contains([4.0, 0.0]) && !bounds.contains([4.1, 0.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn contains<V: Vector<N>>(&self, position: V) -> bool {
        let position = VecN::of(position);
        position.is_finite()
            && (0..N).all(|axis| (self.min[axis]..=self.max[axis]).contains(&position.0[axis]))
    }

    /// Applies the edge rule: returns `velocity` with zero on each axis where the step would cross
    /// an edge outward.
    ///
    /// Agents therefore slide along an edge and stop in a corner. Apply the rule last, after
    /// everything else that changes the velocity.
    ///
    /// You may then compute `position + velocity * dt` either with two roundings or as a fused
    /// multiply-add. A component is returned unchanged exactly when both of those sums are finite
    /// and neither is beyond the edge that the agent moves toward. (A step of zero moves toward no
    /// edge.) Otherwise the component is zero. For a finite `position` and `dt`, the next position
    /// thus lies in `min(position, min)..=max(position, max)` on each axis.
    ///
    /// The position is never clamped. An agent that is outside the bounds is not snapped inside. It
    /// can move back in, but it cannot move further out. An agent may come to rest up to one step
    /// short of an edge. The stop is instantaneous, so a machine with mass must also brake before
    /// the edge.
    ///
    /// # Examples
    /// ```
    /// let bounds = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
    /// assert_eq!(bounds.slide([9.5, 0.0], [4.0, 2.0], 0.25), [0.0, 2.0]);
    /// assert_eq!(bounds.slide([10.0, -10.0], [1.0, -1.0], 0.25), [0.0, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn slide<V: Vector<N>>(&self, position: V, velocity: V, dt: f32) -> V {
        self.stepped(VecN::of(position), VecN::of(velocity), dt).1.out()
    }

    /// Applies the [edge rule](Self::slide), moves the agent, and returns the next
    /// `(position, velocity)`.
    ///
    /// The position does not change on an axis that the rule blocks, so a NaN `dt` or velocity
    /// never corrupts it.
    ///
    /// # Examples
    /// ```
    /// let bounds = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
    /// assert_eq!(bounds.step([0.0, 0.0], [f32::NAN, 2.0], 0.25), ([0.0, 0.5], [0.0, 2.0]));
    /// ```
    #[doc(alias = "integrate")]
    #[inline]
    #[must_use]
    pub fn step<V: Vector<N>>(&self, position: V, velocity: V, dt: f32) -> (V, V) {
        let (position, velocity) = self.stepped(VecN::of(position), VecN::of(velocity), dt);
        (position.out(), velocity.out())
    }

    /// Converts the bounds to `M` dimensions, by dropping axes or padding with zeros as
    /// [`VecN::resized`] does.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Bounds<M> {
        Bounds { min: VecN(self.min).resized().0, max: VecN(self.max).resized().0 }
    }

    /// Implements [`Self::step`], one axis at a time.
    #[inline(always)]
    pub(crate) fn stepped(
        &self,
        mut position: VecN<N>,
        mut velocity: VecN<N>,
        dt: f32,
    ) -> (VecN<N>, VecN<N>) {
        for axis in 0..N {
            let edges = Edges { min: self.min[axis], max: self.max[axis] };
            let motion = Motion { position: position.0[axis], velocity: velocity.0[axis] };
            let next = edge_rule::step(edges, motion, dt);
            (position.0[axis], velocity.0[axis]) = (next.position, next.velocity);
        }
        (position, velocity)
    }
}
