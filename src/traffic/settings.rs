//! The settings that all agents of a crowd share.

use crate::error::{Error, require};

/// The settings of local collision avoidance, which all agents of a crowd share.
///
/// # Examples
/// ```
/// use steermath::traffic::Traffic;
///
/// const PEOPLE: Traffic = steermath::checked!(Traffic::for_radius(0.5));
/// assert_eq!(PEOPLE.margin(), 0.2);
/// assert!(Traffic::new(0.0, 3.0).is_err());
/// ```
#[doc(alias = "rvo", alias = "orca", alias = "crowd", alias = "collision_avoidance")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Traffic {
    margin: f32,
    look_ahead: f32,
}

impl Traffic {
    /// Creates settings other than those of [`for_radius`](Self::for_radius). Both arguments are gaps
    /// between the surfaces of two agents.
    ///
    /// - `margin` is the gap that agents try to keep. About 0.4 times their radius works well.
    /// - `look_ahead` is the gap at which agents begin to sidestep. Use about 6 times their radius,
    ///   and more than their stopping distance. A value of 0 disables sidestepping.
    ///
    /// # Errors
    /// Returns an error unless both arguments are finite, `margin` is greater than 0, and
    /// `look_ahead` is at least 0.
    pub const fn new(margin: f32, look_ahead: f32) -> Result<Self, Error> {
        require!(margin.is_finite() && margin > 0.0, "Traffic: `margin` must be finite and over 0");
        require!(
            look_ahead.is_finite() && look_ahead >= 0.0,
            "Traffic: `look_ahead` must be finite and at least 0"
        );
        Ok(Self { margin, look_ahead: look_ahead.abs() })
    }

    /// Creates settings that suit agents of about this radius: a margin of 0.4 radii, and a
    /// look-ahead of 6 radii. If the sizes differ, give the most common one.
    ///
    /// # Errors
    /// Returns an error unless `radius` is greater than 0, and neither setting overflows or rounds
    /// to 0.
    pub const fn for_radius(radius: f32) -> Result<Self, Error> {
        let (margin, look_ahead) = (0.4 * radius, 6.0 * radius);
        require!(
            margin > 0.0 && look_ahead.is_finite(),
            "Traffic: `radius` must be finite and over 0"
        );
        Ok(Self { margin, look_ahead })
    }

    /// Returns the gap that agents try to keep between their surfaces.
    #[must_use]
    pub const fn margin(&self) -> f32 {
        self.margin
    }

    /// Returns the gap at which agents begin to sidestep.
    #[must_use]
    pub const fn look_ahead(&self) -> f32 {
        self.look_ahead
    }
}
