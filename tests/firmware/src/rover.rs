//! A skid-steer rover's control loop, meant to be copied. The rover visits waypoints, avoids a
//! threat and stays inside its fence. An operator can take over with a joystick. Units are meters,
//! seconds and radians. The x axis points north and the y axis points east, so headings are compass
//! bearings and a positive yaw rate turns right.

use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, Wheels};
use steermath::{Motor, checked, distance, veer_velocity};

/// The loop runs at 50 Hz.
pub const DT: f32 = 0.02;
pub const FENCE: [Fence; 1] =
    [checked!(Fence::polygon(&[[0.0, 0.0], [20.0, 0.0], [20.0, 12.0], [0.0, 12.0]]))];
pub const ROCKS: [Wall<[f32; 2]>; 1] = [Wall::circle([12.0, 10.5], 0.8)];
pub const WAYPOINTS: [[f32; 2]; 4] = [[18.0, 2.0], [19.5, 11.5], [3.0, 10.0], [2.0, 2.0]];
/// A waypoint counts as visited within this distance.
pub const REACH: f32 = 0.3;

pub const WHEELS: Wheels = checked!(Wheels::new(checked!(Motor::new(1.5, 1.5, 0.1)), 2.0));
pub const RADIUS: f32 = 0.3;
/// The rover passes the threat at about half of this distance.
const THREAT_RADIUS: f32 = 4.0;

/// One reading of the sensors. Any number may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    pub pose: Pose<[f32; 2]>,
    /// The speed from the encoders, and the yaw rate from the gyro.
    pub twist: Twist,
    pub threat: [f32; 2],
    /// The operator's command, while the joystick is held.
    pub joystick: Option<Twist>,
}

pub struct Rover {
    vehicle: Vehicle<[f32; 2]>,
    visited: usize,
}

impl Rover {
    pub fn new(start: Pose<[f32; 2]>) -> Self {
        Self { vehicle: Vehicle::new(start, RADIUS, WHEELS).with_reverse(0.5), visited: 0 }
    }

    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Returns the next command, which is always finite. Call it every `DT`.
    pub fn tick(&mut self, Reading { pose, twist, threat, joystick }: Reading) -> Twist {
        let walls = Walls::new(&ROCKS).with_fences(&FENCE);
        // If the pose or the twist is NaN, the vehicle brakes whatever it is asked for.
        self.vehicle.update(pose, twist);
        if let Some(command) = joystick {
            return self.vehicle.guard(command, &walls, &[], DT);
        }

        let waypoint = WAYPOINTS.get(self.visited).copied();
        // A NaN distance is never within reach, so a dropout skips no waypoint.
        if waypoint.is_some_and(|waypoint| distance(pose.position, waypoint) < REACH) {
            self.visited += 1;
        }
        // Each stage returns zero for non-finite data, which is a request to brake.
        let onward = WHEELS.arrive_velocity(pose, waypoint.unwrap_or(pose.position), 0.0, DT);
        let desired = veer_velocity(pose.position, onward, threat, THREAT_RADIUS);
        self.vehicle.drive(desired, &walls, &[], DT)
    }
}
