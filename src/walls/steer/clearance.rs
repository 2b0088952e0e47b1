//! The settings of the behaviors that steer among walls.

use crate::error::{Error, require};

/// The settings for wall avoidance: a body's radius, the margin that it keeps from walls, and the
/// longest detour that it takes around an obstacle.
///
/// # Examples
///
/// ```
/// use steermath::walls::Clearance;
///
/// const PERSON: Clearance = steermath::checked!(Clearance::new(0.5, 0.2, 6.0));
/// assert_eq!(PERSON.radius(), 0.5);
/// assert!(Clearance::new(0.5, 0.0, 6.0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Clearance {
    radius: f32,
    margin: f32,
    detour: f32,
}

impl Clearance {
    /// Creates the settings. All three arguments are lengths.
    ///
    /// - `radius` is the radius of the body.
    /// - `margin` is the gap that the body aims to leave when it passes a wall. About 0.4 times the
    ///   radius works well. The body is not steered into an opening narrower than
    ///   `2 * radius + margin`.
    /// - `detour` is the greatest distance from the point where the body would hit an obstacle to
    ///   the end that it steers around. Make it larger than your obstacles, but smaller than your
    ///   rooms. With 0, the body only slides along walls. The search visits the joined walls
    ///   within this distance, up to 1,024 to each side, so merging collinear tiles saves time.
    ///
    /// # Errors
    /// Returns an error unless all three are finite, `margin` is greater than 0, and the others are
    /// at least 0.
    pub const fn new(radius: f32, margin: f32, detour: f32) -> Result<Self, Error> {
        require!(
            radius.is_finite() && radius >= 0.0,
            "Clearance: `radius` must be finite and at least 0"
        );
        require!(
            margin.is_finite() && margin > 0.0,
            "Clearance: `margin` must be finite and over 0"
        );
        require!(
            detour.is_finite() && detour >= 0.0,
            "Clearance: `detour` must be finite and at least 0"
        );
        Ok(Self { radius: radius.abs(), margin, detour: detour.abs() })
    }

    /// Returns the body's radius.
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Returns the gap that the body aims to leave when it passes a wall.
    #[must_use]
    pub const fn margin(&self) -> f32 {
        self.margin
    }

    /// Returns how far the end of an obstacle may be from the point where the body would hit it.
    #[must_use]
    pub const fn detour(&self) -> f32 {
        self.detour
    }
}
