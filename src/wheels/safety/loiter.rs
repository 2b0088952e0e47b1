//! The safety filter for a boat, which is any vehicle with a min speed. It cannot stop, so its
//! backup is to *loiter*: to slow down and circle on a side where there is room.

use super::body::{Body, Command, Tracking, sign};
use super::surroundings::Surroundings;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, min};
use crate::wheels::twist::Twist;

/// A boat keeps this fraction of its outer radius free ahead of its circle, and the distance of
/// [`SLACK_TICKS`] besides. Without that slack it could never leave the circle again.
const SLACK_FRACTION: f32 = 0.1;
const SLACK_TICKS: f32 = 3.0;
/// A boat with no free circle looks ahead by this many times the distance that it needs to turn.
const ESCAPE_RANGE: f32 = 3.0;
/// It compares the free distances at this angle to either side, in radians.
const ESCAPE_ANGLE: f32 = 0.7;

impl<V: Vector<2>> Surroundings<'_, V> {
    /// Returns the request, or the same turn at a lower speed, if a circle stays free after it.
    /// Otherwise the boat loiters.
    pub(super) fn keep_room_to_loiter(&self, requested: Twist) -> Command {
        let (body, dt) = (self.body, self.dt);
        let full = body.limited(requested, dt);
        let slowed = body.limited(Twist { speed: 0.0, ..full }, dt);
        let side = body.state.in_force.side;
        let first = if side == 0.0 { sign(full.yaw_rate) } else { side };
        for (twist, side) in [(full, first), (full, -first), (slowed, first), (slowed, -first)] {
            let command = Command { twist, dt, side };
            if self.can_loiter_after(command) {
                return command;
            }
        }
        if side != 0.0 && self.still_has_circle() {
            return body.backup(side, dt);
        }
        self.best_circle(first).unwrap_or_else(|| Command {
            twist: self.escape(slowed),
            dt,
            side: 0.0,
        })
    }

    /// Returns whether the disk of a command, and the slack ahead of it, are free. The disk holds
    /// the boat itself, so no wall can lie between the two.
    #[inline(never)]
    fn can_loiter_after(&self, command: Command) -> bool {
        let (disk, forward) = (self.body.region(command), self.body.state.pose.forward());
        let slack = SLACK_FRACTION * self.body.outer_radius()
            + SLACK_TICKS * command.twist.speed.abs() * self.dt;
        let ahead = Polar { direction: forward, length: slack };
        self.space.is_disk_free(disk.apex, disk.radius)
            && self.space.cast(disk.apex, ahead, disk.radius + slack).is_none()
            && self
                .clears_others(&disk, &|normal| if normal.dot(forward) > 0.0 { slack } else { 0.0 })
    }

    /// Returns whether the boat's circle is still usable. It was found free on an earlier tick, so
    /// noise must not make the boat leave it. Only a certain change does: a new wall, a fence that
    /// the boat has just entered, or a vehicle that was placed on the circle.
    fn still_has_circle(&self) -> bool {
        let (body, center) = (self.body, self.body.claim().apex);
        let (position, radius) = (body.position(), body.turning_radius());
        let circle_of =
            |it: &Body| it.turning_radius() * (1.0 - it.heading_error) + it.core_radius();
        let is_on_circle = |other: &Body| {
            // Of two boats that have started on overlapping circles, only one must leave. Comparing
            // their positions picks it.
            let (point, reach) =
                if other.state.in_force.side != 0.0 && other.position().0 < position.0 {
                    (other.claim().apex, circle_of(other))
                } else {
                    (other.position(), other.core_radius())
                };
            other.state.tracking == Tracking::Located
                && Polar::between(center, point).length < circle_of(body) + reach
        };
        self.space.is_disk_free(center, 0.5 * radius)
            && self.space.cast(position, Polar::between(position, center), 0.0).is_none()
            && !self.others().any(is_on_circle)
    }

    /// Starts a boat that has no circle on the one that is farthest from the other vehicles, if one
    /// is free. It may take more than its half of a gap, because it has no backup to fall back on.
    fn best_circle(&self, first: f32) -> Option<Command> {
        let (mut best, mut widest_gap) = (None, 0.0);
        for command in [first, -first].map(|side| self.body.backup(side, self.dt)) {
            let disk = self.body.region(command);
            let gaps = self.others().map(|other| disk.separation(&other.claim()).1);
            let gap = gaps.fold(f32::INFINITY, min);
            if gap > widest_gap && self.space.is_disk_free(disk.apex, disk.radius) {
                (best, widest_gap) = (Some(command), gap);
            }
        }
        best
    }

    /// Steers a boat that has no free circle, and so no guarantee. It obeys slowly while the water
    /// ahead is free, and otherwise turns toward the freer side.
    fn escape(&self, slowed: Twist) -> Twist {
        let body = self.body;
        let length = ESCAPE_RANGE * (body.turning_radius() + body.wheels.min_speed() * body.lag());
        let free_distance = |turn: f32| {
            let direction = VecN(cos_sin(body.state.pose.heading + turn));
            self.cast_among_all(body.position(), Polar { direction, length }, body.outer_radius())
        };
        if free_distance(0.0).is_none() {
            return slowed;
        }
        let [left, right] =
            [ESCAPE_ANGLE, -ESCAPE_ANGLE].map(|it| free_distance(it).unwrap_or(length));
        body.backup(sign(left - right), self.dt).twist
    }
}
