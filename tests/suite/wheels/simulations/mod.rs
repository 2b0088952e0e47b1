//! Closed loops of wheeled vehicles. With `--nocapture` they print the figures of docs/wheels.md.

mod corners;
mod garden;
mod goals;
mod mower;
mod paths;
mod slots;

use scenes::Point;
use steermath::Motor;
use steermath::walls::{Clearance, Walls};
use steermath::wheels::{Pose, Twist, Wheels};

/// Builds a vehicle from its max speed, acceleration and response time, and from its yaw rate,
/// turning radius and min speed.
fn wheels([speed, acceleration, lag]: [f32; 3], [yaw_rate, radius, min_speed]: [f32; 3]) -> Wheels {
    let wheels = Wheels::new(Motor::new(speed, acceleration, lag).unwrap(), yaw_rate).unwrap();
    wheels.with_turning_radius(radius).unwrap().with_min_speed(min_speed).unwrap()
}

fn tightest_circle(wheels: &Wheels) -> f32 {
    wheels.turning_radius().max(wheels.min_speed() / wheels.max_yaw_rate())
}

/// A machine that follows its commands with a lag, and fails if one is past its limits.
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

    fn drive_among(&mut self, walls: &Walls<Point>, body: &Clearance, desired: Point) {
        self.obey(self.wheels.drive_among_walls(
            self.pose,
            self.command,
            desired,
            walls,
            body,
            self.dt,
        ));
    }

    fn drive(&mut self, desired: Point) {
        self.obey(self.wheels.drive(self.pose.heading, self.command.speed, desired, self.dt));
    }
}
