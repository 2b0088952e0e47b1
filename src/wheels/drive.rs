use super::limits::Wheels;
use super::twist::Twist;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, clamp01, max, min, sanitize, saturate};

/// The twist that a body would like, before its limits.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) speed: f32,
    pub(super) yaw_rate: f32,
}

impl Aim {
    pub(super) const BRAKE: Self = Self { speed: 0.0, yaw_rate: 0.0 };
}

impl Wheels {
    /// The next command toward a desired velocity, within the body's limits.
    ///
    /// `speed` is that of the **last command**, not a measured one: a machine that lags would never
    /// be asked for more than one step's gain.
    ///
    /// With `s` the desired speed, cut to the max, and `e` its angle from the heading:
    ///
    /// ```text
    /// goal speed = the greatest of  s max(0, cos e)³,  min(s, max_yaw_rate * turning_radius),  min_speed
    /// speed      = toward the goal speed, by at most max_acceleration * dt
    /// yaw rate   = e / (dt + 2 response_time), at most max_yaw_rate and speed / turning_radius
    /// ```
    ///
    /// So a mower turns to face its wish before it sets off, and a car keeps rolling through the turn.
    ///
    /// A zero or bad wish and a bad heading brake in a straight line, down to the min speed. So does
    /// a bad speed, from zero. A negative one counts as zero. Unless `dt` is positive and finite, the
    /// speed is kept and the yaw rate is zero.
    ///
    /// # Examples
    /// ```
    /// use steermath::Motor;
    /// use steermath::wheels::{Twist, Wheels};
    ///
    /// let mower = Wheels::new(Motor::new(1.0, 2.0, 0.1)?, 1.5)?;
    /// // It speeds up toward a wish that is ahead, and pivots toward one that is to its left.
    /// assert_eq!(mower.drive(0.0, 0.0, [1.0, 0.0], 0.25), Twist { speed: 0.5, yaw_rate: 0.0 });
    /// assert_eq!(mower.drive(0.0, 0.0, [0.0, 1.0], 0.25), Twist { speed: 0.0, yaw_rate: 1.5 });
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[must_use]
    pub fn drive<V: Vector<2>>(&self, heading: f32, speed: f32, desired: V, dt: f32) -> Twist {
        self.command(speed, dt, |_, dt| {
            let ahead = heading.is_finite().then(|| VecN(cos_sin(heading)))?;
            Some(self.aim(ahead, sanitize::vector(desired)?, dt))
        })
    }

    /// Screens the speed and `dt` for `aim`, and brakes if it gives up.
    #[inline]
    pub(super) fn command(
        &self,
        speed: f32,
        dt: f32,
        aim: impl FnOnce(f32, f32) -> Option<Aim>,
    ) -> Twist {
        let (known, speed) = (speed.is_finite(), sanitize::speed(speed));
        let Some(dt) = sanitize::time_step(dt) else { return Twist { speed, yaw_rate: 0.0 } };
        let aim = if known { aim(speed, dt) } else { None };
        self.toward(aim.unwrap_or(Aim::BRAKE), speed, dt)
    }

    pub(super) fn aim(&self, ahead: VecN<2>, wish: VecN<2>, dt: f32) -> Aim {
        let Polar { direction, length } = wish.polar();
        let wished = min(length, self.motor().max_speed());
        if wished == 0.0 {
            return Aim::BRAKE;
        }
        // Adding zero clears the sign of -0, so that an exact reversal turns left.
        let (cos, sin) = (direction.dot(ahead), direction.dot(ahead.perpendicular()) + 0.0);
        let facing = clamp01(cos);
        Aim {
            speed: max(wished * (facing * facing * facing), min(wished, self.cornering_speed())),
            yaw_rate: libm::atan2f(sin, cos) / self.turn_time(dt),
        }
    }

    /// The command nearest `aim` that can follow one of `speed`.
    pub(super) fn toward(&self, aim: Aim, speed: f32, dt: f32) -> Twist {
        let (goal, change) =
            (max(aim.speed, self.min_speed()), self.motor().max_acceleration() * dt);
        let speed = max(speed - change, min(goal, speed + change));
        // With no turning radius the quotient is +inf or NaN, and neither is the smaller.
        let limit = saturate(min(self.max_yaw_rate(), speed / self.turning_radius()));
        Twist { speed, yaw_rate: min(aim.yaw_rate.abs(), limit).copysign(aim.yaw_rate) + 0.0 }
    }
}
