//! The inputs that all stages of wall avoidance share.

use super::clearance::Clearance;
use crate::body::motor::Motor;
use crate::math::{VecN, saturate};
use crate::walls::query::context::QueryContext;

/// The checked inputs of one call to `avoid_walls_velocity`.
pub(super) struct WallAvoidance<'a, V, const N: usize> {
    pub(super) context: &'a QueryContext<'a, V, N>,
    pub(super) clearance: &'a Clearance,
    pub(super) motor: &'a Motor,
    /// The body's current velocity.
    pub(super) velocity: VecN<N>,
    pub(super) dt: f32,
}

impl<V, const N: usize> WallAvoidance<'_, V, N> {
    /// Returns the speed that arrive would ask for at `distance` from a stop, or zero if the
    /// distance is not positive.
    pub(super) fn approach_speed(&self, distance: f32) -> f32 {
        if distance > 0.0 { self.motor.approach_speed(saturate(distance), self.dt) } else { 0.0 }
    }
}
