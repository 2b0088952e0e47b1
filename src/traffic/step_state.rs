//! The state of an agent during one step. It is derived from that agent alone, so the agent and its
//! neighbors all compute the same numbers.

use super::agent::Agent;
use super::agent_state::AgentState;
use super::control::Control;
use super::knock_back::recovery_speed;
use super::progress::Progress;
use super::settings::Traffic;
use crate::body::motor::Motor;
use crate::math::{Axis, Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::query::adapter::QueryBody;

/// The longest stopping segment, in steps of travel. A segment's rounding error widens the skin of
/// every neighbor, so without this limit one agent with almost no braking would freeze the crowd.
const MAX_STOP_STEPS: f32 = 65_536.0;
/// The smallest speed bound used for `stop_range`. Lower speeds round too coarsely for a skin that
/// is proportional to them.
const MIN_SPEED_BOUND: f32 = 1e-30;
/// A desired speed far below this value counts as zero.
pub(super) const IDLE_SPEED: f32 = 1e-18;

/// An agent's sanitized state. The vectors of a ground agent have no vertical component.
#[derive(Clone, Copy)]
pub(super) struct StepState<const N: usize> {
    pub(super) position: VecN<N>,
    pub(super) velocity: VecN<N>,
    pub(super) desired: VecN<N>,
    pub(super) desired_speed: f32,
    pub(super) radius: f32,
    /// It is infinite for a kinematic agent.
    pub(super) mass: f32,
    /// The stopping distance divided by the speed. If the agent brakes at once, it stops at an
    /// offset of `velocity * stop_factor`. For a ballistic agent, it is the time step.
    pub(super) stop_factor: f32,
    /// The largest distance that the agent can cover in this step and a full stop after it.
    pub(super) stop_range: f32,
    /// It is NaN for an agent with no goal, so that it is near no other point. An agent that cannot
    /// steer has no goal.
    pub(super) goal: VecN<N>,
    /// The length of the route to the goal, or NaN if there is no goal.
    pub(super) route_length: f32,
    /// These three are those of the agent's [`AgentState`].
    pub(super) field_id: u16,
    pub(super) has_arrived_once: bool,
    pub(super) progress: Progress,
    /// The result of [`Progress::urgency`].
    pub(super) urgency: f32,
    pub(super) up: Option<Axis>,
    pub(super) is_kinematic: bool,
    pub(super) is_direct: bool,
    /// Whether the agent is knocked back or has no acceleration. It cannot promise to brake, so it
    /// reserves only this step, and passes its momentum to whatever it hits.
    pub(super) is_ballistic: bool,
    pub(super) is_pinned: bool,
    /// Whether the agent does not give way, because it is direct or cannot steer.
    pub(super) never_yields: bool,
}

/// The limits on an agent's motion in this step.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The speed at which local avoidance works. It is finite even if the motor's maximum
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
    pub(super) fn new(motor: &Motor, motion: Motion, margin: f32, dt: f32) -> Self {
        let Motion { speed, desired_speed, is_ballistic } = motion;
        let yield_speed = saturate(2.0 * margin / (dt + motor.response_time()));
        let cruise_speed = min(motor.max_speed(), max(desired_speed, yield_speed));
        let speed_bound = min(max(cruise_speed, speed), speed + motor.max_acceleration() * dt);
        let stop_time = if is_ballistic { 0.0 } else { stop_factor(speed_bound, motor, dt) };
        Self { cruise_speed, speed_bound, horizon: dt + stop_time }
    }
}

/// What an agent's [`Limits`] depend on, besides its motor.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) speed: f32,
    pub(super) desired_speed: f32,
    pub(super) is_ballistic: bool,
}

/// Returns the stopping distance divided by the speed.
#[inline]
fn stop_factor(speed: f32, motor: &Motor, dt: f32) -> f32 {
    min(speed / motor.max_acceleration() / 2.0, MAX_STOP_STEPS * dt)
}

impl<const N: usize> StepState<N> {
    /// Returns the agent's state, or `None` if its position is non-finite or its radius is
    /// infinite.
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(agent: &Agent<V>, traffic: &Traffic, dt: f32) -> Option<Self> {
        Self::with_motor(agent, agent.motor, traffic, dt)
    }

    /// Works like [`Self::of`], with `motor` in place of the agent's own.
    #[inline(always)]
    pub(super) fn with_motor<V: Vector<N>>(
        agent: &Agent<V>,
        motor: Motor,
        traffic: &Traffic,
        dt: f32,
    ) -> Option<Self> {
        let margin = traffic.margin();
        let (position, radius) = (sanitize::vector(agent.position)?, sanitize::limit(agent.radius));
        let velocity = motor.horizontal(VecN::of(agent.velocity).finite_or_zero());
        let (speed, is_kinematic) = (velocity.polar().length, agent.control == Control::Kinematic);
        let is_coasting = is_kinematic || motor.max_acceleration() == 0.0;
        let (desired, desired_speed) = if is_coasting {
            (velocity, speed)
        } else {
            let requested = motor.horizontal(VecN::of(agent.desired).finite_or_zero());
            let polar = requested.polar();
            let desired = polar.truncated_to(motor.max_speed()).unwrap_or(requested);
            (desired, min(polar.length, motor.max_speed()))
        };
        let is_ballistic = !is_kinematic
            && (is_coasting
                || agent.state.is_knocked_back
                    && speed > recovery_speed(&motor, desired_speed, margin));
        let (stop_factor, stop_range) = if is_kinematic {
            (0.0, speed * dt)
        } else {
            let Limits { speed_bound, horizon, .. } =
                Limits::new(&motor, Motion { speed, desired_speed, is_ballistic }, margin, dt);
            let stop_factor = if is_ballistic { dt } else { stop_factor(speed, &motor, dt) };
            (stop_factor, max(speed_bound, MIN_SPEED_BOUND) * horizon)
        };
        let mass = if agent.mass.is_nan() { 1.0 } else { sanitize::limit(agent.mass) };
        let (position, is_direct) = (motor.horizontal(position), agent.control == Control::Direct);
        let can_steer = !is_coasting && motor.max_speed() > 0.0;
        let state = if can_steer { agent.current_state() } else { AgentState::default() };
        let (goal, route_length, field_id) = match agent.horizontal_goal(&motor) {
            Some(goal) if can_steer => {
                let straight = || saturate(Polar::between(position, goal).length);
                (goal, state.route_length.unwrap_or_else(straight), state.field_id)
            }
            _ => (VecN([f32::NAN; N]), f32::NAN, 0),
        };
        radius.is_finite().then_some(Self {
            position,
            velocity,
            desired,
            desired_speed,
            radius,
            mass: if is_kinematic { f32::INFINITY } else { mass },
            stop_factor,
            stop_range,
            goal,
            route_length,
            field_id,
            has_arrived_once: state.has_arrived_once,
            progress: state.progress,
            urgency: state.progress.urgency(),
            up: motor.up(),
            is_kinematic,
            is_direct,
            is_ballistic,
            is_pinned: agent.state.is_pinned,
            never_yields: is_direct || !can_steer,
        })
    }

    #[inline]
    pub(super) fn has_goal(&self) -> bool {
        !self.route_length.is_nan()
    }

    /// Returns whether the agent stands still and never yields.
    #[inline]
    pub(super) fn is_fixed(&self) -> bool {
        self.never_yields & self.velocity.is_zero()
    }

    #[inline]
    pub(super) fn is_giving_way(&self) -> bool {
        self.progress.yield_time > 0.0
    }

    /// Returns how far the group's queue extends beyond this agent. It is 0 with no goal.
    #[inline]
    pub(super) fn queue_length(&self) -> f32 {
        max(0.0, self.progress.backlog - self.route_length)
    }

    /// Returns the agent's speed along its desired velocity.
    #[inline]
    pub(super) fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.desired) / max(IDLE_SPEED, self.desired_speed)
    }

    /// Returns a vector that points to the left of `vector`.
    #[inline]
    pub(super) fn left_of(&self, vector: VecN<N>) -> VecN<N> {
        vector.perpendicular().flattened(self.up)
    }

    #[inline]
    pub(super) fn query_body(&self, dt: f32) -> QueryBody {
        QueryBody { center: self.position.resized(), radius: self.radius, up: self.up, dt }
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
        let (desired, goal) = (self.desired.flattened(up), self.goal.flattened(up));
        Self { position, velocity, desired, goal, desired_speed: desired.polar().length, ..*self }
    }
}
