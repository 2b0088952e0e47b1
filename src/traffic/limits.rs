//! What an agent's motor allows it to do in one step.

use crate::body::motor::{Motor, MotorStep};
use crate::math::{Lanes, VecN, decay_fraction, max, min, vectorized};

/// The longest stopping segment, in steps of travel. A segment's rounding error widens the skin of
/// every neighbor, so without this limit one agent with almost no braking would freeze the crowd.
const MAX_STOP_STEPS: f32 = 65_536.0;
/// A motor with lag approaches a speed without ever reaching it, so this much more counts as equal.
const SPEED_TOLERANCE: f32 = 1.001;
/// An agent that can stop within this many margins needs no knock-back rules to do so.
const STOPPING_MARGINS: f32 = 2.0;

/// The numbers of a [`Motor`], with one motor in each lane.
#[derive(Clone, Copy)]
pub(super) struct Motors<L> {
    pub(super) max_speed: L,
    pub(super) max_acceleration: L,
    pub(super) response_time: L,
}

impl Motors<f32> {
    #[inline(always)]
    pub(super) fn of(motor: &Motor) -> Self {
        Self {
            max_speed: motor.max_speed(),
            max_acceleration: motor.max_acceleration(),
            response_time: motor.response_time(),
        }
    }
}

impl<L: Lanes> Motors<L> {
    /// Computes [`Motor::drive`] for horizontal vectors and a valid `dt`.
    #[inline(never)]
    pub(super) fn drive<const N: usize>(
        &self,
        velocity: VecN<N, L>,
        desired: VecN<N, L>,
        dt: f32,
    ) -> VecN<N, L> {
        let Self { max_speed, max_acceleration, response_time } = self;
        vectorized!(max_speed, {
            // Most crowds have one response time.
            let first = response_time.lane(0);
            let mut fraction = max_speed.splat(decay_fraction(dt, first));
            if L::WIDTH > 1 {
                for lane in L::lanes_in(!response_time.equals(fraction.splat(first))) {
                    fraction.set_lane(lane, decay_fraction(dt, response_time.lane(lane)));
                }
            }
            let step = MotorStep::new([*max_speed, *max_acceleration * dt], fraction, None);
            let goal = step.goal(desired);
            let mut next = step.accelerate_toward(goal.value, velocity);
            for lane in L::lanes_in(!(goal.valid & next.valid)) {
                let motor = Motor::new(max_speed.lane(lane), max_acceleration.lane(lane), 0.0);
                let (velocity, desired) = (velocity.lane(lane), desired.lane(lane));
                let motor = motor.unwrap_or(Motor::COASTING);
                next.value.set_lane(
                    lane,
                    motor.next_velocity_cold(velocity, desired, dt, fraction.lane(lane)),
                );
            }
            next.value
        })
    }

    /// Returns the stopping distance divided by the speed.
    #[inline(always)]
    pub(super) fn stop_factor(&self, speed: L, dt: f32) -> L {
        min(speed / self.max_acceleration / 2.0, speed.splat(MAX_STOP_STEPS * dt))
    }

    /// Returns the speed at or below which a knock-back is over.
    #[inline(always)]
    pub(super) fn recovery_speed(&self, desired_speed: L, margin: f32) -> L {
        let room = desired_speed.splat(STOPPING_MARGINS * margin);
        let stoppable = min((self.max_acceleration * 2.0 * room).sqrt(), room / self.response_time);
        let limit =
            L::select(self.max_speed.is_above(0.0), self.max_speed, room.splat(f32::INFINITY));
        min(limit, max(desired_speed, stoppable)) * SPEED_TOLERANCE
    }
}

/// The limits on an agent's motion in this step.
#[derive(Clone, Copy)]
pub(super) struct Limits<L> {
    /// The speed at which local avoidance works. It is finite even if the motor's maximum
    /// speed is not.
    pub(super) cruise_speed: L,
    /// The greatest speed that the agent can have in this step. After a knock-back it can exceed
    /// the motor's maximum, so that the extra speed can decay gradually.
    pub(super) speed_bound: L,
    /// A time such that, at any speed up to `speed_bound`, this step and a full stop after it end
    /// within `velocity * horizon`.
    pub(super) horizon: L,
}

/// What an agent's [`Limits`] depend on, besides its motor.
#[derive(Clone, Copy)]
pub(super) struct Motion<L: Lanes> {
    pub(super) speed: L,
    pub(super) desired_speed: L,
    pub(super) is_ballistic: L::Mask,
}

impl<L: Lanes> Limits<L> {
    #[inline(always)]
    pub(super) fn new(motor: &Motors<L>, motion: Motion<L>, margin: f32, dt: f32) -> Self {
        let Motion { speed, desired_speed, is_ballistic } = motion;
        let yield_speed =
            min(speed.splat(2.0 * margin) / (motor.response_time + dt), speed.splat(f32::MAX));
        let cruise_speed = min(motor.max_speed, max(desired_speed, yield_speed));
        let speed_bound = min(max(cruise_speed, speed), speed + motor.max_acceleration * dt);
        let stop_time = motor.stop_factor(speed_bound, dt).masked(!is_ballistic);
        Self { cruise_speed, speed_bound, horizon: stop_time + dt }
    }
}
