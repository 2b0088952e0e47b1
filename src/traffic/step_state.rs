//! The state of an agent during one step. It is derived from that agent alone, so the agent and its
//! neighbors all compute the same numbers.

use core::hint::select_unpredictable;

use super::agent::Agent;
use super::agent_state::AgentState;
use super::control::Control;
use super::limits::{Limits, Motion, Motors};
use super::progress::Progress;
use super::settings::Traffic;
use crate::body::motor::Motor;
use crate::math::{
    Axis, Lanes, Polar, VecN, Vector, max, min, ordinary_factor, positive_part, sanitize, saturate,
    vectorized,
};
use crate::walls::query::adapter::QueryBody;

/// The smallest speed bound used for `stop_range`. Lower speeds round too coarsely for a skin that
/// is proportional to them.
const MIN_SPEED_BOUND: f32 = 1e-30;
/// A desired speed far below this value counts as zero.
pub(super) const IDLE_SPEED: f32 = 1e-18;
/// An agent is *fast* only if its `stop_range` exceeds this many radii, and the look-ahead.
const FAST_RADII: f32 = 4.0;

/// An agent's sanitized state, with one agent in each lane. The vectors of a ground agent have no vertical component.
#[derive(Clone, Copy)]
pub(super) struct StepState<const N: usize, L: Lanes = f32> {
    pub(super) position: VecN<N, L>,
    pub(super) velocity: VecN<N, L>,
    pub(super) desired: VecN<N, L>,
    pub(super) desired_speed: L,
    pub(super) radius: L,
    /// It is infinite for a kinematic agent.
    pub(super) mass: L,
    /// The stopping distance divided by the speed. If the agent brakes at once, it stops at an
    /// offset of `velocity * stop_factor`. For a ballistic agent, it is the time step.
    pub(super) stop_factor: L,
    /// The largest distance that the agent can cover in this step and a full stop after it.
    pub(super) stop_range: L,
    /// For a *fast* agent, which can hardly turn, how far that can take it from its stopping
    /// segment. It is infinite for any other agent.
    pub(super) max_deviation: L,
    /// It is NaN for an agent with no goal, so that it is near no other point. An agent that cannot
    /// steer has no goal.
    pub(super) goal: VecN<N, L>,
    /// The length of the route to the goal, or NaN if there is no goal.
    pub(super) route_length: L,
    /// These three are those of the agent's [`AgentState`].
    pub(super) field_id: L,
    pub(super) has_arrived_once: L::Mask,
    pub(super) progress: Progress<L>,
    /// The result of [`Progress::urgency`].
    pub(super) urgency: L,
    /// The up axis of the lanes that are `is_ground`.
    pub(super) up: Option<Axis>,
    pub(super) is_ground: L::Mask,
    pub(super) is_kinematic: L::Mask,
    pub(super) is_direct: L::Mask,
    /// Whether the agent is knocked back or has no acceleration. It cannot promise to brake, so it
    /// reserves only this step, and passes its momentum to whatever it hits.
    pub(super) is_ballistic: L::Mask,
    pub(super) is_pinned: L::Mask,
    /// Whether the agent does not give way, because it is direct or cannot steer.
    pub(super) never_yields: L::Mask,
}

impl<const N: usize> StepState<N> {
    /// Returns the agent's state, or `None` if its position is non-finite or its radius is
    /// infinite.
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(agent: &Agent<V>, traffic: &Traffic, dt: f32) -> Option<Self> {
        Self::with_motor(agent, agent.motor, traffic, dt)
    }

    /// Works like [`Self::of`], with `motor` in place of the agent's own.
    // On a microcontroller, a second copy would take too much flash.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_os = "none")), inline(always))]
    pub(super) fn with_motor<V: Vector<N>>(
        agent: &Agent<V>,
        motor: Motor,
        traffic: &Traffic,
        dt: f32,
    ) -> Option<Self> {
        let (margin, motors) = (traffic.margin(), Motors::of(&motor));
        let (position, radius) = (sanitize::vector(agent.position)?, sanitize::limit(agent.radius));
        let velocity = motor.horizontal(VecN::of(agent.velocity).finite_or_zero());
        // Zero vectors are common here, and `polar` is slow for them.
        let (speed, is_kinematic) = (
            if velocity.is_zero() { 0.0 } else { velocity.polar().length },
            agent.control == Control::Kinematic,
        );
        let is_coasting = is_kinematic || motor.max_acceleration() == 0.0;
        let (desired, desired_speed) = if is_coasting {
            (velocity, speed)
        } else {
            let requested = motor.horizontal(VecN::of(agent.desired).finite_or_zero());
            if requested.is_zero() {
                (requested, 0.0)
            } else {
                // Most agents ask for about their max speed, so a branch would be unpredictable.
                let (polar, limit) = (requested.polar(), motor.max_speed());
                let desired =
                    select_unpredictable(polar.exceeds(limit), polar.direction * limit, requested);
                (desired, min(polar.length, limit))
            }
        };
        let is_ballistic = !is_kinematic
            && (is_coasting
                || agent.state.is_knocked_back
                    && speed > motors.recovery_speed(desired_speed, margin));
        let (mut stop_factor, mut stop_range, mut max_deviation) = (0.0, speed * dt, f32::INFINITY);
        if !is_kinematic {
            let Limits { speed_bound, horizon, .. } =
                Limits::new(&motors, Motion { speed, desired_speed, is_ballistic }, margin, dt);
            stop_factor = if is_ballistic { dt } else { motors.stop_factor(speed, dt) };
            stop_range = max(speed_bound, MIN_SPEED_BOUND) * horizon;
            if !is_ballistic && stop_range > max(FAST_RADII * radius, traffic.look_ahead()) {
                let turn = motor.max_acceleration() * dt * horizon;
                let deviation =
                    1.001 * (turn + speed * (horizon - stop_factor)) + 1e-4 * stop_range;
                if deviation < stop_range / 2.0 && ordinary_factor(stop_range) {
                    max_deviation = deviation;
                }
            }
        }
        let mass = if agent.mass.is_nan() { 1.0 } else { sanitize::limit(agent.mass) };
        let (position, is_direct) = (motor.horizontal(position), agent.control == Control::Direct);
        let can_steer = !is_coasting && motor.max_speed() > 0.0;
        let changed = if can_steer { agent.changed_state() } else { Some(AgentState::default()) };
        let state = changed.as_ref().unwrap_or(&agent.state);
        let (goal, route_length, field_id) = match agent.horizontal_goal(&motor) {
            Some(goal) if can_steer => {
                let straight = || saturate(Polar::between(position, goal).length);
                (goal, state.route_length.unwrap_or_else(straight), state.field_id)
            }
            _ => (VecN([f32::NAN; N]), f32::NAN, 0),
        };
        let up = Axis::within::<N>(motor.up());
        radius.is_finite().then_some(Self {
            position,
            velocity,
            desired,
            desired_speed,
            radius,
            mass: if is_kinematic { f32::INFINITY } else { mass },
            stop_factor,
            stop_range,
            max_deviation,
            goal,
            route_length,
            field_id: field_id.into(),
            has_arrived_once: state.has_arrived_once,
            progress: state.progress,
            urgency: state.progress.urgency(),
            up,
            is_ground: up.is_some(),
            is_kinematic,
            is_direct,
            is_ballistic,
            is_pinned: agent.state.is_pinned,
            never_yields: is_direct || !can_steer,
        })
    }
}

impl<const N: usize, L: Lanes> StepState<N, L> {
    #[inline(always)]
    pub(super) fn has_goal(&self) -> L::Mask {
        self.route_length.equals(self.route_length)
    }

    /// Tests whether the agent stands still and never yields.
    #[inline(always)]
    pub(super) fn is_fixed(&self) -> L::Mask {
        self.never_yields & self.velocity.is_zero()
    }

    #[inline(always)]
    pub(super) fn is_giving_way(&self) -> L::Mask {
        self.progress.yield_time.is_above(0.0)
    }

    /// Returns how far the group's queue extends beyond this agent. It is 0 with no goal.
    #[inline(always)]
    pub(super) fn queue_length(&self) -> L {
        positive_part(self.progress.backlog - self.route_length)
    }

    /// Returns the agent's speed along its desired velocity.
    #[inline(always)]
    pub(super) fn forward_speed(&self) -> L {
        self.velocity.dot(self.desired) / max(self.radius.splat(IDLE_SPEED), self.desired_speed)
    }

    /// Tests whether the agent has joined its cluster, gives way, or has no desired velocity.
    #[inline(always)]
    pub(super) fn may_rest(&self) -> L::Mask {
        self.urgency.is_zero() | self.desired.is_zero()
    }

    /// Returns the velocity that neighbors expect of the agent when they sidestep it. Its desired
    /// velocity counts too, or a ring of agents that has stopped would never start to turn.
    #[inline(always)]
    pub(super) fn expected_velocity(&self) -> VecN<N, L> {
        (self.velocity + self.desired * self.urgency).times(0.5)
    }

    /// Returns `vector`, without its height for a ground agent.
    #[inline(always)]
    pub(super) fn horizontal(&self, vector: VecN<N, L>) -> VecN<N, L> {
        if self.up.is_none() {
            return vector;
        }
        VecN::select(self.is_ground, vector.flattened(self.up), vector)
    }

    /// Returns a vector that points to the left of `vector`.
    #[inline(always)]
    pub(super) fn left_of(&self, vector: VecN<N, L>) -> VecN<N, L> {
        self.horizontal(vector.perpendicular_kernel())
    }

    /// Returns the up axis of the agent in one lane.
    #[inline(always)]
    pub(super) fn up_in(&self, lane: usize) -> Option<Axis> {
        if L::is_set(self.is_ground, lane) { self.up } else { None }
    }

    /// Returns the body of the agent in one lane.
    #[inline(always)]
    pub(super) fn query_body(&self, lane: usize, dt: f32) -> QueryBody {
        let (center, radius) = (self.position.lane(lane).resized(), self.radius.lane(lane));
        QueryBody { center, radius, up: self.up_in(lane), dt }
    }

    /// Returns the offset from the agent's position to the end of its stopping segment.
    #[inline(always)]
    pub(super) fn stop_offset(&self) -> VecN<N, L> {
        self.velocity * self.stop_factor
    }

    /// Returns the state as a ground agent with this up axis sees it, with the height removed. Only
    /// some lanes change.
    #[cold]
    #[inline(never)]
    pub(super) fn flattened(&self, up: Option<Axis>, lanes: L::Mask) -> Self {
        vectorized!(self.radius, {
            let mut flat = Self { up, is_ground: self.is_ground | lanes, ..*self };
            (flat.position, flat.velocity) =
                (flat.horizontal(self.position), flat.horizontal(self.velocity));
            (flat.desired, flat.goal) = (flat.horizontal(self.desired), flat.horizontal(self.goal));
            flat.desired_speed = L::select(lanes, flat.desired.polar().length, self.desired_speed);
            flat
        })
    }
}
