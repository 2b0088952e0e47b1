//! Brings a vehicle to rest at a pose. The dock's *axis* is the line through it along its heading.

use super::context::Planner;
use super::course::Course;
use super::maneuver::{Docking, Task};
use super::multi_point_turn::BLOCKED_GAP;
use crate::math::angle::{complementary_sine, wrapped};
use crate::math::{Polar, Vector, max, min, positive_part, sqrt};
use crate::wheels::pose::FinitePose;
use crate::wheels::safety::body::sign;
use crate::wheels::twist::Twist;

/// The vehicle stops within this fraction of both tolerances, and then stays while it is within the
/// tolerances themselves. So noise does not set it off again.
const STOP_FRACTION: f32 = 0.6;
/// The distance from the staging point to the dock, in turning radii. A car that cannot reverse
/// takes twice as long a run.
const APPROACH_LENGTH: f32 = 3.0;
/// Walls shorten that distance, but not below this.
const MIN_APPROACH_LENGTH: f32 = 2.0;
/// On the axis, a car covers at most this fraction of its turning radius in its reaction time.
const APPROACH_STEP: f32 = 0.1;

/// A pose to dock at, and the tolerances of distance and angle.
#[derive(Clone, Copy)]
pub(in crate::wheels) struct Dock {
    pub(in crate::wheels) pose: FinitePose,
    pub(in crate::wheels) distance: f32,
    pub(in crate::wheels) angle: f32,
}

/// The vehicle's pose in the dock's frame.
#[derive(Clone, Copy)]
struct DockError {
    /// The distance that remains along the axis. It is negative beyond the dock.
    remaining: f32,
    /// The distance to the left of the axis.
    offset: f32,
    distance: f32,
    angle: f32,
}

impl<V: Vector<2>> Planner<'_, V> {
    pub(in crate::wheels) fn dock(&mut self, dock: Dock) -> Twist {
        if let Some(twist) = self.return_to_fences() {
            return twist;
        }
        let Some((position, distance)) =
            self.standing_point(dock.pose.position, dock.distance, 0.0)
        else {
            return self.park_near(dock.pose.position, dock.distance);
        };
        self.narrow_margin_to_fit(position);
        let pose = FinitePose { position, heading: wrapped(dock.pose.heading) };
        let dock = Dock { pose, distance, ..dock };
        let (pose, axis) = (self.body.state.pose, dock.pose.forward());
        let Polar { direction, length: distance } =
            Polar::between(dock.pose.position, pose.position);
        let error = DockError {
            remaining: -distance * direction.dot(axis),
            offset: distance * direction.dot(axis.perpendicular()),
            distance,
            angle: wrapped(pose.heading - dock.pose.heading),
        };
        let last = if let Task::Docking(phase) = self.last_task { phase } else { Docking::Staging };
        let fraction = if last == Docking::Docked { 1.0 } else { STOP_FRACTION };
        let (phase, twist) =
            if distance <= fraction * dock.distance && error.angle.abs() <= fraction * dock.angle {
                (Docking::Docked, Twist::default())
            } else if self.turning_radius == 0.0 {
                self.dock_by_pivoting(dock, error, last)
            } else {
                self.dock_along_axis(dock, error, last)
            };
        self.task = Task::Docking(phase);
        twist
    }

    /// A differential drive goes to the dock's position, and turns there.
    fn dock_by_pivoting(
        &mut self,
        dock: Dock,
        error: DockError,
        last: Docking,
    ) -> (Docking, Twist) {
        let fraction = if last == Docking::Staging { 0.5 } else { 1.0 };
        if error.distance > fraction * dock.distance {
            return (Docking::Staging, self.head_for(dock.pose.position, 0.0));
        }
        if error.angle.abs() <= STOP_FRACTION * dock.angle {
            return (Docking::Docked, Twist::default());
        }
        (Docking::Aligning, Twist { speed: 0.0, yaw_rate: self.yaw_rate_to(dock.pose.heading) })
    }

    /// A car goes to a staging point on the axis, and then follows the axis to the dock.
    fn dock_along_axis(&mut self, dock: Dock, error: DockError, last: Docking) -> (Docking, Twist) {
        let (radius, DockError { remaining, offset, angle, .. }) = (self.turning_radius, error);
        let run = APPROACH_LENGTH * radius * if self.can_reverse() { 1.0 } else { 2.0 };
        let back = Polar { direction: -dock.pose.forward(), length: run };
        let free =
            self.surroundings.cast_among_all(dock.pose.position, back, self.outer_radius + radius);
        let staging_distance = max(free.unwrap_or(run), MIN_APPROACH_LENGTH * radius);
        let staging = (dock.pose.position + back.direction * staging_distance).saturated();

        // This is the run in which an S-bend removes the offset and the heading error.
        let needed =
            min(run, 3.0 * sqrt(offset.abs() * radius) + radius * (2.0 * angle.abs() + 0.5));
        let is_near_axis =
            offset.abs() < 3.0 * radius && -radius < remaining && remaining < run + 3.0 * radius;
        let is_lined_up = offset.abs() < 0.5 * radius
            && angle.abs() < 0.5
            && (self.can_reverse() || remaining >= needed);
        // Following the axis avoids nothing, so the car must pass any obstacle on it first.
        let line = Polar::between(self.body.position(), dock.pose.position);
        let is_obstructed = remaining > staging_distance + radius
            && self
                .surroundings
                .cast_among_all(self.body.position(), line, self.outer_radius + 0.5 * self.margin)
                .is_some();
        let is_staged = Polar::between(self.body.position(), staging).length < radius;
        let is_blocked = |gear: f32, length: f32| {
            let length = min(length, BLOCKED_GAP * self.margin);
            self.free_length(Course { gear, turn: 0.0, length, gap: 0.1 * self.margin }) < length
        };
        let retry = if self.can_reverse() { Docking::BackingOff } else { Docking::Staging };
        let phase = match last {
            _ if !is_near_axis || is_obstructed => Docking::Staging,
            Docking::Staging if is_lined_up || is_staged => Docking::Approaching,
            Docking::Approaching
                if remaining < 0.3 * dock.distance || is_blocked(1.0, remaining) =>
            {
                retry
            }
            Docking::BackingOff if remaining >= needed || is_blocked(-1.0, run) => {
                Docking::Approaching
            }
            Docking::Docked | Docking::Aligning => retry,
            phase => phase,
        };
        let twist = match phase {
            Docking::Staging => self.park_near(staging, 0.0),
            Docking::BackingOff => self.track_axis(error, -1.0, run),
            _ => self.track_axis(error, 1.0, remaining),
        };
        (phase, twist)
    }

    /// Steers onto the axis in one gear, at a speed that stops in `distance`.
    fn track_axis(
        &self,
        DockError { offset, angle, .. }: DockError,
        gear: f32,
        distance: f32,
    ) -> Twist {
        let radius = self.turning_radius;
        // The car joins the axis on an arc of 1.5 turning radii, and then closes in exponentially.
        let cos = positive_part(1.0 - offset.abs() / (1.5 * radius));
        let intercept =
            min(libm::atan2f(complementary_sine(cos), cos), offset.abs() / (0.4 * radius));
        let limit = APPROACH_STEP * radius / (self.body.lag() + self.dt);
        let speed = min(
            self.stopping_speed(distance, gear),
            min(limit, self.body.wheels.cornering_speed()),
        );
        let error = wrapped(-gear * sign(offset) * intercept - angle);
        Twist { speed: gear * speed, yaw_rate: self.yaw_rate_for(error) }
    }
}
