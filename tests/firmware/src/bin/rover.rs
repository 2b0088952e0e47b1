//! Drives the rover through a simulated field with a moving threat, failing sensors and a careless
//! operator, and asserts the outcome. On a real machine, replace `World` with drivers and wait for
//! a timer in the loop.
#![no_std]
#![no_main]

use firmware::board::say;
use firmware::rover::{DT, FENCE, RADIUS, REACH, ROCKS, Reading, Rover, WAYPOINTS, WHEELS};
use scenes::machine::Machine;
use steermath::distance;
use steermath::wheels::{Pose, Twist};

firmware::program!(main);

const LOST: f32 = f32::NAN;
const START: Pose<[f32; 2]> = Pose { position: [2.0, 2.0], heading: 0.0 };

struct World {
    tick: u32,
    machine: Machine,
}

impl World {
    /// The threat moves back and forth across the first leg of the route, and meets the rover
    /// there.
    fn threat(&self) -> [f32; 2] {
        [10.0, 1.0 + (self.tick as f32 * DT * 0.3 % 6.0 - 3.0).abs()]
    }

    /// Each sensor drops out once, for two seconds. On the second leg, the operator drives straight
    /// on at full speed.
    fn sense(&self) -> (Reading, bool) {
        let joystick =
            (1000..1400).contains(&self.tick).then_some(Twist { speed: 9.0, yaw_rate: 0.0 });
        let (pose, twist) = (self.machine.pose(), self.machine.twist());
        let mut reading = Reading { pose, twist, threat: self.threat(), joystick };
        match self.tick {
            100..200 => reading.pose.position[0] = LOST,
            900..1000 => reading.pose.heading = LOST,
            1600..1700 => reading.threat[1] = LOST,
            1900..2000 => reading.twist.speed = LOST,
            _ => return (reading, false),
        }
        (reading, true)
    }
}

fn main() {
    let machine = Machine::new(START, RADIUS, WHEELS.motor().response_time(), 0.0);
    let (mut world, mut rover) = (World { tick: 0, machine }, Rover::new(START));
    let (mut visited, mut closest, mut blind_ticks, mut stops) = (0, f32::INFINITY, 0, 0);
    let mut least_gap = f64::INFINITY;

    while visited < WAYPOINTS.len() || world.machine.twist().speed > 0.01 {
        let (reading, blind) = world.sense();
        let (position, before) = (world.machine.pose().position, world.machine.command.speed);
        let command = rover.tick(reading);
        blind_ticks = if blind { blind_ticks + 1 } else { 0 };
        assert!(!blind || command.speed <= before, "it sped up while blind");
        stops += u32::from(blind_ticks == 100 && command.speed < 0.01);
        if rover.visited() > visited {
            assert!(distance(position, WAYPOINTS[visited]) < REACH, "it skipped a waypoint");
            visited += 1;
        }
        assert!(
            command.speed - before <= WHEELS.motor().max_acceleration() * DT * 1.001,
            "it jerked"
        );
        world.machine.obey(command, DT);
        world.tick += 1;
        least_gap = least_gap.min(world.machine.gap_to_walls(FENCE[0].walls().chain(ROCKS)));
        closest = closest.min(distance(position, world.threat()));
        assert!(world.tick < 10_000, "it is stuck at {position:?}");
    }

    assert_eq!(stops, 4, "it must stop for each dropout");
    assert!(closest > 1.0, "the threat came within {closest} m");
    assert!(least_gap > 0.0, "it touched the fence or the rock");
    assert!(least_gap < 0.02, "the operator must drive it up to the fence");
    let seconds = world.tick as f32 * DT;
    say(format_args!(
        "{visited} waypoints in {seconds:.0} s, {stops} stops, {closest:.1} m from the threat"
    ));
}
