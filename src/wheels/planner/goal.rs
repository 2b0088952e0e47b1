//! Drives along a desired velocity, or to a point.

use core::f32::consts::PI;

use super::context::Planner;
use super::course::Course;
use super::maneuver::Turn;
use crate::math::angle::{cos_sin, wrapped};
use crate::math::{Polar, VecN, Vector, max, min};
use crate::wheels::twist::Twist;

/// The vehicle looks at least this many outer radii ahead for a goal, so that it finds a detour
/// even when it is slow.
const MIN_LOOK_AHEAD: f32 = 8.0;
/// The arc to a goal uses this fraction of the max yaw rate, and leaves the rest for corrections.
const ARC_FRACTION: f32 = 0.7;
/// A car makes room if its turning circle would miss the goal by this fraction of the tolerance.
const MISS_FRACTION: f32 = 0.7;
/// It has made room once the goal is this fraction of the turning radius outside that circle.
const ROOM_FRACTION: f32 = 0.15;
/// A vehicle that cannot reverse slows down so that the drive to its goal always lasts this many
/// time constants of its heading.
const SETTLING_TIMES: f32 = 3.0;

impl<V: Vector<2>> Planner<'_, V> {
    pub(in crate::wheels) fn drive(&mut self, desired: VecN<2>) -> Twist {
        let Polar { direction, length } = desired.polar();
        self.return_to_fences().unwrap_or_else(|| {
            let speed = if length > 0.0 { length } else { self.speed_off_fences() };
            self.steer_along(direction, speed, f32::INFINITY)
        })
    }

    pub(in crate::wheels) fn drive_to(&mut self, goal: VecN<2>, tolerance: f32) -> Twist {
        self.return_to_fences().unwrap_or_else(|| self.park_near(goal, tolerance))
    }

    /// Drives to within `tolerance` of a point.
    #[inline(never)]
    pub(super) fn head_for(&mut self, goal: VecN<2>, tolerance: f32) -> Twist {
        let Polar { direction, length: distance } = Polar::between(self.body.position(), goal);
        if distance <= tolerance {
            self.turn = Turn::default();
            return Twist::default();
        }
        let bearing = self.bearing(direction);
        let [cos, sin] = cos_sin(bearing.abs());
        let tangent = self.tangent_toward(goal);
        if tangent.is_some() {
            self.turn.is_making_room = false;
        } else if self.turning_radius > 0.0 {
            self.turn.is_making_room =
                self.needs_room(VecN([cos, sin]) * distance, distance, tolerance);
            if self.turn.is_making_room {
                return self.steer(direction, self.stopping_speed(self.turning_radius, 1.0));
            }
            if let Some(twist) = self.back_up_to(wrapped(bearing + PI), distance) {
                return twist;
            }
        }
        let mut speed = self.stopping_speed(distance, 1.0);
        if self.needs_circle() {
            // A miss costs a whole loop, so the heading gets time to settle.
            speed = min(speed, distance / (SETTLING_TIMES * self.body.wheels.turn_time(self.dt)));
        }
        let line = tangent.unwrap_or(Polar { direction, length: distance });
        let look_ahead = max(self.look_ahead(speed), MIN_LOOK_AHEAD * self.outer_radius);
        let bent =
            self.avoid(Polar { length: speed, ..line }, min(look_ahead, line.length), distance);
        let arc_speed =
            ARC_FRACTION * self.body.wheels.max_yaw_rate() * distance / (2.0 * sin.abs());
        self.steer(bent.direction, min(bent.length, arc_speed))
    }

    /// Returns whether a goal is too far inside the turning circle to be reached. `goal` is in the
    /// vehicle's frame, and mirrored onto its left side.
    fn needs_room(&self, goal: VecN<2>, distance: f32, tolerance: f32) -> bool {
        let radius = self.turning_radius;
        let outside = Polar::between(VecN([0.0, radius]), goal.saturated()).length - radius;
        let (pose, mut room) = (self.body.state.pose, ROOM_FRACTION * radius);
        let ahead = Polar {
            direction: pose.forward(),
            length: self.look_ahead(self.body.state.measured.speed),
        };
        if self.can_reverse() {
            room = min(room, 0.5 * distance);
        } else if self.turn.is_making_room
            && self.surroundings.space.cast(pose.position, ahead, self.outer_radius).is_none()
        {
            // It takes a longer run if the walls leave space for one.
            room += self.body.wheels.turn_margin(self.stopping_speed(radius, 0.0), self.dt);
        }
        outside < if self.turn.is_making_room { room } else { -MISS_FRACTION * tolerance }
    }

    /// Reverses to a goal that is close behind, if the way there is free. `error` is its bearing
    /// from the rear.
    fn back_up_to(&self, error: f32, distance: f32) -> Option<Twist> {
        let course =
            Course { gear: -1.0, turn: 2.0 * error, length: distance, gap: 0.5 * self.margin };
        let is_close_behind = error.abs() < 0.5 * PI && distance < 2.0 * self.turning_radius;
        (self.can_reverse() && is_close_behind && self.free_length(course) >= distance).then(|| {
            Twist {
                speed: -self.stopping_speed(distance, -1.0),
                yaw_rate: self.yaw_rate_for(error),
            }
        })
    }
}
