//! Passes momentum between a ballistic agent and the agents that it hits.
//!
//! An impulse changes only the velocity that an agent keeps for the next step. It moves nobody in
//! this step, so it cannot cause an overlap.
//!
//! All contacts of a step are computed from one snapshot. If each of them used an agent's whole
//! mass, one that hits many at once would give them more energy than it had. So a contact gets only
//! the fraction of the mass that faces the neighbor: the neighbor's radius over their distance. The
//! rest of the momentum passes in the following steps.

use super::knock_back::recovery_speed;
use super::pair::{Pair, outweighs};
use super::scales::Scales;
use super::step_state::StepState;
use crate::body::motor::Motor;
use crate::math::{VecN, clamp01, max, min};
use crate::walls::query::adapter::WallQuery;

/// Shares that add up to more than this are scaled down, because they would overshoot.
const MAX_TOTAL_SHARE: f32 = 4.0;
/// Agents that overlap by more than this fraction of the smaller radius pass no momentum.
const MAX_OVERLAP: f32 = 1.0 / 64.0;
/// A blocked agent still brakes with this fraction of its motor, so that every knock-back ends.
const MIN_BRAKING: f32 = 0.25;

/// What an agent keeps for its next step, however far other agents let it move in this one.
pub(super) struct Momentum<const N: usize> {
    /// The next velocity, before walls absorb any of it.
    pub(super) velocity: VecN<N>,
    /// The agent is knocked back if it stays faster than this.
    pub(super) recovery_speed: f32,
}

/// The sum of the impulses on one agent.
pub(super) struct Impulses<const N: usize> {
    velocity_change: VecN<N>,
    /// The sum of the *shares*. A share is the fraction of a closing speed that the agent takes up.
    total_share: f32,
}

impl<const N: usize> Impulses<N> {
    pub(super) const NONE: Self = Self { velocity_change: VecN::ZERO, total_share: 0.0 };

    /// Adds the impulse of a pair in which at least one agent is ballistic.
    #[inline(never)]
    pub(super) fn add(&mut self, pair: &Pair<N>, walls: Option<&dyn WallQuery>, dt: f32) {
        let Pair { own, other, toward, distance, gap } = *pair;
        let (relative_velocity, range) = approach(pair, dt);
        let closing_speed = relative_velocity.dot(toward);
        let is_close = -MAX_OVERLAP * min(own.radius, other.radius) < gap && gap < range;
        let is_hit = is_close
            && closing_speed > 0.0
            && is_on_collision_course(pair, relative_velocity)
            && !walls.is_some_and(|walls| {
                walls.hides(&own.query_body(dt), (toward * distance).resized())
            });
        if is_hit {
            let share = share(pair);
            self.velocity_change = self.velocity_change - toward * (share * closing_speed);
            self.total_share += share;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.total_share == 0.0
    }

    /// Returns the momentum of an agent that asks its motor for `requested` and moves by `moved`.
    #[inline(never)]
    pub(super) fn momentum(
        &self,
        own: &StepState<N>,
        motor: &Motor,
        [requested, moved]: [VecN<N>; 2],
        scales: &Scales,
    ) -> Momentum<N> {
        let change = self.velocity_change * (1.0 / max(1.0, self.total_share / MAX_TOTAL_SHARE));
        let start = (own.velocity + change).finite_or_zero();
        let free = motor.next_velocity(start, requested, scales.dt);
        // The motor brakes like friction, over distance. An agent waits a few steps at each impact,
        // and braking through them would shorten the throw at a low frame rate.
        let braking = max(MIN_BRAKING, min(1.0, moved.polar().length / free.polar().length));
        let velocity = if braking < 1.0 { start * (1.0 - braking) + free * braking } else { free };
        Momentum {
            velocity: velocity.finite_or_zero(),
            recovery_speed: recovery_speed(motor, own.desired_speed, scales.margin),
        }
    }
}

/// Returns the agent's velocity relative to the neighbor, and the gap under which they are in
/// contact. That is more than zero, because the constraints stop them short of each other.
#[inline]
fn approach<const N: usize>(pair: &Pair<N>, dt: f32) -> (VecN<N>, f32) {
    let Pair { own, other, toward, .. } = *pair;
    // A direct agent brakes before it touches anything, so it shoves with its desired velocity.
    let can_shove = other.is_direct && !other.is_ballistic && outweighs(other.mass, own.mass);
    if can_shove && other.desired.dot(toward) < min(0.0, own.velocity.dot(toward)) {
        let range = min(other.stop_range, other.radius) + own.velocity.dot(toward).abs() * dt;
        return (own.velocity - other.desired, range);
    }
    let travel = |state: &StepState<N>| {
        let can_brake = !(state.is_ballistic || state.is_kinematic);
        if can_brake { 0.0 } else { state.velocity.dot(toward).abs() * dt }
    };
    (own.velocity - other.velocity, travel(own) + travel(other))
}

/// Returns whether two approaching agents would touch. The range of a contact grows with the time
/// step, so without this test a near miss would count as a hit at a low frame rate.
#[inline]
fn is_on_collision_course<const N: usize>(pair: &Pair<N>, relative_velocity: VecN<N>) -> bool {
    let sine = relative_velocity.polar().direction.reject(pair.toward).polar().length;
    sine * pair.distance < pair.own.radius + pair.other.radius
}

/// Returns the agent's share. Its product with the mass is the same for both agents, so their
/// momentum is conserved.
#[inline]
fn share<const N: usize>(&Pair { own, other, distance, gap, .. }: &Pair<N>) -> f32 {
    // Equal masses are tested first, because both may be zero or infinite.
    let mass_ratio = if own.mass == other.mass { 1.0 } else { own.mass / other.mass };
    let facing_mass_ratio = mass_ratio * other.radius / own.radius;
    // A fast agent is in contact with several rows at once, and the near ones hide the far ones.
    let exposure = min(1.0, 0.5 * (own.radius + other.radius) / max(0.0, gap));
    clamp01(exposure * (other.radius / distance) / (1.0 + facing_mass_ratio))
}
