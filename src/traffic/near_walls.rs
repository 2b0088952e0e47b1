//! What nearby walls change in local avoidance. A rule that needs more than the nearest wall makes
//! its own query, but only if a cheaper test shows that it may apply.

use super::wall_search::NearWalls;
use crate::math::{Lanes, Polar, VecN, clamp01, min, positive_part, vectorized};

/// An agent that reaches this fraction of its desired speed is not pressing against a wall.
const UNHINDERED_FRACTION: f32 = 0.99;
/// A queue considers a wall within this many look-ahead distances.
const QUEUE_RANGE: f32 = 4.0;
/// An agent is wedged if it is squeezed toward a wall at an angle whose cosine exceeds this.
const WEDGE_COSINE: f32 = 0.5;
/// The speed at which a jammed agent leaves a wall, as a fraction of its cruise speed.
const BUCKLING_SPEED: f32 = 0.25;

impl<const N: usize, L: Lanes> NearWalls<'_, N, L> {
    /// Returns the part of the desired velocity that presses into a wall. The agent slides along
    /// that wall, so it must sidestep those who are in the way of the slide.
    #[inline(always)]
    pub(super) fn pressing(&self) -> VecN<N, L> {
        let (own, margin) = (self.own, self.traffic.margin());
        let (Polar { direction: toward, length: gap }, desired) =
            (self.nearest, own.desired * own.urgency);
        let unhindered = own.desired.dot(desired) * UNHINDERED_FRACTION;
        let is_pressing =
            gap.is_below(2.0 * margin) & !unhindered.at_most(own.velocity.dot(desired));
        let speed = positive_part(toward.dot(desired)) * clamp01(-(gap / margin) + 2.0);
        (toward * speed).masked(is_pressing)
    }

    /// Returns the fraction of its sidestep around a queue that the agent drops, if it goes along
    /// `course`.
    ///
    /// Everyone overtakes on the right, so a queue would drift along a wall on that side or ahead. In a
    /// corridor the sidestep stays, because there it forms the lanes.
    #[inline(never)]
    pub(super) fn drift(&self, lanes: L::Mask, course: VecN<N, L>) -> L {
        let (own, range) = (self.own, QUEUE_RANGE * self.traffic.look_ahead());
        vectorized!(own.radius, {
            let to_left = own.left_of(course.polar().direction).polar().direction;
            let [left, right] = self.nearest_on_each_side(
                lanes & course.is_finite(),
                to_left,
                own.radius.splat(range),
            );
            let corridor = clamp01(left.direction.dot(right.direction) * -2.0);
            clamp01((right.length / range).complement() * 4.0) * corridor.complement()
        })
    }

    /// Returns the way along a wall against which neighbors squeeze the agent. Its length is the
    /// need to take it, from 0 to 1. Two agents would otherwise stay wedged in a narrow lane.
    #[inline(never)]
    pub(super) fn way_out_of_wedge(&self, squeeze: VecN<N, L>) -> Polar<N, L> {
        let (own, margin) = (self.own, self.traffic.margin());
        vectorized!(own.radius, {
            let Polar { direction, length } = squeeze.polar();
            let [Polar { direction: toward, length: gap }, _] = self.nearest_on_each_side(
                !squeeze.is_zero() & self.nearest.length.is_below(margin),
                direction,
                length.splat(margin),
            );
            let squareness = clamp01((toward.dot(direction) - WEDGE_COSINE) * 10.0);
            Polar {
                direction: toward.reject(direction).polar().direction,
                length: clamp01(length) * squareness * clamp01((gap / margin).complement()),
            }
        })
    }

    /// Returns the velocity with which a squeezed agent that has waited long leaves the nearest
    /// wall. A straight line of agents along a wall could otherwise jam between a corner of the room
    /// and a door post.
    #[inline(always)]
    pub(super) fn buckling(&self, cruise_speed: L) -> VecN<N, L> {
        let nearness = clamp01((self.nearest.length / self.traffic.margin()).complement());
        self.nearest.direction * -(cruise_speed * BUCKLING_SPEED * nearness)
    }
}

/// Returns what to add to the desired velocity so that `pressing` does not undo a sidestep away
/// from the wall.
#[inline(always)]
pub(super) fn release<const N: usize, L: Lanes>(
    pressing: VecN<N, L>,
    sidestep: VecN<N, L>,
) -> VecN<N, L> {
    let Polar { direction, length } = pressing.polar();
    direction * -min(length, positive_part(direction.dot(sidestep) * -4.0))
}
