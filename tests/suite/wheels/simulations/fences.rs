//! Drives vehicles fast at fences, and brings them back from outside.

use std::f32::consts::{PI, TAU};

use scenes::Point;
use scenes::random::Random;
use steermath::walls::{Fence, Wall};
use steermath::wheels::Pose;
use steermath::{distance, from_heading, length, scale};

use crate::support::sweep;
use crate::wheels::robot::*;

const YARD: [Point; 4] = rectangle(10.0, 10.0);

/// Sends a robot at its fence for half a minute, and returns whether it then comes back.
fn comes_back(mut robot: Robot, bearing: f32, has_goal: bool) -> bool {
    let (level, outside) = (Level::fenced(&YARD), scale(from_heading(bearing), 15.0));
    for _ in 0..robot.ticks(30.0) {
        robot.tick(&level, |vehicle, walls, dt| match has_goal {
            true => vehicle.drive_to(outside, 0.3, walls, &[], dt),
            false => vehicle.drive(outside, walls, &[], dt),
        });
    }
    let seconds = robot.drive_to([0.0; 2], 0.3, &level, 90.0);
    assert!(robot.nearest > 0.0, "{robot:?}");
    seconds.is_some()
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
        for (response_time, lag) in [(0.0, 0.0), (0.15, 0.15), (0.3, 0.3), (0.5, 0.5), (0.5, 0.0)] {
            let mut robot = Robot::new(
                Pose::default(),
                0.4,
                wheels([speed, acceleration, response_time], turning),
            );
            robot.machine.lags = [lag; 2];
            for (step, has_goal) in
                (0..72).step_by(sweep(9, 1)).flat_map(|step| [(step, true), (step, false)])
            {
                let is_back = comes_back(robot.clone(), step as f32 * TAU / 72.0, has_goal);
                assert!(is_back, "{name} with a lag of {lag} in {response_time}, at step {step}");
            }
        }
    }
}

#[test]
fn random_cars_without_reverse_come_back_from_a_fence() {
    let stuck = (0..sweep(50, 2000)).filter(|&seed| {
        let mut random = Random::new(seed);
        let robot = random_robot(&mut random, &Level::fenced(&YARD), true, false);
        !comes_back(robot, random.between(-PI, PI), seed % 4 == 0)
    });
    assert_eq!(stuck.collect::<Vec<_>>(), []);
}

#[test]
fn a_differential_drive_that_lags_is_not_swung_into_a_wall() {
    let level = Level::of([Wall::line([-50.0, 0.4], [50.0, 0.4])]);
    let mut robot = Robot::new(Pose::default(), 0.25, wheels([3.0, 2.0, 0.5], [4.0, 0.0, 0.0]));
    for tick in 0..300 {
        let desired = [if tick < 80 { 3.0 } else { -3.0 }, 0.0];
        robot.tick(&level, |vehicle, walls, dt| vehicle.drive(desired, walls, &[], dt));
    }
    assert!(robot.nearest > 0.0 && robot.position()[0] < -3.0, "{robot:?}");
}

#[test]
fn a_boat_with_no_yaw_limit_turns_before_a_wall() {
    let level = Level::of([Wall::line([5.0, -50.0], [5.0, 50.0])]);
    for lag in [0.0, 0.2] {
        let mut robot =
            Robot::new(Pose::default(), 0.25, wheels([2.0, 1.0, lag], [f32::INFINITY, 0.0, 1.0]));
        for _ in 0..400 {
            robot.tick(&level, |vehicle, walls, dt| vehicle.drive([2.0, 0.0], walls, &[], dt));
        }
        assert!(robot.nearest > 0.0 && robot.nearest < 1.5, "{robot:?}");
    }
}

#[test]
fn a_lagging_missile_stays_in_a_round_fence() {
    let level = Level { walls: Vec::new(), fences: vec![Fence::circle([0.0; 2], 50.0).unwrap()] };
    let mut robot = Robot::new(Pose::default(), 0.5, wheels([20.0, 10.0, 0.5], [2.0, 0.0, 20.0]));
    let distances = (0..2400).map(|_| {
        robot.tick(&level, |vehicle, walls, dt| vehicle.drive([20.0, 0.0], walls, &[], dt));
        length(robot.position())
    });
    assert!((35.0..49.5).contains(&distances.fold(0.0, f32::max)));
}

#[test]
fn vehicles_come_in_from_outside_a_fence_and_reach_its_center() {
    let level = Level::fenced(&YARD);
    let starts = [
        [14.0, 14.0],
        [11.0, 11.0],
        [10.2, 10.1],
        [12.0, 9.5],
        [10.3, 8.0],
        [10.1, 0.0],
        [25.0, 3.0],
    ];
    for (name, turning, reverse) in [
        ("differential drive", [1.0, 0.0, 0.0], 0.0),
        ("car with reverse", [1.0, 2.0, 0.0], 0.5),
        ("car without reverse", [1.0, 2.0, 0.0], 0.0),
        ("boat", [1.0, 0.0, 1.0], 0.0),
    ] {
        for ([x, y], step) in starts
            .into_iter()
            .flat_map(|start| (0..24).step_by(sweep(3, 1)).map(move |step| (start, step)))
        {
            let body = wheels([1.5, 2.0, 0.15], turning);
            let mut robot =
                Robot::new(pose(x, y, step as f32 * TAU / 24.0), 0.4, body).with_reverse(reverse);
            let seconds = robot.drive_to([0.0; 2], 0.3, &level, 60.0);
            assert!(seconds.is_some(), "{name} from {x}, {y} at step {step}: {robot:?}");
        }
    }
}

#[test]
fn a_vehicle_outside_its_fence_drives_back_in_with_no_desired_velocity() {
    let level = Level { walls: Vec::new(), fences: vec![Fence::circle([0.0, 6.0], 5.0).unwrap()] };
    for turning in [[1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [1.0, 0.0, 1.0]] {
        for heading in [0.0, 1.5, 3.0, -1.5] {
            let mut robot =
                Robot::new(pose(0.0, 0.0, heading), 0.25, wheels([2.0, 1.0, 0.125], turning));
            for _ in 0..1200 {
                robot.tick(&level, |vehicle, walls, dt| vehicle.drive([0.0; 2], walls, &[], dt));
            }
            assert!(distance(robot.position(), [0.0, 6.0]) < 4.75, "{robot:?}");
        }
    }
}

#[test]
fn a_car_takes_a_door_at_any_rate() {
    let level =
        Level::of([Wall::line([0.0, -10.0], [0.0, -3.0]), Wall::line([0.0, 3.0], [0.0, 10.0])]);
    let car = wheels([3.0, 3.0, 0.0], [2.0, 1.5, 0.0]);
    let stuck = [20.0, 60.0, 250.0].map(|rate| {
        let mut random = Random::new(4);
        let is_stuck = |_: &u32| {
            let mut place =
                |side: f32| [side * random.between(4.0, 16.0), random.between(-6.0, 6.0)];
            let (position, goal) = (place(1.0), place(-1.0));
            let mut robot =
                Robot::new(Pose { position, heading: random.between(-3.0, 3.0) }, 0.4, car);
            robot.dt = 1.0 / rate;
            robot.drive_to(goal, 0.3, &level, 60.0).is_none()
        };
        (0..sweep(50, 300)).filter(is_stuck).count()
    });
    assert_eq!(stuck, [0; 3]);
}
