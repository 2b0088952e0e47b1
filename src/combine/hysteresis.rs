//! An on/off state with separate distances for turning on and turning off.

use crate::error::{Error, require};

/// A pair of distance thresholds for a mode such as fleeing. The mode turns on at one distance and
/// off at a longer one, so that it does not flicker.
///
/// # Examples
/// ```
/// use steermath::{Hysteresis, checked};
///
/// const PANIC: Hysteresis = checked!(Hysteresis::new(3.0, 5.0));
/// let mut fleeing = false;
/// let modes = [4.0, 2.9, 4.0, 5.0].map(|distance| {
///     fleeing = PANIC.is_active(fleeing, distance);
///     fleeing
/// });
/// assert_eq!(modes, [false, true, true, false]);
/// ```
#[doc(alias = "schmitt_trigger", alias = "debounce")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hysteresis {
    enter: f32,
    leave: f32,
}

impl Hysteresis {
    /// Creates thresholds for a mode that turns on when the distance is less than `enter`, and
    /// stays on while the distance is less than `leave`. Either may be `+inf`.
    ///
    /// # Errors
    /// Returns an error unless `0 <= enter <= leave`.
    pub const fn new(enter: f32, leave: f32) -> Result<Self, Error> {
        require!(enter >= 0.0, "Hysteresis: `enter` must be at least 0");
        require!(leave >= enter, "Hysteresis: `leave` must be at least `enter`");
        Ok(Self { enter, leave })
    }

    /// Returns the distance below which the mode turns on.
    #[must_use]
    pub const fn enter(&self) -> f32 {
        self.enter
    }

    /// Returns the distance at or beyond which the mode turns off.
    #[must_use]
    pub const fn leave(&self) -> f32 {
        self.leave
    }

    /// Returns whether the mode is on at `distance`, given whether it was on before.
    ///
    /// A NaN distance is treated as near, and turns the mode on. That is the safe choice for a
    /// threat but not for a goal, so use [`has_arrived`](crate::has_arrived) for goals.
    #[inline]
    #[must_use]
    pub fn is_active(&self, was_active: bool, distance: f32) -> bool {
        distance.is_nan() || distance < if was_active { self.leave } else { self.enter }
    }
}
