//! The safety filter for a boat, which is any vehicle with a min speed. It cannot stop, so its
//! backup is to *loiter*: to slow down and circle on a side where there is room.

use super::body::{Command, sign};
use super::surroundings::Surroundings;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector};
use crate::wheels::twist::Twist;

/// A boat keeps this fraction of its size free ahead of its circle, and the distance of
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
        Command { twist: self.escape(slowed), dt, side: 0.0 }
    }

    /// The disk holds the boat itself, so no wall can lie between the two.
    #[inline(never)]
    fn can_loiter_after(&self, command: Command) -> bool {
        let (disk, forward) = (self.body.region(command), self.body.state.pose.forward());
        let slack =
            SLACK_FRACTION * self.body.size() + SLACK_TICKS * command.twist.speed.abs() * self.dt;
        let ahead = Polar { direction: forward, length: slack };
        self.space.is_disk_free(disk.apex, disk.radius)
            && self.space.cast(disk.apex, ahead, disk.radius + slack).is_none()
            && self
                .clears_others(&disk, &|normal| if normal.dot(forward) > 0.0 { slack } else { 0.0 })
    }

    /// The circle was found free on an earlier tick, so noise must not make the boat leave it. Only
    /// a gross change does: a new wall, or a fence that the boat has just entered.
    fn still_has_circle(&self) -> bool {
        let (position, center) = (self.body.position(), self.body.claim().apex);
        self.space.is_disk_free(center, 0.5 * self.body.turning_radius())
            && self.space.cast(position, Polar::between(position, center), 0.0).is_none()
    }

    /// Steers a boat that has no free circle, and so no guarantee. It obeys slowly while the water
    /// ahead is free, and otherwise turns toward the freer side.
    fn escape(&self, slowed: Twist) -> Twist {
        let body = self.body;
        let length = ESCAPE_RANGE * (body.turning_radius() + body.wheels.min_speed() * body.lag());
        let free_distance = |turn: f32| {
            let direction = VecN(cos_sin(body.state.pose.heading + turn));
            self.space.cast(body.position(), Polar { direction, length }, body.size())
        };
        if free_distance(0.0).is_none() {
            return slowed;
        }
        let [left, right] =
            [ESCAPE_ANGLE, -ESCAPE_ANGLE].map(|it| free_distance(it).unwrap_or(length));
        body.backup(sign(left - right), self.dt).twist
    }
}
