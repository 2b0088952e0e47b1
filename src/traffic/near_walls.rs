//! What nearby walls change in local avoidance. Each rule makes one wall query, and only if a
//! cheaper test shows that it may apply.

use super::settings::Traffic;
use super::step_state::StepState;
use crate::math::{Polar, VecN, clamp01, max, min};
use crate::walls::query::adapter::WallQuery;

/// An agent that reaches this fraction of its desired speed is not pressing against a wall.
const UNHINDERED_FRACTION: f32 = 0.99;
/// A queue considers a wall within this many look-ahead distances.
const QUEUE_RANGE: f32 = 4.0;
/// An agent is wedged if it is squeezed toward a wall at an angle whose cosine exceeds this.
const WEDGE_COSINE: f32 = 0.5;
/// The speed at which a jammed agent leaves a wall, as a fraction of its cruise speed.
const BUCKLING_SPEED: f32 = 0.25;

/// An agent and the walls around it.
pub(super) struct NearWalls<'a, const N: usize> {
    pub(super) traffic: &'a Traffic,
    pub(super) own: &'a StepState<N>,
    pub(super) walls: &'a dyn WallQuery,
    pub(super) dt: f32,
}

impl<const N: usize> NearWalls<'_, N> {
    /// Returns the part of the desired velocity that presses into a wall. The agent slides along
    /// that wall, so it must sidestep those who are in the way of the slide.
    #[inline(never)]
    pub(super) fn pressing(&self) -> VecN<N> {
        let Self { own, walls, dt, .. } = *self;
        let (desired, margin) = (own.desired * own.urgency, self.traffic.margin());
        if own.velocity.dot(desired) >= UNHINDERED_FRACTION * own.desired.dot(desired) {
            return VecN::ZERO;
        }
        walls.nearest_wall(&own.query_body(dt), 2.0 * margin).map_or(VecN::ZERO, |wall| {
            let toward = wall.direction.resized();
            toward * (max(0.0, toward.dot(desired)) * clamp01(2.0 - wall.length / margin))
        })
    }

    /// Returns the fraction of its sidestep around a queue that the agent drops, if it goes along
    /// `course`.
    ///
    /// Everyone overtakes on the right, so a queue would drift along a wall on that side or ahead. In a
    /// corridor the sidestep stays, because there it forms the lanes.
    #[inline(never)]
    pub(super) fn drift(&self, course: VecN<N>) -> Option<f32> {
        let Self { own, walls, dt, .. } = *self;
        let range = QUEUE_RANGE * self.traffic.look_ahead();
        let to_left = own.left_of(course.finite()?.polar().direction).polar().direction.resized();
        let [left, right] = walls.nearest_walls(&own.query_body(dt), to_left, range);
        let right = right?;
        let corridor = left.map_or(0.0, |left| clamp01(-2.0 * left.direction.dot(right.direction)));
        Some(clamp01(4.0 * (1.0 - right.length / range)) * (1.0 - corridor))
    }

    /// Returns the way along a wall against which neighbors squeeze the agent. Its length is the
    /// need to take it, from 0 to 1. Two agents would otherwise stay wedged in a narrow lane.
    #[cold]
    pub(super) fn way_out_of_wedge(&self, squeeze: VecN<N>) -> Option<Polar<N>> {
        let Self { own, walls, dt, .. } = *self;
        let (Polar { direction, length }, margin) = (squeeze.polar(), self.traffic.margin());
        let [wall, _] = walls.nearest_walls(&own.query_body(dt), direction.resized(), margin);
        let Polar { direction: toward, length: gap } = wall?;
        let squareness = clamp01(10.0 * (toward.resized().dot(direction) - WEDGE_COSINE));
        Some(Polar {
            direction: toward.resized().reject(direction).polar().direction,
            length: clamp01(length) * squareness * clamp01(1.0 - gap / margin),
        })
    }

    /// Returns the velocity with which a squeezed agent that has waited long leaves the nearest
    /// wall. A straight line of agents along a wall could otherwise jam between a corner of the room
    /// and a door post.
    #[cold]
    pub(super) fn buckling(&self, cruise_speed: f32) -> VecN<N> {
        let (body, margin) = (self.own.query_body(self.dt), self.traffic.margin());
        self.walls.nearest_wall(&body, margin).map_or(VecN::ZERO, |wall| {
            let speed = BUCKLING_SPEED * cruise_speed * clamp01(1.0 - wall.length / margin);
            wall.direction.resized() * -speed
        })
    }
}

/// Returns what to add to the desired velocity so that `pressing` does not undo a sidestep away
/// from the wall.
#[inline]
pub(super) fn release<const N: usize>(pressing: VecN<N>, sidestep: VecN<N>) -> VecN<N> {
    let Polar { direction, length } = pressing.polar();
    direction * -min(length, max(0.0, -4.0 * direction.dot(sidestep)))
}
