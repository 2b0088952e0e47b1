//! The state of an agent during one step. It is derived from that agent alone, so the agent and its
//! neighbors all compute the same numbers.

use super::agent::Agent;
use super::settings::Traffic;
use crate::body::motor::Motor;
use crate::math::{Axis, Polar, VecN, Vector, max, min, sanitize, saturate};

/// The longest stopping segment, in steps of travel. A segment's rounding error widens the skin of
/// every neighbor, so without this limit one agent with almost no braking would freeze the crowd.
const MAX_STOP_STEPS: f32 = 65_536.0;
/// The smallest speed bound used for `stop_range`. Lower speeds round too coarsely for a skin that
/// is proportional to them.
const MIN_SPEED_BOUND: f32 = 1e-30;

/// An agent's sanitized state. The vectors of a ground agent have no vertical component.
#[derive(Clone, Copy)]
pub(super) struct StepState<const N: usize> {
    pub(super) position: VecN<N>,
    pub(super) velocity: VecN<N>,
    pub(super) desired: VecN<N>,
    pub(super) desired_speed: f32,
    pub(super) radius: f32,
    /// The stopping distance divided by the speed. If the agent brakes at once, it stops at an
    /// offset of `velocity * stop_factor`.
    pub(super) stop_factor: f32,
    /// The largest distance that the agent can cover in this step and a full stop after it.
    pub(super) stop_range: f32,
    pub(super) party: u8,
    pub(super) up: Option<Axis>,
    pub(super) is_kinematic: bool,
    /// Whether the agent cannot give way, because it is kinematic or its maximum speed is zero.
    pub(super) never_yields: bool,
}

/// The limits on an agent's motion in this step.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The speed at which the right-of-way rules work. It is finite even if the motor's maximum
    /// speed is not.
    pub(super) cruise_speed: f32,
    /// The greatest speed that the agent can have in this step. After a knock-back it can exceed
    /// the motor's maximum, so that the extra speed can decay gradually.
    pub(super) speed_bound: f32,
    /// A time such that, at any speed up to `speed_bound`, this step and a full stop after it end
    /// within `velocity * horizon`.
    pub(super) horizon: f32,
}

impl Limits {
    #[inline]
    pub(super) fn new(motor: &Motor, speed: f32, desired_speed: f32, margin: f32, dt: f32) -> Self {
        let yield_speed = saturate(2.0 * margin / (dt + motor.response_time()));
        let cruise_speed = min(motor.max_speed(), max(desired_speed, yield_speed));
        let speed_bound = min(max(cruise_speed, speed), speed + motor.max_acceleration() * dt);
        Self { cruise_speed, speed_bound, horizon: dt + stop_factor(speed_bound, motor, dt) }
    }
}

/// Returns the stopping distance divided by the speed.
#[inline]
fn stop_factor(speed: f32, motor: &Motor, dt: f32) -> f32 {
    min(speed / motor.max_acceleration() / 2.0, MAX_STOP_STEPS * dt)
}

pub(super) fn is_kinematic(motor: &Motor) -> bool {
    motor.max_acceleration() == 0.0
}

impl<const N: usize> StepState<N> {
    /// Returns the agent's state, or `None` if its position is non-finite or its radius is
    /// infinite.
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(agent: &Agent<V>, traffic: &Traffic, dt: f32) -> Option<Self> {
        let (Agent { party, motor, .. }, margin) = (*agent, traffic.margin());
        let (position, radius) = (sanitize::vector(agent.position)?, sanitize::limit(agent.radius));
        let velocity = motor.horizontal(VecN::of(agent.velocity).finite_or_zero());
        let (speed, is_kinematic) = (velocity.polar().length, is_kinematic(&motor));
        let (desired, desired_speed, stop_factor, stop_range) = if is_kinematic {
            (velocity, speed, 0.0, speed * dt)
        } else {
            let requested = motor.horizontal(VecN::of(agent.desired).finite_or_zero());
            let polar = requested.polar();
            let desired = polar.truncated_to(motor.max_speed()).unwrap_or(requested);
            let desired_speed = min(polar.length, motor.max_speed());
            let Limits { speed_bound, horizon, .. } =
                Limits::new(&motor, speed, desired_speed, margin, dt);
            (
                desired,
                desired_speed,
                stop_factor(speed, &motor, dt),
                max(speed_bound, MIN_SPEED_BOUND) * horizon,
            )
        };
        radius.is_finite().then_some(Self {
            position: motor.horizontal(position),
            velocity,
            desired,
            desired_speed,
            radius,
            stop_factor,
            stop_range,
            party,
            up: motor.up(),
            is_kinematic,
            never_yields: is_kinematic || motor.max_speed() == 0.0,
        })
    }

    /// Returns the offset from the agent's position to the end of its stopping segment.
    #[inline]
    pub(super) fn stop_offset(&self) -> VecN<N> {
        self.velocity * self.stop_factor
    }

    /// Returns the state as a ground agent with this up axis sees it, with the height removed.
    #[cold]
    pub(super) fn flattened(&self, up: Option<Axis>) -> Self {
        let (position, velocity) = (self.position.flattened(up), self.velocity.flattened(up));
        let desired = self.desired.flattened(up);
        Self { position, velocity, desired, desired_speed: desired.polar().length, ..*self }
    }
}

/// An agent and one neighbor.
pub(super) struct Pair<'a, const N: usize> {
    pub(super) own: &'a StepState<N>,
    pub(super) other: &'a StepState<N>,
    /// The unit vector to the neighbor.
    pub(super) toward: VecN<N>,
    pub(super) distance: f32,
    /// The distance between their surfaces. It is negative if they overlap.
    pub(super) gap: f32,
}

impl<'a, const N: usize> Pair<'a, N> {
    #[inline]
    pub(super) fn new(own: &'a StepState<N>, other: &'a StepState<N>) -> Self {
        let Polar { direction: toward, length: distance } =
            Polar::between(own.position, other.position);
        Self { own, other, toward, distance, gap: distance - (own.radius + other.radius) }
    }

    /// Returns whether both agents belong to the same party.
    #[inline]
    pub(super) fn same_goal(&self) -> bool {
        self.own.party != 0 && self.own.party == self.other.party
    }
}
