//! The safety filter alone, under commands that make no attempt to avoid anything.

use scenes::random::Random;
use steermath::walls::{Fence, Wall};
use steermath::wheels::Twist;
use steermath::{distance, heading, offset, scale};

use crate::support::sweep;
use crate::wheels::robot::*;

/// Drives random robots for a minute each, after `adapt` has changed them. Returns how many touch a
/// wall, and the mean distance that they travel.
fn drive_randomly(
    name: &str,
    count: u64,
    adapt: impl Fn(Robot, &mut Random) -> Robot,
) -> (usize, f32) {
    let (mut touched, mut nearest, mut traveled) = (0, f64::INFINITY, 0.0);
    for seed in 0..count {
        let (mut random, mut joystick) = (Random::new(seed), Joystick::new(!seed));
        let level = Level::cluttered(&mut random);
        let mut robot =
            adapt(random_robot(&mut random, &level, seed % 2 == 0, seed % 4 != 1), &mut random);
        for _ in 0..robot.ticks(60.0) {
            robot.tick(&level, |vehicle, walls, dt| {
                vehicle.guard(joystick.read(dt), walls, &[], dt)
            });
        }
        touched += usize::from(robot.nearest <= 0.0);
        (nearest, traveled) =
            (nearest.min(robot.nearest), traveled + robot.traveled / count as f32);
    }
    println!(
        "{name}: {touched} of {count} touch, nearest {nearest:.4}, mean distance {traveled:.1}"
    );
    (touched, traveled)
}

#[track_caller]
fn assert_safe_and_moving((touched, traveled): (usize, f32)) {
    assert!(touched == 0 && traveled > 25.0, "{touched} touch, and they travel {traveled}");
}

#[test]
fn lagging_robots_never_touch_a_wall_and_still_get_about() {
    assert_safe_and_moving(drive_randomly("exact", sweep(100, 1000), |robot, _| robot));
}

/// Gives a robot any machine that the guarantee covers.
fn with_any_machine(mut robot: Robot, random: &mut Random) -> Robot {
    robot.set_dead_time(random.below(5) as u8);
    robot.machine.lags =
        robot.machine.lags.map(|lag| lag * random.between(-0.3, 2.0).clamp(0.0, 1.0));
    robot.machine.has_servo = robot.wheels.turning_radius() > 0.0 && random.below(2) == 0;
    if random.below(3) == 0 {
        robot.machine.max_acceleration = robot.wheels.motor().max_acceleration();
    }
    robot.has_bias = random.below(2) == 0;
    robot
}

#[test]
fn any_machine_within_the_response_time_is_safe() {
    assert_safe_and_moving(drive_randomly("any machine", sweep(40, 1000), with_any_machine));
}

/// Noise in the twist is declared only for a car with a servo.
#[test]
fn any_machine_is_safe_with_noisy_sensors() {
    let twist = |error| Noise { speed: error, yaw_rate: error, ..Noise::default() };
    let pose = Noise { position: 0.05, heading: 0.05, ..Noise::default() };
    for noise in [
        twist(0.02),
        twist(0.1),
        twist(0.5),
        pose,
        Noise { position: 0.3, heading: 0.1, ..twist(0.2) },
    ] {
        let adapt =
            |robot, random: &mut Random| with_any_machine(robot, random).with_declared_noise(noise);
        let (touched, traveled) = drive_randomly(&format!("{noise:?}"), sweep(24, 1000), adapt);
        assert!(touched == 0 && traveled > 15.0);
    }
}

#[test]
fn a_car_whose_steering_lags_is_safe_in_a_corridor() {
    let level = Level::of(outline(&rectangle(15.0, 1.0)));
    for seed in 0..sweep(30, 1000) {
        let mut robot =
            Robot::new(pose(0.0, 0.0, 0.0), 0.3, wheels([4.0, 5.0, 0.5], [8.0, 0.5, 0.0]))
                .with_reverse(4.0);
        let mut joystick = Joystick::new(seed);
        robot.machine.has_servo = true;
        for _ in 0..1200 {
            robot.tick(&level, |vehicle, walls, dt| {
                vehicle.guard(joystick.read(dt), walls, &[], dt)
            });
        }
        assert!(robot.nearest > 0.0 && robot.traveled > 2.0, "seed {seed}: {robot:?}");
    }
}

/// Drives a robot straight at a wall for 20 s, and asserts that it stops close to it.
#[track_caller]
fn assert_stops_at_a_wall(mut robot: Robot, gap: f32, speed: f32, updates_per_tick: usize) {
    let level = Level::of([Wall::line([0.3 + gap, -9.0], [0.3 + gap, 9.0])]);
    for _ in 0..robot.ticks(20.0) {
        (1..updates_per_tick).for_each(|_| robot.sense());
        robot.tick(&level, |vehicle, walls, dt| {
            vehicle.guard(Twist { speed, yaw_rate: 0.0 }, walls, &[], dt)
        });
    }
    assert!(robot.nearest > 0.0 && robot.nearest < 0.3, "from a gap of {gap}: {robot:?}");
}

#[test]
fn a_saturating_motor_with_dead_time_stops_in_time() {
    for (quarters, step) in (0..=4).flat_map(|quarters| (1..40).map(move |step| (quarters, step))) {
        for lag in [0.0, 0.05, 0.2] {
            let mut robot =
                Robot::new(pose(0.0, 0.0, 0.0), 0.3, wheels([4.0, 4.0, lag], [1.0, 0.0, 0.0]));
            (robot.dt, robot.machine.max_acceleration) = (0.2, 4.0);
            robot.set_dead_time(quarters);
            assert_stops_at_a_wall(robot, 0.25 * step as f32, 9.0, 1);
        }
    }
}

#[test]
fn a_wrong_speed_is_safe_on_the_first_tick_and_with_several_updates_per_tick() {
    for seed in 0..20_u8 {
        let mut robot = Robot::new(
            pose(0.0, 0.0, 1e-4 * f32::from(seed)),
            0.3,
            wheels([2.0, 1.0, 0.4], [1.0, 0.0, 0.0]),
        );
        (robot.noise.speed, robot.has_bias) = (0.5, seed % 2 == 0);
        assert_stops_at_a_wall(robot.clone(), 0.02, 0.0, 1);
        assert_stops_at_a_wall(robot, 8.0, 9.0, 4);
    }
}

/// A position error makes the direction of a post uncertain, unlike that of a flat wall.
#[test]
fn a_robot_with_a_position_error_cannot_be_nudged_into_a_post_or_a_vehicle() {
    let body = wheels([1.5, 1.5, 0.15], [3.0, 0.0, 0.0]);
    let obstacles = [
        Wall::circle([0.0; 2], 0.02),
        Wall::line([0.0; 2], [0.0, -9.0]),
        Wall::circle([99.0; 2], 0.0),
    ];
    for (seed, error) in
        (0..sweep(6, 150)).flat_map(|seed| [0.05, 0.15, 0.3].map(|error| (seed, error)))
    {
        let (mut random, level) = (Random::new(seed), Level::of([obstacles[seed as usize % 3]]));
        let noise = Noise { position: error, ..Noise::default() };
        let mut fleet = vec![
            Robot::new(pose(-2.0, 0.0, random.between(-1.0, 1.0)), 0.3, body).with_reverse(1.0),
        ];
        fleet.extend((seed % 3 == 2).then(|| Robot::new(pose(0.0, 0.0, 0.0), 0.3, body)));
        let mut fleet: Vec<_> =
            fleet.into_iter().map(|robot| robot.with_declared_noise(noise)).collect();
        fleet[0].has_bias = seed % 2 == 0;
        let (mut aside, mut nearest) = (0.0, f64::INFINITY);
        for tick in 0..2400 {
            if tick % 20 == 0 {
                aside = random.between(-1.7, 1.7);
            }
            nearest = nearest.min(tick_fleet(&mut fleet, &level, |index, robot, others| {
                let at = robot.machine.pose();
                let turn = (heading(offset(at.position, [0.0; 2])) + aside - at.heading).sin();
                let command = if index == 0 {
                    Twist { speed: 0.4, yaw_rate: 4.0 * turn }
                } else {
                    Twist::default()
                };
                robot.vehicle.guard(command, &level.walls(), others, robot.dt)
            }));
        }
        let nearest = nearest.min(fleet[0].nearest);
        assert!(
            nearest > 0.0 && nearest < f64::from(3.0 * error),
            "{nearest} with seed {seed} and an error of {error}"
        );
    }
}

#[test]
fn boats_that_start_near_other_vehicles_never_touch_them() {
    let (boat, level) = (wheels([1.5, 1.5, 0.15], [1.5, 1.0, 0.5]), Level::default());
    let parked = wheels([1.5, 1.5, 0.15], [1.5, 0.0, 0.0]);
    let beside = [1.2, 1.5, 2.0, 2.5, 3.0].map(|y| (pose(0.0, y, 0.0), boat));
    let others =
        [(pose(3.0, 0.0, 3.1), boat), (pose(0.0, 1.5, 0.0), parked), (pose(2.0, 0.0, 0.0), parked)];
    for ((start, other), has_goals) in
        beside.into_iter().chain(others).flat_map(|it| [(it, true), (it, false)])
    {
        let mut fleet =
            [Robot::new(pose(0.0, 0.0, 0.0), 0.35, boat), Robot::new(start, 0.35, other)];
        let (goals, mut closest) = ([[10.0, 6.25], [10.0, -3.75]], f32::INFINITY);
        for _ in 0..2400 {
            let gap = tick_fleet(&mut fleet, &level, |index, robot, others| {
                let (vehicle, walls) = (&mut robot.vehicle, &level.walls());
                match robot.wheels == boat {
                    true if has_goals => vehicle.drive_to(goals[index], 0.3, walls, others, 0.05),
                    true => vehicle.guard(
                        Twist { speed: 0.5, yaw_rate: 0.5 - index as f32 },
                        walls,
                        others,
                        0.05,
                    ),
                    false => vehicle.guard(Twist::default(), walls, others, 0.05),
                }
            });
            assert!(gap > 0.0, "from {start:?}");
            closest = closest.min(distance(fleet[0].position(), goals[0]));
        }
        assert!(!has_goals || closest < 0.3, "from {start:?}, it got within {closest}");
    }
}

/// This also shows that the judge sees contacts.
#[test]
fn an_understated_lag_is_not_safe() {
    let (touched, _) = drive_randomly("twice the lag", sweep(20, 300), |mut robot, _| {
        robot.machine.lags = robot.machine.lags.map(|lag| 2.0 * lag);
        robot
    });
    assert!(touched > 10);
}

#[test]
fn boats_that_are_sent_at_their_fence_never_touch_it() {
    const LAKE: [[f32; 2]; 4] = rectangle(20.0, 20.0);
    let (count, mut nearest) = (sweep(40, 200), f64::INFINITY);
    for (seed, is_noisy) in (0..count).flat_map(|seed| [(seed, false), (seed, true)]) {
        let (mut random, mut level) = (Random::new(seed), Level::fenced(&LAKE));
        level.fences.push(Fence::circle([14.0, 6.0], 1.5).unwrap().keep_out());
        let motor = [random.between(1.0, 4.0), random.between(0.5, 5.0), random.between(0.0, 0.6)];
        let yaw_rate = if seed % 10 == 0 { f32::INFINITY } else { random.between(0.8, 3.0) };
        let boat = wheels(motor, [yaw_rate, 0.0, motor[0] * random.between(0.2, 1.0)]);
        let mut robot =
            Robot::new(pose(0.0, 0.0, random.between(-3.2, 3.2)), random.between(0.15, 0.5), boat);
        robot.dt = 1.0 / random.between(10.0, 50.0);
        if is_noisy {
            robot = robot.with_declared_noise(Noise {
                position: 0.1,
                heading: 0.03,
                speed: 0.1,
                yaw_rate: 0.1,
            });
            robot.set_dead_time(4);
        }
        let (desired, mut joystick, mut farthest) =
            (scale(random.direction(), 9.0), Joystick::new(seed), 0.0_f32);
        for tick in 0..robot.ticks(90.0) {
            let seconds = tick as f32 * robot.dt;
            robot.is_lost = seconds % 20.0 > 17.0;
            robot.tick(&level, |vehicle, walls, dt| match seconds {
                ..45.0 => vehicle.drive(desired, walls, &[], dt),
                ..60.0 => vehicle.guard(Twist { speed: 9.0, yaw_rate: 0.0 }, walls, &[], dt),
                _ => vehicle.guard(joystick.read(dt), walls, &[], dt),
            });
            farthest = farthest.max(distance(robot.position(), [0.0; 2]));
        }
        assert!(robot.nearest > 0.0 && farthest > 12.0, "boat {seed} got to {farthest}: {robot:?}");
        nearest = nearest.min(robot.nearest);
    }
    println!("{count} boats, exact and noisy: nearest {nearest:.3}");
}

#[test]
fn mixed_fleets_that_ram_each_other_and_get_lost_never_touch() {
    let (count, mut nearest, mut traveled) = (sweep(6, 200), f64::INFINITY, 0.0);
    for seed in 0..count {
        let mut random = Random::new(seed);
        let level = Level::of(
            [outline(&rectangle(14.0, 14.0)), vec![Wall::circle([0.0; 2], 0.5)]].concat(),
        );
        let (dt, mut fleet) = (1.0 / random.between(10.0, 50.0), Vec::new());
        for (index, [x, y]) in
            rectangle(8.0, 8.0).into_iter().chain(rectangle(2.0, 2.0)).enumerate()
        {
            let motor =
                [random.between(1.0, 3.0), random.between(0.5, 5.0), random.between(0.0, 0.5)];
            let turning = match index {
                0 | 2 => [random.between(1.0, 3.0), 0.0, 0.7],
                _ => [random.between(1.0, 3.0), random.between(-1.0, 1.0).max(0.0), 0.0],
            };
            let mut robot = Robot::new(
                pose(x, y, random.between(-3.2, 3.2)),
                random.between(0.2, 0.5),
                wheels(motor, turning),
            )
            .with_reverse(if turning[2] == 0.0 { 0.7 } else { 0.0 });
            robot.dt = dt;
            if seed % 2 == 1 {
                robot = robot.with_declared_noise(Noise {
                    position: 0.05,
                    heading: 0.03,
                    speed: 0.05,
                    yaw_rate: 0.05,
                });
                robot.set_dead_time(4);
            }
            fleet.push(robot);
        }
        let mut joysticks: Vec<_> = (0..8).map(|index| Joystick::new(8 * seed + index)).collect();
        for tick in 0..fleet[0].ticks(60.0) {
            let (seconds, poses) =
                (tick as f32 * dt, fleet.iter().map(|it| it.machine.pose()).collect::<Vec<_>>());
            let gap = tick_fleet(&mut fleet, &level, |index, robot, others| {
                let phase = (seconds + 1.7 * index as f32) % 15.0;
                robot.is_lost = seconds > 1.0 && phase > 13.5;
                let target = poses[(index + 1 + seconds as usize / 10) % 8].position;
                let error = heading(offset(poses[index].position, target)) - poses[index].heading;
                let ram = Twist { speed: 9.0, yaw_rate: 3.0 * error.sin() };
                let command = if phase < 9.0 { ram } else { joysticks[index].read(dt) };
                robot.vehicle.guard(command, &level.walls(), others, dt)
            });
            assert!(gap > 0.0, "fleet {seed} touches after {seconds} s");
            nearest = nearest.min(gap);
        }
        assert!(fleet.iter().all(|robot| robot.nearest > 0.0), "fleet {seed} touches a wall");
        traveled += fleet.iter().map(|robot| robot.traveled).sum::<f32>() / (8 * count) as f32;
    }
    println!("{count} fleets: nearest {nearest:.4}, mean distance {traveled:.1}");
    assert!(traveled > 20.0 && nearest < 0.1);
}
