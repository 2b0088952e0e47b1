use crate::error::{Error, require};

/// A mode that is entered at one distance and left at a longer one, so that it does not flicker.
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
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/hysteresis.svg"))]
#[doc(alias = "schmitt_trigger", alias = "debounce")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hysteresis {
    enter: f32,
    leave: f32,
}

impl Hysteresis {
    /// A mode that starts strictly inside `enter`, and lasts while strictly inside `leave`.
    ///
    /// # Errors
    /// Unless `0 <= enter <= leave`. Either may be `+inf`.
    pub const fn new(enter: f32, leave: f32) -> Result<Self, Error> {
        require!(enter >= 0.0, "Hysteresis: `enter` must be at least 0");
        require!(leave >= enter, "Hysteresis: `leave` must be at least `enter`");
        Ok(Self { enter, leave })
    }

    /// The distance inside which the mode starts.
    #[must_use]
    pub const fn enter(&self) -> f32 {
        self.enter
    }

    /// The distance from which the mode ends.
    #[must_use]
    pub const fn leave(&self) -> f32 {
        self.leave
    }

    /// Whether the mode is on, given whether it was.
    ///
    /// A NaN distance counts as near. So use it for threats, and [`has_arrived`](crate::has_arrived)
    /// for goals.
    #[inline]
    #[must_use]
    pub fn is_active(&self, was_active: bool, distance: f32) -> bool {
        distance.is_nan() || distance < if was_active { self.leave } else { self.enter }
    }
}
