//! Chooses where to stop for a goal that is near an obstacle, or in one.

use super::context::Planner;
use crate::math::{Polar, VecN, Vector, max, min};
use crate::wheels::twist::Twist;

/// A vehicle can stand where this multiple of its outer radius is free. That is just over the
/// radius with which it steers, or it would try to steer around the wall beside its goal.
const STANDING_ROOM: f32 = 1.05;

impl<V: Vector<2>> Planner<'_, V> {
    /// Stops within `tolerance` of a goal, or beside it if the vehicle cannot stand there.
    pub(super) fn park_near(&mut self, goal: VecN<2>, tolerance: f32) -> Twist {
        if Polar::between(self.body.position(), goal).length <= tolerance {
            return self.head_for(goal, tolerance);
        }
        // A vehicle that cannot reverse will not drive right up to a wall.
        let gap = if self.needs_circle() { 2.0 * self.margin } else { 0.0 };
        let (stop, tolerance) = self
            .standing_point(goal, tolerance, gap)
            .unwrap_or_else(|| self.stop_beside(goal, tolerance));
        self.narrow_margin_to_fit(stop);
        self.head_for(stop, tolerance)
    }

    /// Returns a point within `tolerance` of a goal where the vehicle can stand with `gap` to
    /// spare, and what is left of the tolerance.
    pub(super) fn standing_point(
        &mut self,
        goal: VecN<2>,
        tolerance: f32,
        gap: f32,
    ) -> Option<(VecN<2>, f32)> {
        let (space, radius) = (&self.surroundings.space, STANDING_ROOM * self.outer_radius);
        let point = space.pushed_out(goal, radius + gap);
        let left = tolerance - Polar::between(goal, point).length;
        self.signals.is_waiting = self.overlaps_with_stopped(point, radius).next().is_some();
        // A vehicle that waits for its own goal will move, or two that swap places would both wait.
        let is_taken = self
            .overlaps_with_stopped(point, radius)
            .any(|(other, _)| !other.state.signals.is_waiting);
        let has_room = space.penetration(point, radius + gap).is_none() && !is_taken;
        (left >= 0.0 && has_room && !self.is_walled_in(point)).then_some((point, left))
    }

    /// Returns a point with room between a goal and the vehicle, and the tolerance to reach it
    /// with.
    fn stop_beside(&self, goal: VecN<2>, tolerance: f32) -> (VecN<2>, f32) {
        // A vehicle that cannot reverse stops where it still has room to turn. Facing a corner, its
        // circles fit only if it stops earlier still.
        let (room, slack) = match self.needs_circle() {
            true => (self.turning_radius, 0.75 * self.turning_radius + 2.0 * self.margin),
            false => (0.0, 0.25 * self.turning_radius + 0.5 * self.margin),
        };
        let (position, radius) = (self.body.position(), self.outer_radius + self.margin + room);
        let start = self.surroundings.space.nearest_allowed_position(goal, radius).unwrap_or(goal);
        let back = Polar::between(start, position);
        let point_at = |distance: f32| (start + back.direction * distance).saturated();
        let advance = |distance: f32, step: f32| {
            (distance < back.length).then(|| min(distance + step, back.length))
        };
        let stop = self.first_room(0.0, radius, point_at, advance).map_or(position, point_at);
        (stop, max(tolerance, slack))
    }

    /// Narrows the margin of a car with reverse to the gap that it has at `stop`. It would
    /// otherwise back away from the wall there.
    pub(super) fn narrow_margin_to_fit(&mut self, stop: VecN<2>) {
        if self.turning_radius > 0.0 && self.can_reverse() {
            let overlap =
                self.surroundings.space.penetration(stop, self.outer_radius + self.margin);
            self.margin = max(
                self.margin - overlap.unwrap_or(0.0),
                (STANDING_ROOM - 1.0) * self.outer_radius,
            );
        }
    }
}
