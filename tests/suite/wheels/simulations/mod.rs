//! Closed loops of wheeled vehicles. With `--nocapture` they print figures for the manual.

mod detours;
mod encounters;
mod errands;
mod fences;
mod garden;
mod goals;
mod joystick;
mod maneuvers;
mod mower;
mod paths;
mod slots;

use scenes::Point;
use steermath::wheels::{Pose, Twist, Wheels};

use super::robot::wheels;

fn tightest_circle(wheels: &Wheels) -> f32 {
    wheels.turning_radius().max(wheels.min_speed() / wheels.max_yaw_rate())
}

/// A machine for `Wheels::drive`. It follows its commands with a lag, and fails if one is past its limits.
struct Machine {
    wheels: Wheels,
    lag: f32,
    dt: f32,
    pose: Pose<Point>,
    command: Twist,
    actual: Twist,
}

impl Machine {
    fn new(wheels: Wheels, lag: f32, dt: f32, pose: Pose<Point>, speed: f32) -> Self {
        let command = Twist { speed, yaw_rate: 0.0 };
        Self { wheels, lag, dt, pose, command, actual: command }
    }

    fn obey(&mut self, command: Twist) {
        let (wheels, motor, turn) = (self.wheels, self.wheels.motor(), command.yaw_rate.abs());
        let change = (command.speed - self.command.speed).abs();
        assert!(
            (wheels.min_speed()..=motor.max_speed()).contains(&command.speed)
                && change <= motor.max_acceleration() * self.dt + 1e-6 * motor.max_speed()
                && turn <= wheels.max_yaw_rate()
                && turn * wheels.turning_radius() <= command.speed * (1.0 + 1e-6),
            "{command:?} after {:?} is past {wheels:?}",
            self.command
        );
        let fraction = 1.0 - (-self.dt / self.lag).exp();
        self.actual.speed += (command.speed - self.actual.speed) * fraction;
        self.actual.yaw_rate += (command.yaw_rate - self.actual.yaw_rate) * fraction;
        (self.pose, self.command) = (self.pose.advance(self.actual, self.dt), command);
    }

    fn drive(&mut self, desired: Point) {
        self.obey(self.wheels.drive(self.pose.heading, self.command.speed, desired, self.dt));
    }
}
