//! Converts a desired velocity to a twist that the vehicle can follow.

use super::limits::Wheels;
use super::twist::Twist;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, clamp01, max, min, sanitize, saturate};

/// A twist before the vehicle's limits are applied. An infinite yaw rate means the tightest turn.
#[derive(Clone, Copy)]
struct DesiredTwist {
    speed: f32,
    yaw_rate: f32,
}

impl DesiredTwist {
    const BRAKE: Self = Self { speed: 0.0, yaw_rate: 0.0 };
}

impl Wheels {
    /// Returns the next command toward a desired velocity, within the vehicle's limits.
    ///
    /// `speed` is the speed of the **last command**, not a measured speed. With a measured speed, a
    /// lagging vehicle would never be asked for more than one step's acceleration above it.
    ///
    /// With `s` the desired speed, limited to the max speed, and `e` the angle from the heading to
    /// the desired velocity:
    ///
    /// ```text
    /// goal speed = max(s max(0, cos e)³, min(s, max_yaw_rate * turning_radius), min_speed)
    /// speed      = toward the goal speed, by at most max_acceleration * dt
    /// yaw rate   = e / (dt + 2 response_time), at most max_yaw_rate and speed / turning_radius
    /// ```
    ///
    /// So a mower turns to face the desired velocity before it sets off, and a car keeps rolling
    /// through the turn.
    ///
    /// If `desired` is zero or non-finite, or the heading is non-finite, the vehicle brakes in a
    /// straight line, down to its min speed. A non-finite `speed` does the same, starting from
    /// zero. A negative `speed` is treated as zero. If `dt` is not positive and finite, the speed
    /// is kept and the yaw rate is zero.
    ///
    /// # Examples
    /// ```
    /// use steermath::Motor;
    /// use steermath::wheels::{Twist, Wheels};
    ///
    /// let mower = Wheels::new(Motor::new(1.0, 2.0, 0.1)?, 1.5)?;
    /// // The mower speeds up for a desired velocity ahead, and pivots for one to its left.
    /// assert_eq!(mower.drive(0.0, 0.0, [1.0, 0.0], 0.25), Twist { speed: 0.5, yaw_rate: 0.0 });
    /// assert_eq!(mower.drive(0.0, 0.0, [0.0, 1.0], 0.25), Twist { speed: 0.0, yaw_rate: 1.5 });
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn drive<V: Vector<2>>(&self, heading: f32, speed: f32, desired: V, dt: f32) -> Twist {
        let is_finite = speed.is_finite() && heading.is_finite();
        let speed = sanitize::speed(speed);
        let Some(dt) = sanitize::time_step(dt) else { return Twist { speed, yaw_rate: 0.0 } };
        let desired = match sanitize::vector(desired).filter(|_| is_finite) {
            Some(desired) => self.desired_twist(VecN(cos_sin(heading)), desired, dt),
            None => DesiredTwist::BRAKE,
        };
        self.apply_limits(desired, speed, dt)
    }

    /// Converts a desired velocity to a twist, for a vehicle that faces along `forward`.
    fn desired_twist(&self, forward: VecN<2>, desired: VecN<2>, dt: f32) -> DesiredTwist {
        let Polar { direction, length } = desired.polar();
        let desired_speed = min(length, self.motor().max_speed());
        if desired_speed == 0.0 {
            return DesiredTwist::BRAKE;
        }
        // Adding zero clears the sign of -0, so that an exact reversal turns left.
        let (cos, sin) = (direction.dot(forward), direction.dot(forward.perpendicular()) + 0.0);
        let alignment = clamp01(cos);
        let aligned_speed = desired_speed * (alignment * alignment * alignment);
        DesiredTwist {
            speed: max(aligned_speed, min(desired_speed, self.cornering_speed())),
            yaw_rate: libm::atan2f(sin, cos) / self.turn_time(dt),
        }
    }

    /// Returns the command nearest to `desired` that the vehicle can reach from `last_speed`.
    fn apply_limits(&self, desired: DesiredTwist, last_speed: f32, dt: f32) -> Twist {
        let goal = max(desired.speed, self.min_speed());
        let max_change = self.motor().max_acceleration() * dt;
        let speed = max(last_speed - max_change, min(goal, last_speed + max_change));
        // With no turning radius the quotient is +inf or NaN, and `min` picks the max yaw rate.
        let limit = saturate(min(self.max_yaw_rate(), speed / self.turning_radius()));
        Twist {
            speed,
            yaw_rate: min(desired.yaw_rate.abs(), limit).copysign(desired.yaw_rate) + 0.0,
        }
    }
}
