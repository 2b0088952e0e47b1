use core::f32::consts::TAU;

use crate::error::{Error, require};
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, sanitize};

/// What an agent can see: a range, and a blind angle centred behind its heading.
///
/// # Examples
/// ```
/// use steermath::{Vision, checked};
///
/// const EYES: Vision = checked!(Vision::new(10.0, 90_f32.to_radians()));
/// assert!(EYES.sees([1.0, 0.0], [-3.0, 4.0]));
/// assert!(!EYES.sees([1.0, 0.0], [-4.0, 3.0]));
/// ```
#[doc(alias = "fov", alias = "field_of_view", alias = "view_cone")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vision {
    range: f32,
    blind_angle: f32,
    /// The least cosine between the heading and something seen.
    pub(crate) least_cosine: f32,
}

impl Vision {
    pub(crate) const ALL: Self = Self::unchecked(f32::INFINITY, 0.0);

    /// Sight up to `range`, which may be `+inf`. `blind_angle` is the whole width of the blind
    /// spot in radians; in 3D it is a cone. For the width of what is *seen*, use
    /// [`from_field_of_view`](Self::from_field_of_view).
    ///
    /// # Errors
    /// If `range` is negative or NaN, or `blind_angle` is outside `0..=2π`.
    pub const fn new(range: f32, blind_angle: f32) -> Result<Self, Error> {
        require!(range >= 0.0, "Vision: `range` must be at least 0, or +inf for no limit");
        require!(
            blind_angle >= 0.0 && blind_angle <= TAU,
            "Vision: `blind_angle` must be from 0 to 2π, in radians"
        );
        Ok(Self::unchecked(range, blind_angle))
    }

    /// Sight up to `range`, within a cone about the heading. `field_of_view` is its whole width in
    /// radians, so the blind angle is `2π - field_of_view`.
    ///
    /// # Errors
    /// If `range` is negative or NaN, or `field_of_view` is outside `0..=2π`.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Vision, checked};
    ///
    /// const GUARD: Vision = checked!(Vision::from_field_of_view(10.0, 90_f32.to_radians()));
    /// let facing = [1.0, 0.0];
    /// assert!(GUARD.sees(facing, [4.0, 3.0]) && !GUARD.sees(facing, [3.0, 4.0]));
    /// ```
    pub const fn from_field_of_view(range: f32, field_of_view: f32) -> Result<Self, Error> {
        require!(
            field_of_view >= 0.0 && field_of_view <= TAU,
            "Vision: `field_of_view` must be from 0 to 2π, in radians"
        );
        Self::new(range, TAU - field_of_view)
    }

    const fn unchecked(range: f32, blind_angle: f32) -> Self {
        // The slack keeps the boundary visible through rounding.
        Self { range, blind_angle, least_cosine: -cos_sin(blind_angle / 2.0)[0] - 5e-7 }
    }

    /// The distance from which nothing is seen.
    #[must_use]
    pub const fn range(&self) -> f32 {
        self.range
    }

    /// The width of the blind spot, in radians.
    #[must_use]
    pub const fn blind_angle(&self) -> f32 {
        self.blind_angle
    }

    /// Whether something at `offset` from the agent is strictly in range and out of the blind spot.
    ///
    /// The blind spot's boundary is visible, and there is no blind spot if the heading or the
    /// offset is zero. A bad heading counts as zero, and a bad offset is not seen. The heading may
    /// have any length, so a velocity will do while the agent moves. One that stands needs the way
    /// that it faces: by its velocity, it would see all round.
    ///
    /// # Examples
    /// ```
    /// let eyes = steermath::checked!(steermath::Vision::new(10.0, 3.0));
    /// assert!(eyes.sees([0.0, 0.0], [-9.0, 0.0]) && !eyes.sees([0.0, 0.0], [-10.0, 0.0]));
    /// ```
    #[inline]
    #[must_use]
    pub fn sees<V: Vector<N>, const N: usize>(&self, heading: V, offset: V) -> bool {
        sanitize::vector(offset)
            .is_some_and(|to| self.covers(sanitize::direction(heading), to.polar()))
    }

    /// `facing` is a unit vector or zero.
    #[inline]
    pub(crate) fn covers<const N: usize>(&self, facing: VecN<N>, offset: Polar<N>) -> bool {
        let aimless = facing.is_zero() || offset.direction.is_zero();
        offset.length < self.range && (aimless || facing.dot(offset.direction) >= self.least_cosine)
    }
}
