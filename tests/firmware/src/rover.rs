//! A rover's control loop, to copy. It visits waypoints, keeps from a threat and stays in its
//! fence. Metres, seconds and radians; x is north and y is east, so headings are compass bearings.

use steermath::*;

/// The loop runs at 50 Hz.
pub const DT: f32 = 0.02;
pub const FENCE: Bounds<2> = checked!(Bounds::new([0.0, 0.0], [20.0, 12.0]));
pub const WAYPOINTS: [[f32; 2]; 4] = [[18.0, 2.0], [19.5, 11.5], [3.0, 10.0], [2.0, 2.0]];
/// A waypoint counts as visited within this distance.
pub const REACH: f32 = 0.3;

pub const WHEELS: Motor = checked!(Motor::new(1.5, 1.5, 0.1));
/// It passes the threat at about half of this.
const THREAT_RADIUS: f32 = 4.0;

/// What the sensors say. Any of it may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    pub position: [f32; 2],
    pub compass: f32,
    pub speed: f32,
    pub threat: [f32; 2],
}

/// What the wheels are to do. It is always finite.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub heading: f32,
    pub speed: f32,
}

impl Command {
    pub fn velocity(self) -> [f32; 2] {
        scale(from_heading(self.heading), self.speed)
    }
}

#[derive(Default)]
pub struct Rover {
    visited: usize,
    last: Command,
}

impl Rover {
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Call it every `DT`.
    pub fn tick(&mut self, reading: Reading) -> Command {
        let Reading { position, compass, speed, threat } = reading;
        let sensed: [f32; 2] = scale(from_heading(compass), speed);
        let waypoint = WAYPOINTS.get(self.visited).copied();
        // Never true of bad data, so a dropout skips no waypoint.
        if waypoint.is_some_and(|waypoint| has_arrived(position, sensed, waypoint, REACH, &WHEELS))
        {
            self.visited += 1;
        }

        // Each stage answers bad data with zero, which is a request to brake.
        let onward = arrive_velocity(position, waypoint.unwrap_or(position), &WHEELS, DT);
        let wary = veer_velocity(position, onward, threat, THREAT_RADIUS);
        let desired = contain_velocity(position, sensed, wary, &FENCE, &WHEELS, DT);

        // Without a compass or an odometer, it brakes from its last command.
        let velocity = if length(sensed).is_finite() { sensed } else { self.last.velocity() };
        let next = WHEELS.drive(velocity, desired, DT);
        self.last.speed = length(next);
        if self.last.speed > 0.0 {
            self.last.heading = heading(next);
        }
        self.last
    }
}
