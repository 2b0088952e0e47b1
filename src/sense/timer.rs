//! A timer for agents that decide less often than once per frame.

use crate::error::{Error, require};
use crate::math::{remainder, sanitize};

/// A timer that lets an agent make a decision once per interval. It does not drift at any frame
/// rate.
///
/// # Examples
/// ```
/// let mut timer = steermath::DecisionTimer::new(0.0);
/// let due = [(); 7].map(|()| timer.tick(0.3, 0.1));
/// assert_eq!(due, [true, false, false, true, false, false, true]);
/// ```
#[doc(alias = "cooldown", alias = "reaction_time")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DecisionTimer {
    /// The time until the next decision. It is negative if the decision is overdue.
    wait: f32,
    /// The rounding error of `wait`. The remaining time is `wait + carry`.
    carry: f32,
}

impl DecisionTimer {
    /// Creates a timer that is first due after `delay`. Give agents different delays, so that they
    /// do not all decide in the same frame.
    ///
    /// A negative or non-finite delay is treated as zero.
    #[must_use]
    pub const fn new(delay: f32) -> Self {
        Self { wait: sanitize::speed(delay), carry: 0.0 }
    }

    /// Returns the timer's state as plain integers, for saving without serde. Every later release
    /// can load them.
    ///
    /// # Examples
    /// ```
    /// use steermath::DecisionTimer;
    ///
    /// let mut timer = DecisionTimer::new(0.25);
    /// timer.tick(0.3, 0.1);
    /// assert_eq!(DecisionTimer::from_bits(timer.to_bits()), Ok(timer));
    /// ```
    #[doc(alias = "save", alias = "state")]
    #[must_use]
    pub const fn to_bits(&self) -> [u32; 2] {
        [self.wait.to_bits(), self.carry.to_bits()]
    }

    /// Restores a timer that [`to_bits`](Self::to_bits) saved. The restored timer is due in exactly
    /// the same frames as the original.
    ///
    /// # Errors
    /// Returns an error if the bits are not a valid timer state. They contain no checksum, so
    /// corruption that gives another valid state is not detected.
    #[doc(alias = "load", alias = "restore")]
    pub const fn from_bits(bits: [u32; 2]) -> Result<Self, Error> {
        let (wait, carry) = (f32::from_bits(bits[0]), f32::from_bits(bits[1]));
        require!(wait.is_finite(), "DecisionTimer: `wait` must be finite");
        require!(
            carry.abs() * 1e6 <= wait.abs(),
            "DecisionTimer: `carry` must be at most a millionth of `wait`"
        );
        Ok(Self { wait, carry })
    }

    /// Advances the timer by a frame of length `dt`, and returns whether a decision is due in that
    /// frame. Call it once per frame.
    ///
    /// A decision is due in the frame whose start is nearest to its scheduled time. The next
    /// decision is scheduled `interval` after that scheduled time. If a long frame skips several
    /// decisions, only one of them is made up.
    ///
    /// A negative or non-finite `interval` is treated as zero, which schedules a decision for every
    /// frame. If `dt` is not positive and finite, no time passes and the result is `false`.
    pub fn tick(&mut self, interval: f32, dt: f32) -> bool {
        let Some(dt) = sanitize::time_step(dt) else { return false };
        let interval = sanitize::speed(interval);
        let due = self.wait <= 0.5 * dt;
        self.add(-dt);
        if due {
            self.add(interval);
        }
        let overflowed = !self.wait.is_finite() || !self.carry.is_finite();
        // A zero interval has no phase to keep, so overdue time is discarded.
        if overflowed || (interval == 0.0 && self.wait < 0.0) {
            *self = Self::default();
        } else if self.wait < -interval {
            // Dropping only whole intervals keeps the phase, so staggered agents stay staggered.
            *self = Self { wait: remainder(self.wait, interval), carry: 0.0 };
        }
        due
    }

    /// Adds `time` to `wait` with compensated summation, so that rounding errors do not accumulate.
    fn add(&mut self, time: f32) {
        let sum = self.wait + time;
        let added = sum - self.wait;
        let error = self.carry + ((self.wait - (sum - added)) + (time - added));
        self.wait = sum + error;
        self.carry = error - (self.wait - sum);
    }
}
