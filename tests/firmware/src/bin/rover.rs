//! Drives the rover through a simulated field with a moving threat and failing sensors, and asserts
//! the outcome. On a real machine, replace `World` with drivers and wait for a timer in the loop.
#![no_std]
#![no_main]

use firmware::board::say;
use firmware::rover::{Command, DT, FENCE, REACH, Reading, Rover, WAYPOINTS, WHEELS};
use steermath::{advance, distance};

firmware::program!(main);

const LOST: f32 = f32::NAN;

struct World {
    tick: u32,
    position: [f32; 2],
    wheels: Command,
}

impl World {
    /// The threat moves back and forth across the first leg of the route, and meets the rover
    /// there.
    fn threat(&self) -> [f32; 2] {
        [10.0, 1.0 + (self.tick as f32 * DT * 0.3 % 6.0 - 3.0).abs()]
    }

    /// Each sensor drops out once, for two seconds.
    fn sense(&self) -> (Reading, bool) {
        let mut reading = Reading {
            position: self.position,
            compass: self.wheels.heading,
            speed: self.wheels.speed,
            threat: self.threat(),
        };
        match self.tick {
            100..200 => reading.position[0] = LOST,
            900..1000 => reading.compass = LOST,
            1200..1300 => reading.threat[1] = LOST,
            1500..1600 => reading.speed = LOST,
            _ => return (reading, false),
        }
        (reading, true)
    }

    fn act(&mut self, command: Command) {
        self.position = advance(self.position, command.velocity(), DT);
        self.wheels = command;
        self.tick += 1;
    }
}

fn main() {
    let wheels = Command { heading: 0.0, speed: 0.0 };
    let mut world = World { tick: 0, position: [2.0, 2.0], wheels };
    let mut rover = Rover::default();
    let (mut visited, mut closest, mut blind_ticks, mut stops) = (0, f32::INFINITY, 0, 0);

    while visited < WAYPOINTS.len() || world.wheels.speed > 0.01 {
        let (reading, blind) = world.sense();
        let (before, command) = (world.wheels.speed, rover.tick(reading));
        blind_ticks = if blind { blind_ticks + 1 } else { 0 };
        assert!(!blind || command.speed <= before, "it sped up while blind");
        stops += u32::from(blind_ticks == 100 && command.speed < 0.01);
        if rover.visited() > visited {
            assert!(distance(world.position, WAYPOINTS[visited]) < REACH, "it skipped a waypoint");
            visited += 1;
        }
        let (from, to) = (world.wheels.velocity(), command.velocity());
        assert!(distance(from, to) <= WHEELS.max_acceleration() * DT * 1.001, "it jerked");
        assert_eq!(FENCE.slide(world.position, to, DT), to, "it needed the edge rule");
        world.act(command);
        assert!(FENCE.contains(world.position), "it left the fence");
        closest = closest.min(distance(world.position, world.threat()));
        assert!(world.tick < 10_000, "it is stuck at {:?}", world.position);
    }

    assert_eq!(stops, 4, "it must stop for each dropout");
    assert!(closest > 1.0, "the threat came within {closest} m");
    let seconds = world.tick as f32 * DT;
    say(format_args!(
        "{visited} waypoints in {seconds:.0} s, {stops} stops, {closest:.1} m from the threat"
    ));
}
