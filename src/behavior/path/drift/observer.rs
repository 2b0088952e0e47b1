//! The estimate of the drift.

use super::course::{Course, length};
use crate::body::motor::Motor;
use crate::math::{VecN, max};

/// An estimate below this fraction of the desired speed is dropped.
const NEGLIGIBLE_FRACTION: f32 = 1.0 / 64.0;

/// A disturbance observer. It predicts each position from a model of the motor, and attributes the
/// error to the drift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Observer {
    pub(super) drift: [f32; 3],
    pub(super) motor_velocity: [f32; 3],
    pub(super) predicted_position: [f32; 3],
    /// It is fixed, because one that varied with the estimate would turn noise into a bias.
    pub(super) time_constant: f32,
}

impl Observer {
    /// Returns the state at a stall, where the drift cancels the desired velocity.
    pub(super) fn at_stall<const N: usize>(course: &Course<N>, settling_time: f32) -> Self {
        let velocity = (course.to_target.direction * course.speed).resized();
        Self {
            drift: (-velocity).0,
            motor_velocity: velocity.0,
            predicted_position: course.position.resized().0,
            time_constant: 0.5 * settling_time,
        }
    }

    /// Corrects the estimate, and returns the desired velocity that cancels it. Returns `None` if
    /// the drift has faded, or if it is too fast to be overcome, as a jump in position would be.
    #[inline(never)]
    pub(super) fn step<const N: usize>(
        &mut self,
        course: &Course<N>,
        motor: &Motor,
        dt: f32,
    ) -> Option<VecN<N>> {
        let drift: VecN<N> = VecN(self.drift).resized();
        let error = course.position - VecN(self.predicted_position).resized();
        let drift = (drift + error / max(self.time_constant, 4.0 * dt)).finite()?;
        let drift_speed = length(drift);
        let is_usable =
            NEGLIGIBLE_FRACTION * course.speed < drift_speed && drift_speed < motor.max_speed();
        is_usable.then_some(())?;

        let desired = course.velocity_against(drift, motor.max_speed()).finite()?;
        let velocity = motor.next_velocity(VecN(self.motor_velocity).resized(), desired, dt);
        *self = Self {
            drift: drift.resized().0,
            motor_velocity: velocity.resized().0,
            predicted_position: (course.position + (velocity + drift) * dt).finite()?.resized().0,
            ..*self
        };
        Some(desired)
    }
}
