//! The rule for distant neighbors: an agent steers around those in its path, and
//! prefers to pass on the right.

use super::settings::Traffic;
use super::step_state::StepState;
use crate::math::{Axis, Lanes, VecN, power_of_two};

/// How far to the right an agent aims to pass, in widths of the pair. A pair's width is the sum of
/// the two radii and the margin. This bias turns a ring of agents into a roundabout.
const SIDE_BIAS: f32 = 0.625;
/// How strongly an agent turns for each width by which it is off that line.
const GAIN: f32 = 4.0;
/// The range of squared speeds and squared distances from which a direction can be computed.
/// Outside this range, agents do not sidestep.
const SQUARE_RANGE: [f32; 2] = [power_of_two(-119), power_of_two(120)];

/// A neighbor goes the agent's way if its desired velocity has this fraction of the agent's.
const SAME_WAY_FRACTION: f32 = 0.05;
/// A neighbor is queuing ahead if it has this fraction, and reaches less than this fraction of it.
const QUEUING_FRACTION: f32 = 0.5;

/// The sidestep of one agent in each lane.
#[derive(Clone, Copy)]
pub(super) struct Sidestep<const N: usize, L> {
    pub(super) position: VecN<N, L>,
    /// The desired velocity, multiplied by the urgency.
    pub(super) desired: VecN<N, L>,
    pub(super) goal: VecN<N, L>,
    pub(super) radius: L,
    /// The result of [`field_key`].
    pub(super) field_key: L,
    /// The result of [`horizontal_axes`].
    pub(super) horizontal: VecN<N, L>,
    pub(super) sums: SidestepSums<N, L>,
}

#[derive(Clone, Copy)]
pub(super) struct SidestepSums<const N: usize, L = f32> {
    /// The part of the desired velocity that presses into a wall. It is known from the start.
    pub(super) pressing: VecN<N, L>,
    /// The sum of all sidesteps.
    pub(super) total: VecN<N, L>,
    /// The part of that sum that overtakes queuing neighbors.
    pub(super) around_queue: VecN<N, L>,
}

/// Returns a key that equals a neighbor's field ID only if the two agents follow one field.
#[inline(always)]
pub(super) fn field_key(field_id: u16) -> f32 {
    if field_id == 0 { -1.0 } else { f32::from(field_id) }
}

/// Returns a vector that is zero on the up axis and one on the other axes.
#[inline(always)]
pub(super) fn horizontal_axes<const N: usize>(up: Option<Axis>) -> VecN<N> {
    VecN([1.0; N]).flattened(up)
}

impl<const N: usize> Sidestep<N, f32> {
    #[inline]
    pub(super) fn of(own: &StepState<N>, pressing: VecN<N>) -> Self {
        Self {
            position: own.position,
            desired: own.desired * own.urgency,
            goal: own.goal,
            radius: own.radius,
            field_key: field_key(own.field_id),
            horizontal: horizontal_axes(own.up),
            sums: SidestepSums { pressing, total: VecN::ZERO, around_queue: VecN::ZERO },
        }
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
        let horizontal = self.horizontal.flattened(other.up);
        let offset = (VecN::splat(any, other.position) - self.position).mul_components(horizontal);
        let (square, radii) = (offset.dot(offset), self.radius + any.splat(other.radius));
        let range = radii + any.splat(traffic.look_ahead());
        let in_range = square.less_than(range * range);
        let same_goal = self.shares_goal(other, radii, horizontal);
        let seen = if other.never_yields { in_range } else { in_range & !same_goal };
        if L::exits_early(!seen) {
            return;
        }

        // The neighbor's desired velocity counts as well as its velocity. Otherwise a ring of
        // agents that has stopped would never start to turn.
        let other_desired = other.desired * other.urgency;
        let other_velocity = VecN::splat(any, (other.velocity + other_desired) * 0.5);
        let agreement = VecN::splat(any, other_desired).dot(self.desired);
        let agrees_by =
            |fraction| (self.desired.dot(self.desired) * any.splat(fraction)).less_than(agreement);
        // An agent that presses into a wall slides along it. Among those who go the same way that is
        // ignored, because it would slow the queue at a door.
        let desired = self.desired - self.sums.pressing.masked(!agrees_by(SAME_WAY_FRACTION));
        // An agent makes way for its target, but it would circle it if it tried to pass it.
        let desired = if other.never_yields { desired.masked(!same_goal) } else { desired };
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
        let sidestep = (turn * weight).masked(in_path);
        self.sums.total = self.sums.total + sidestep;

        let is_slow = any
            .splat(other.velocity.dot(other_desired))
            .less_than(any.splat(QUEUING_FRACTION * other_desired.dot(other_desired)));
        self.sums.around_queue =
            self.sums.around_queue + sidestep.masked(is_slow & agrees_by(QUEUING_FRACTION));
    }

    /// Tests whether the neighbor has the agent's goal or, if it never yields, stands on it.
    #[inline(always)]
    fn shares_goal(&self, other: &StepState<N>, radii: L, horizontal: VecN<N, L>) -> L::Mask {
        let point = if other.never_yields { other.position } else { other.goal };
        let apart = (VecN::splat(radii, point) - self.goal).mul_components(horizontal);
        apart.dot(apart).less_than(radii * radii)
            | self.field_key.equals(radii.splat(other.field_id.into()))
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
