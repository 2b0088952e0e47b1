//! The speeds and distances at which a [`Motor`] can stop or follow a curve.
//!
//! In the formulas, `a` is the motor's maximum acceleration and `τ` is its response time.

use core::f32::consts::SQRT_2;

use super::motor::Motor;
use crate::math::{VecN, max, min, sanitize, saturate, sqrt};

impl Motor {
    /// Returns the desired speed for an agent that must stop after `distance`. The result is
    /// finite.
    ///
    /// With distance `d` and `h = dt + 2τ`, the speed is the smallest of `max_speed`,
    /// `d / (dt + 4τ)` and `2d / (h + √(h² + 2d/a))`. The second term keeps the approach from
    /// oscillating. The third is the speed from which the agent can coast for `h` and then brake to
    /// a stop within `d`. The time `h` covers one step and the motor's lag, with a reserve of `τ`.
    pub(crate) fn approach_speed(&self, distance: f32, dt: f32) -> f32 {
        let damped_speed = distance / (dt + 4.0 * self.response_time());
        let stoppable_speed = self.stoppable_speed(distance, dt + 2.0 * self.response_time());
        saturate(min(self.max_speed(), min(damped_speed, stoppable_speed)))
    }

    /// Returns the speed from which the agent can coast for the time `h = lag`, and then brake to a
    /// stop within the distance `d`: `2d / (h + √(h² + 2d/a))`.
    #[inline]
    pub(crate) fn stoppable_speed(&self, distance: f32, lag: f32) -> f32 {
        let lag = saturate(lag);
        // These are √(2d/a) and √(h² + 2d/a), in forms whose intermediate values cannot overflow.
        let braking_time = sanitize::limit(SQRT_2 * sqrt(distance) / sqrt(self.max_acceleration()));
        let hypotenuse = VecN([lag, saturate(braking_time)]).polar().length;
        distance / (lag + 0.5 * (hypotenuse - lag))
    }

    /// Returns the distance before a stop at which [`Self::approach_speed`] equals `speed`:
    /// `speed * (dt + max(4τ, 2τ + speed / 2a))`. The result is finite.
    #[inline]
    pub(crate) fn approach_distance(&self, speed: f32, dt: f32) -> f32 {
        let slowing_time = max(3.0 * self.response_time(), self.stopping_distance_per_speed(speed));
        saturate(speed * saturate(dt + self.response_time() + slowing_time))
    }

    /// Returns the speed at which a curve of finite `radius` takes half of the maximum
    /// acceleration: `√(a * radius / 2)`. The other half remains for corrections.
    #[inline]
    pub(crate) fn curve_speed_by_acceleration(&self, radius: f32) -> f32 {
        saturate(sanitize::limit(sqrt(0.5 * self.max_acceleration()) * sqrt(radius)))
    }

    /// Returns the speed at which the motor's lag does not carry the agent off a curve of `radius`:
    /// `radius / (dt + 3τ)`.
    #[inline]
    pub(crate) fn curve_speed_by_lag(&self, radius: f32, dt: f32) -> f32 {
        radius / (dt + 3.0 * self.response_time())
    }

    /// Returns whether `distance + stopping distance < tolerance`.
    #[inline]
    pub(crate) fn stops_within<const N: usize>(
        &self,
        tolerance: f32,
        distance: f32,
        velocity: VecN<N>,
    ) -> bool {
        let speed = self.horizontal(velocity).polar().length;
        saturate(distance + speed * self.stopping_distance_per_speed(speed)) < tolerance
    }

    /// Returns the stopping distance divided by `speed`, as an upper bound: `speed / 2a + τ`.
    ///
    /// Braking from `speed` covers no more distance than coasting at `speed` for this long. The
    /// result is finite.
    pub(crate) fn stopping_distance_per_speed(&self, speed: f32) -> f32 {
        saturate(0.5 * sanitize::limit(speed / self.max_acceleration()) + self.response_time())
    }
}
