//! The velocity command of a vehicle, and its conversion to wheel speeds or a steering angle.

use crate::math::{VecN, headroom, sanitize, saturate};

/// A velocity command for a vehicle: a forward speed and a yaw rate. The default is to stand still.
#[doc(alias = "cmd_vel")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Twist {
    /// The speed along the heading.
    pub speed: f32,
    /// The turn rate in radians per unit of time. A positive rate turns from +x toward +y.
    pub yaw_rate: f32,
}

impl Twist {
    /// Returns the ground speeds of the `[left, right]` wheels of a differential drive whose wheels
    /// are `track` apart: `speed ∓ yaw_rate * track / 2`.
    ///
    /// If either exceeds `max_wheel_speed`, both are scaled by the same factor, which preserves the
    /// curvature. In a tight turn the inner wheel runs backward. Left is the +y side when the
    /// heading is 0, so **if x is north and y is east, the order is `[right, left]`.**
    ///
    /// Both speeds are zero for a non-finite twist, a non-finite or negative track, or a NaN or
    /// negative `max_wheel_speed`.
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
        let Some(difference) = self.tangential_speed(track) else { return [0.0; 2] };
        let scale = headroom(&[VecN([self.speed, difference])]);
        let (mean, half_difference) = (self.speed * scale, 0.5 * difference * scale);
        let wheels = VecN([mean - half_difference, mean + half_difference]);
        let (fastest, limit) = (wheels.max_abs(), sanitize::limit(max_wheel_speed));
        let speeds =
            if fastest / scale > limit { wheels / fastest * limit } else { wheels / scale };
        speeds.saturated().0
    }

    /// Returns the steering angle of a car whose axles are `wheelbase` apart, in radians to the
    /// left: `atan(wheelbase * yaw_rate / speed)`. The car's position is the middle of its rear
    /// axle.
    ///
    /// The angle is 0 at rest, for a non-finite twist, and for a non-finite or negative wheelbase.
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
        match self.tangential_speed(wheelbase) {
            Some(lateral) if self.speed != 0.0 => libm::atanf(lateral / self.speed),
            _ => 0.0,
        }
    }

    pub(super) fn is_finite(self) -> bool {
        self.speed.is_finite() && self.yaw_rate.is_finite()
    }

    /// Returns the speed that the rotation adds to a point at `distance` from the vehicle's
    /// position. Returns `None` for non-finite input or a negative distance.
    fn tangential_speed(self, distance: f32) -> Option<f32> {
        (self.is_finite() && distance.is_finite() && distance >= 0.0)
            .then(|| saturate(self.yaw_rate * distance))
    }
}
