//! Skips the agents for which a step would change nothing, as physics engines do.
//!
//! A step leaves an agent *at rest* if it has nowhere to go and hardly moves. The agent then stops
//! completely, and its state keeps a hash of its record. While that hash stays the same, the agent
//! is *dormant*: it is solved only if an agent that is not dormant is near. A neighbor that has been
//! removed or a wall that has changed would go unnoticed, so it is also solved every 32 steps.
//! Standing still is always safe, so none of this affects the guarantee.

use super::record::Contents;
use crate::math::{Lanes, VecN, max};
use crate::traffic::agent_state::IS_AT_REST;
use crate::traffic::scales::Scales;
use crate::traffic::settings::Traffic;
use crate::traffic::solver::Solution;

/// An agent hardly moves below this fraction of its cruise speed.
const REST_SPEED: f32 = 1e-4;
/// The low bits of `AgentState::rest` count the steps. The others hold the hash.
const COUNTER: u32 = 31;

/// What the hash in an agent's state says about it.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    /// The next value of `AgentState::rest`, if this step leaves the agent at rest.
    pub(super) next: u32,
    pub(super) is_dormant: bool,
}

impl Rest {
    #[inline(always)]
    pub(super) fn of<const N: usize>(
        contents: &Contents<N, f32>,
        traffic: &Traffic,
        previous: u32,
    ) -> Self {
        if !contents.state.velocity.is_zero() {
            return Self { next: 0, is_dormant: false };
        }
        let hash = hash(contents, traffic);
        let is_dormant = previous & !COUNTER == hash & !COUNTER;
        // The counter starts anywhere, so that a crowd is not solved all in the same step.
        let next =
            if is_dormant { hash & !COUNTER | previous.wrapping_add(1) & COUNTER } else { hash };
        Self { next, is_dormant }
    }
}

/// Returns whether a dormant agent with this next `rest` is due to be solved.
#[inline(always)]
pub(super) fn is_due(rest: u32) -> bool {
    rest & COUNTER == 0
}

/// Returns the gap within which an agent that is not dormant keeps others from being skipped.
#[inline(always)]
pub(super) fn waking_range(traffic: &Traffic) -> f32 {
    max(traffic.look_ahead(), 3.0 * traffic.margin())
}

/// Tests whether a solution leaves the agent at rest.
#[inline(always)]
pub(super) fn is_at_rest<const N: usize, L: Lanes>(
    own: &Contents<N, L>,
    solution: &Solution<N, L>,
    scales: &Scales<L>,
) -> L::Mask {
    let Contents { state, motor, .. } = own;
    // Far from the origin, a higher speed is too low to change the position.
    let limit =
        scales.cruise_speed * REST_SPEED + state.position.max_abs() * f32::EPSILON / scales.dt;
    // Hysteresis: the limit doubles for an agent that stands still, so that one near the limit does
    // not stop and start repeatedly.
    let limit = limit + limit.masked(state.velocity.is_zero());
    // A motor takes many steps to reach what is asked of it, so this step's change is extrapolated.
    // That leaves out the part of the request that walls and neighbors hold back. `steps` can be
    // NaN or infinite, and both `max` and `max_abs` ignore the NaN that results.
    let change = |velocity: VecN<N, L>| velocity - state.velocity;
    let steps = change(solution.requested).max_abs() / change(solution.preferred).max_abs();
    let eventual = state.velocity + change(solution.velocity) * max(limit.splat(1.0), steps);
    let speed = max(solution.velocity.max_abs(), eventual.max_abs());
    let can_stop = (state.velocity.max_abs() * 2.0).at_most(motor.max_acceleration * scales.dt);
    let is_calm = state.may_rest() & speed.at_most(limit) & can_stop;
    match &solution.momentum {
        Some((lanes, momentum)) => is_calm & (!*lanes | momentum.velocity.is_zero()),
        None => is_calm,
    }
}

/// Hashes what decides whether an agent that stands still stays at rest.
#[inline(always)]
fn hash<const N: usize>(
    Contents { state, motor, .. }: &Contents<N, f32>,
    traffic: &Traffic,
) -> u32 {
    // The NaN of a missing goal would differ between 2D and padded 3D.
    let (VecN([x, y, z]), VecN(goal), progress) =
        (state.position.resized(), state.goal.finite_or_zero().resized::<3>(), state.progress);
    // The desired velocity of an agent near its goal varies a little with the time step.
    let rounded = |component: f32| f32::from_bits(component.to_bits() & 0xfff0_0000);
    let VecN([a, b, c]) = state.desired.resized();
    let flags = u8::from(state.never_yields)
        | u8::from(state.is_kinematic) << 1
        | u8::from(state.is_ground) << 2;
    let numbers = [
        [x, y, z, state.radius],
        [rounded(a), rounded(b), rounded(c), state.mass],
        [goal[0], goal[1], goal[2], state.route_length],
        [progress.settled, progress.waited, progress.cluster_radius, progress.backlog],
        [progress.deadlock, progress.yield_time, state.field_id, f32::from(flags)],
        [motor.max_speed, motor.max_acceleration, traffic.margin(), traffic.look_ahead()],
    ];
    let mut sum = 0_u64;
    for [a, b, c, d] in numbers {
        let pair = |low: f32, high: f32| u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32;
        let mixed = (pair(a, b) ^ pair(c, d).rotate_left(19)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        sum = sum.rotate_left(23) ^ mixed;
    }
    (sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 | IS_AT_REST
}
