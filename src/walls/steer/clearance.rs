use crate::error::{Error, require};

/// How large a body is, how much room it likes, and how far it will go to get round something.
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
    /// All three are lengths.
    ///
    /// - `radius` is the body's own.
    /// - `margin` is the gap that it aims to pass a wall with: about 0.4 radii. It is not steered
    ///   into an opening narrower than `2 radius + margin`.
    /// - `detour` is how far the end of an obstacle may be from where the body would hit it. Make it
    ///   cover your obstacles, but not your rooms. With 0 the body only slides along walls. It follows
    ///   at most 16 joined walls each way, so join tiles that lie in line.
    ///
    /// # Errors
    /// Unless all are finite, `margin` is over 0, and the others are at least 0.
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

    /// The body's radius.
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// The gap that it aims to pass a wall with.
    #[must_use]
    pub const fn margin(&self) -> f32 {
        self.margin
    }

    /// How far away the end of an obstacle may be.
    #[must_use]
    pub const fn detour(&self) -> f32 {
        self.detour
    }
}
