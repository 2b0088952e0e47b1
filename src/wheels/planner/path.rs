//! Follows a path, and takes a detour where the path is blocked.

use super::avoid::PADDING;
use super::context::Planner;
use super::maneuver::Task;
use crate::behavior::path::Path;
use crate::behavior::path::cursor::{Aim, PathPoint};
use crate::math::{Polar, VecN, Vector, max, min};
use crate::wheels::twist::Twist;

/// A car parks from this many turning radii away, which is as far as it drives off to turn back.
const PARKING_RANGE: f32 = 3.0;
/// The most points of the path that are tested for an obstacle on each tick.
const MAX_SAMPLES: u8 = 32;

impl<V: Vector<2>> Planner<'_, V> {
    pub(in crate::wheels) fn follow(&mut self, path: &mut Path<'_, V>, tolerance: f32) -> Twist {
        if let Some(twist) = self.return_to_fences() {
            return twist;
        }
        let (position, motor) = (self.body.position(), self.body.wheels.motor());
        // A detour ends at once if its obstacle goes away, as one from a sensor may.
        if let Task::Detour { blocked, rejoin } = self.last_task
            && path.passes_through(rejoin)
            && self.is_blocked(blocked)
        {
            return self.detour(path, blocked, rejoin, tolerance);
        }
        let Some(aim) = path.aim(position, &motor, self.dt) else { return Twist::default() };
        let range = max(path.look_ahead(), PARKING_RANGE * self.turning_radius);
        if let Some(end) = aim.end.filter(|&end| Polar::between(position, end).length <= range) {
            return self.park_near(end, tolerance);
        }
        match self.first_blocked_point(path, &aim) {
            Some(point) => self.detour(path, point.position, point, tolerance),
            None => {
                let direction = Polar::between(position, aim.target.position).direction;
                let free = Polar { direction, length: f32::INFINITY };
                let line = self.tangent_toward(aim.target.position).unwrap_or(free);
                self.steer_along(line.direction, aim.speed, line.length)
            }
        }
    }

    /// Tests the point that the vehicle aims at. A car must turn earlier than that, so it also
    /// tests the path beyond, at points that are too close together for a wall to fit between.
    fn first_blocked_point(&self, path: &Path<'_, V>, aim: &Aim<2>) -> Option<PathPoint<2>> {
        let range = if self.turning_radius > 0.0 {
            self.look_ahead(aim.speed) - path.look_ahead()
        } else {
            0.0
        };
        let (spacing, mut point) = (2.0 * self.outer_radius, aim.target);
        for sample in 1..=MAX_SAMPLES {
            if self.is_blocked(point.position) {
                return Some(point);
            }
            let is_in_range = f32::from(sample) * spacing < range;
            point = path.point_after(point, spacing, aim.target).filter(|_| is_in_range)?;
        }
        None
    }

    fn is_blocked(&self, point: VecN<2>) -> bool {
        self.penetration(point, PADDING * self.outer_radius).is_some()
    }

    /// Drives to the first point from `start` on where the vehicle has room, to rejoin the path
    /// there. The path's progress stays where it was until that point is near and in sight.
    fn detour(
        &mut self,
        path: &mut Path<'_, V>,
        blocked: VecN<2>,
        start: PathPoint<2>,
        tolerance: f32,
    ) -> Twist {
        let advance = |point, distance| path.point_after(point, distance, start);
        let first_room = |radius| self.first_room(start, radius, |point| point.position, advance);
        let roomy = self
            .needs_circle()
            .then(|| first_room(self.outer_radius + self.margin + self.turning_radius));
        let rejoin = roomy.flatten().or_else(|| first_room(self.passing_radius()));
        self.task = Task::Detour { blocked, rejoin: rejoin.unwrap_or(start) };
        // If all the rest is blocked, the vehicle waits for it to clear.
        let Some(rejoin) = rejoin else { return self.park_near(start.position, tolerance) };

        let position = self.body.position();
        let line = Polar::between(position, rejoin.position);
        let reach = max(path.look_ahead(), tolerance);
        if line.length <= reach
            && self.surroundings.space.cast(position, line, self.outer_radius).is_none()
        {
            path.skip_to(rejoin);
            self.task = Task::None;
        }
        self.head_for(rejoin.position, 0.5 * min(reach, line.length))
    }
}
