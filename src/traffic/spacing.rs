//! Keeps the margin between close neighbors, smoothly.
//!
//! An agent slows as it nears the margin, and the margin itself acts as a damped spring. Without
//! the damping, a queue would sway and a cluster would never rest.

use super::pair::{ClosePair, Pair};
use super::right_of_way::RightOfWay;
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{
    FeasibleRegion, HalfPlane, Lanes, VecN, clamp01, max, min, nearest_within, positive_part,
};

/// An agent may close on a neighbor at its cruise speed when this many margins are left to go.
const BRAKING_MARGINS: f32 = 4.0;
/// The speed at which an agent with the right of way enters the margin, which asks the neighbor to
/// make way. It is a fraction of the cruise speed, and is doubled against an idle neighbor.
const CREEP_SPEED: f32 = 0.7;
/// The same for an obstacle. No gap of under two margins could be passed otherwise.
const OBSTACLE_CREEP_SPEED: f32 = 0.4;
/// The stiffness of the spring for an agent on its way that has the right of way, and for one that
/// yields.
const MOVING_STIFFNESS: [f32; 2] = [0.1, 0.6];
/// The stiffness in a cluster. It is the same for both agents, so that they have a state of rest.
const RESTING_STIFFNESS: f32 = 0.8;
const DAMPING: f32 = 0.5;
/// The fraction of its desired velocity that a yielding agent drops when it is touched. It exceeds
/// 1, so the agent backs off. A queue would otherwise jam in a door permanently.
const BACK_OFF: f32 = 2.5;
/// The least time in which an agent among others reaches its target velocity, in spring times. It
/// lets the springs act on a motor with no lag.
const MIN_LAG: f32 = 4.0 / 3.0;
/// The further time for an agent with no urgency. A cluster then glides, so that a push from one
/// side moves all of it.
const GLIDE_LAG: f32 = 15.0;
/// The friction that stops a cluster completely, as a fraction of the desired speed.
const FRICTION: f32 = 0.1;

pub(super) struct Spacing<const N: usize, L: Lanes> {
    /// The velocities that do not push into a neighbor. Walls are left out, because a door with
    /// two-way traffic would otherwise deadlock.
    region: FeasibleRegion<N, 6, L>,
    /// The allowed closing speed per unit of gap beyond the margin.
    closing_rate: L,
    /// The change of velocity that the springs cause in one spring time.
    push: VecN<N, L>,
    /// The sum of the springs' damping factors.
    damping: L,
    /// The nearness of the nearest neighbor.
    nearness: L,
    /// How hard the agent is pressed by a neighbor to whom it yields, from 0 to 1.
    pressure: L,
    /// It points away from the neighbors to whom the agent yields, and whom it almost touches.
    pub(super) squeeze: VecN<N, L>,
}

/// What an agent wants to do among its neighbors.
pub(super) struct Request<const N: usize, L: Lanes> {
    pub(super) velocity: VecN<N, L>,
    /// How far an agent with no urgency pushes into its neighbors to get that velocity, from 0 to 1.
    pub(super) pushing: L,
    /// The factor for the friction.
    pub(super) friction: L,
}

impl<const N: usize, L: Lanes> Spacing<N, L> {
    #[inline(always)]
    pub(super) fn new(&Scales { margin, cruise_speed, dt, .. }: &Scales<L>) -> Self {
        let zero = cruise_speed.splat(0.0);
        Self {
            region: FeasibleRegion::new(cruise_speed),
            closing_rate: min(cruise_speed / (BRAKING_MARGINS * margin), zero.splat(1.0 / dt)),
            push: VecN::zero(zero),
            damping: zero,
            nearness: zero,
            pressure: zero,
            squeeze: VecN::zero(zero),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, close: &ClosePair<N, L>, scales: &Scales<L>) {
        let ClosePair { pair, lanes, nearness, is_in_group, precedence } = *close;
        let right_of_way @ RightOfWay { yielding, .. } =
            RightOfWay::of(pair, is_in_group, precedence);
        let Pair { own, other, toward, gap, .. } = *pair;
        let follow = (gap - scales.margin) * self.closing_rate + other.velocity.dot(toward);
        let bound = positive_part(follow) + creep_speed(pair, right_of_way) * scales.cruise_speed;
        self.region.add(HalfPlane { normal: toward, bound }, lanes);

        let lanes = lanes & !precedence.is_neither;
        let depth = positive_part((gap / scales.margin).complement());
        let damping = nearness * DAMPING * nearness;
        let spring_speed = gap.splat(scales.margin) / scales.spring_time;
        let spring = stiffness(own.urgency, yielding) * depth * spring_speed;
        let push = positive_part(spring + damping * (own.velocity - other.velocity).dot(toward));
        // A neighbor that does not yield leaves its half of the work to this agent.
        let push = push + push.masked(precedence.is_others);
        self.push = self.push - (toward * push).masked(lanes);
        self.damping = self.damping + damping.masked(lanes);
        self.nearness = max(self.nearness, nearness.masked(lanes));
        if L::exits_early(depth.is_zero()) {
            return;
        }

        // Two agents that are passing each other in a narrow lane must not back off.
        let in_front = clamp01(toward.dot(own.desired) * 3.0 / own.desired_speed);
        let weighted = L::select(pair.is_opposed() & !is_in_group, in_front * yielding, yielding);
        self.pressure = max(self.pressure, (weighted * clamp01(depth * depth)).masked(lanes));
        let squeeze = clamp01(depth * 5.0 - 4.0) * clamp01(yielding * 4.0 - 2.0);
        self.squeeze = self.squeeze - (toward * squeeze).masked(lanes);
    }

    /// Returns the fraction of its desired velocity that the agent drops to back off.
    #[inline(always)]
    pub(super) fn back_off(&self, own: &StepState<N, L>) -> L {
        self.pressure * BACK_OFF * own.urgency
    }

    /// Returns the velocity to ask of a motor that takes the time `motor_lag` to follow it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn velocity(
        &self,
        own: &StepState<N, L>,
        request: &Request<N, L>,
        motor_lag: L,
        scales: &Scales<L>,
    ) -> VecN<N, L> {
        let (free, is_found) =
            nearest_within(self.region.planes(), self.region.inner_radius(), request.velocity);
        let (free, is_alone) = (free.masked(is_found), self.nearness.is_zero());
        if L::all(is_alone) {
            return free;
        }
        let (calm, motor_lag) = (own.urgency.complement(), motor_lag / scales.spring_time);
        let target = free + (request.velocity - free) * (calm * request.pushing);
        let response = motor_lag / max(motor_lag, self.nearness * (calm * GLIDE_LAG + MIN_LAG));
        let change = (target - own.velocity) * response + self.push * motor_lag;
        // The divisor keeps many dampers together from overshooting in one step.
        let stability = self.damping * 0.5 * (calm.splat(scales.dt) / scales.spring_time) + 1.0;
        let mut velocity = (own.velocity + change * stability.reciprocal()).finite_or_zero();
        let friction =
            own.desired_speed * FRICTION * response * calm * self.nearness * request.friction;
        if L::any(friction.is_above(0.0)) {
            velocity = velocity - velocity.truncated(friction).masked(friction.is_above(0.0));
        }
        VecN::select(is_alone, free, velocity)
    }
}

/// Returns the speed at which the agent may enter the margin, as a fraction of its cruise speed.
#[inline(always)]
fn creep_speed<const N: usize, L: Lanes>(pair: &Pair<N, L>, right_of_way: RightOfWay<L>) -> L {
    let (RightOfWay { yielding, lead }, urgency) = (right_of_way, pair.own.urgency);
    let hurry = urgency + clamp01(lead * 2.0 - 1.0);
    let creep = positive_part((yielding * 2.0).complement()) * CREEP_SPEED * hurry;
    L::select(pair.is_obstacle(), urgency * OBSTACLE_CREEP_SPEED, creep)
}

#[inline(always)]
fn stiffness<L: Lanes>(urgency: L, yielding: L) -> L {
    let [first, second] = MOVING_STIFFNESS;
    urgency * (yielding * (second - first) + first) + urgency.complement() * RESTING_STIFFNESS
}
