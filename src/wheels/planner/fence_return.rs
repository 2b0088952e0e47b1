//! Brings a vehicle back from the forbidden side of a fence.
//!
//! The fence blocks the vehicle again as soon as its center is in. A car that came in beside a
//! corner would then be wedged, so it aims for a place where it has room to turn.

use core::f32::consts::TAU;

use super::context::Planner;
use super::course::Course;
use crate::math::{Polar, VecN, Vector, min, positive_part};
use crate::wheels::safety::body::sign;
use crate::wheels::twist::Twist;

impl<V: Vector<2>> Planner<'_, V> {
    /// Returns the twist that leads back in, or `None` if the vehicle is on the allowed side or
    /// there is no room for it there.
    pub(super) fn return_to_fences(&mut self) -> Option<Twist> {
        let (space, position) = (&self.surroundings.space, self.body.position());
        if space.fences_allow(position) {
            return None;
        }
        let tight = self.outer_radius + self.margin;
        let target = (space.nearest_allowed_position(position, tight + self.turning_radius))
            .or_else(|| space.nearest_allowed_position(position, tight))?;
        let line = Polar::between(position, target);
        let speed = self.stopping_speed(line.length, 1.0);
        self.turn.is_making_room = false;
        if self.turning_radius == 0.0 || space.cast(position, line, self.outer_radius).is_some() {
            // Wall avoidance finds its own way in.
            return Some(self.steer_along(VecN::ZERO, speed, f32::INFINITY));
        }
        let error = self.bearing(line.direction);
        let is_free = |&turn: &f32| {
            let length = turn.abs() * self.turning_radius + self.margin;
            self.free_length(Course { gear: 1.0, turn, length, gap: 0.5 * self.margin }) >= length
        };
        let Some(turn) = [error, error - TAU * sign(error), 0.0].into_iter().find(is_free) else {
            return Some(self.steer(line.direction, speed));
        };
        // It must be able to stop within the fence that it cannot see yet.
        let speed = min(speed, self.body.wheels.cornering_speed());
        Some(Twist { speed, yaw_rate: self.yaw_rate_for(turn) })
    }

    /// Returns the speed at which an idle vehicle moves off a fence that it certainly overlaps.
    /// Wall avoidance supplies the direction.
    pub(super) fn speed_off_fences(&self) -> f32 {
        let (position, radius) = (self.body.position(), self.body.core_radius());
        let allowed =
            self.surroundings.space.nearest_allowed_position(position, positive_part(radius));
        if allowed.is_some_and(|it| it != position) {
            self.stopping_speed(self.margin, 0.0)
        } else {
            0.0
        }
    }
}
