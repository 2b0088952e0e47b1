//! A vehicle's settings and measurements, and the limits of its next command.

use super::region::Region;
use crate::math::{VecN, max, min, positive_part, sanitize, saturate};
use crate::wheels::limits::Wheels;
use crate::wheels::pose::{FinitePose, Pose};
use crate::wheels::twist::Twist;

/// The gap that a moving vehicle keeps, as a fraction of its outer radius. A pivot may use half of
/// it, so that a vehicle which has stopped at a wall can always turn away.
pub(in crate::wheels) const SKIN: f32 = 0.02;
/// A boat with no yaw limit circles at no more than this many radians per unit of time.
const MAX_LOITER_YAW_RATE: f32 = 1000.0;

/// All that the safety filter knows about one vehicle. The state is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Body {
    pub(in crate::wheels) wheels: Wheels,
    pub(in crate::wheels) radius: f32,
    pub(in crate::wheels) reverse_speed: f32,
    pub(in crate::wheels) position_error: f32,
    pub(in crate::wheels) heading_error: f32,
    pub(in crate::wheels) state: BodyState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct BodyState {
    pub(in crate::wheels) tracking: Tracking,
    /// The last finite pose, with its heading in `-π..=π`.
    pub(in crate::wheels) pose: FinitePose,
    pub(in crate::wheels) measured: Twist,
    /// The lowest and the highest twist that the past commands can have produced, with any lag up
    /// to the response time. It makes up for a measurement that reads too low.
    pub(in crate::wheels) expected: [Twist; 2],
    /// The command that was in force at the last update. Other vehicles read this one and not
    /// `latest`, so that the order of the calls does not matter.
    pub(in crate::wheels) in_force: Command,
    /// The last command. Its `dt` is zero once an update has accounted for it.
    pub(in crate::wheels) latest: Option<Command>,
    /// The region of the last command that was checked. It is the claim of a lost vehicle.
    pub(in crate::wheels) last_region: Region,
    pub(in crate::wheels) signals: Signals,
}

/// What a vehicle's planner tells the planners of the others. The filter does not read it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Signals {
    /// Another vehicle stands on this one's goal.
    pub(in crate::wheels) is_waiting: bool,
    /// The vehicle wants to move, but finds no way around what is in front of it.
    pub(in crate::wheels) is_blocked: bool,
}

/// How much is known about where the vehicle is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) enum Tracking {
    NeverLocated,
    /// The last update was non-finite, so the measurements are older ones.
    Lost,
    Located,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(in crate::wheels) struct Command {
    pub(in crate::wheels) twist: Twist,
    pub(in crate::wheels) dt: f32,
    /// The side on which a boat has a free circle: 1 for left, -1 for right, and 0 for neither.
    pub(in crate::wheels) side: f32,
}

impl BodyState {
    pub(in crate::wheels) fn never_located() -> Self {
        Self {
            tracking: Tracking::NeverLocated,
            pose: Pose { position: VecN::ZERO, heading: 0.0 },
            measured: Twist::default(),
            expected: [Twist::default(); 2],
            in_force: Command::default(),
            latest: None,
            last_region: Region::disk(VecN::ZERO, 0.0),
            signals: Signals::default(),
        }
    }
}

impl Body {
    pub(in crate::wheels) fn position(&self) -> VecN<2> {
        self.state.pose.position
    }

    /// Returns the radius that is kept clear around the measured position. The true center stays at
    /// least one position error from a wall, so no measurement puts it on the wall's other side.
    pub(in crate::wheels) fn outer_radius(&self) -> f32 {
        saturate(max(self.radius, self.position_error) + self.position_error)
    }

    /// Returns the radius around the measured position that the body certainly covers. It may be
    /// negative.
    pub(in crate::wheels) fn core_radius(&self) -> f32 {
        (1.0 - SKIN) * self.radius - self.position_error
    }

    pub(in crate::wheels) fn lag(&self) -> f32 {
        self.wheels.motor().response_time()
    }

    pub(in crate::wheels) fn is_boat(&self) -> bool {
        self.wheels.min_speed() > 0.0
    }

    pub(super) fn slowest_speed(&self) -> f32 {
        if self.is_boat() { self.wheels.min_speed() } else { -self.reverse_speed }
    }

    /// Returns the radius of the tightest circle. For a boat it is never zero, so that the yaw rate
    /// of its backup is finite.
    pub(in crate::wheels) fn turning_radius(&self) -> f32 {
        let (speed, radius) = (self.wheels.min_speed(), self.wheels.turning_radius());
        if !self.is_boat() {
            return radius;
        }
        let by_yaw_rate = speed / min(self.wheels.max_yaw_rate(), MAX_LOITER_YAW_RATE);
        saturate(max(max(radius, by_yaw_rate), max(self.radius, f32::MIN_POSITIVE)))
    }

    /// Returns the distance of commands that hold `speed` for `time`, and then ramp down to zero.
    /// A negative speed gives zero.
    pub(in crate::wheels) fn braking_distance(&self, speed: f32, time: f32) -> f32 {
        let braking_time = 0.5 * speed / self.wheels.motor().max_acceleration();
        if speed > 0.0 { speed * (time + braking_time) } else { 0.0 }
    }

    /// Returns about where the vehicle would come to rest if it braked now.
    pub(in crate::wheels) fn stopping_point(&self) -> VecN<2> {
        let speed = self.state.measured.speed;
        let travel = saturate(speed * self.wheels.motor().stopping_distance_per_speed(speed.abs()));
        (self.position() + self.state.pose.forward() * travel).saturated()
    }

    /// Returns the twist nearest to `twist` that the vehicle may be given next. It is finite.
    pub(in crate::wheels) fn limited(&self, twist: Twist, dt: f32) -> Twist {
        let (wheels, motor) = (&self.wheels, self.wheels.motor());
        let goal = max(self.slowest_speed(), min(motor.max_speed(), twist.speed));

        // These speeds are along the gear of the command in force.
        let gear = sign(self.state.in_force.twist.speed);
        let commanded = gear * self.state.in_force.twist.speed;
        let measured = positive_part(gear * self.state.measured.speed);
        let change = motor.max_acceleration() * dt;
        // The command may drop to the measured speed at once. It does not wind up far beyond that
        // speed, or a blocked wheel would lengthen the stop that follows.
        let low = min(commanded, measured) - change;
        let windup_limit = measured + motor.max_acceleration() * (self.lag() + dt);
        let high = min(commanded, max(windup_limit, wheels.min_speed())) + change;
        let speed = saturate(gear * max(low, min(high, gear * goal))) + 0.0;

        // With no turning radius the quotient is +inf or NaN, and `min` picks the max yaw rate.
        let limit = saturate(min(wheels.max_yaw_rate(), speed.abs() / self.turning_radius()));
        Twist { speed, yaw_rate: max(-limit, min(limit, twist.yaw_rate)) + 0.0 }
    }

    /// Returns the twist that the backup maneuver settles at, with a boat's circle on `side`. A
    /// boat that has no free circle keeps to the side of its last turn.
    pub(in crate::wheels) fn resting_twist(&self, side: f32) -> Twist {
        let last_turn = self.state.latest.map_or(0.0, |command| command.twist.yaw_rate);
        let (speed, side) =
            (self.wheels.min_speed(), if side == 0.0 { sign(last_turn) } else { side });
        let yaw_rate = sanitize::speed(speed / self.turning_radius());
        Twist { speed, yaw_rate: side * min(yaw_rate, self.wheels.max_yaw_rate()) + 0.0 }
    }

    /// Returns the next command of the backup maneuver.
    pub(in crate::wheels) fn backup(&self, side: f32, dt: f32) -> Command {
        Command { twist: self.limited(self.resting_twist(side), dt), dt, side }
    }
}

/// Returns -1 for a negative number and 1 for any other. Unlike `signum`, it does not read the sign
/// of a NaN, which differs between chips.
pub(in crate::wheels) fn sign(value: f32) -> f32 {
    if value < 0.0 { -1.0 } else { 1.0 }
}
