use crate::error::{Error, require};
use crate::math::{remainder, sanitize};

/// Lets an agent decide only once an interval, without drift at any frame rate.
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
    wait: f32,
    /// What rounding has left out of `wait`.
    carry: f32,
}

impl DecisionTimer {
    /// A timer that is first due after `delay`. Different delays keep agents out of step.
    ///
    /// A negative or bad delay counts as zero.
    #[must_use]
    pub const fn new(delay: f32) -> Self {
        Self { wait: sanitize::speed(delay), carry: 0.0 }
    }

    /// The timer as plain numbers, for a save without serde. Every later release reads them.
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

    /// The timer that [`to_bits`](Self::to_bits) saved. It is due in exactly the same frames.
    ///
    /// # Errors
    /// If no timer has these bits. They hold no checksum, so damage that gives another timer is not
    /// found.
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

    /// Whether to decide in this frame, which lasts `dt`. Call it once a frame.
    ///
    /// A decision falls on the frame that starts nearest to its time, and the next is due
    /// `interval` after that time. However many a long frame misses, one is made up. A negative or
    /// bad interval counts as zero: every frame. With a `dt` that is not positive and finite, no
    /// time passes and nothing is due.
    pub fn tick(&mut self, interval: f32, dt: f32) -> bool {
        let Some(dt) = sanitize::time_step(dt) else { return false };
        let interval = sanitize::speed(interval);
        let due = self.wait <= 0.5 * dt;
        self.add(-dt);
        if due {
            self.add(interval);
        }
        if !self.wait.is_finite() || !self.carry.is_finite() || interval == 0.0 && self.wait < 0.0 {
            *self = Self::default();
        } else if self.wait < -interval {
            // Only whole intervals are dropped, so agents that were out of step stay so.
            *self = Self { wait: remainder(self.wait, interval), carry: 0.0 };
        }
        due
    }

    /// A compensated sum, so that rounding does not add up.
    fn add(&mut self, time: f32) {
        let sum = self.wait + time;
        let taken = sum - self.wait;
        let lost = self.carry + ((self.wait - (sum - taken)) + (time - taken));
        self.wait = sum + lost;
        self.carry = lost - (self.wait - sum);
    }
}
