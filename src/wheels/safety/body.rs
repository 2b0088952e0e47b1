//! A vehicle's settings and measurements, and the commands and regions that follow from them.

use super::region::Region;
use crate::math::angle::{cos_sin, wrapped};
use crate::math::{VecN, max, min, positive_part, sanitize, saturate};
use crate::wheels::limits::Wheels;
use crate::wheels::pose::{FinitePose, Pose};
use crate::wheels::twist::Twist;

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
    /// The command that was in force at the last update. Other vehicles read this one and not
    /// `latest`, so that the order of the calls does not matter.
    pub(in crate::wheels) in_force: Command,
    pub(in crate::wheels) latest: Option<Command>,
    /// The region of the last command that was checked. It is the claim of a lost vehicle.
    pub(in crate::wheels) last_region: Region,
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
            in_force: Command::default(),
            latest: None,
            last_region: Region::disk(VecN::ZERO, 0.0),
        }
    }
}

impl Body {
    /// Takes the measurements of one tick, or `None` if they are non-finite.
    pub(in crate::wheels) fn update(&mut self, measurements: Option<(FinitePose, Twist)>) {
        let state = &self.state;
        let (tracking, pose, measured) = match (measurements, state.tracking) {
            (Some((pose, measured)), _) => (Tracking::Located, pose, measured),
            (None, Tracking::NeverLocated) => (Tracking::NeverLocated, state.pose, state.measured),
            (None, _) => (Tracking::Lost, state.pose, state.measured),
        };
        // Before its first command, a vehicle is taken to be holding its speed.
        let speed = max(self.slowest_speed(), min(self.wheels.motor().max_speed(), measured.speed));
        let coasting = Command { twist: Twist { speed, yaw_rate: 0.0 }, ..Command::default() };
        self.state = BodyState {
            tracking,
            pose: Pose { heading: wrapped(pose.heading), ..pose },
            measured,
            in_force: state.latest.unwrap_or(coasting),
            last_region: if state.latest.is_some() { state.last_region } else { self.claim() },
            ..*state
        };
    }

    /// Records the command that the vehicle is about to obey.
    pub(in crate::wheels) fn record(&mut self, command: Command) {
        if self.state.tracking == Tracking::Located {
            self.state.last_region = self.region(command);
        }
        self.state.latest = Some(command);
    }

    pub(in crate::wheels) fn position(&self) -> VecN<2> {
        self.state.pose.position
    }

    /// Returns the radius that is kept clear around the measured position. The true center stays at
    /// least one position error from a wall, so no measurement puts it on the wall's other side.
    pub(in crate::wheels) fn size(&self) -> f32 {
        saturate(max(self.radius, self.position_error) + self.position_error)
    }

    pub(in crate::wheels) fn lag(&self) -> f32 {
        self.wheels.motor().response_time()
    }

    pub(in crate::wheels) fn is_boat(&self) -> bool {
        self.wheels.min_speed() > 0.0
    }

    fn slowest_speed(&self) -> f32 {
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

    /// Returns the twist that the backup maneuver settles at, with a boat's circle on `side`.
    pub(in crate::wheels) fn resting_twist(&self, side: f32) -> Twist {
        let speed = self.wheels.min_speed();
        let yaw_rate = sanitize::speed(speed / self.turning_radius());
        Twist { speed, yaw_rate: side * min(yaw_rate, self.wheels.max_yaw_rate()) + 0.0 }
    }

    /// Returns the next command of the backup maneuver.
    pub(in crate::wheels) fn backup(&self, side: f32, dt: f32) -> Command {
        Command { twist: self.limited(self.resting_twist(side), dt), dt, side }
    }

    /// Returns the region that other vehicles must keep out of.
    pub(super) fn claim(&self) -> Region {
        let in_force = self.state.in_force;
        if self.state.tracking != Tracking::Located {
            return self.state.last_region;
        }
        self.region(Command {
            twist: Twist { yaw_rate: 0.0, ..in_force.twist },
            dt: 0.0,
            ..in_force
        })
    }

    /// Returns all that the body can touch if it obeys `command`, and then runs its backup.
    pub(super) fn region(&self, command: Command) -> Region {
        if self.is_boat() { self.loiter_disk(command) } else { self.stopping_sector(command) }
            .saturated()
    }

    /// Returns for how long a machine with dead time may still obey the command in force.
    fn dead_time(&self) -> f32 {
        min(self.lag(), self.state.in_force.dt)
    }

    fn stopping_sector(&self, Command { twist, dt, .. }: Command) -> Region {
        let BodyState { pose, measured, in_force, .. } = self.state;
        let travel = |gear: f32| {
            let speed = gear * measured.speed;
            // A machine that is far faster than its command may be limited by its acceleration.
            let excess = speed - self.wheels.motor().max_acceleration() * self.lag();
            let braking = self.braking_distance(gear * twist.speed, dt);
            positive_part(max(speed, gear * in_force.twist.speed)) * self.lag()
                + max(braking, self.braking_distance(excess, 0.0))
        };
        let (forward, backward) = (travel(1.0), travel(-1.0));
        let turns = [
            measured.yaw_rate * self.lag(),
            in_force.twist.yaw_rate * self.dead_time(),
            twist.yaw_rate * dt,
        ];
        let net_turn = turns[0] + turns[1] + turns[2];
        let total_turn = turns[0].abs() + turns[1].abs() + turns[2].abs();
        // If the turns overflow, the sector is a whole disk and its axis does not matter.
        let bisector = pose.heading + if net_turn.is_finite() { 0.5 * net_turn } else { 0.0 };
        Region {
            apex: pose.position,
            axis: VecN(cos_sin(bisector)) * sign(forward - backward),
            half_angle: 0.5 * total_turn + self.heading_error,
            length: max(forward, backward),
            // At a change of gear, the shorter travel widens the sector of the longer.
            radius: self.size() + min(forward, backward),
        }
    }

    /// The center of the circle on side `s` moves at the speed `v - s R ω`. The disk is widened by
    /// the integral of that speed, until the boat is on its circle.
    fn loiter_disk(&self, Command { twist, dt, side }: Command) -> Region {
        let BodyState { pose, measured, in_force, .. } = self.state;
        let (radius, min_speed) = (self.turning_radius(), self.wheels.min_speed());
        let speed_error = |twist: Twist| (twist.speed - min_speed).abs();
        let turn_error = |twist: Twist| (side * twist.yaw_rate * radius - min_speed).abs();
        let drift = (speed_error(measured) + turn_error(measured)) * self.lag()
            + (speed_error(in_force.twist) + turn_error(in_force.twist)) * self.dead_time()
            + self.braking_distance(speed_error(twist), dt)
            + turn_error(twist) * dt;
        let center = pose.position + pose.forward().perpendicular() * (side * radius);
        Region::disk(center, self.size() + radius * (1.0 + self.heading_error) + drift)
    }
}

/// Returns -1 for a negative number and 1 for any other. Unlike `signum`, it does not read the sign
/// of a NaN, which differs between chips.
pub(in crate::wheels) fn sign(value: f32) -> f32 {
    if value < 0.0 { -1.0 } else { 1.0 }
}
