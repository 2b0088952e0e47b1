//! Passes momentum between a ballistic agent and the agents that it hits.
//!
//! An impulse changes only the velocity that an agent keeps for the next step. It moves nobody in
//! this step, so it cannot cause an overlap.
//!
//! All contacts of a step are computed from one snapshot. If each of them used an agent's whole
//! mass, one that hits many at once would give them more energy than it had. So a contact gets only
//! the fraction of the mass that faces the neighbor: the neighbor's radius over their distance. The
//! rest of the momentum passes in the following steps.
//!
//! An agent is *pinned* once it is driven squarely into a wall or a pinned agent, for as long as it
//! is pressed and hardly moves. It counts as infinitely heavy to those that hit it. A heavy agent
//! would otherwise take seconds to drain its momentum into a wall through a few light ones.

use super::knock_back::recovery_speed;
use super::pair::Pair;
use super::scales::Scales;
use super::step_state::StepState;
use crate::body::motor::Motor;
use crate::math::{VecN, clamp01, max, min};
use crate::walls::query::adapter::WallQuery;

/// An agent's impulses may give back at most this fraction of the energy that its impacts absorb.
/// Only an agent that dozens of smaller ones hit from one side reaches this limit.
const MAX_RETURNED_ENERGY: f32 = 0.9;
/// An agent is pinned by a neighbor only if the cosine between its course and the line to that one is
/// over this. At a wider angle it glances off.
const PINNING_COSINE: f32 = 0.85;
/// A blocked agent still brakes with this fraction of its motor, so that every knock-back ends.
const MIN_BRAKING: f32 = 0.25;

/// What an agent keeps for its next step, however far other agents let it move in this one.
pub(super) struct Momentum<const N: usize> {
    /// The next velocity, before walls absorb any of it.
    pub(super) velocity: VecN<N>,
    /// The agent is knocked back if it stays faster than this.
    pub(super) recovery_speed: f32,
    /// Whether another agent pins this one.
    pub(super) is_pinned: bool,
}

/// The sum of the impulses on one agent.
pub(super) struct Impulses<const N: usize> {
    velocity_change: VecN<N>,
    /// The agent's part of the kinetic energy that its impacts absorb, per unit of its mass.
    absorbed_energy: f32,
    is_pinned: bool,
}

impl<const N: usize> Impulses<N> {
    pub(super) const NONE: Self =
        Self { velocity_change: VecN::ZERO, absorbed_energy: 0.0, is_pinned: false };

    /// Adds the impulse of a pair in which at least one agent is ballistic.
    #[inline(never)]
    pub(super) fn add(&mut self, pair: &Pair<N>, walls: Option<&dyn WallQuery>, dt: f32) {
        let Pair { own, other, toward, distance, gap } = *pair;
        let closing_speed = (own.velocity - other.velocity).dot(toward);
        let is_shielded =
            |walls: &dyn WallQuery| walls.hides(&own.query_body(dt), (toward * distance).resized());
        let is_hit = closing_speed > 0.0
            && gap < contact_range(pair, dt)
            && is_on_collision_course(pair)
            && !walls.is_some_and(is_shielded);
        if !is_hit {
            return;
        }
        let cosine = own.velocity.polar().direction.dot(toward);
        let is_immovable = other.mass == f32::INFINITY && own.mass < other.mass;
        let hits_pinned = (other.is_pinned || is_immovable) && cosine > 0.0;
        self.is_pinned |= hits_pinned && cosine > PINNING_COSINE;
        let share = if hits_pinned { 1.0 } else { share(pair) };
        let change = share * facing_fraction(pair) * closing_speed;
        self.velocity_change = self.velocity_change - toward * change;
        self.absorbed_energy += share * change * closing_speed;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.velocity_change.is_zero()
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
        let returned_energy = 0.5 * self.velocity_change.dot(self.velocity_change);
        let limit = min(1.0, MAX_RETURNED_ENERGY * self.absorbed_energy / returned_energy);
        let start =
            (own.velocity + (self.velocity_change * limit).finite_or_zero()).finite_or_zero();
        let free = motor.next_velocity(start, requested, scales.dt);
        // The motor brakes like friction, over distance. An agent waits a few steps at each impact,
        // and braking through them would shorten the throw at a low frame rate.
        let braking = max(MIN_BRAKING, min(1.0, moved.polar().length / free.polar().length));
        let velocity = if braking < 1.0 { start * (1.0 - braking) + free * braking } else { free };
        Momentum {
            velocity: velocity.finite_or_zero(),
            recovery_speed: recovery_speed(motor, own.desired_speed, scales.margin),
            is_pinned: self.is_pinned || own.is_pinned && braking == MIN_BRAKING,
        }
    }
}

/// Returns the gap under which two agents are in contact. It is more than zero, because the
/// constraints stop them short of each other. An agent that can brake adds nothing to it.
#[inline]
fn contact_range<const N: usize>(pair: &Pair<N>, dt: f32) -> f32 {
    let travel = |state: &StepState<N>| {
        let can_brake = !(state.is_ballistic || state.is_kinematic);
        if can_brake { 0.0 } else { state.velocity.dot(pair.toward).abs() * dt }
    };
    travel(pair.own) + travel(pair.other)
}

/// Returns whether two approaching agents would touch. The range of a contact grows with the time
/// step, so without this test a near miss would count as a hit at a low frame rate.
#[inline]
fn is_on_collision_course<const N: usize>(pair: &Pair<N>) -> bool {
    let course = (pair.own.velocity - pair.other.velocity).polar().direction;
    course.reject(pair.toward).polar().length * pair.distance < pair.own.radius + pair.other.radius
}

/// Returns the fraction of the agent's mass that takes part in this impact.
#[inline]
fn facing_fraction<const N: usize>(&Pair { own, other, distance, gap, .. }: &Pair<N>) -> f32 {
    let radii = own.radius + other.radius;
    // A fast agent is in contact with several rows at once, and the near ones hide the far ones.
    let exposure = min(1.0, 0.5 * radii / max(0.0, gap));
    exposure * exposure * other.radius / max(radii, distance)
}

/// Returns the agent's share of the change in the closing speed, from the two masses that take part.
/// The shares of a pair add up to 1, and the impulses are equal and opposite.
#[inline]
fn share<const N: usize>(&Pair { own, other, .. }: &Pair<N>) -> f32 {
    // Equal masses are tested first, because both may be zero or infinite.
    let mass_ratio = if own.mass == other.mass { 1.0 } else { own.mass / other.mass };
    clamp01(1.0 / (1.0 + mass_ratio * other.radius / own.radius))
}
