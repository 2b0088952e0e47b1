//! A rover's control loop, meant to be copied. The rover visits waypoints, avoids a threat and
//! stays inside its fence. Units are meters, seconds and radians. The x axis points north and the y
//! axis points east, so headings are compass bearings.

use steermath::*;

/// The loop runs at 50 Hz.
pub const DT: f32 = 0.02;
pub const FENCE: Bounds<2> = checked!(Bounds::new([0.0, 0.0], [20.0, 12.0]));
pub const WAYPOINTS: [[f32; 2]; 4] = [[18.0, 2.0], [19.5, 11.5], [3.0, 10.0], [2.0, 2.0]];
/// A waypoint counts as visited within this distance.
pub const REACH: f32 = 0.3;

pub const WHEELS: Motor = checked!(Motor::new(1.5, 1.5, 0.1));
/// The rover passes the threat at about half of this distance.
const THREAT_RADIUS: f32 = 4.0;

/// One reading of the sensors. Any number may be NaN.
#[derive(Clone, Copy)]
pub struct Reading {
    pub position: [f32; 2],
    pub compass: f32,
    pub speed: f32,
    pub threat: [f32; 2],
}

/// A command for the wheels. It is always finite.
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

    /// Returns the next command. Call it every `DT`.
    pub fn tick(&mut self, reading: Reading) -> Command {
        let Reading { position, compass, speed, threat } = reading;
        let sensed: [f32; 2] = scale(from_heading(compass), speed);
        let waypoint = WAYPOINTS.get(self.visited).copied();
        // `has_arrived` is false for non-finite data, so a dropout skips no waypoint.
        if waypoint.is_some_and(|waypoint| has_arrived(position, sensed, waypoint, REACH, &WHEELS))
        {
            self.visited += 1;
        }

        // Each stage returns zero for non-finite data, which is a request to brake.
        let onward = arrive_velocity(position, waypoint.unwrap_or(position), &WHEELS, DT);
        let wary = veer_velocity(position, onward, threat, THREAT_RADIUS);
        let desired = contain_velocity(position, sensed, wary, &FENCE, &WHEELS, DT);

        // If the compass or the odometer fails, the rover brakes from its last command.
        let velocity = if length(sensed).is_finite() { sensed } else { self.last.velocity() };
        let next = WHEELS.drive(velocity, desired, DT);
        self.last.speed = length(next);
        if self.last.speed > 0.0 {
            self.last.heading = heading(next);
        }
        self.last
    }
}
