use crate::error::{Error, require};
use crate::math::{
    Axis, FastResult, Lanes, LengthLimit, VecN, Vector, decay_fraction, headroom, sanitize,
};

/// What a body can do: it turns a desired velocity into the next velocity, within its limits.
///
/// # Examples
/// ```
/// use steermath::{Motor, checked};
///
/// const LEGS: Motor = checked!(Motor::new(5.0, 20.0, 0.0));
/// assert_eq!(LEGS.drive([0.0, 0.0], [9.0, 0.0], 0.1), [2.0, 0.0]);
/// assert_eq!(LEGS.drive([4.0, 0.0], [9.0, 0.0], 0.1), [5.0, 0.0]);
/// ```
#[doc(alias = "vehicle", alias = "locomotion", alias = "max_force")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motor {
    max_speed: f32,
    max_acceleration: f32,
    response_time: f32,
    up: Option<Axis>,
}

impl Motor {
    /// It keeps any velocity as it is.
    pub(crate) const COASTING: Self =
        Self { max_speed: f32::INFINITY, max_acceleration: 0.0, response_time: 0.0, up: None };

    /// A motor with two limits, either of which may be `+inf` for none.
    ///
    /// `response_time` is the time in which velocity closes 63% of the gap to its goal; 0 is at
    /// once.
    ///
    /// # Errors
    /// If an argument is negative or NaN, or `response_time` is infinite.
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
        // `abs` turns -0 into 0, which divides to the right infinity.
        Ok(Self {
            max_speed: max_speed.abs(),
            max_acceleration: max_acceleration.abs(),
            response_time: response_time.abs(),
            up: None,
        })
    }

    /// The same motor for a walker: it leaves the `up` axis to gravity, and out of every length.
    ///
    /// # Examples
    /// ```
    /// use steermath::{Axis, Motor, checked};
    ///
    /// let legs = checked!(Motor::new(5.0, 20.0, 0.0)).on_ground(Axis::Y);
    /// assert_eq!(legs.drive([0.0, -40.0, 0.0], [5.0, 9.0, 0.0], 0.1), [2.0, -40.0, 0.0]);
    /// ```
    #[must_use]
    pub const fn on_ground(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// The same motor with another max speed, as for mud, a wound or a sprint. An agent that is
    /// faster brakes to it within the motor's limits.
    ///
    /// A negative or NaN speed counts as zero, and `+inf` as no limit.
    ///
    /// # Examples
    /// ```
    /// let legs = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
    /// let in_mud = legs.with_max_speed(0.4 * legs.max_speed());
    /// assert_eq!(in_mud.drive([5.0, 0.0], [5.0, 0.0], 0.1), [3.0, 0.0]);
    /// assert_eq!(in_mud.drive([3.0, 0.0], [5.0, 0.0], 0.1), [2.0, 0.0]);
    /// ```
    #[doc(alias = "slowed")]
    #[must_use]
    pub const fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed: sanitize::limit(max_speed), ..self }
    }

    /// The speed that it never drives past.
    #[must_use]
    pub const fn max_speed(&self) -> f32 {
        self.max_speed
    }

    /// The most that velocity changes in a unit of time.
    #[must_use]
    pub const fn max_acceleration(&self) -> f32 {
        self.max_acceleration
    }

    /// The time constant with which velocity closes on its goal.
    #[must_use]
    pub const fn response_time(&self) -> f32 {
        self.response_time
    }

    /// The axis that is left to gravity, if it is [on the ground](Self::on_ground).
    #[must_use]
    pub const fn up(&self) -> Option<Axis> {
        self.up
    }

    /// The velocity after `dt`. With `goal = truncate(desired, max_speed)`, it is
    /// `velocity + truncate((goal - velocity) * (1 - exp(-dt / response_time)), max_acceleration * dt)`.
    ///
    /// So it never overshoots at any `dt`, never speeds up past `max_speed`, and a knock-back
    /// fades instead of vanishing. With a fixed goal and the acceleration limit idle, velocity does
    /// not depend on the frame rate. An axis is zero once it and its goal are below
    /// `f32::MIN_POSITIVE`, so an idle agent comes to an exact rest.
    ///
    /// A bad `desired` counts as zero, and a bad `velocity` gives zero. A `dt` that is not positive
    /// and finite changes nothing.
    ///
    /// # Examples
    /// ```
    /// let legs = steermath::checked!(steermath::Motor::new(5.0, 20.0, 0.0));
    /// assert_eq!(legs.drive([30.0, 0.0], [0.0, 0.0], 0.1), [28.0, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn drive<V: Vector<N>, const N: usize>(&self, velocity: V, desired: V, dt: f32) -> V {
        self.next_velocity(VecN::of(velocity), VecN::of(desired), dt).out()
    }

    /// [`Self::drive`].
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
            None => self.next_velocity_cold(velocity, desired, dt, motor_step.share),
        }
    }

    /// `dt` is positive and finite.
    #[inline(always)]
    pub(crate) fn for_step(&self, dt: f32) -> MotorStep {
        MotorStep {
            speed: LengthLimit::new(self.max_speed),
            change: LengthLimit::new(self.max_acceleration * dt),
            share: decay_fraction(dt, self.response_time),
            up: self.up,
        }
    }

    /// As much of a desired velocity as this motor can reach.
    #[inline(always)]
    pub(crate) fn attainable<const N: usize>(&self, desired: VecN<N>) -> VecN<N> {
        self.horizontal(desired).truncated(self.max_speed)
    }

    /// The part of a vector that this motor acts on.
    #[inline]
    pub(crate) fn horizontal<const N: usize>(&self, vector: VecN<N>) -> VecN<N> {
        vector.flattened(self.up)
    }

    #[cold]
    #[inline(never)]
    fn next_velocity_cold<const N: usize>(
        self,
        velocity: VecN<N>,
        desired: VecN<N>,
        dt: f32,
        share: f32,
    ) -> VecN<N> {
        let Some(velocity) = velocity.finite() else { return VecN::ZERO };
        let (goal, level) = (self.attainable(desired.finite_or_zero()), self.horizontal(velocity));
        let unit = headroom(&[goal, level]);
        let gap = goal * unit - level * unit;
        let change = (gap * share).truncated(self.max_acceleration * unit * dt);
        let next = if change == gap { goal } else { ((level * unit + change) / unit).saturated() };
        let next = next.settled_on(goal);
        self.up.map_or(next, |up| next.with_axis_of(velocity, up))
    }
}

/// What a motor can do in one time step, which is the same for every agent.
#[derive(Clone, Copy)]
pub(crate) struct MotorStep {
    speed: LengthLimit,
    change: LengthLimit,
    /// Of the gap to the goal.
    share: f32,
    up: Option<Axis>,
}

impl MotorStep {
    /// [`Motor::attainable`] on lanes.
    #[inline(always)]
    pub(crate) fn goal<const N: usize, L: Lanes>(
        self,
        desired: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let FastResult { value, valid } = self.speed.truncate(desired.flattened(self.up));
        FastResult {
            value,
            valid: if self.up.is_some() { valid & desired.is_moderate() } else { valid },
        }
    }

    /// The next velocity.
    #[inline(always)]
    pub(crate) fn accelerate_toward<const N: usize, L: Lanes>(
        self,
        goal: VecN<N, L>,
        velocity: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let gap = goal - velocity.flattened(self.up);
        let change = self.change.truncate(gap * gap.0[0].splat(self.share));
        let next = VecN::select(change.value.equals(gap), goal, velocity + change.value);
        let mut value = next.settled_on(goal);
        if let Some(up) = self.up {
            value = value.with_axis_of(velocity, up);
        }
        FastResult { value, valid: change.valid & velocity.is_moderate() }
    }
}
