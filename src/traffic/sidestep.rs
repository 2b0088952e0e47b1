//! The rule for distant neighbors: an agent steers around those in its path, and
//! prefers to pass on the right.

use super::pair::{is_within, outweighs};
use super::settings::Traffic;
use super::step_state::StepState;
use crate::math::{Axis, Lanes, VecN, max, min, positive_part, power_of_two};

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
pub(super) struct Sidestep<'a, const N: usize, L: Lanes> {
    own: &'a StepState<N, L>,
    /// The desired velocity, multiplied by the urgency.
    desired: VecN<N, L>,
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

impl<'a, const N: usize, L: Lanes> Sidestep<'a, N, L> {
    #[inline(always)]
    pub(super) fn of(own: &'a StepState<N, L>, pressing: VecN<N, L>) -> Self {
        let zero = VecN::zero(own.radius);
        let sums = SidestepSums { pressing, total: zero, around_queue: zero };
        Self { own, desired: own.desired * own.urgency, sums }
    }

    /// Adds the sidestep around a neighbor in some lanes. It adds nothing for a neighbor that is
    /// beyond the look-ahead distance, out of the agent's path or knocked back. Nor does it for one
    /// that can yield, if that one shares the agent's goal or is outweighed by it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, traffic: &Traffic, other: &StepState<N, L>, lanes: L::Mask) {
        let own = self.own;
        let plane = Plane { up: own.up.or(other.up), lanes: own.is_ground | other.is_ground };
        let offset = plane.project(other.position - own.position);
        let (square, radii) = (offset.dot(offset), own.radius + other.radius);
        let range = radii + traffic.look_ahead();
        let mut seen = lanes & square.less_than(range * range);
        if L::exits_early(!seen) {
            return;
        }
        let is_one_field = own.field_id.is_above(0.0) & own.field_id.equals(other.field_id);
        let has_goals = L::any(own.has_goal());
        // Agents that dodged a ballistic one would never be hit squarely.
        let mut is_ignored = other.is_ballistic | outweighs(own.mass, other.mass);
        if has_goals {
            is_ignored =
                is_ignored | is_one_field | is_within(plane.project(other.goal - own.goal), radii);
        }
        seen = seen & (other.never_yields | !is_ignored);
        if L::exits_early(!seen) {
            return;
        }

        let (other_desired, mut other_velocity) =
            (other.desired * other.urgency, other.expected_velocity());
        let (agreement, square_desired) =
            (other_desired.dot(self.desired), self.desired.dot(self.desired));
        // An agent that presses into a wall slides along it. Among those who go the same way that is
        // ignored, because it would slow the queue at a door.
        let goes_same_way = (square_desired * SAME_WAY_FRACTION).less_than(agreement);
        let mut desired = self.desired - self.sums.pressing.masked(!goes_same_way);
        let is_outweighed = outweighs(other.mass, own.mass);
        let has_precedence = other.never_yields | is_outweighed;
        if L::any(has_precedence) {
            // An agent makes way for its target, but it would circle it if it tried to pass it.
            let is_target =
                is_one_field | is_within(plane.project(other.position - own.goal), radii);
            desired = desired.masked(!(has_precedence & is_target));
            // Only those whom a direct agent may shove get out of its way.
            other_velocity = other_velocity.masked(!other.is_direct | is_outweighed);
        }
        let closing = plane.project(desired - other_velocity);
        let square_speed = closing.dot(closing);
        let approaching = seen
            & closing.dot(offset).is_above(0.0)
            & square_speed.within(SQUARE_RANGE[0], SQUARE_RANGE[1])
            & square.within(SQUARE_RANGE[0], SQUARE_RANGE[1]);
        if L::exits_early(!approaching) {
            return;
        }
        let right = plane.project(-closing.perpendicular_kernel());
        let (turn, miss) =
            turn_and_miss([closing, right], square_speed.sqrt(), offset, radii + traffic.margin());

        let nearness =
            (positive_part(square.sqrt() - radii) * (1.0 / traffic.look_ahead())).complement();
        let weight = miss.complement() * nearness;
        let in_path = approaching & miss.is_below(1.0) & nearness.is_above(0.0);
        // A neighbor that does not yield leaves its half of the work to this agent.
        let sidestep = (turn * (weight + weight.masked(has_precedence))).masked(in_path);
        self.sums.total = self.sums.total + sidestep;

        let is_slow = other
            .velocity
            .dot(other_desired)
            .less_than(other_desired.dot(other_desired) * QUEUING_FRACTION);
        let is_queuing = is_slow & (square_desired * QUEUING_FRACTION).less_than(agreement);
        self.sums.around_queue = self.sums.around_queue + sidestep.masked(is_queuing);
    }

    /// Tests cheaply in which lanes one neighbor may be in the agent's path. It rules out most of
    /// those for which [`Self::add`] adds nothing. `expected` is the neighbor's expected velocity.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn may_be_in_path(
        &self,
        traffic: &Traffic,
        other: &StepState<N>,
        expected: VecN<N>,
    ) -> L::Mask {
        let (own, any) = (self.own, self.own.radius);
        let plane = Plane { up: other.up, lanes: own.is_ground | any.splat_mask(other.is_ground) };
        let offset = plane.project(VecN::splat(any, other.position) - own.position);
        let closing = plane.project(self.desired - VecN::splat(any, expected));
        let (square, along) = (offset.dot(offset), closing.dot(offset));
        let radii = own.radius + other.radius;
        let (range, width) = (radii + traffic.look_ahead(), radii + traffic.margin());
        // By Pythagoras, the line of the closing velocity passes outside the width.
        let passes_by = (along * along).less_than(closing.dot(closing) * (square - width * width));
        // These change the closing velocity.
        let is_special = !self.sums.pressing.is_zero() | own.mass.is_below(other.mass);
        let is_in_range = square.less_than(range * range);
        if other.never_yields {
            is_in_range
        } else {
            is_in_range & (along.is_above(0.0) & !passes_by | is_special)
        }
    }
}

/// The lanes in which a pair meets on the ground, and its up axis.
#[derive(Clone, Copy)]
struct Plane<L: Lanes> {
    up: Option<Axis>,
    lanes: L::Mask,
}

impl<L: Lanes> Plane<L> {
    #[inline(always)]
    fn project<const N: usize>(self, vector: VecN<N, L>) -> VecN<N, L> {
        if self.up.is_none() {
            vector
        } else {
            VecN::select(self.lanes, vector.flattened(self.up), vector)
        }
    }
}

/// Returns the sidestep, whose length is at most `speed`, and the number of widths by which the
/// current course misses the neighbor.
#[inline(always)]
fn turn_and_miss<const N: usize, L: Lanes>(
    [closing, right]: [VecN<N, L>; 2],
    speed: L,
    offset: VecN<N, L>,
    width: L,
) -> (VecN<N, L>, L) {
    let (one, side_bias, gain) = (speed.splat(1.0), speed.splat(SIDE_BIAS), speed.splat(GAIN));
    if N == 2 {
        // In 2D the miss and the turn lie on one line, so no further square roots are needed.
        let miss = right.dot(offset) / (speed * width);
        let turn = gain * (side_bias - miss);
        let turn = max(min(turn, one), -one);
        return (right * turn, miss.abs());
    }
    let right = right * (one / right.dot(right).sqrt());
    let miss = (closing * (one / speed)).reject(offset) * (one / width);
    let turn = (right * side_bias - miss) * gain;
    let size = turn.dot(turn).sqrt();
    (turn * (speed / L::select(one.less_than(size), size, one)), miss.dot(miss).sqrt())
}
