//! The settings that describe a vehicle's limits.

use crate::body::motor::Motor;
use crate::error::{Error, require};
use crate::math::{max, sanitize, saturate};

/// The limits of a vehicle that cannot move sideways: its motor, and how tightly it can turn.
///
/// # Examples
///
/// ```
/// use steermath::wheels::Wheels;
/// use steermath::{Motor, checked};
///
/// const MOTOR: Motor = checked!(Motor::new(1.0, 0.8, 0.15));
/// // A differential drive turns in place.
/// const MOWER: Wheels = checked!(Wheels::new(MOTOR, 1.2));
/// // A car turns only while it rolls.
/// const CAR: Wheels = checked!(MOWER.with_turning_radius(0.5));
/// // A boat or a missile cannot stop.
/// const BOAT: Wheels = checked!(MOWER.with_min_speed(0.5));
/// assert_eq!((CAR.turning_radius(), BOAT.min_speed()), (0.5, 0.5));
/// ```
#[doc(alias = "differential_drive", alias = "ackermann", alias = "unicycle", alias = "car")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wheels {
    motor: Motor,
    max_yaw_rate: f32,
    turning_radius: f32,
    min_speed: f32,
}

impl Wheels {
    /// Creates a vehicle that can stop, and can turn in place at up to `max_yaw_rate` radians per
    /// unit of time. That rate may be `+inf`.
    ///
    /// The motor's response time describes how far the real vehicle lags behind its commands. The
    /// commands allow for that lag, but are not smoothed by it.
    ///
    /// # Errors
    /// Returns an error unless `max_yaw_rate` is greater than 0, or if the motor is
    /// [on the ground](Motor::on_ground). `Wheels` works with the two ground coordinates, and an up
    /// axis could remove one of them.
    pub const fn new(motor: Motor, max_yaw_rate: f32) -> Result<Self, Error> {
        require!(max_yaw_rate > 0.0, "Wheels: `max_yaw_rate` must be over 0, or +inf for no limit");
        require!(motor.up().is_none(), "Wheels: `motor` must have no `up` axis, as wheels are 2D");
        Ok(Self { motor, max_yaw_rate, turning_radius: 0.0, min_speed: 0.0 })
    }

    /// Returns the vehicle with a minimum turning radius. For a car, that radius is
    /// `wheelbase / tan(max steering angle)`.
    ///
    /// # Errors
    /// Returns an error unless `turning_radius` is finite and at least 0.
    pub const fn with_turning_radius(self, turning_radius: f32) -> Result<Self, Error> {
        require!(
            turning_radius.is_finite() && turning_radius >= 0.0,
            "Wheels: `turning_radius` must be finite and at least 0"
        );
        Ok(Self { turning_radius: turning_radius.abs(), ..self })
    }

    /// Returns the vehicle with a minimum speed. It never slows below `min_speed`, even if its pose
    /// or desired velocity is non-finite. From a lower or non-finite speed, it speeds up at its max
    /// acceleration.
    ///
    /// # Errors
    /// Returns an error unless `min_speed` is finite and between 0 and the motor's max speed.
    pub const fn with_min_speed(self, min_speed: f32) -> Result<Self, Error> {
        require!(
            min_speed.is_finite() && min_speed >= 0.0 && min_speed <= self.motor.max_speed(),
            "Wheels: `min_speed` must be finite, and from 0 to the motor's `max_speed`"
        );
        Ok(Self { min_speed: min_speed.abs(), ..self })
    }

    /// Returns the motor, to pass to the behaviors that compute a desired velocity.
    #[must_use]
    pub const fn motor(&self) -> Motor {
        self.motor
    }

    /// Returns the maximum turn rate, in radians per unit of time.
    #[must_use]
    pub const fn max_yaw_rate(&self) -> f32 {
        self.max_yaw_rate
    }

    /// Returns the minimum turning radius at any speed, or 0 if there is no such limit.
    #[must_use]
    pub const fn turning_radius(&self) -> f32 {
        self.turning_radius
    }

    /// Returns the minimum speed, or 0 for a vehicle that can stop.
    #[must_use]
    pub const fn min_speed(&self) -> f32 {
        self.min_speed
    }

    /// Returns the radius of the tightest turn that is possible at `speed`.
    pub(super) fn turning_radius_at(&self, speed: f32) -> f32 {
        max(self.turning_radius, saturate(speed / self.max_yaw_rate))
    }

    /// Returns the highest speed at which the vehicle can hold its minimum turning radius. A lower
    /// speed does not make the turn any tighter.
    pub(super) fn cornering_speed(&self) -> f32 {
        sanitize::limit(self.max_yaw_rate * self.turning_radius)
    }

    /// Returns the time constant of the heading controller: the yaw rate is the heading error
    /// divided by this time. A longer time makes cars miss nearby goals.
    pub(super) fn turn_time(&self, dt: f32) -> f32 {
        saturate(dt + 2.0 * self.motor.response_time())
    }
}
