//! Drives vehicles fast at walls and corners. Their positions are exact, so lag is the only source
//! of error.

use std::f32::consts::TAU;

use scenes::Point;
use scenes::random::Random;
use steermath::walls::{Clearance, Fence, Wall, Walls};
use steermath::wheels::{Pose, Wheels};
use steermath::{checked, distance, from_heading, scale};

use super::garden::depth;
use super::{Machine, wheels};
use crate::support::sweep;

const YARD: [Fence; 1] =
    [checked!(Fence::polygon(&[[-10.0, -10.0], [10.0, -10.0], [10.0, 10.0], [-10.0, 10.0]]))];
const BODY: Clearance = checked!(Clearance::new(0.4, 0.2, 10.0));

/// Heads for `goal` until it is there, for at most `seconds`.
fn reaches(
    machine: &mut Machine,
    goal: Point,
    walls: &Walls<Point>,
    seconds: f32,
    nearest: &mut f32,
) -> bool {
    (0..(seconds / machine.dt) as u32).any(|_| {
        let desired = machine.wheels.arrive_velocity(machine.pose, goal, 0.3, machine.dt);
        machine.drive_among(walls, &BODY, desired);
        *nearest = nearest.min(depth(machine.pose.position, &YARD));
        distance(machine.pose.position, goal) < 0.5
    })
}

/// Drives at the fence from many bearings. Returns the least distance from the vehicle's center to
/// the fence, and how often the vehicle fails to come back.
fn drive_at_fence(wheels: Wheels, lag: f32, dt: f32) -> (f32, usize) {
    let (walls, mut nearest) = (Walls::new(&[]).with_fences(&YARD), f32::INFINITY);
    let stuck = (0..72).step_by(sweep(5, 1)).filter(|&bearing| {
        let mut machine = Machine::new(wheels, lag, dt, Pose::default(), wheels.min_speed());
        let outside = scale(from_heading(bearing as f32 * TAU / 72.0), 15.0);
        reaches(&mut machine, outside, &walls, 60.0, &mut nearest);
        !reaches(&mut machine, [0.0; 2], &walls, 60.0, &mut nearest)
    });
    let stuck = stuck.count();
    (nearest, stuck)
}

#[test]
fn cars_and_boats_that_lag_stay_in_and_come_back() {
    for (name, [speed, acceleration], turning) in [
        ("car", [3.0, 3.0], [2.0, 1.5, 0.0]),
        ("weak car", [3.0, 1.0], [1.0, 1.0, 0.0]),
        ("boat", [2.0, 1.0], [1.0, 0.0, 1.0]),
        ("missile", [2.0, 1.0], [1.5, 0.0, 2.0]),
    ] {
        // Each pair is the motor's response time and the actual lag.
        let runs = [(0.0, 0.0), (0.15, 0.15), (0.3, 0.3), (0.5, 0.5), (0.5, 0.0)].map(
            |(response_time, lag)| {
                drive_at_fence(wheels([speed, acceleration, response_time], turning), lag, 0.05)
            },
        );
        println!("{name}, nearest and stuck: {runs:.2?}");
        assert!(runs.iter().all(|&(nearest, stuck)| nearest > BODY.radius() && stuck == 0));
    }
}

#[test]
fn a_differential_drive_that_lags_is_not_swung_into_the_fence() {
    let walls = Walls::new(&[]).with_fences(&YARD);
    for [speed, acceleration, yaw_rate] in [[0.6, 0.8, 1.2], [2.0, 1.0, 1.2], [3.0, 3.0, 2.0]] {
        let nearest = [0.0, 0.15, 0.3, 0.5].map(|lag| {
            let (wheels, mut nearest) =
                (wheels([speed, acceleration, lag], [yaw_rate, 0.0, 0.0]), f32::INFINITY);
            // It runs along the fence, then is told to turn back through it.
            for gap in [0.6, 0.8, 1.0, 1.5, 2.0, 2.5, 3.0] {
                for degrees in (90..270).step_by(sweep(30, 10)) {
                    let start = Pose { position: [-8.0, gap - 10.0], heading: 0.0 };
                    let mut machine = Machine::new(wheels, lag, 0.05, start, 0.0);
                    for tick in 0..240 {
                        let bearing = if tick < 80 { 0.0 } else { -(degrees as f32).to_radians() };
                        machine.drive_among(&walls, &BODY, scale(from_heading(bearing), speed));
                        nearest = nearest.min(depth(machine.pose.position, &YARD));
                    }
                }
            }
            // Then it gets a new desired velocity every 3 s, for 20 minutes, or for 100 in a full
            // sweep.
            let mut machine = Machine::new(wheels, lag, 0.05, Pose::default(), 0.0);
            let mut random = Random::new(9);
            for desired in
                (0..sweep(400, 2000)).flat_map(|_| [scale(random.direction(), speed); 60])
            {
                machine.drive_among(&walls, &BODY, desired);
                nearest = nearest.min(depth(machine.pose.position, &YARD));
            }
            nearest
        });
        println!("differential drive at {speed}, nearest: {nearest:.2?}");
        // Under a long lag it is still rolling when it is told to pivot.
        assert!(nearest.iter().zip([0.4, 0.39, 0.35, 0.2]).all(|(&it, least)| it >= least));
    }
}

#[test]
fn a_car_takes_a_door_at_any_rate() {
    let jambs = [Wall::line([0.0, -10.0], [0.0, -3.0]), Wall::line([0.0, 3.0], [0.0, 10.0])];
    let walls = Walls::new(&jambs);
    let car = wheels([3.0, 3.0, 0.0], [2.0, 1.5, 0.0]);
    let stuck = [20.0, 60.0, 250.0].map(|rate| {
        let mut random = Random::new(4);
        (0..300)
            .filter(|_| {
                let mut place =
                    |side: f32| [side * random.between(4.0, 16.0), random.between(-6.0, 6.0)];
                let (position, goal) = (place(1.0), place(-1.0));
                let start = Pose { position, heading: random.between(-3.0, 3.0) };
                let mut machine = Machine::new(car, 0.0, 1.0 / rate, start, 0.0);
                !reaches(&mut machine, goal, &walls, 60.0, &mut 0.0)
            })
            .count()
    });
    assert_eq!(stuck, [0; 3]);
}
