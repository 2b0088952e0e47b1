//! An agent and one of its neighbors.

use super::step_state::StepState;
use crate::math::{Lanes, Polar, VecN, max, min};

/// A cluster takes in another group whose goal is within this multiple of its radius.
const MERGE_FACTOR: f32 = 1.25;
/// A cluster with a queue will grow. Its radius counts as this multiple of the queue's length.
const GROWTH_PER_QUEUE_LENGTH: f32 = 3.0;
/// The most that the radius can count as for that reason, in multiples of the pair's two radii.
const MAX_GROWTH: f32 = 8.0;

/// This vector breaks ties. It is not perpendicular to any axis or diagonal, so symmetric layouts
/// also resolve. If it were longer, an agent that only holds its position could block a slow agent
/// permanently.
const TIE_BREAK: VecN<3> = VecN([0.2, 0.15, 0.075]);

/// An agent *outweighs* another if it has at least this many times its mass.
const OUTWEIGH_RATIO: f32 = 2.0;

/// How the masses and the controls of a pair decide who makes way, as the agent sees it.
/// If none of these is true, the rules of right of way decide.
#[derive(Clone, Copy)]
pub(super) struct Precedence<L: Lanes> {
    /// The agent outweighs the neighbor, and ignores it.
    pub(super) is_own: L::Mask,
    /// The agent does all of the yielding.
    pub(super) is_others: L::Mask,
    /// The neighbor is direct, and too light to shove the agent. Each blocks the other.
    pub(super) is_neither: L::Mask,
}

/// Tests whether an agent of this `mass` outweighs the `other`. Two zeros or infinities are equal.
#[inline(always)]
pub(super) fn outweighs<L: Lanes>(mass: L, other: L) -> L::Mask {
    other.less_than(mass) & !mass.less_than(other * OUTWEIGH_RATIO)
}

/// An agent and a neighbor in each lane. If either is a ground agent, both are.
pub(super) struct Pair<'a, const N: usize, L: Lanes> {
    pub(super) own: &'a StepState<N, L>,
    pub(super) other: &'a StepState<N, L>,
    /// The unit vector to the neighbor.
    pub(super) toward: VecN<N, L>,
    pub(super) distance: L,
    /// The distance between their surfaces. It is negative if they overlap.
    pub(super) gap: L,
}

/// A pair that is close enough for the rules of local avoidance.
#[derive(Clone, Copy)]
pub(super) struct ClosePair<'a, const N: usize, L: Lanes> {
    pub(super) pair: &'a Pair<'a, N, L>,
    /// The lanes that hold such a pair. A rule must leave the others unchanged.
    pub(super) lanes: L::Mask,
    /// It is 0 at the end of the range, and 1 within the margin.
    pub(super) nearness: L,
    pub(super) is_in_group: L::Mask,
    pub(super) precedence: Precedence<L>,
}

impl<'a, const N: usize, L: Lanes> Pair<'a, N, L> {
    #[inline(always)]
    pub(super) fn new(own: &'a StepState<N, L>, other: &'a StepState<N, L>) -> Self {
        let Polar { direction: toward, length: distance } =
            Polar::between(own.position, other.position);
        Self { own, other, toward, distance, gap: distance - (own.radius + other.radius) }
    }

    /// Tests whether the two are in one *group*, which queues and forms one cluster. They are if
    /// they follow the same flow field, or if their goals are too close for two clusters.
    ///
    /// A cluster moves its members around. So it does not take in a heavier agent that has another
    /// goal, or that stands on the goal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_in_group(&self) -> L::Mask {
        let Self { own, other, gap, .. } = *self;
        if !L::any(own.has_goal() & other.has_goal()) {
            return gap.splat_mask(false);
        }
        let (radii, apart) = (own.radius + other.radius, other.goal - own.goal);
        let is_one_field = own.field_id.is_above(0.0) & own.field_id.equals(other.field_id);
        let has_one_goal = is_one_field | is_within(apart, radii);
        let is_merged = if L::all(has_one_goal) {
            has_one_goal
        } else {
            has_one_goal | is_within(apart, self.merge_range())
        };
        if L::all(own.mass.equals(other.mass)) {
            return is_merged;
        }
        let is_lighter = own.mass.less_than(other.mass);
        let is_unequal = outweighs(max(own.mass, other.mass), min(own.mass, other.mass));
        let from_goal =
            VecN::select(is_lighter, other.position - own.goal, own.position - other.goal);
        is_unequal & has_one_goal & !is_within(from_goal, radii) | !is_unequal & is_merged
    }

    /// Returns the distance under which two goals count as one. That is the sum of the radii, or more
    /// if one's cluster covers the other's goal. Two groups would otherwise fight for that ground
    /// forever.
    #[inline(always)]
    fn merge_range(&self) -> L {
        let Self { own, other, .. } = *self;
        let radii = own.radius + other.radius;
        let has_cluster =
            max(own.progress.cluster_radius, other.progress.cluster_radius).is_above(0.0);
        if !L::any(has_cluster) {
            return radii;
        }
        let shared_radius = max(shared_radius(own), shared_radius(other));
        let queue = max(own.queue_length(), other.queue_length()) - radii * 2.0;
        let growth = min(radii * MAX_GROWTH, queue * GROWTH_PER_QUEUE_LENGTH);
        let covered = max(shared_radius * MERGE_FACTOR, growth) - radii;
        // Routes of very different lengths mean that a wall lies between the goals.
        let are_routes_alike =
            (own.route_length - other.route_length).abs().less_than(covered + radii * 2.0);
        L::select(has_cluster & are_routes_alike, max(radii, covered), radii)
    }

    #[inline(always)]
    pub(super) fn precedence(&self, is_in_group: L::Mask) -> Precedence<L> {
        let Self { own, other, gap, .. } = *self;
        let is_outweighed = outweighs(other.mass, own.mass);
        let is_neither = other.is_direct & !is_outweighed & gap.reaches(0.0);
        let is_others = !is_neither & (other.never_yields | is_outweighed & !is_in_group);
        let is_own = outweighs(own.mass, other.mass) & !(is_in_group | other.never_yields);
        Precedence { is_own, is_others, is_neither }
    }

    /// Tests whether the neighbor is the agent's *target*: it does not yield to the agent, and it
    /// is too close to the goal for the agent to stand there.
    #[inline(always)]
    pub(super) fn is_target(&self) -> L::Mask {
        let Self { own, other, .. } = *self;
        let does_not_yield = other.never_yields | outweighs(other.mass, own.mass);
        if !L::any(does_not_yield) {
            return does_not_yield;
        }
        does_not_yield & is_within(other.position - own.goal, own.radius + other.radius)
    }

    /// Tests whether the neighbor is an *obstacle*, which the agent must steer around.
    #[inline(always)]
    pub(super) fn is_obstacle(&self) -> L::Mask {
        let is_fixed = self.other.is_fixed();
        if L::any(is_fixed) { is_fixed & !self.is_target() } else { is_fixed }
    }

    /// Tests whether the neighbor has the shorter route to its goal.
    #[inline(always)]
    pub(super) fn is_other_ahead(&self) -> L::Mask {
        self.other.route_length.less_than(self.own.route_length)
    }

    /// Tests whether the desired velocities are more than a right angle apart.
    #[inline(always)]
    pub(super) fn is_opposed(&self) -> L::Mask {
        self.own.desired.dot(self.other.desired).is_below(0.0)
    }

    /// Returns [`TIE_BREAK`]. On the ground it is turned, so that it is the same as in 2D.
    #[inline(always)]
    pub(super) fn tie_break(&self) -> VecN<N, L> {
        let in_space = VecN::splat(self.gap, TIE_BREAK.resized());
        if N == 2 {
            return in_space;
        }
        let on_ground = VecN::splat(self.gap, TIE_BREAK.to_world(self.own.up).resized());
        VecN::select(self.own.is_ground, on_ground, in_space)
    }
}

/// Returns the radius of the agent's cluster. A lone agent that is pushed off its goal is no
/// cluster, or a formation would merge.
#[inline(always)]
fn shared_radius<const N: usize, L: Lanes>(state: &StepState<N, L>) -> L {
    let radius = state.progress.cluster_radius;
    radius.masked(state.radius.less_than(radius - state.route_length))
}

#[inline(always)]
pub(super) fn is_within<const N: usize, L: Lanes>(offset: VecN<N, L>, range: L) -> L::Mask {
    offset.dot(offset).less_than(range * range)
}
