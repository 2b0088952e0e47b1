//! The safety filter for a vehicle that can stop.

use super::body::{Command, SKIN};
use super::region::Region;
use super::surroundings::Surroundings;
use crate::math::{Vector, max, positive_part};
use crate::wheels::twist::Twist;

/// A lagging speed never quite reaches zero, so this fraction of the skin counts as no travel.
const NEGLIGIBLE_TRAVEL: f32 = 1.0 / 1024.0;
/// The number of bisection steps in the search for a safe speed.
const BISECTION_STEPS: usize = 4;

impl<V: Vector<2>> Surroundings<'_, V> {
    /// Returns the request at the nearest speed after which the vehicle can stop. If its turn is
    /// unsafe at every speed, the vehicle brakes in a straight line.
    pub(super) fn keep_room_to_stop(&self, requested: Twist) -> Command {
        let at_speed = |speed: f32| {
            let twist = self.body.limited(Twist { speed, ..requested }, self.dt);
            Command { twist, dt: self.dt, side: 0.0 }
        };
        let (full, backup) = (at_speed(requested.speed), self.body.backup(0.0, self.dt));
        if self.can_stop_after(full) {
            return full;
        }
        let (mut safe, mut unsafe_speed) = (at_speed(backup.twist.speed), full.twist.speed);
        if safe == full || !self.can_stop_after(safe) {
            // The backup continues a command that was found safe. Before the first there is none,
            // and the measured speed that it starts from may be noise.
            let is_unchecked = self.body.state.latest.is_none() && !self.can_stop_after(backup);
            return if is_unchecked {
                Command { twist: Twist::default(), ..backup }
            } else {
                backup
            };
        }
        for _ in 0..BISECTION_STEPS {
            let middle = at_speed(0.5 * safe.twist.speed + 0.5 * unsafe_speed);
            if self.can_stop_after(middle) {
                safe = middle;
            } else {
                unsafe_speed = middle.twist.speed;
            }
        }
        safe
    }

    #[inline(never)]
    fn can_stop_after(&self, command: Command) -> bool {
        let (sector, outer_radius) = (self.body.region(command), self.body.outer_radius());
        let skin = SKIN * outer_radius;
        // Near a wall only the direction of a sector is tested, so a change of gear needs both.
        let opposite =
            Region { axis: -sector.axis, length: sector.radius - outer_radius, ..sector };
        if opposite.length > NEGLIGIBLE_TRAVEL * skin
            && !self.sector_clears_walls(&opposite, 0.25 * skin)
        {
            return false;
        }
        let is_clear = |sector: &Region, skin: f32| {
            self.sector_clears_walls(sector, skin) && self.clears_others(sector, &|_| skin)
        };
        if command.twist.speed == 0.0 {
            return sector.length <= NEGLIGIBLE_TRAVEL * skin
                || is_clear(&sector, 0.5 * skin)
                || sector.length <= skin && self.is_in_contact();
        }
        // A step that is lost to rounding would always be accepted, and the body would creep on.
        let rounding = sector.apex.max_abs() * f32::EPSILON;
        let length = max(max(sector.length, 0.5 * skin + 64.0 * rounding), f32::MIN_POSITIVE);
        let half_angle = sector.half_angle + 2.0 * rounding / length;
        is_clear(&Region { length, half_angle, ..sector }, skin)
    }

    /// Returns whether the body certainly overlaps something already. It may then pivot to get
    /// away, even though it is not quite at rest.
    fn is_in_contact(&self) -> bool {
        let radius = self.body.core_radius();
        !self.space.is_disk_free(self.body.position(), positive_part(radius))
            || self.others().any(|other| self.distance_to(other) < radius + other.core_radius())
    }
}
