//! The planner's inputs, and the control formulas that all its maneuvers share.

use super::maneuver::{Maneuver, Task, Turn};
use crate::math::angle::wrapped;
use crate::math::{VecN, Vector, max, min, positive_part, sanitize, sqrt};
use crate::wheels::safety::body::{Body, Signals};
use crate::wheels::safety::surroundings::Surroundings;

/// The gap that the planner aims to leave, as a fraction of the vehicle's outer radius.
const MARGIN_FRACTION: f32 = 0.3;
/// The planner brakes with this fraction of the acceleration, so that the filter need not step in.
const BRAKING_FRACTION: f32 = 0.8;

pub(in crate::wheels) struct Planner<'a, V> {
    pub(super) surroundings: &'a Surroundings<'a, V>,
    pub(super) body: &'a Body,
    pub(super) dt: f32,
    /// The body's radius, with its position error.
    pub(super) outer_radius: f32,
    pub(super) turning_radius: f32,
    pub(super) margin: f32,
    pub(super) turn: Turn,
    pub(super) last_task: Task,
    pub(super) task: Task,
    pub(super) was_yielding: bool,
    pub(super) is_yielding: bool,
    pub(in crate::wheels) signals: Signals,
}

impl<'a, V: Vector<2>> Planner<'a, V> {
    pub(in crate::wheels) fn new(surroundings: &'a Surroundings<'a, V>, last: Maneuver) -> Self {
        let Surroundings { body, dt, .. } = *surroundings;
        let (outer_radius, turning_radius) = (body.outer_radius(), body.turning_radius());
        Self {
            surroundings,
            body,
            dt,
            outer_radius,
            turning_radius,
            // A car that is only a point still needs room to steer.
            margin: MARGIN_FRACTION * max(outer_radius, 0.05 * turning_radius),
            turn: last.turn,
            last_task: last.task,
            task: Task::None,
            was_yielding: last.is_yielding,
            is_yielding: false,
            signals: Signals::default(),
        }
    }

    pub(in crate::wheels) fn maneuver(&self) -> Maneuver {
        Maneuver { turn: self.turn, task: self.task, is_yielding: self.is_yielding }
    }

    pub(super) fn can_reverse(&self) -> bool {
        self.body.reverse_speed > 0.0 && !self.body.is_boat()
    }

    /// Returns whether the vehicle can turn around only by driving a circle.
    pub(super) fn needs_circle(&self) -> bool {
        self.turning_radius > 0.0 && !self.can_reverse()
    }

    /// Returns the angle from the heading to a direction, in `-π..=π`.
    pub(super) fn bearing(&self, direction: VecN<2>) -> f32 {
        let forward = self.body.state.pose.forward();
        // Adding zero clears the sign of -0, so that an exact reversal turns left.
        libm::atan2f(direction.dot(forward.perpendicular()) + 0.0, direction.dot(forward))
    }

    /// Returns the yaw rate that removes a heading error, allowing for the turn under way.
    pub(super) fn yaw_rate_for(&self, error: f32) -> f32 {
        let lag = self.body.lag();
        (error - 0.5 * self.body.state.measured.yaw_rate * lag) / (lag + 2.0 * self.dt)
    }

    /// Returns the yaw rate that turns the vehicle to a heading.
    pub(super) fn yaw_rate_to(&self, heading: f32) -> f32 {
        self.yaw_rate_for(wrapped(heading - self.body.state.pose.heading))
    }

    /// Returns the speed from which the vehicle stops in `distance` without overshooting.
    pub(super) fn stopping_speed(&self, distance: f32, gear: f32) -> f32 {
        let (motor, lag) = (self.body.wheels.motor(), self.body.lag());
        let left = positive_part(distance - gear * self.body.state.measured.speed * lag);
        let (time, braking) = (lag + 2.0 * self.dt, BRAKING_FRACTION * motor.max_acceleration());
        let speed = 2.0 * left / (time + sqrt(time * time + 2.0 * left / braking));
        min(motor.max_speed(), sanitize::speed(speed))
    }

    /// Returns how far ahead the vehicle must see an obstacle to steer around it at `speed`.
    pub(super) fn look_ahead(&self, speed: f32) -> f32 {
        let lag = self.body.lag();
        let slowing = max(4.0 * speed * lag, self.body.braking_distance(speed, 2.0 * lag));
        slowing + speed * self.dt + 2.0 * self.turning_radius
    }
}
