//! Checks the trajectory that a vehicle will really follow against the walls, and corrects its
//! desired twist.

use super::drive::DesiredTwist;
use super::limits::Wheels;
use super::pose::FinitePose;
use super::twist::Twist;
use crate::math::{Polar, Vector, clamp01, max, min, saturate};
use crate::walls::query::free_space::FreeSpace;
use crate::walls::steer::clearance::Clearance;

/// The fraction of its desired speed that a car keeps when it slows for a wall that it is only
/// turning toward. At rest it could not steer.
const MIN_SPEED_FRACTION: f32 = 0.125;

/// The checked inputs of one call to [`Wheels::drive_among_walls`].
pub(super) struct TrajectoryCheck<'a, V> {
    pub(super) wheels: &'a Wheels,
    /// The wall queries at the vehicle's current position.
    pub(super) free_space: FreeSpace<'a, V>,
    pub(super) clearance: &'a Clearance,
    pub(super) pose: FinitePose,
    /// The previous command. Its speed is finite and not negative, but its yaw rate is unchecked.
    pub(super) last: Twist,
    pub(super) dt: f32,
}

impl<V: Vector<2>> TrajectoryCheck<'_, V> {
    /// Keeps one full turning circle clear of walls, for a vehicle that cannot turn in place.
    ///
    /// Returns `desired` unless the circles on both sides are about to be blocked. In that case it
    /// returns the tightest turn toward the clearer side.
    pub(super) fn keep_turning_circle_clear(&self, desired: DesiredTwist) -> DesiredTwist {
        let wheels = self.wheels;
        if wheels.turning_radius_at(wheels.min_speed()) == 0.0 {
            return desired;
        }
        let twist = self.command_for(desired);
        let speed = max(self.last.speed, twist.speed);
        let lag = wheels.motor().response_time();
        let turning_radius = wheels.turning_radius_at(speed);
        let required = saturate(turning_radius + self.clearance.radius() + self.clearance.margin());
        // This is the distance to the walls from the center of the turning circle on one side,
        // which is 1 for left and -1 for right. A lagging vehicle travels on before a turn takes
        // effect. `lags` is that delay in response times: 0 if the vehicle is already in this turn,
        // 1 if it is going straight, and 2 if it is in the opposite turn.
        let free_radius = |pose: FinitePose, side: f32, lags: f32| {
            let forward = pose.forward();
            let lag_distance = saturate(saturate(speed * lag) * lags);
            let start = (pose.position + forward * lag_distance).saturated();
            let center = (start + forward.perpendicular() * (side * turning_radius)).saturated();
            self.free_space.distance_to_walls(center, required)
        };
        let worst_case =
            |pose, side| min(free_radius(pose, side, 0.0), free_radius(pose, side, 2.0));
        let predicted = self.pose.along_arc(twist, saturate(self.dt + lag));
        if worst_case(predicted, 1.0) >= required || worst_case(predicted, -1.0) >= required {
            return desired;
        }
        // A side that is clear for any delay wins. The last command may only just have started, so
        // it is used to estimate the delay only when neither side is.
        let score = |side: f32| match worst_case(self.pose, side) {
            radius if radius > required - 0.5 * self.clearance.margin() => (true, radius),
            _ => (false, free_radius(self.pose, side, 1.0 - side * self.last_turn_fraction())),
        };
        let side = if score(1.0) >= score(-1.0) { 1.0 } else { -1.0 };
        DesiredTwist {
            speed: min(desired.speed, wheels.cornering_speed()),
            yaw_rate: side * f32::INFINITY,
        }
    }

    /// Returns how hard the last command turned, from -1 for fully right to 1 for fully left.
    fn last_turn_fraction(&self) -> f32 {
        let Twist { speed, yaw_rate } = self.last;
        if speed == 0.0 || !yaw_rate.is_finite() {
            return 0.0;
        }
        clamp01(saturate(yaw_rate.abs() * self.wheels.turning_radius_at(speed)) / speed)
            .copysign(yaw_rate)
    }

    /// Slows a car for the walls that it will face after turning for its stopping time.
    ///
    /// A car that came to face a wall at too high a speed would have to brake in a straight line,
    /// and would lose its clear turning circle.
    pub(super) fn slow_for_walls_after_turn(&self, desired: DesiredTwist) -> DesiredTwist {
        if self.wheels.turning_radius() == 0.0 {
            return desired;
        }
        let twist = self.command_for(desired);
        let turned = self.pose.along_arc(twist, self.stopping_time(twist));
        let Some(free_space) = self.free_space.moved_to(turned.position) else { return desired };
        let speed = self.safe_speed(&free_space, turned, desired.speed);
        DesiredTwist { speed: max(speed, MIN_SPEED_FRACTION * desired.speed), ..desired }
    }

    /// Slows the vehicle for the walls along its current heading.
    pub(super) fn slow_for_walls_ahead(&self, desired: DesiredTwist) -> DesiredTwist {
        DesiredTwist {
            speed: self.safe_speed(&self.free_space, self.pose, desired.speed),
            ..desired
        }
    }

    /// Limits `speed` so that the vehicle can arrive at the first wall along the heading of `pose`.
    fn safe_speed(&self, free_space: &FreeSpace<V>, pose: FinitePose, speed: f32) -> f32 {
        let motor = self.wheels.motor();
        let length = motor.approach_distance(speed, self.dt);
        match free_space.cast(&Polar { direction: pose.forward(), length }) {
            Some(distance) if distance > 0.0 => min(speed, motor.approach_speed(distance, self.dt)),
            Some(_) => 0.0,
            None => speed,
        }
    }

    /// Returns whether the next step is clear, and the vehicle could then brake to a stop in a
    /// straight line.
    pub(super) fn can_stop_after(&self, desired: DesiredTwist) -> bool {
        let twist = self.command_for(desired);
        if twist.speed == 0.0 {
            return true;
        }
        let next = self.pose.along_arc(twist, self.dt);
        // A lagging vehicle keeps turning for one response time after it is told to go straight.
        let after_lag = next.along_arc(twist, self.wheels.motor().response_time());
        let length = saturate(twist.speed * self.stopping_time(twist));
        let is_clear = |free_space: &FreeSpace<V>, facing: FinitePose| {
            free_space.cast(&Polar { direction: facing.forward(), length }).is_none()
        };
        self.free_space.cast(&Polar::between(self.pose.position, next.position)).is_none()
            && (self.free_space.moved_to(next.position))
                .is_some_and(|at_next| is_clear(&at_next, next) && is_clear(&at_next, after_lag))
    }

    /// Returns the command that `desired` becomes within the vehicle's limits.
    fn command_for(&self, desired: DesiredTwist) -> Twist {
        self.wheels.apply_limits(desired, self.last.speed, self.dt)
    }

    /// Returns a time `t` such that one step and a full stop cover at most `twist.speed * t`.
    fn stopping_time(&self, twist: Twist) -> f32 {
        saturate(self.dt + self.wheels.motor().stopping_distance_per_speed(twist.speed))
    }
}
