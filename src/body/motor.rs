//! The motor, which moves a velocity toward a desired velocity within limits on speed and
//! acceleration.

use crate::error::{Error, require};
use crate::math::{
    Axis, FastResult, Lanes, LengthLimit, VecN, Vector, decay_fraction, headroom, sanitize,
};

/// An agent's limits on speed and acceleration, and its response time. A motor turns a desired
/// velocity into the next velocity.
///
/// # Examples
/// ```
/// use steermath::{Motor, checked};
///
/// const MOTOR: Motor = checked!(Motor::new(5.0, 20.0, 0.0));
/// assert_eq!(MOTOR.drive([0.0, 0.0], [9.0, 0.0], 0.1), [2.0, 0.0]);
/// assert_eq!(MOTOR.drive([4.0, 0.0], [9.0, 0.0], 0.1), [5.0, 0.0]);
/// ```
#[doc(alias = "locomotion", alias = "max_force")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motor {
    max_speed: f32,
    max_acceleration: f32,
    response_time: f32,
    up: Option<Axis>,
}

impl Motor {
    /// A motor that cannot accelerate, and so keeps any velocity unchanged.
    pub(crate) const COASTING: Self =
        Self { max_speed: f32::INFINITY, max_acceleration: 0.0, response_time: 0.0, up: None };

    /// Creates a motor. `max_speed` and `max_acceleration` may each be `+inf` for no limit.
    ///
    /// `response_time` is the time in which the velocity covers 63% of its difference from the
    /// desired velocity. Zero gives an immediate response.
    ///
    /// # Errors
    /// Returns an error if an argument is negative or NaN, or if `response_time` is infinite.
    pub const fn new(
        max_speed: f32,
        max_acceleration: f32,
        response_time: f32,
    ) -> Result<Self, Error> {
        require!(max_speed >= 0.0, "Motor: `max_speed` must be at least 0, or +inf for no limit");
        require!(
            max_acceleration >= 0.0,
            "Motor: `max_acceleration` must be at least 0, or +inf for no limit"
        );
        require!(
            response_time.is_finite() && response_time >= 0.0,
            "Motor: `response_time` must be finite and at least 0"
        );
        // `abs` turns -0 into 0, so that dividing by a zero setting gives `+inf` and not `-inf`.
        Ok(Self {
            max_speed: max_speed.abs(),
            max_acceleration: max_acceleration.abs(),
            response_time: response_time.abs(),
            up: None,
        })
    }

    /// Returns this motor for a ground agent.
    ///
    /// The motor then leaves the velocity along `up` unchanged, so that gravity can control it, and
    /// ignores that axis in every length.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Axis, Motor, checked};
    ///
    /// let motor = checked!(Motor::new(5.0, 20.0, 0.0)).on_ground(Axis::Y);
    /// assert_eq!(motor.drive([0.0, -40.0, 0.0], [5.0, 9.0, 0.0], 0.1), [2.0, -40.0, 0.0]);
    /// ```
    #[must_use]
    pub const fn on_ground(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Returns this motor with a different maximum speed, for example for mud, an injury or a
    /// sprint.
    ///
    /// An agent that is moving faster slows down to the new speed within the motor's limits. A
    /// negative or NaN speed is treated as zero, and `+inf` means no limit.
    ///
    /// # Examples
    /// ```
    /// let motor = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
    /// let in_mud = motor.with_max_speed(0.4 * motor.max_speed());
    /// assert_eq!(in_mud.drive([5.0, 0.0], [5.0, 0.0], 0.1), [3.0, 0.0]);
    /// assert_eq!(in_mud.drive([3.0, 0.0], [5.0, 0.0], 0.1), [2.0, 0.0]);
    /// ```
    #[doc(alias = "slowed")]
    #[must_use]
    pub const fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed: sanitize::limit(max_speed), ..self }
    }

    /// Returns the speed beyond which the motor never accelerates an agent.
    #[must_use]
    pub const fn max_speed(&self) -> f32 {
        self.max_speed
    }

    /// Returns the largest change of velocity per unit of time.
    #[must_use]
    pub const fn max_acceleration(&self) -> f32 {
        self.max_acceleration
    }

    /// Returns the time constant with which the velocity approaches the desired velocity.
    #[must_use]
    pub const fn response_time(&self) -> f32 {
        self.response_time
    }

    /// Returns the up axis of a [ground agent](Self::on_ground), or `None` if the motor acts on
    /// every axis.
    #[must_use]
    pub const fn up(&self) -> Option<Axis> {
        self.up
    }

    /// Accelerates `velocity` toward `desired` for a time step of `dt`, and returns the new
    /// velocity.
    ///
    /// ```text
    /// goal     = truncate(desired, max_speed)
    /// fraction = 1 - exp(-dt / response_time)
    /// result   = velocity + truncate((goal - velocity) * fraction, max_acceleration * dt)
    /// ```
    ///
    /// The velocity never overshoots the goal at any `dt`, and the motor never accelerates it past
    /// `max_speed`. A higher speed, such as from a knock-back, fades instead of being clamped at
    /// once. While the goal is constant and the acceleration limit is not reached, the velocity
    /// does not depend on the frame rate. A component becomes zero once both it and the goal's
    /// component are smaller than `f32::MIN_POSITIVE`, so an idle agent comes to an exact rest.
    ///
    /// A non-finite `desired` is treated as zero, and a non-finite `velocity` gives zero. A `dt`
    /// that is not positive and finite leaves a finite velocity unchanged.
    ///
    /// # Examples
    /// ```
    /// let motor = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
    /// assert_eq!(motor.drive([30.0, 0.0], [0.0, 0.0], 0.1), [28.0, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn drive<V: Vector<N>, const N: usize>(&self, velocity: V, desired: V, dt: f32) -> V {
        self.next_velocity(VecN::of(velocity), VecN::of(desired), dt).out()
    }

    /// Implements [`Self::drive`]. It tries the fast path first, and falls back on the cold path.
    #[inline(always)]
    pub(crate) fn next_velocity<const N: usize>(
        &self,
        velocity: VecN<N>,
        desired: VecN<N>,
        dt: f32,
    ) -> VecN<N> {
        let Some(dt) = sanitize::time_step(dt) else { return velocity.finite_or_zero() };
        let motor_step = self.for_step(dt);
        let goal = motor_step.goal(desired).if_valid();
        match goal.and_then(|goal| motor_step.accelerate_toward(goal, velocity).if_valid()) {
            Some(next) => next,
            None => self.next_velocity_cold(velocity, desired, dt, motor_step.fraction),
        }
    }

    /// Precomputes the motor's limits for one time step. `dt` must be positive and finite.
    #[inline(always)]
    pub(crate) fn for_step(&self, dt: f32) -> MotorStep {
        let fraction = decay_fraction(dt, self.response_time);
        MotorStep::new([self.max_speed, self.max_acceleration * dt], fraction, self.up)
    }

    /// Returns the goal velocity: the [horizontal](Self::horizontal) part of `desired`, truncated
    /// to the maximum speed.
    #[inline(always)]
    pub(crate) fn goal_velocity<const N: usize>(&self, desired: VecN<N>) -> VecN<N> {
        self.horizontal(desired).truncated(self.max_speed)
    }

    /// Returns the part of `vector` that this motor acts on. That is the horizontal part for a
    /// ground agent, and the whole vector otherwise.
    #[inline]
    pub(crate) fn horizontal<const N: usize>(&self, vector: VecN<N>) -> VecN<N> {
        vector.flattened(self.up)
    }

    /// Computes the next velocity for any input, including huge, tiny and non-finite vectors.
    /// `fraction` is [`MotorStep::fraction`].
    #[cold]
    #[inline(never)]
    pub(crate) fn next_velocity_cold<const N: usize>(
        self,
        velocity: VecN<N>,
        desired: VecN<N>,
        dt: f32,
        fraction: f32,
    ) -> VecN<N> {
        let Some(velocity) = velocity.finite() else { return VecN::ZERO };
        let goal = self.goal_velocity(desired.finite_or_zero());
        let current = self.horizontal(velocity);
        // Huge vectors are scaled down, so that their difference cannot overflow.
        let scale = headroom(&[goal, current]);
        let difference = goal * scale - current * scale;
        let change = (difference * fraction).truncated(self.max_acceleration * scale * dt);
        let next = if change == difference {
            goal
        } else {
            ((current * scale + change) / scale).saturated()
        };
        let next = next.flush_subnormals(goal);
        self.up.map_or(next, |up| next.with_axis_of(velocity, up))
    }
}

/// A motor's limits for one time step. They are computed once and serve every agent in a batch.
#[derive(Clone, Copy)]
pub(crate) struct MotorStep<L = f32> {
    max_speed: LengthLimit<L>,
    /// The limit on the change of velocity: `max_acceleration * dt`.
    max_change: LengthLimit<L>,
    /// The fraction of the difference from the goal velocity that one step covers, before
    /// `max_change` applies.
    fraction: L,
    up: Option<Axis>,
}

impl MotorStep {
    /// Returns these limits in every lane.
    #[inline(always)]
    pub(crate) fn splat<L: Lanes>(self, witness: L) -> MotorStep<L> {
        MotorStep {
            max_speed: self.max_speed.splat(witness),
            max_change: self.max_change.splat(witness),
            fraction: witness.splat(self.fraction),
            up: self.up,
        }
    }
}

impl<L: Lanes> MotorStep<L> {
    #[inline(always)]
    pub(crate) fn new([max_speed, max_change]: [L; 2], fraction: L, up: Option<Axis>) -> Self {
        let (max_speed, max_change) = (LengthLimit::new(max_speed), LengthLimit::new(max_change));
        Self { max_speed, max_change, fraction, up }
    }

    /// Computes the goal velocity, [`Motor::goal_velocity`], on lanes.
    #[inline(always)]
    pub(crate) fn goal<const N: usize>(self, desired: VecN<N, L>) -> FastResult<VecN<N, L>, L> {
        let FastResult { value, valid } = self.max_speed.truncate(desired.flattened(self.up));
        FastResult {
            value,
            valid: if self.up.is_some() { valid & desired.needs_no_headroom() } else { valid },
        }
    }

    /// Returns the velocity after one step toward `goal`, which comes from [`Self::goal`].
    #[inline(always)]
    pub(crate) fn accelerate_toward<const N: usize>(
        self,
        goal: VecN<N, L>,
        velocity: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let difference = goal - velocity.flattened(self.up);
        let change = self.max_change.truncate(difference * self.fraction);
        // A full change lands exactly on the goal, which the rounded sum could miss.
        let next = VecN::select(change.value.equals(difference), goal, velocity + change.value);
        let mut value = next.flush_subnormals(goal);
        if let Some(up) = self.up {
            value = value.with_axis_of(velocity, up);
        }
        FastResult { value, valid: change.valid & velocity.needs_no_headroom() }
    }
}
