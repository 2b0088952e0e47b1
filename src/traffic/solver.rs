//! Chooses one agent's next velocity. The solver collects the neighbors one at a time, and then
//! solves.

use super::constraints::{CollisionConstraints, SKIN};
use super::impulses::{Impulses, Momentum};
use super::local_avoidance::LocalAvoidance;
use super::near_walls::NearWalls;
use super::pair::Pair;
use super::progress::Progress;
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::SidestepSums;
use super::step_state::{Limits, Motion, StepState};
use crate::behavior::coincident::{COINCIDENT_DISTANCE, separation_direction};
use crate::body::motor::Motor;
use crate::math::{VecN, max};
use crate::walls::query::adapter::WallQuery;

/// The outcome of one agent's step.
pub(super) struct Solution<const N: usize> {
    /// The velocity by which the agent moves. It is horizontal for a ground agent.
    pub(super) velocity: VecN<N>,
    pub(super) progress: Progress,
    /// It is `None` unless the agent is ballistic or was hit by one that is.
    pub(super) momentum: Option<Momentum<N>>,
}

/// What a non-kinematic agent has collected from its close neighbors, for local avoidance and for
/// the collision constraints.
pub(super) struct VelocitySolver<'a, const N: usize> {
    own: &'a StepState<N>,
    motor: &'a Motor,
    walls: Option<&'a dyn WallQuery>,
    dt: f32,
    avoidance: LocalAvoidance<'a, N>,
    constraints: CollisionConstraints<N>,
    impulses: Impulses<N>,
    /// The sum of the directions in which to move away from coincident neighbors.
    separation: VecN<N>,
}

impl<'a, const N: usize> VelocitySolver<'a, N> {
    #[inline]
    pub(super) fn new(
        traffic: &'a Traffic,
        own: &'a StepState<N>,
        motor: &'a Motor,
        walls: Option<&'a dyn WallQuery>,
        dt: f32,
    ) -> Self {
        let limits = limits_of(traffic, own, motor, dt);
        let scales = Scales::new(traffic.margin(), limits.cruise_speed, dt);
        let avoidance = LocalAvoidance::new(traffic, own, scales);
        let constraints = CollisionConstraints::new(own, limits, motor.max_acceleration(), dt);
        let (impulses, separation) = (Impulses::NONE, VecN::ZERO);
        Self { own, motor, walls, dt, avoidance, constraints, impulses, separation }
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
        if own.is_ballistic | other.is_ballistic {
            self.impulses.add(&pair, self.walls, self.dt);
        }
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
    pub(super) fn solve(&self, sums: &SidestepSums<N>) -> Solution<N> {
        let Self { own, motor, walls, dt, ref avoidance, ref impulses, .. } = *self;
        let is_steered = !(own.is_direct || own.is_ballistic);
        let requested = if is_steered { self.steered_velocity(sums) } else { own.desired };
        let preferred = motor.next_velocity(own.velocity, requested, dt);
        let velocity = self.constraints.safe_velocity(preferred, &own.query_body(dt), walls);
        let momentum = (own.is_ballistic || !impulses.is_empty())
            .then(|| impulses.momentum(own, motor, [requested, velocity], &avoidance.scales));
        Solution { velocity, progress: avoidance.progress(walls), momentum }
    }

    /// Returns the velocity that local avoidance asks of the motor.
    #[inline]
    fn steered_velocity(&self, sums: &SidestepSums<N>) -> VecN<N> {
        let cruise_speed = self.avoidance.scales.cruise_speed;
        let mut velocity =
            self.avoidance.velocity(sums, self.dt + self.motor.response_time(), self.walls);
        if !self.separation.is_zero() {
            velocity = velocity + self.separation.polar().direction * (0.5 * cruise_speed);
        }
        velocity.finite_or_zero().truncated(cruise_speed)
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
    let StepState { velocity, desired_speed, is_ballistic, .. } = *own;
    let motion = Motion { speed: velocity.polar().length, desired_speed, is_ballistic };
    Limits::new(motor, motion, traffic.margin(), dt)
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
