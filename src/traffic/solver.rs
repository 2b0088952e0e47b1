//! Chooses one agent's next velocity. The solver collects the neighbors one at a time, and then
//! solves.

use super::constraints::{CollisionConstraints, SKIN};
use super::right_of_way::{self, RightOfWay};
use super::settings::Traffic;
use super::state::{Limits, Pair, StepState};
use crate::behavior::coincident::{COINCIDENT_DISTANCE, separation_direction};
use crate::body::motor::Motor;
use crate::math::{VecN, max};
use crate::walls::query::adapter::{QueryBody, WallQuery};

/// The right-of-way rules and collision constraints that a non-kinematic agent has collected from
/// its close neighbors.
pub(super) struct VelocitySolver<'a, const N: usize> {
    own: &'a StepState<N>,
    motor: &'a Motor,
    dt: f32,
    right_of_way: RightOfWay<N>,
    constraints: CollisionConstraints<N>,
    /// The sum of the directions in which to move away from coincident neighbors.
    separation: VecN<N>,
}

impl<'a, const N: usize> VelocitySolver<'a, N> {
    #[inline]
    pub(super) fn new(traffic: &Traffic, own: &'a StepState<N>, motor: &'a Motor, dt: f32) -> Self {
        let limits = limits_of(traffic, own, motor, dt);
        let right_of_way = RightOfWay::new(traffic.margin(), limits.cruise_speed, dt);
        let constraints = CollisionConstraints::new(own, limits, motor.max_acceleration(), dt);
        Self { own, motor, dt, right_of_way, constraints, separation: VecN::ZERO }
    }

    /// Returns the search range. A neighbor matters only if the distance between the centers is
    /// within this range plus the neighbor's [`swept_radius`].
    #[inline]
    pub(super) fn range(&self) -> f32 {
        padded(self.own, max(self.right_of_way.range, self.own.stop_range))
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
        self.right_of_way.add(&pair);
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

    /// Returns the agent's next velocity, which is horizontal for a ground agent.
    #[inline]
    pub(super) fn solve(&self, sidestep: VecN<N>, walls: Option<&dyn WallQuery>) -> VecN<N> {
        let Self { own, motor, dt, .. } = *self;
        let separation = if self.separation.is_zero() {
            self.separation
        } else {
            self.separation.polar().direction * 0.5
        };
        let preferred = motor.next_velocity(
            own.velocity,
            self.right_of_way.adjusted_velocity(own, sidestep, separation),
            dt,
        );
        let query_body =
            QueryBody { center: own.position.resized(), radius: own.radius, up: own.up, dt };
        self.constraints.safe_velocity(preferred, &query_body, walls)
    }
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

/// Returns the distance from an agent's center within which it can obstruct another agent's step.
#[inline]
pub(super) fn swept_radius<const N: usize>(state: &StepState<N>) -> f32 {
    padded(state, state.stop_range)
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
    let rule_range = right_of_way::range(
        traffic.margin(),
        limits_of(traffic, state, motor, dt).cruise_speed,
        dt,
    );
    let own = if state.is_kinematic { 0.0 } else { rule_range };
    padded(state, max(max(traffic.look_ahead() / 2.0, own), state.stop_range))
}

/// Converts a gap from the agent's surface to a distance from its center, with an allowance for
/// skins and rounding.
#[inline]
fn padded<const N: usize>(state: &StepState<N>, gap: f32) -> f32 {
    (state.radius + gap) * 1.001 + 2.0 * SKIN * state.position.max_abs() + COINCIDENT_DISTANCE
}
