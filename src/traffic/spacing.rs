//! Keeps the margin between close neighbors, smoothly.
//!
//! An agent slows as it nears the margin, and the margin itself acts as a damped spring. Without
//! the damping, a queue would sway and a cluster would never rest.

use super::pair::{Pair, Precedence};
use super::right_of_way::RightOfWay;
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{FeasibleRegion, HalfPlane, VecN, clamp01, max, min, nearest_within};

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

pub(super) struct Spacing<const N: usize> {
    /// The velocities that do not push into a neighbor. Walls are left out, because a door with
    /// two-way traffic would otherwise deadlock.
    region: FeasibleRegion<N, 6>,
    /// The allowed closing speed per unit of gap beyond the margin.
    closing_rate: f32,
    /// The change of velocity that the springs cause in one spring time.
    push: VecN<N>,
    /// The sum of the springs' damping factors.
    damping: f32,
    /// The nearness of the nearest neighbor.
    nearness: f32,
    /// How hard the agent is pressed by a neighbor to whom it yields, from 0 to 1.
    pressure: f32,
    /// It points away from the neighbors to whom the agent yields, and whom it almost touches.
    pub(super) squeeze: VecN<N>,
}

/// What an agent wants to do among its neighbors.
pub(super) struct Request<const N: usize> {
    pub(super) velocity: VecN<N>,
    /// How far an agent with no urgency pushes into its neighbors to get that velocity, from 0 to 1.
    pub(super) pushing: f32,
    /// The factor for the friction.
    pub(super) friction: f32,
}

impl<const N: usize> Spacing<N> {
    #[inline]
    pub(super) fn new(&Scales { margin, cruise_speed, dt, .. }: &Scales) -> Self {
        Self {
            region: FeasibleRegion::new(cruise_speed),
            closing_rate: min(cruise_speed / (BRAKING_MARGINS * margin), 1.0 / dt),
            push: VecN::ZERO,
            damping: 0.0,
            nearness: 0.0,
            pressure: 0.0,
            squeeze: VecN::ZERO,
        }
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        pair: &Pair<N>,
        (is_in_group, precedence): (bool, Precedence),
        nearness: f32,
        scales: &Scales,
    ) {
        let right_of_way @ RightOfWay { yielding, .. } =
            RightOfWay::of(pair, is_in_group, precedence);
        let Pair { own, other, toward, gap, .. } = *pair;
        let follow = (gap - scales.margin) * self.closing_rate + other.velocity.dot(toward);
        let bound = max(0.0, follow) + creep_speed(pair, right_of_way) * scales.cruise_speed;
        self.region.add(HalfPlane { normal: toward, bound });
        if precedence == Precedence::Neither {
            return;
        }

        let (depth, damping) = (max(0.0, 1.0 - gap / scales.margin), DAMPING * nearness * nearness);
        let spring =
            stiffness(own.urgency, yielding) * depth * (scales.margin / scales.spring_time);
        let push = max(0.0, spring + damping * (own.velocity - other.velocity).dot(toward));
        // A neighbor that does not yield leaves its half of the work to this agent.
        let work = 1.0 + f32::from(precedence == Precedence::Other);
        self.push = self.push - toward * (push * work);
        self.damping += damping;
        self.nearness = max(self.nearness, nearness);

        // Two agents that are passing each other in a narrow lane must not back off.
        let in_front = clamp01(3.0 * toward.dot(own.desired) / own.desired_speed);
        let weight = if pair.is_opposed() & !is_in_group { in_front } else { 1.0 };
        self.pressure = max(self.pressure, weight * yielding * clamp01(depth * depth));
        let squeeze = clamp01(5.0 * depth - 4.0) * clamp01(4.0 * yielding - 2.0);
        self.squeeze = self.squeeze - toward * squeeze;
    }

    /// Returns the fraction of its desired velocity that the agent drops to back off.
    #[inline]
    pub(super) fn back_off(&self, own: &StepState<N>) -> f32 {
        BACK_OFF * self.pressure * own.urgency
    }

    /// Returns the velocity to ask of a motor that takes the time `motor_lag` to follow it.
    #[inline]
    pub(super) fn velocity(
        &self,
        own: &StepState<N>,
        request: &Request<N>,
        motor_lag: f32,
        scales: &Scales,
    ) -> VecN<N> {
        let free = nearest_within(self.region.planes(), self.region.radius, request.velocity)
            .unwrap_or(VecN::ZERO);
        if self.nearness == 0.0 {
            return free;
        }
        let (calm, motor_lag) = (1.0 - own.urgency, motor_lag / scales.spring_time);
        let target = free + (request.velocity - free) * (calm * request.pushing);
        let response = motor_lag / max(motor_lag, self.nearness * (MIN_LAG + GLIDE_LAG * calm));
        let change = (target - own.velocity) * response + self.push * motor_lag;
        // The divisor keeps many dampers together from overshooting in one step.
        let stability = 1.0 + 0.5 * self.damping * (scales.dt / scales.spring_time);
        let velocity = (own.velocity + change * (1.0 / stability)).finite_or_zero();
        let friction =
            FRICTION * own.desired_speed * response * calm * self.nearness * request.friction;
        if friction > 0.0 { velocity - velocity.truncated(friction) } else { velocity }
    }
}

/// Returns the speed at which the agent may enter the margin, as a fraction of its cruise speed.
#[inline]
fn creep_speed<const N: usize>(pair: &Pair<N>, RightOfWay { yielding, lead }: RightOfWay) -> f32 {
    let urgency = pair.own.urgency;
    let creep =
        max(0.0, 1.0 - 2.0 * yielding) * CREEP_SPEED * (urgency + clamp01(2.0 * lead - 1.0));
    if pair.is_obstacle() { OBSTACLE_CREEP_SPEED * urgency } else { creep }
}

#[inline]
fn stiffness(urgency: f32, yielding: f32) -> f32 {
    let [first, second] = MOVING_STIFFNESS;
    urgency * (first + (second - first) * yielding) + (1.0 - urgency) * RESTING_STIFFNESS
}
