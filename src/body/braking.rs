//! How a motor stops, and slows for a curve.

use core::f32::consts::SQRT_2;

use super::motor::Motor;
use crate::math::{VecN, max, min, sanitize, saturate, sqrt};

impl Motor {
    /// The speed to ask for at `distance` from a stop. It is finite.
    pub(crate) fn approach_speed(&self, distance: f32, dt: f32) -> f32 {
        let lag = saturate(dt + 2.0 * self.response_time());
        // √(2d/a) and √(h² + 2d/a), in forms whose parts cannot overflow.
        let braking = sanitize::limit(SQRT_2 * sqrt(distance) / sqrt(self.max_acceleration()));
        let both = VecN([lag, saturate(braking)]).polar().length;
        let without_ringing = distance / (dt + 4.0 * self.response_time());
        let with_room_to_brake = distance / (lag + 0.5 * (both - lag));
        saturate(min(self.max_speed(), min(without_ringing, with_room_to_brake)))
    }

    /// The distance from a stop at which [`Self::approach_speed`] is `speed`. It is finite.
    #[inline]
    pub(crate) fn approach_distance(&self, speed: f32, dt: f32) -> f32 {
        let slowing = max(3.0 * self.response_time(), self.coasting_time(speed));
        saturate(speed * saturate(dt + self.response_time() + slowing))
    }

    /// The speed for a curve of finite radius that leaves half of its acceleration to correct with.
    #[inline]
    pub(crate) fn curve_speed_by_acceleration(&self, radius: f32) -> f32 {
        saturate(sanitize::limit(sqrt(0.5 * self.max_acceleration()) * sqrt(radius)))
    }

    /// The speed at which its lag does not carry it off a curve.
    #[inline]
    pub(crate) fn curve_speed_by_lag(&self, radius: f32, dt: f32) -> f32 {
        radius / (dt + 3.0 * self.response_time())
    }

    /// Whether `distance + stopping distance < tolerance`.
    #[inline]
    pub(crate) fn stops_within<const N: usize>(
        &self,
        tolerance: f32,
        distance: f32,
        velocity: VecN<N>,
    ) -> bool {
        let speed = self.horizontal(velocity).polar().length;
        saturate(distance + speed * self.coasting_time(speed)) < tolerance
    }

    /// Braking from `speed` covers no more ground than coasting for this long. It is finite.
    pub(crate) fn coasting_time(&self, speed: f32) -> f32 {
        saturate(0.5 * sanitize::limit(speed / self.max_acceleration()) + self.response_time())
    }
}
