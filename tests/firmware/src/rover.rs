//! A rover's control loop, to copy. It visits waypoints, keeps from a threat and stays in its
//! fence. Metres, seconds and radians; x is north and y is east, so headings are compass bearings.

use steermath::*;

/// The loop runs at 50 Hz.
pub const DT: f32 = 0.02;
pub const FENCE: Bounds<2> = checked!(Bounds::new([0.0, 0.0], [20.0, 12.0]));
pub const WAYPOINTS: [[f32; 2]; 4] = [[18.0, 2.0], [19.5, 11.5], [3.0, 10.0], [2.0, 2.0]];
/// A waypoint counts as visited within this distance.
pub const REACH: f32 = 0.3;

const WHEELS: Motor = checked!(Motor::new(1.5, 1.5, 0.1));
const ALARM: Switch = checked!(Switch::new(1.5, 4.0)).with_curve(Curve::Cubic);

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
        let velocity: [f32; 2] = scale(from_heading(reading.compass), reading.speed);
        let sound = length(velocity).is_finite() && length(reading.position).is_finite();
        let next = if sound {
            let next = WHEELS.drive(velocity, self.desired(reading), DT);
            FENCE.slide(reading.position, next, DT)
        } else {
            // Those two would answer bad data with an instant stop. Brake from the last command.
            WHEELS.drive(scale(from_heading(self.last.heading), self.last.speed), [0.0; 2], DT)
        };
        let speed = length(next);
        self.last =
            Command { heading: if speed > 0.0 { heading(next) } else { self.last.heading }, speed };
        self.last
    }

    fn desired(&mut self, Reading { position, threat, .. }: Reading) -> [f32; 2] {
        let Some(&waypoint) = WAYPOINTS.get(self.visited) else { return [0.0; 2] };
        if distance(position, waypoint) < REACH {
            self.visited += 1;
        }
        let onward = seek_velocity(position, waypoint, WHEELS.max_speed());
        let away = flee_velocity(position, threat, ALARM.outer(), WHEELS.max_speed());
        // A lost threat counts as near, and fleeing from it is zero, so the rover stops.
        ALARM.blend(distance(position, threat), away, onward)
    }
}
