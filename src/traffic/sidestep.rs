//! The right-of-way rule for distant neighbors: an agent steers around those in its path, and
//! prefers to pass on the right.

use super::settings::Traffic;
use super::state::StepState;
use crate::math::{Axis, Lanes, VecN, power_of_two};

/// How far to the right an agent aims to pass, in widths of the pair. A pair's width is the sum of
/// the two radii and the margin. This bias turns a ring of agents into a roundabout.
const SIDE_BIAS: f32 = 0.625;
/// How strongly an agent turns for each width by which it is off that line.
const GAIN: f32 = 4.0;
/// The range of squared speeds and squared distances from which a direction can be computed.
/// Outside this range, agents do not sidestep.
const SQUARE_RANGE: [f32; 2] = [power_of_two(-119), power_of_two(120)];

/// The sum of the sidesteps of one agent in each lane.
#[derive(Clone, Copy)]
pub(super) struct Sidestep<const N: usize, L> {
    pub(super) position: VecN<N, L>,
    pub(super) desired: VecN<N, L>,
    pub(super) radius: L,
    /// The result of [`party_key`].
    pub(super) party: L,
    /// The result of [`horizontal_axes`].
    pub(super) horizontal: VecN<N, L>,
    pub(super) sum: VecN<N, L>,
}

/// Returns a key that equals a neighbor's party number only if the two agents share a goal.
#[inline(always)]
pub(super) fn party_key(party: u8) -> f32 {
    if party == 0 { -1.0 } else { f32::from(party) }
}

/// Returns a vector that is zero on the up axis and one on the other axes.
#[inline(always)]
pub(super) fn horizontal_axes<const N: usize>(up: Option<Axis>) -> VecN<N> {
    VecN([1.0; N]).flattened(up)
}

impl<const N: usize> Sidestep<N, f32> {
    #[inline]
    pub(super) fn of(own: &StepState<N>) -> Self {
        let StepState { position, desired, radius, party, up, .. } = *own;
        let (party, horizontal) = (party_key(party), horizontal_axes(up));
        Self { position, desired, radius, party, horizontal, sum: VecN::ZERO }
    }
}

impl<const N: usize, L: Lanes> Sidestep<N, L> {
    /// Adds the sidestep around one neighbor. It adds nothing for a neighbor that is beyond the
    /// look-ahead distance or out of the agent's path, or that shares the agent's goal and can
    /// yield.
    #[inline(always)]
    pub(super) fn add(&mut self, traffic: &Traffic, other: &StepState<N>) {
        let any = self.radius;
        let (zero, one) = (any.splat(0.0), any.splat(1.0));
        let same_goal = self.party.equals(any.splat(other.party.into()));
        let horizontal = self.horizontal.flattened(other.up);
        let offset = (VecN::splat(any, other.position) - self.position).mul_components(horizontal);
        let (square, radii) = (offset.dot(offset), self.radius + any.splat(other.radius));
        let range = radii + any.splat(traffic.look_ahead());
        let in_range = square.less_than(range * range);
        let seen = if other.never_yields { in_range } else { in_range & !same_goal };
        if L::exits_early(!seen) {
            return;
        }

        // The neighbor's desired velocity counts as well as its velocity. Otherwise a ring of
        // agents that has stopped would never start to turn.
        let other_velocity = VecN::splat(any, (other.velocity + other.desired) * 0.5);
        // Agents make way for a kinematic agent of their own party, but they would circle it if
        // they tried to pass it.
        let desired =
            if other.is_kinematic { self.desired.masked(!same_goal) } else { self.desired };
        let closing = (desired - other_velocity).mul_components(horizontal);
        let square_speed = closing.dot(closing);
        let approaching = seen
            & zero.less_than(closing.dot(offset))
            & square_speed.within(SQUARE_RANGE[0], SQUARE_RANGE[1])
            & square.within(SQUARE_RANGE[0], SQUARE_RANGE[1]);
        if L::exits_early(!approaching) {
            return;
        }
        let speed = square_speed.sqrt();
        let width = radii + any.splat(traffic.margin());
        let (turn, miss) = turn_and_miss(closing, speed, offset, width, horizontal);

        let gap = square.sqrt() - radii;
        let nearness =
            one - gap.masked(zero.less_than(gap)) * any.splat(1.0 / traffic.look_ahead());
        let weight =
            (one - miss) * nearness * any.splat(if other.never_yields { 2.0 } else { 1.0 });
        let in_path = approaching & miss.less_than(one) & zero.less_than(nearness);
        self.sum = self.sum + (turn * weight).masked(in_path);
    }
}

/// Returns the sidestep, whose length is at most `speed`, and the number of widths by which the
/// current course misses the neighbor.
#[inline(always)]
fn turn_and_miss<const N: usize, L: Lanes>(
    closing: VecN<N, L>,
    speed: L,
    offset: VecN<N, L>,
    width: L,
    horizontal: VecN<N, L>,
) -> (VecN<N, L>, L) {
    let (one, side_bias, gain) = (speed.splat(1.0), speed.splat(SIDE_BIAS), speed.splat(GAIN));
    let right = -closing.perpendicular_kernel().mul_components(horizontal);
    if N == 2 {
        // In 2D the miss and the turn lie on one line, so no further square roots are needed.
        let miss = right.dot(offset) / (speed * width);
        let turn = gain * (side_bias - miss);
        let turn = L::select(turn.less_than(-one), -one, L::select(one.less_than(turn), one, turn));
        return (right * turn, miss.abs());
    }
    let right = right * (one / right.dot(right).sqrt());
    let miss = (closing * (one / speed)).reject(offset) * (one / width);
    let turn = (right * side_bias - miss) * gain;
    let size = turn.dot(turn).sqrt();
    (turn * (speed / L::select(one.less_than(size), size, one)), miss.dot(miss).sqrt())
}
