//! An agent's range of sight and field of view.

use core::f32::consts::TAU;

use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, sanitize};

/// An agent's range of sight, and a blind spot that is centered directly behind its heading.
///
/// # Examples
/// ```
/// use steermath::{Vision, checked};
///
/// const VISION: Vision = checked!(Vision::new(10.0, 90_f32.to_radians()));
/// assert!(VISION.sees([1.0, 0.0], [-3.0, 4.0]));
/// assert!(!VISION.sees([1.0, 0.0], [-4.0, 3.0]));
/// ```
#[doc(alias = "fov", alias = "field_of_view", alias = "view_cone")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vision {
    range: f32,
    blind_angle: f32,
    /// The smallest cosine of the angle between the heading and the direction to a visible point.
    pub(crate) min_cosine: f32,
}

impl Vision {
    /// Vision with unlimited range and no blind spot.
    pub(crate) const ALL: Self = Self::unchecked(f32::INFINITY, 0.0);

    /// Creates a vision from a range and a blind angle.
    ///
    /// `range` may be `+inf` for no limit. `blind_angle` is the full width of the blind spot, in
    /// radians. In 3D the blind spot is a cone. To give the width of what is *visible* instead, use
    /// [`from_field_of_view`](Self::from_field_of_view).
    ///
    /// # Errors
    /// Returns an error if `range` is negative or NaN, or if `blind_angle` is outside `0..=2π`.
    pub const fn new(range: f32, blind_angle: f32) -> Result<Self, Error> {
        require!(range >= 0.0, "Vision: `range` must be at least 0, or +inf for no limit");
        require!(
            blind_angle >= 0.0 && blind_angle <= TAU,
            "Vision: `blind_angle` must be from 0 to 2π, in radians"
        );
        Ok(Self::unchecked(range, blind_angle))
    }

    /// Creates a vision from a range and a field of view, which is a cone around the heading.
    ///
    /// `field_of_view` is the full width of the cone, in radians. The blind angle is
    /// `2π - field_of_view`.
    ///
    /// # Errors
    /// Returns an error if `range` is negative or NaN, or if `field_of_view` is outside `0..=2π`.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Vision, checked};
    ///
    /// const VISION: Vision = checked!(Vision::from_field_of_view(10.0, 90_f32.to_radians()));
    /// let facing = [1.0, 0.0];
    /// assert!(VISION.sees(facing, [4.0, 3.0]) && !VISION.sees(facing, [3.0, 4.0]));
    /// ```
    pub const fn from_field_of_view(range: f32, field_of_view: f32) -> Result<Self, Error> {
        require!(
            field_of_view >= 0.0 && field_of_view <= TAU,
            "Vision: `field_of_view` must be from 0 to 2π, in radians"
        );
        Self::new(range, TAU - field_of_view)
    }

    const fn unchecked(range: f32, blind_angle: f32) -> Self {
        // Subtracting 5e-7 keeps the boundary of the blind spot visible despite rounding.
        Self { range, blind_angle, min_cosine: -cos_sin(blind_angle / 2.0)[0] - 5e-7 }
    }

    /// Returns the range. Nothing is visible at this distance or beyond it.
    #[must_use]
    pub const fn range(&self) -> f32 {
        self.range
    }

    /// Returns the full width of the blind spot, in radians.
    #[must_use]
    pub const fn blind_angle(&self) -> f32 {
        self.blind_angle
    }

    /// Returns whether a point at `offset` from the agent is strictly within range and outside the
    /// blind spot.
    ///
    /// The boundary of the blind spot is visible, and there is no blind spot if `heading` or
    /// `offset` is zero. A non-finite heading is treated as zero, and a non-finite offset is not
    /// visible.
    ///
    /// `heading` may have any length, so you can pass the velocity of a moving agent. For an agent
    /// at rest, pass the direction that it faces, because a zero velocity would let it see all
    /// around.
    ///
    /// # Examples
    /// ```
    /// let vision = steermath::checked!(steermath::Vision::new(10.0, 3.0));
    /// assert!(vision.sees([0.0, 0.0], [-9.0, 0.0]) && !vision.sees([0.0, 0.0], [-10.0, 0.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn sees<V: Vector<N>, const N: usize>(&self, heading: V, offset: V) -> bool {
        sanitize::vector(offset)
            .is_some_and(|offset| self.covers(sanitize::direction(heading), offset.polar()))
    }

    /// Implements [`Self::sees`] for a finite offset. `facing` must be a unit vector or zero.
    #[inline]
    pub(crate) fn covers<const N: usize>(&self, facing: VecN<N>, offset: Polar<N>) -> bool {
        let either_zero = facing.is_zero() || offset.direction.is_zero();
        offset.length < self.range
            && (either_zero || facing.dot(offset.direction) >= self.min_cosine)
    }
}
