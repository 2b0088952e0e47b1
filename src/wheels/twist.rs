use crate::math::{VecN, headroom, sanitize, saturate};

/// A command for a body that only moves ahead. The default is to stand still.
#[doc(alias = "cmd_vel")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Twist {
    /// Along the heading.
    pub speed: f32,
    /// In radians a unit of time, from +x toward +y.
    pub yaw_rate: f32,
}

impl Twist {
    /// The ground speeds of the `[left, right]` wheels of a differential drive, `track` apart:
    /// `speed ∓ yaw_rate * track / 2`.
    ///
    /// If either is over `max_wheel_speed`, both are slowed alike, so the curve stays the same. In a
    /// tight turn the inner wheel runs backward. Left is the side of +y when the heading is 0: **if x
    /// is north and y is east, the order is `[right, left]`.**
    ///
    /// A bad twist, a bad or negative track, and a NaN or negative limit all stop both wheels.
    ///
    /// # Examples
    /// ```
    /// use steermath::wheels::Twist;
    ///
    /// let twist = Twist { speed: 1.5, yaw_rate: 2.0 };
    /// assert_eq!(twist.wheel_speeds(0.5, f32::INFINITY), [1.0, 2.0]);
    /// assert_eq!(twist.wheel_speeds(0.5, 1.0), [0.5, 1.0]);
    /// ```
    #[must_use]
    pub fn wheel_speeds(self, track: f32, max_wheel_speed: f32) -> [f32; 2] {
        let Some(across) = self.speed_across(track) else { return [0.0; 2] };
        let unit = headroom(&[VecN([self.speed, across])]);
        let (ahead, aside) = (self.speed * unit, 0.5 * across * unit);
        let wheels = VecN([ahead - aside, ahead + aside]);
        let (fastest, limit) = (wheels.max_abs(), sanitize::limit(max_wheel_speed));
        let speeds = if fastest / unit > limit { wheels / fastest * limit } else { wheels / unit };
        speeds.saturated().0
    }

    /// The angle of the front wheels of a car whose axles are `wheelbase` apart, in radians to the
    /// left: `atan(wheelbase * yaw_rate / speed)`. The car's position is the middle of its rear axle.
    ///
    /// It is 0 at rest, for a bad twist, and for a bad or negative wheelbase.
    ///
    /// # Examples
    /// ```
    /// use steermath::wheels::Twist;
    ///
    /// let angle = Twist { speed: 5.0, yaw_rate: 1.0 }.steering_angle(2.5);
    /// assert!((angle.to_degrees() - 26.57).abs() < 0.01);
    /// ```
    #[must_use]
    pub fn steering_angle(self, wheelbase: f32) -> f32 {
        match self.speed_across(wheelbase) {
            Some(across) if self.speed != 0.0 => libm::atanf(across / self.speed),
            _ => 0.0,
        }
    }

    pub(super) fn is_finite(self) -> bool {
        self.speed.is_finite() && self.yaw_rate.is_finite()
    }

    /// How much the turn adds to the velocity of a point that is `span` away.
    fn speed_across(self, span: f32) -> Option<f32> {
        (self.is_finite() && span.is_finite() && span >= 0.0)
            .then(|| saturate(self.yaw_rate * span))
    }
}
