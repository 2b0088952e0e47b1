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

use super::limits::Motors;
use super::pair::Pair;
use super::scales::Scales;
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::math::{Lanes, VecN, clamp01, max, min, positive_part, vectorized};

/// An agent's impulses may give back at most this fraction of the energy that its impacts absorb.
/// Only an agent that dozens of smaller ones hit from one side reaches this limit.
const MAX_RETURNED_ENERGY: f32 = 0.9;
/// An agent is pinned by a neighbor only if the cosine between its course and the line to that one is
/// over this. At a wider angle it glances off.
const PINNING_COSINE: f32 = 0.85;
/// A blocked agent still brakes with this fraction of its motor, so that every knock-back ends.
const MIN_BRAKING: f32 = 0.25;

/// What an agent keeps for its next step, however far other agents let it move in this one.
pub(super) struct Momentum<const N: usize, L: Lanes> {
    /// The next velocity, before walls absorb any of it.
    pub(super) velocity: VecN<N, L>,
    /// The agent is knocked back if it stays faster than this.
    pub(super) recovery_speed: L,
    /// Whether another agent pins this one.
    pub(super) is_pinned: L::Mask,
}

/// The sum of the impulses on one agent.
pub(super) struct Impulses<const N: usize, L: Lanes> {
    velocity_change: VecN<N, L>,
    /// The agent's part of the kinetic energy that its impacts absorb, per unit of its mass.
    absorbed_energy: L,
    is_pinned: L::Mask,
}

impl<const N: usize, L: Lanes> Impulses<N, L> {
    #[inline(always)]
    pub(super) fn new(zero: L) -> Self {
        let is_pinned = zero.splat_mask(false);
        Self { velocity_change: VecN::zero(zero), absorbed_energy: zero, is_pinned }
    }

    /// Adds the impulse of a pair in some lanes, in which at least one agent is ballistic.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        pair: &Pair<N, L>,
        lanes: L::Mask,
        walls: Option<&NearWalls<N, L>>,
        dt: f32,
    ) {
        let Pair { own, other, toward, distance, gap } = *pair;
        vectorized!(gap, {
            let closing_speed = (own.velocity - other.velocity).dot(toward);
            let contact_range = travel(own, toward, dt) + travel(other, toward, dt);
            let mut is_hit = lanes & closing_speed.is_above(0.0) & gap.less_than(contact_range);
            if !L::any(is_hit) {
                return;
            }
            is_hit = is_hit & is_on_collision_course(pair);
            if let Some(walls) = walls {
                is_hit = is_hit & !walls.hide(is_hit, toward * distance);
            }
            let cosine = own.velocity.polar().direction.dot(toward);
            let is_immovable = other.mass.is_above(f32::MAX) & own.mass.less_than(other.mass);
            let hits_pinned = is_hit & (other.is_pinned | is_immovable) & cosine.is_above(0.0);
            self.is_pinned = self.is_pinned | hits_pinned & cosine.is_above(PINNING_COSINE);
            let share = L::select(hits_pinned, gap.splat(1.0), share(pair));
            let change = share * facing_fraction(pair) * closing_speed;
            self.velocity_change = self.velocity_change - (toward * change).masked(is_hit);
            self.absorbed_energy =
                self.absorbed_energy + (share * change * closing_speed).masked(is_hit);
        })
    }

    /// Returns the lanes in which the agent has been hit.
    #[inline(always)]
    pub(super) fn lanes(&self) -> L::Mask {
        !self.velocity_change.is_zero()
    }

    /// Returns the momentum of an agent that asks its motor for `requested` and moves by `moved`.
    #[inline(never)]
    pub(super) fn momentum(
        &self,
        own: &StepState<N, L>,
        motor: &Motors<L>,
        [requested, moved]: [VecN<N, L>; 2],
        scales: &Scales<L>,
    ) -> Momentum<N, L> {
        vectorized!(own.radius, {
            let (one, min_braking) = (own.radius.splat(1.0), own.radius.splat(MIN_BRAKING));
            let returned_energy = self.velocity_change.dot(self.velocity_change) * 0.5;
            let limit = min(one, self.absorbed_energy * MAX_RETURNED_ENERGY / returned_energy);
            let start =
                (own.velocity + (self.velocity_change * limit).finite_or_zero()).finite_or_zero();
            let free = motor.drive(start, requested, scales.dt);
            // The motor brakes like friction, over distance. An agent waits a few steps at each
            // impact, and braking through them would shorten the throw at a low frame rate.
            let braking = max(min_braking, min(one, moved.polar().length / free.polar().length));
            let blended = start * braking.complement() + free * braking;
            Momentum {
                velocity: VecN::select(braking.is_below(1.0), blended, free).finite_or_zero(),
                recovery_speed: motor.recovery_speed(own.desired_speed, scales.margin),
                is_pinned: self.is_pinned | own.is_pinned & braking.equals(min_braking),
            }
        })
    }
}

/// Returns an agent's part of the gap under which a pair is in contact. That gap is more than zero,
/// because the constraints stop them short of each other. An agent that can brake adds nothing.
#[inline(always)]
fn travel<const N: usize, L: Lanes>(state: &StepState<N, L>, toward: VecN<N, L>, dt: f32) -> L {
    (state.velocity.dot(toward).abs() * dt).masked(state.is_ballistic | state.is_kinematic)
}

/// Tests whether two approaching agents would touch. The range of a contact grows with the time
/// step, so without this test a near miss would count as a hit at a low frame rate.
#[inline(always)]
fn is_on_collision_course<const N: usize, L: Lanes>(pair: &Pair<N, L>) -> L::Mask {
    let course = (pair.own.velocity - pair.other.velocity).polar().direction;
    let miss = course.reject(pair.toward).polar().length * pair.distance;
    miss.less_than(pair.own.radius + pair.other.radius)
}

/// Returns the fraction of the agent's mass that takes part in this impact.
#[inline(always)]
fn facing_fraction<const N: usize, L: Lanes>(pair: &Pair<N, L>) -> L {
    let Pair { own, other, distance, gap, .. } = *pair;
    let radii = own.radius + other.radius;
    // A fast agent is in contact with several rows at once, and the near ones hide the far ones.
    let exposure = min(gap.splat(1.0), radii * 0.5 / positive_part(gap));
    exposure * exposure * other.radius / max(radii, distance)
}

/// Returns the agent's share of the change in the closing speed, from the two masses that take part.
/// The shares of a pair add up to 1, and the impulses are equal and opposite.
#[inline(always)]
fn share<const N: usize, L: Lanes>(&Pair { own, other, gap, .. }: &Pair<N, L>) -> L {
    // Both masses may be zero or infinite.
    let mass_ratio = L::select(own.mass.equals(other.mass), gap.splat(1.0), own.mass / other.mass);
    clamp01((mass_ratio * other.radius / own.radius + 1.0).reciprocal())
}
