//! Chooses one agent's next velocity. The solver collects the neighbors one at a time, and then
//! solves.

use super::constraints::{CollisionConstraints, SKIN};
use super::local_avoidance::LocalAvoidance;
use super::near_walls::NearWalls;
use super::pair::Pair;
use super::progress::Progress;
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::SidestepSums;
use super::step_state::{Limits, StepState};
use crate::behavior::coincident::{COINCIDENT_DISTANCE, separation_direction};
use crate::body::motor::Motor;
use crate::math::{VecN, max};
use crate::walls::query::adapter::WallQuery;

/// The outcome of one agent's step.
pub(super) struct Solution<const N: usize> {
    /// The next velocity, which is horizontal for a ground agent.
    pub(super) velocity: VecN<N>,
    pub(super) progress: Progress,
}

/// What a non-kinematic agent has collected from its close neighbors, for local avoidance and for
/// the collision constraints.
pub(super) struct VelocitySolver<'a, const N: usize> {
    own: &'a StepState<N>,
    motor: &'a Motor,
    dt: f32,
    avoidance: LocalAvoidance<'a, N>,
    constraints: CollisionConstraints<N>,
    /// The sum of the directions in which to move away from coincident neighbors.
    separation: VecN<N>,
}

impl<'a, const N: usize> VelocitySolver<'a, N> {
    #[inline]
    pub(super) fn new(
        traffic: &'a Traffic,
        own: &'a StepState<N>,
        motor: &'a Motor,
        dt: f32,
    ) -> Self {
        let limits = limits_of(traffic, own, motor, dt);
        let scales = Scales::new(traffic.margin(), limits.cruise_speed, dt);
        let avoidance = LocalAvoidance::new(traffic, own, scales);
        let constraints = CollisionConstraints::new(own, limits, motor.max_acceleration(), dt);
        Self { own, motor, dt, avoidance, constraints, separation: VecN::ZERO }
    }

    /// Returns the search range. A neighbor matters only if the distance between the centers is
    /// within this range plus the neighbor's [`swept_radius`].
    #[inline]
    pub(super) fn range(&self) -> f32 {
        padded(self.own, max(self.avoidance.scales.range, self.own.stop_range))
    }

    /// Adds a neighbor's constraints. Returns `false` and adds nothing if the two positions
    /// coincide.
    #[inline]
    pub(super) fn add_neighbor(&mut self, other: &StepState<N>) -> bool {
        let (mut own, mut other, flattened) = (self.own, other, &mut None);
        if own.up != other.up {
            let pair: &(_, _) =
                flattened.insert((own.flattened(other.up), other.flattened(own.up)));
            (own, other) = (&pair.0, &pair.1);
        }
        let pair = Pair::new(own, other);
        if pair.distance <= COINCIDENT_DISTANCE {
            return false;
        }
        self.avoidance.add(&pair);
        self.constraints.add(&pair);
        true
    }

    /// Adds a separation direction for a coincident neighbor, from the original indices of the two
    /// agents. They get opposite directions, so no corner can block both.
    #[cold]
    pub(super) fn add_coincident(&mut self, [own, other]: [usize; 2]) {
        self.separation = self.separation
            + self.motor.horizontal(separation_direction(own) - separation_direction(other));
    }

    #[inline]
    pub(super) fn solve(
        &self,
        sums: &SidestepSums<N>,
        walls: Option<&dyn WallQuery>,
    ) -> Solution<N> {
        let Self { own, motor, dt, ref avoidance, .. } = *self;
        let cruise_speed = avoidance.scales.cruise_speed;
        let mut requested = avoidance.velocity(sums, dt + motor.response_time(), walls);
        if !self.separation.is_zero() {
            requested = requested + self.separation.polar().direction * (0.5 * cruise_speed);
        }
        let requested = requested.finite_or_zero().truncated(cruise_speed);
        let preferred = motor.next_velocity(own.velocity, requested, dt);
        Solution {
            velocity: self.constraints.safe_velocity(preferred, &own.query_body(dt), walls),
            progress: avoidance.progress(walls),
        }
    }
}

/// Returns the part of the agent's desired velocity that presses into a wall.
#[inline]
pub(super) fn pressing<const N: usize>(
    traffic: &Traffic,
    own: &StepState<N>,
    walls: Option<&dyn WallQuery>,
    dt: f32,
) -> VecN<N> {
    walls.map_or(VecN::ZERO, |walls| NearWalls { traffic, own, walls, dt }.pressing())
}

#[inline]
fn limits_of<const N: usize>(
    traffic: &Traffic,
    own: &StepState<N>,
    motor: &Motor,
    dt: f32,
) -> Limits {
    Limits::new(motor, own.velocity.polar().length, own.desired_speed, traffic.margin(), dt)
}

/// Returns the distance from an agent's center within which it can obstruct another agent's step,
/// or be seen as an obstacle.
#[inline]
pub(super) fn swept_radius<const N: usize>(traffic: &Traffic, state: &StepState<N>) -> f32 {
    let seen_from = if state.is_fixed() { traffic.look_ahead() } else { 0.0 };
    padded(state, max(seen_from, state.stop_range))
}

/// Returns the agent's interaction radius. Two agents cannot affect each other beyond twice the
/// larger of their interaction radii.
#[inline]
pub(super) fn interaction_radius<const N: usize>(
    traffic: &Traffic,
    state: &StepState<N>,
    motor: &Motor,
    dt: f32,
) -> f32 {
    let cruise_speed = limits_of(traffic, state, motor, dt).cruise_speed;
    let rule_range = Scales::new(traffic.margin(), cruise_speed, dt).range;
    let own = if state.is_kinematic { 0.0 } else { rule_range };
    padded(state, max(max(traffic.look_ahead() / 2.0, own), state.stop_range))
}

/// Converts a gap from the agent's surface to a distance from its center, with an allowance for
/// skins and rounding.
#[inline]
fn padded<const N: usize>(state: &StepState<N>, gap: f32) -> f32 {
    (state.radius + gap) * 1.001 + 2.0 * SKIN * state.position.max_abs() + COINCIDENT_DISTANCE
}
