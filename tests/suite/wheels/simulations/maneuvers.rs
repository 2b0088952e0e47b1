//! Cars in tight places: near goals, gates, dead ends and docks.

use std::f32::consts::{PI, TAU};

use scenes::Point;
use scenes::random::Random;
use steermath::walls::{Wall, Walls};
use steermath::wheels::{Pose, Vehicle};
use steermath::{distance, from_heading, scale};

use crate::support::sweep;
use crate::wheels::robot::*;

fn car(start: Pose<Point>, reverse: f32) -> Robot {
    Robot::new(start, 0.35, wheels([1.5, 1.5, 0.15], [1.5, 1.5, 0.0])).with_reverse(reverse)
}

/// Runs a scene from many seeds, and asserts that it succeeds in at least `percent` of them.
#[track_caller]
fn assert_succeeds(
    name: &str,
    count: usize,
    percent: usize,
    scene: impl Fn(&mut Random) -> (Robot, Option<f32>),
) {
    let (mut failed, mut total) = (Vec::new(), 0.0);
    for seed in 0..count {
        let (robot, seconds) = scene(&mut Random::new(seed as u64));
        assert!(robot.nearest > 0.0, "{name}: {seed} touches");
        seconds.map_or_else(|| failed.push(seed), |seconds| total += seconds);
    }
    let passed = count - failed.len();
    println!("{name}: {passed} of {count}, in {:.1} s on average", total / passed as f32);
    assert!(100 * passed >= percent * count, "{name}: {failed:?} fail");
}

#[test]
fn a_car_reaches_goals_inside_its_turning_circle() {
    for reverse in [0.0, 0.5] {
        for (bearing, range) in (0..16).flat_map(|step| [0.3, 1.0, 2.0].map(|range| (step, range)))
        {
            let goal = scale(from_heading(bearing as f32 * TAU / 16.0), range);
            let seconds =
                car(Pose::default(), reverse).drive_to(goal, 0.1, &Level::default(), 20.0);
            assert!(seconds.is_some(), "{goal:?} with a reverse of {reverse}");
        }
    }
}

#[test]
fn random_vehicles_reach_near_goals_whether_or_not_they_really_lag() {
    for (name, is_car, is_boat) in
        [("differential drives", false, false), ("cars", true, false), ("boats", false, true)]
    {
        assert_succeeds(&format!("near goals, {name}"), sweep(60, 2000), 100, |random| {
            let motor =
                [random.between(0.5, 4.0), random.between(0.5, 5.0), random.between(0.0, 0.6)];
            let (yaw_rate, radius) = (random.between(0.5, 3.0), random.between(0.3, 3.0));
            let min_speed = if is_boat { motor[0] * random.between(0.2, 1.0) } else { 0.0 };
            let body = wheels(motor, [yaw_rate, if is_car { radius } else { 0.0 }, min_speed]);
            let reverse =
                if is_boat { 0.0 } else { random.between(-1.0, 1.0).max(0.0).ceil() * 0.4 };
            let mut robot = Robot::new(Pose::default(), random.between(-0.2, 0.5).max(0.0), body)
                .with_reverse(reverse);
            robot.dt = 1.0 / random.between(10.0, 120.0);
            robot.machine.lags = [motor[2] * random.below(2) as f32; 2];
            let circle = if is_boat { min_speed / yaw_rate } else { radius };
            let goal = scale(random.direction(), circle * random.between(0.1, 4.0));
            let tolerance = (0.05 * circle).max(min_speed * robot.dt);
            let seconds = robot.drive_to(goal, tolerance, &Level::default(), 120.0);
            (robot, seconds)
        });
    }
}

#[test]
fn a_car_passes_gates_twice_its_width() {
    for (width, reverse) in [1.4, 3.0].into_iter().flat_map(|width| [(width, 0.0), (width, 0.5)]) {
        let level = Level::of(
            [1.0, -1.0].map(|side| Wall::line([0.0, side * width / 2.0], [0.0, side * 12.0])),
        );
        assert_succeeds(
            &format!("gate of {width}, reverse {reverse}"),
            sweep(20, 200),
            if reverse == 0.0 && width < 2.0 { 98 } else { 100 },
            |random| {
                let mut robot = car(
                    pose(
                        random.between(-12.0, -5.0),
                        random.between(-4.0, 4.0),
                        random.between(-PI, PI),
                    ),
                    reverse,
                );
                let goal = [6.0, random.between(-3.0, 3.0)];
                // A longer way leads around the ends of the walls.
                let seconds =
                    robot.drive_to(goal, 0.1, &level, 60.0).filter(|_| robot.traveled < 38.0);
                (robot, seconds)
            },
        );
    }
}

#[test]
fn a_car_with_reverse_leaves_dead_ends() {
    for width in [1.4, 2.0, 3.0] {
        let level = Level::of(outline(&rectangle(8.0, width / 2.0)));
        assert_succeeds(&format!("dead end of {width}"), sweep(20, 200), 95, |random| {
            let y = random.between(-1.0, 1.0) * (width / 2.0 - 0.45);
            let mut robot = car(pose(random.between(5.0, 7.5), y, random.between(-0.6, 0.6)), 0.5);
            let seconds = robot.drive_to([-5.0, 0.0], 0.1, &level, 120.0);
            (robot, seconds)
        });
    }
}

#[test]
fn every_kind_docks_within_two_centimeters_and_stays() {
    let bay = [[-1.5, 0.6], [0.5, 0.6], [0.5, -0.6], [-1.5, -0.6]];
    for (place, level) in [("open", Level::default()), ("bay", Level::of(&outline(&bay)[..3]))] {
        for (name, turning_radius, reverse) in [
            ("differential drive", 0.0, 0.0),
            ("car with reverse", 1.5, 0.5),
            ("car without reverse", 1.5, 0.0),
        ] {
            assert_succeeds(&format!("dock, {place}, {name}"), sweep(20, 200), 95, |random| {
                let start = level.free_pose(
                    random,
                    8.0,
                    if reverse < turning_radius - 1.0 { 3.6 } else { 0.5 },
                );
                let body = wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]);
                let mut robot = Robot::new(start, 0.35, body).with_reverse(reverse);
                let mut ticks_docked = 0;
                let seconds = robot.run_until(
                    &level,
                    120.0,
                    |vehicle, walls, dt| vehicle.dock(Pose::default(), 0.02, 0.03, walls, &[], dt),
                    |it| {
                        let is_docked = it.has_parked_at([0.0; 2], 0.02)
                            && it.machine.pose().heading.abs() <= 0.03;
                        ticks_docked = if is_docked { ticks_docked + 1 } else { 0 };
                        ticks_docked > 40
                    },
                );
                (robot, seconds.map(|seconds| seconds - 2.0))
            });
        }
    }
}

#[test]
fn random_vehicles_dock_with_noisy_sensors() {
    let level = Level::default();
    assert_succeeds("dock, random and noisy", sweep(30, 600), 95, |random| {
        let (is_car, reverses) = (random.below(3) > 0, random.below(2) == 0);
        let noise = Noise { position: 0.003, heading: 0.005, speed: 0.01, yaw_rate: 0.01 };
        let mut robot = random_robot(random, &level, is_car, reverses).with_declared_noise(noise);
        let goal = level.free_pose(random, 8.0, 0.0);
        let seconds = robot.run_until(
            &level,
            180.0,
            |vehicle, walls, dt| vehicle.dock(goal, 0.02, 0.03, walls, &[], dt),
            |it| {
                let angle = distance(
                    from_heading::<Point>(it.machine.pose().heading),
                    from_heading(goal.heading),
                );
                it.has_parked_at(goal.position, 0.02) && angle <= 0.03
            },
        );
        (robot, seconds)
    });
}

#[test]
fn a_car_passes_an_obstacle_on_the_axis_of_its_dock() {
    for (x, reverse) in [-5.0, -7.0, -9.0].into_iter().flat_map(|x| [(x, 0.5), (x - 7.0, 0.0)]) {
        let (level, mut robot) =
            (Level::of([Wall::circle([x, 0.0], 0.3)]), car(pose(x - 4.0, 0.0, 0.0), reverse));
        let dock = |vehicle: &mut Vehicle<Point>, walls: &Walls<Point>, dt| {
            vehicle.dock(Pose::default(), 0.02, 0.03, walls, &[], dt)
        };
        assert!(
            robot.run_until(&level, 90.0, dock, |it| it.has_parked_at([0.0; 2], 0.02)).is_some(),
            "{robot:?}"
        );
    }
}

#[test]
fn a_goal_against_a_wall_is_reached_and_one_in_a_wall_is_parked_beside() {
    let level = Level::of([Wall::line([6.0, -9.0], [6.0, 9.0])]);
    for (turning_radius, is_dock) in
        [0.0, 1.0].into_iter().flat_map(|radius| [(radius, true), (radius, false)])
    {
        // Each row is the gap at the goal, the tolerance, and how near the vehicle must stop.
        for (gap, tolerance, range) in
            [(0.03, 0.02, 0.02), (0.005, 0.02, 0.02), (0.0, 0.1, 0.1), (-0.3, 0.02, 0.8)]
        {
            for y in [-5.0, 0.0, 3.0] {
                let (goal, body) = (
                    pose(5.65 - gap, 1.0, 0.0),
                    wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]),
                );
                let mut robot = Robot::new(pose(0.0, y, 1.0), 0.35, body).with_reverse(0.5);
                let call = |vehicle: &mut Vehicle<Point>, walls: &Walls<Point>, dt| match is_dock {
                    true => vehicle.dock(goal, tolerance, 0.03, walls, &[], dt),
                    false => vehicle.drive_to(goal.position, tolerance, walls, &[], dt),
                };
                robot.run_until(&level, 60.0, call, |_| false);
                let is_aligned =
                    !is_dock || gap < 0.0 || robot.machine.pose().heading.abs() <= 0.03;
                assert!(
                    robot.has_parked_at(goal.position, range) && is_aligned && robot.nearest > 0.0,
                    "{gap}, {y}, {is_dock}: {robot:?}"
                );
            }
        }
    }
}

#[test]
fn a_vehicle_that_starts_against_a_wall_gets_away() {
    let level = Level::of([Wall::line([-20.0, 0.0], [20.0, 0.0])]);
    for (turning_radius, reverse) in [(0.0, 0.0), (1.5, 0.5)] {
        // A car that is exactly along the wall cannot be sure that its turn leads away.
        let steps = (0..24).filter(|step| turning_radius == 0.0 || step % 12 != 0);
        for (step, gap) in steps.flat_map(|step| [-0.05, 0.0, 0.005].map(|gap| (step, gap))) {
            let body = wheels([1.5, 1.5, 0.15], [1.5, turning_radius, 0.0]);
            let mut robot = Robot::new(pose(3.0, 0.35 + gap, step as f32 * TAU / 24.0), 0.35, body)
                .with_reverse(reverse);
            let seconds = robot.drive_to([0.0, 6.0], 0.1, &level, 60.0);
            assert!(
                seconds.is_some() && robot.nearest > f64::from(gap.min(0.0)) - 1e-5,
                "{robot:?}"
            );
        }
    }
}
