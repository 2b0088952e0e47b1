//! The checks of a body's real course among walls.

use super::drive::Aim;
use super::limits::Wheels;
use super::pose::FinitePose;
use super::twist::Twist;
use crate::math::{Polar, Vector, clamp01, max, min, saturate};
use crate::walls::query::free_space::FreeSpace;
use crate::walls::steer::clearance::Clearance;

/// The share of its speed that a car keeps for what it has not yet turned to. At rest it could not steer.
const CRAWL: f32 = 0.125;

pub(super) struct Driver<'a, V> {
    pub(super) wheels: &'a Wheels,
    pub(super) sight: FreeSpace<'a, V>,
    pub(super) clearance: &'a Clearance,
    pub(super) pose: FinitePose,
    /// Its speed is screened, and its yaw rate is not.
    pub(super) last: Twist,
    pub(super) dt: f32,
}

impl<V: Vector<2>> Driver<'_, V> {
    pub(super) fn keeping_a_circle(&self, aim: Aim) -> Aim {
        let wheels = self.wheels;
        if wheels.circle_at(wheels.min_speed()) == 0.0 {
            return aim;
        }
        let twist = self.twist_for(aim);
        let (speed, lag) = (max(self.last.speed, twist.speed), wheels.motor().response_time());
        let circle = wheels.circle_at(speed);
        let needed = saturate(circle + self.clearance.radius() + self.clearance.margin());
        // A machine that lags runs on before a turn bites: for no lag if it is in that turn already,
        // for one if it goes straight, and for two if it is in the opposite turn.
        let room = |pose: FinitePose, side: f32, lags: f32| {
            let (ahead, run_on) = (pose.ahead(), saturate(saturate(speed * lag) * lags));
            let start = (pose.position + ahead * run_on).saturated();
            self.sight
                .room_about((start + ahead.perpendicular() * (side * circle)).saturated(), needed)
        };
        let sure_room = |pose, side| min(room(pose, side, 0.0), room(pose, side, 2.0));
        let soon = self.pose.along_arc(twist, saturate(self.dt + lag));
        if sure_room(soon, 1.0) >= needed || sure_room(soon, -1.0) >= needed {
            return aim;
        }
        // The last command may have only just begun, so it counts only when neither side is sure.
        let merit = |side: f32| match sure_room(self.pose, side) {
            sure if sure > needed - 0.5 * self.clearance.margin() => (true, sure),
            _ => (false, room(self.pose, side, 1.0 - side * self.last_lock())),
        };
        let side = if merit(1.0) >= merit(-1.0) { 1.0 } else { -1.0 };
        Aim { speed: min(aim.speed, wheels.cornering_speed()), yaw_rate: side * f32::INFINITY }
    }

    /// How hard the last command turned, from -1 for fully right to 1 for fully left.
    fn last_lock(&self) -> f32 {
        let Twist { speed, yaw_rate } = self.last;
        if speed == 0.0 || !yaw_rate.is_finite() {
            return 0.0;
        }
        clamp01(saturate(yaw_rate.abs() * self.wheels.circle_at(speed)) / speed).copysign(yaw_rate)
    }

    /// A car that met the wall too fast would have to brake in a straight line, and lose its circle.
    pub(super) fn slowed_for_what_it_turns_to(&self, aim: Aim) -> Aim {
        if self.wheels.turning_radius() == 0.0 {
            return aim;
        }
        let twist = self.twist_for(aim);
        let turned = self.pose.along_arc(twist, self.stopping_time(twist));
        let Some(there) = self.sight.moved_to(turned.position) else { return aim };
        let speed = self.speed_along(&there, turned, aim.speed);
        Aim { speed: max(speed, CRAWL * aim.speed), ..aim }
    }

    pub(super) fn slowed_for_what_is_ahead(&self, aim: Aim) -> Aim {
        Aim { speed: self.speed_along(&self.sight, self.pose, aim.speed), ..aim }
    }

    /// The most of `speed` that leaves room to arrive at the first wall along a heading.
    fn speed_along(&self, sight: &FreeSpace<V>, pose: FinitePose, speed: f32) -> f32 {
        let motor = self.wheels.motor();
        let length = motor.approach_distance(speed, self.dt);
        match sight.run(&Polar { direction: pose.ahead(), length }) {
            Some(run) if run > 0.0 => min(speed, motor.approach_speed(run, self.dt)),
            Some(_) => 0.0,
            None => speed,
        }
    }

    pub(super) fn can_stop_after(&self, aim: Aim) -> bool {
        let twist = self.twist_for(aim);
        if twist.speed == 0.0 {
            return true;
        }
        let next = self.pose.along_arc(twist, self.dt);
        // A machine that lags turns this much further after it is told to go straight.
        let settled = next.along_arc(twist, self.wheels.motor().response_time());
        let length = saturate(twist.speed * self.stopping_time(twist));
        let is_free = |there: &FreeSpace<V>, facing: FinitePose| {
            there.run(&Polar { direction: facing.ahead(), length }).is_none()
        };
        self.sight.run(&Polar::between(self.pose.position, next.position)).is_none()
            && (self.sight.moved_to(next.position))
                .is_some_and(|there| is_free(&there, next) && is_free(&there, settled))
    }

    fn twist_for(&self, aim: Aim) -> Twist {
        self.wheels.toward(aim, self.last.speed, self.dt)
    }

    /// Its stop covers no more ground than going on for this long.
    fn stopping_time(&self, twist: Twist) -> f32 {
        saturate(self.dt + self.wheels.motor().coasting_time(twist.speed))
    }
}
