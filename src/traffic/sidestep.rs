//! The rule for distant neighbors: an agent steers around those in its path, and
//! prefers to pass on the right.

use super::pair::outweighs;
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
    pub(super) mass: L,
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
            mass: own.mass,
            field_key: field_key(own.field_id),
            horizontal: horizontal_axes(own.up),
            sums: SidestepSums { pressing, total: VecN::ZERO, around_queue: VecN::ZERO },
        }
    }
}

impl<const N: usize, L: Lanes> Sidestep<N, L> {
    /// Adds the sidestep around one neighbor. It adds nothing for a neighbor that is beyond the
    /// look-ahead distance, out of the agent's path or knocked back. Nor does it for one that can
    /// yield, if that one shares the agent's goal or is outweighed by it.
    #[inline(always)]
    pub(super) fn add(&mut self, traffic: &Traffic, other: &StepState<N>) {
        // Agents that dodged would never be hit squarely.
        if other.never_yields || !other.is_ballistic {
            self.add_as::<false>(traffic, other);
        }
    }

    /// Works like [`Self::add`]. If `IS_PEER`, the neighbor must have the mass of every lane, be able
    /// to yield and not be ballistic, and the tests for the other cases are left out.
    #[inline(always)]
    pub(super) fn add_as<const IS_PEER: bool>(&mut self, traffic: &Traffic, other: &StepState<N>) {
        let any = self.radius;
        let (zero, one) = (any.splat(0.0), any.splat(1.0));
        let horizontal = self.horizontal.flattened(other.up);
        let offset = (VecN::splat(any, other.position) - self.position).mul_components(horizontal);
        let (square, radii) = (offset.dot(offset), self.radius + any.splat(other.radius));
        let range = radii + any.splat(traffic.look_ahead());
        let in_range = square.less_than(range * range);
        let (never_yields, other_mass) = (!IS_PEER && other.never_yields, any.splat(other.mass));
        let is_goal = |point| self.is_goal(point, other, radii, horizontal);
        let mut seen = if never_yields { in_range } else { in_range & !is_goal(other.goal) };
        if !IS_PEER && !never_yields {
            seen = seen & !outweighs(self.mass, other_mass);
        }
        if L::exits_early(!seen) {
            return;
        }

        // The neighbor's desired velocity counts as well as its velocity. Otherwise a ring of
        // agents that has stopped would never start to turn.
        let other_desired = other.desired * other.urgency;
        let mut other_velocity = VecN::splat(any, (other.velocity + other_desired) * 0.5);
        let agreement = VecN::splat(any, other_desired).dot(self.desired);
        let agrees_by =
            |fraction| (self.desired.dot(self.desired) * any.splat(fraction)).less_than(agreement);
        // An agent that presses into a wall slides along it. Among those who go the same way that is
        // ignored, because it would slow the queue at a door.
        let mut desired = self.desired - self.sums.pressing.masked(!agrees_by(SAME_WAY_FRACTION));
        let mut work = one;
        if !IS_PEER {
            let is_outweighed = outweighs(other_mass, self.mass);
            let has_precedence = if never_yields { seen } else { is_outweighed };
            // An agent makes way for its target, but it would circle it if it tried to pass it.
            desired = desired.masked(!(has_precedence & is_goal(other.position)));
            work = one + one.masked(has_precedence);
            if other.is_direct {
                // Only those whom a direct agent may shove get out of its way.
                other_velocity = other_velocity.masked(is_outweighed);
            }
        }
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
        let weight = (one - miss) * nearness * work;
        let in_path = approaching & miss.less_than(one) & zero.less_than(nearness);
        let sidestep = (turn * weight).masked(in_path);
        self.sums.total = self.sums.total + sidestep;

        let is_slow = any
            .splat(other.velocity.dot(other_desired))
            .less_than(any.splat(QUEUING_FRACTION * other_desired.dot(other_desired)));
        self.sums.around_queue =
            self.sums.around_queue + sidestep.masked(is_slow & agrees_by(QUEUING_FRACTION));
    }

    /// Tests whether `point` is on the agent's goal, or the neighbor follows the agent's field.
    #[inline(always)]
    fn is_goal(
        &self,
        point: VecN<N>,
        other: &StepState<N>,
        radii: L,
        horizontal: VecN<N, L>,
    ) -> L::Mask {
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
