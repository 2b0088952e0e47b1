//! An agent and one of its neighbors.

use super::step_state::StepState;
use crate::math::{Lanes, Polar, VecN, max, min};

/// A cluster takes in another group whose goal is within this multiple of its radius.
const MERGE_FACTOR: f32 = 1.25;
/// A cluster with a queue will grow. Its radius counts as this multiple of the queue's length.
const GROWTH_PER_QUEUE_LENGTH: f32 = 3.0;
/// The most that the radius can count as for that reason, in multiples of the pair's two radii.
const MAX_GROWTH: f32 = 8.0;

/// An agent *outweighs* another if it has at least this many times its mass.
const OUTWEIGH_RATIO: f32 = 2.0;

/// How the masses and the controls of a pair decide who makes way, as the agent sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precedence {
    /// The rules of right of way decide.
    Equal,
    /// The agent outweighs the neighbor, and ignores it.
    Own,
    /// The agent does all of the yielding.
    Other,
    /// The neighbor is direct, and too light to shove the agent. Each blocks the other.
    Neither,
}

/// Tests whether an agent of this `mass` outweighs the `other`. Two zeros or infinities are equal.
#[inline(always)]
pub(super) fn outweighs<L: Lanes>(mass: L, other: L) -> L::Mask {
    other.less_than(mass) & !mass.less_than(other * other.splat(OUTWEIGH_RATIO))
}

pub(super) struct Pair<'a, const N: usize> {
    pub(super) own: &'a StepState<N>,
    pub(super) other: &'a StepState<N>,
    /// The unit vector to the neighbor.
    pub(super) toward: VecN<N>,
    pub(super) distance: f32,
    /// The distance between their surfaces. It is negative if they overlap.
    pub(super) gap: f32,
}

impl<'a, const N: usize> Pair<'a, N> {
    #[inline]
    pub(super) fn new(own: &'a StepState<N>, other: &'a StepState<N>) -> Self {
        let Polar { direction: toward, length: distance } =
            Polar::between(own.position, other.position);
        Self { own, other, toward, distance, gap: distance - (own.radius + other.radius) }
    }

    /// Returns whether the two are in one *group*, which queues and forms one cluster. They are if
    /// they follow the same flow field, or if their goals are too close for two clusters.
    ///
    /// A cluster moves its members around. So it does not take in a heavier agent that has another
    /// goal, or that stands on the goal.
    #[inline]
    pub(super) fn is_in_group(&self) -> bool {
        let Self { own, other, .. } = *self;
        let (is_one_field, radii) =
            ((own.field_id != 0) & (own.field_id == other.field_id), own.radius + other.radius);
        let [light, heavy] = if own.mass < other.mass { [own, other] } else { [other, own] };
        if outweighs(heavy.mass, light.mass) {
            (is_one_field | is_within(other.goal - own.goal, radii))
                & !is_within(heavy.position - light.goal, radii)
        } else {
            is_one_field | is_within(other.goal - own.goal, self.merge_range())
        }
    }

    /// Returns the distance under which two goals count as one. That is the sum of the radii, or more
    /// if one's cluster covers the other's goal. Two groups would otherwise fight for that ground
    /// forever.
    #[inline]
    fn merge_range(&self) -> f32 {
        let Self { own, other, .. } = *self;
        let radii = own.radius + other.radius;
        let cluster_radius = max(own.progress.cluster_radius, other.progress.cluster_radius);
        // A lone agent that is pushed off its goal is no cluster, or a formation would merge.
        let shared_radius = |state: &StepState<N>| {
            let radius = state.progress.cluster_radius;
            if radius - state.route_length > state.radius { radius } else { 0.0 }
        };
        let shared_radius = max(shared_radius(own), shared_radius(other));
        let queue = max(own.queue_length(), other.queue_length()) - 2.0 * radii;
        let growth = min(MAX_GROWTH * radii, GROWTH_PER_QUEUE_LENGTH * queue);
        let covered = max(MERGE_FACTOR * shared_radius, growth) - radii;
        // Routes of very different lengths mean that a wall lies between the goals.
        let are_routes_alike =
            (own.route_length - other.route_length).abs() < covered + 2.0 * radii;
        if (cluster_radius > 0.0) & are_routes_alike { max(radii, covered) } else { radii }
    }

    #[inline]
    pub(super) fn precedence(&self, is_in_group: bool) -> Precedence {
        let Self { own, other, gap, .. } = *self;
        let is_outweighed = outweighs(other.mass, own.mass);
        if other.is_direct & !is_outweighed & (gap >= 0.0) {
            Precedence::Neither
        } else if other.never_yields | is_outweighed & !is_in_group {
            Precedence::Other
        } else if outweighs(own.mass, other.mass) & !is_in_group {
            Precedence::Own
        } else {
            Precedence::Equal
        }
    }

    /// Returns whether the neighbor is the agent's *target*: it does not yield to the agent, and it
    /// is too close to the goal for the agent to stand there.
    #[inline]
    pub(super) fn is_target(&self) -> bool {
        let Self { own, other, .. } = *self;
        (other.never_yields | outweighs(other.mass, own.mass))
            & is_within(other.position - own.goal, own.radius + other.radius)
    }

    /// Returns whether the neighbor is an *obstacle*, which the agent must steer around.
    #[inline]
    pub(super) fn is_obstacle(&self) -> bool {
        self.other.is_fixed() & !self.is_target()
    }

    /// Returns whether the neighbor has the shorter route to its goal.
    #[inline]
    pub(super) fn is_other_ahead(&self) -> bool {
        self.other.route_length < self.own.route_length
    }

    /// Returns whether the desired velocities are more than a right angle apart.
    #[inline]
    pub(super) fn is_opposed(&self) -> bool {
        self.own.desired.dot(self.other.desired) < 0.0
    }
}

#[inline(always)]
fn is_within<const N: usize>(offset: VecN<N>, range: f32) -> bool {
    offset.dot(offset) < range * range
}
