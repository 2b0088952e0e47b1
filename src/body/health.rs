//! A health level that scales an agent's speed, perception and decision interval.

use crate::error::{Error, require};
use crate::math::sanitize;

/// An agent's health, from 0 to 1.
///
/// Health multiplies the agent's maximum speed, the bubble (repulsion) radii that it perceives, and
/// its decision interval. The intrinsic values, which are those at full health, do not change.
///
/// Because the interval is multiplied, a sick agent decides *more* often. This follows the model of
/// the [pack-hunting essay](crate#sources).
///
/// # Examples
/// ```
/// use steermath::Health;
///
/// let sick = Health::FULL.changed_by(-0.5);
/// assert_eq!(sick.scale(10.0), 5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Health {
    level: f32,
}

impl Health {
    /// Full health, at which every value is its intrinsic value.
    pub const FULL: Self = Self { level: 1.0 };

    /// Creates a health value at `level`.
    ///
    /// # Errors
    /// Returns an error unless `level` is from 0 to 1.
    pub const fn new(level: f32) -> Result<Self, Error> {
        require!(level >= 0.0 && level <= 1.0, "Health: `level` must be from 0 to 1");
        Ok(Self { level: level.abs() })
    }

    /// Returns the level, from 0 to 1.
    #[must_use]
    pub const fn level(&self) -> f32 {
        self.level
    }

    /// Returns the health after adding `change`, clamped to `0..=1`. A non-finite change is
    /// ignored.
    #[must_use]
    pub fn changed_by(self, change: f32) -> Self {
        let level = self.level + if change.is_finite() { change } else { 0.0 };
        Self { level: if level > 1.0 { 1.0 } else { sanitize::limit(level) } }
    }

    /// Scales a speed, radius or interval by this health: `intrinsic * level`.
    ///
    /// A negative or NaN value is treated as zero. `+inf` stays `+inf`, except that a level of zero
    /// gives zero.
    #[inline]
    #[must_use]
    pub fn scale(&self, intrinsic: f32) -> f32 {
        sanitize::limit(intrinsic * self.level)
    }
}
