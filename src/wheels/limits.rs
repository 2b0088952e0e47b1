use crate::body::motor::Motor;
use crate::error::{Error, require};
use crate::math::{max, sanitize, saturate};

/// What a body that only moves ahead can do: its motor, and how tightly it turns.
///
/// # Examples
///
/// ```
/// use steermath::wheels::Wheels;
/// use steermath::{Motor, checked};
///
/// const MOTOR: Motor = checked!(Motor::new(1.0, 0.8, 0.15));
/// // A differential drive turns on the spot.
/// const MOWER: Wheels = checked!(Wheels::new(MOTOR, 1.2));
/// // A car turns only while it rolls.
/// const CAR: Wheels = checked!(MOWER.with_turning_radius(0.5));
/// // A boat or a missile cannot stop.
/// const BOAT: Wheels = checked!(MOWER.with_min_speed(0.5));
/// assert_eq!((CAR.turning_radius(), BOAT.min_speed()), (0.5, 0.5));
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/car.svg"))]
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
    /// A body that can stop, and turn on the spot at `max_yaw_rate` radians a unit of time.
    ///
    /// That may be `+inf`. The motor's response time describes how far the machine lags behind its commands. The
    /// commands allow for it, and are not smoothed by it.
    ///
    /// # Errors
    /// Unless `max_yaw_rate` is over 0, or if the motor is [on the ground](Motor::on_ground). Wheels
    /// take the two coordinates of the ground, and an up axis would wipe one out.
    pub const fn new(motor: Motor, max_yaw_rate: f32) -> Result<Self, Error> {
        require!(max_yaw_rate > 0.0, "Wheels: `max_yaw_rate` must be over 0, or +inf for no limit");
        require!(motor.up().is_none(), "Wheels: `motor` must have no `up` axis, as wheels are 2D");
        Ok(Self { motor, max_yaw_rate, turning_radius: 0.0, min_speed: 0.0 })
    }

    /// The same body, but no curve of it is tighter than `turning_radius`. For a car, that is
    /// `wheelbase / tan(max steering angle)`.
    ///
    /// # Errors
    /// Unless it is finite and at least 0.
    pub const fn with_turning_radius(self, turning_radius: f32) -> Result<Self, Error> {
        require!(
            turning_radius.is_finite() && turning_radius >= 0.0,
            "Wheels: `turning_radius` must be finite and at least 0"
        );
        Ok(Self { turning_radius: turning_radius.abs(), ..self })
    }

    /// The same body, but it never slows below `min_speed`, not even for a bad pose or wish. From a
    /// lower or bad speed it gains by its acceleration.
    ///
    /// # Errors
    /// Unless it is finite, and from 0 to the motor's max speed.
    pub const fn with_min_speed(self, min_speed: f32) -> Result<Self, Error> {
        require!(
            min_speed.is_finite() && min_speed >= 0.0 && min_speed <= self.motor.max_speed(),
            "Wheels: `min_speed` must be finite, and from 0 to the motor's `max_speed`"
        );
        Ok(Self { min_speed: min_speed.abs(), ..self })
    }

    /// The motor, for the calls that make a wish.
    #[must_use]
    pub const fn motor(&self) -> Motor {
        self.motor
    }

    /// The fastest turn, in radians a unit of time.
    #[must_use]
    pub const fn max_yaw_rate(&self) -> f32 {
        self.max_yaw_rate
    }

    /// The tightest curve at any speed, or 0 for none.
    #[must_use]
    pub const fn turning_radius(&self) -> f32 {
        self.turning_radius
    }

    /// The least speed, or 0 for a body that can stop.
    #[must_use]
    pub const fn min_speed(&self) -> f32 {
        self.min_speed
    }

    /// The radius of the tightest circle at `speed`.
    pub(super) fn circle_at(&self, speed: f32) -> f32 {
        max(self.turning_radius, saturate(speed / self.max_yaw_rate))
    }

    /// The fastest speed on a circle of the turning radius. Going slower turns no tighter.
    pub(super) fn cornering_speed(&self) -> f32 {
        sanitize::limit(self.max_yaw_rate * self.turning_radius)
    }

    /// The time in which a turn aims to close its angle. A longer one makes cars miss near goals.
    pub(super) fn turn_time(&self, dt: f32) -> f32 {
        saturate(dt + 2.0 * self.motor.response_time())
    }
}
