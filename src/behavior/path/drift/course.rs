//! The motion that a path asks for in one frame, and the scales by which its progress is judged.

use crate::body::motor::Motor;
use crate::math::{Polar, VecN, max, min, sanitize, saturate, sqrt};

/// An agent makes progress if it covers this fraction of the distance that it should.
const PROGRESS_FRACTION: f32 = 1.0 / 8.0;

/// A stall this close to the target, as a fraction of the look-ahead, counts as an arrival.
const ARRIVAL_FRACTION: f32 = 1.0 / 256.0;

/// The motion over the ground that the path asks for in one frame.
pub(crate) struct Course<const N: usize> {
    pub(crate) position: VecN<N>,
    pub(crate) to_target: Polar<N>,
    pub(crate) speed: f32,
    /// Whether `speed` is a strict path's limit of one look-ahead per frame.
    pub(crate) is_step_limited: bool,
    pub(crate) look_ahead: f32,
}

impl<const N: usize> Course<N> {
    /// Returns a time that is ample for the motor to reach `speed`, and for a vehicle to turn. A
    /// vehicle's look-ahead is about its turning radius.
    pub(super) fn settling_time(&self, motor: &Motor, dt: f32) -> f32 {
        let accelerating = sanitize::limit(self.speed / motor.max_acceleration());
        let turning = self.look_ahead / motor.max_speed();
        saturate(2.0 * (accelerating + turning) + 8.0 * (dt + motor.response_time()))
    }

    /// Returns the distance that an agent must cover in `time` to count as making progress.
    pub(super) fn required_progress(&self, time: f32, motor: &Motor, dt: f32) -> f32 {
        // Near the max speed, progress is measured against the little that can be gained.
        let reserve = max(motor.max_speed() - self.speed, motor.max_speed() / 32.0);
        let expected = min(min(self.speed, 4.0 * reserve) * time, self.to_target.length);
        // A stalled agent may still oscillate by the distance that it lags.
        let lag = min(self.speed * (dt + motor.response_time()), 0.5 * self.to_target.length);
        max(PROGRESS_FRACTION * expected, lag)
    }

    /// Returns whether the agent has arrived, or its steps are lost to rounding.
    pub(super) fn is_at_rest(&self, dt: f32) -> bool {
        self.to_target.length <= ARRIVAL_FRACTION * self.look_ahead
            || self.speed * dt <= self.rounding_error()
    }

    pub(super) fn rounding_error(&self) -> f32 {
        f32::EPSILON * length(self.position)
    }

    /// Returns the velocity that, added to `drift`, leads straight to the target. If `max_speed` is
    /// not enough, it gives up speed and keeps the direction. `drift` must be below `max_speed`.
    pub(super) fn velocity_against(&self, drift: VecN<N>, max_speed: f32) -> VecN<N> {
        let direction = self.to_target.direction;
        let across = direction.reject(drift / max_speed);
        let forward = max_speed * sqrt(max(0.0, 1.0 - across.dot(across)));
        direction * min(self.speed, forward + direction.dot(drift)) - drift
    }
}

/// Returns the length of a finite vector. It is not inlined, to save flash.
#[inline(never)]
pub(super) fn length<const N: usize>(vector: VecN<N>) -> f32 {
    vector.polar().length
}
