use crate::error::{Error, require};

/// The rules that a whole crowd moves by.
///
/// # Examples
/// ```
/// use steermath::traffic::Traffic;
///
/// const PEOPLE: Traffic = steermath::checked!(Traffic::new(0.2, 3.0));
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
    /// Both are gaps between the surfaces of two agents.
    ///
    /// - `margin` is the gap that they like to keep: about 0.4 radii.
    /// - `look_ahead` is the gap at which they begin to step aside: about 6 radii, and more than the
    ///   stopping distance. With 0 nobody steps aside.
    ///
    /// # Errors
    /// Unless both are finite, `margin` is over 0, and `look_ahead` is at least 0.
    pub const fn new(margin: f32, look_ahead: f32) -> Result<Self, Error> {
        require!(margin.is_finite() && margin > 0.0, "Traffic: `margin` must be finite and over 0");
        require!(
            look_ahead.is_finite() && look_ahead >= 0.0,
            "Traffic: `look_ahead` must be finite and at least 0"
        );
        Ok(Self { margin, look_ahead: look_ahead.abs() })
    }

    /// The gap that agents like to keep.
    #[must_use]
    pub const fn margin(&self) -> f32 {
        self.margin
    }

    /// The gap at which agents begin to step aside.
    #[must_use]
    pub const fn look_ahead(&self) -> f32 {
        self.look_ahead
    }
}
