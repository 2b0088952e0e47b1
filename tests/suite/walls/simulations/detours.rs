//! Runs `avoid_walls_velocity` over whole trips, without `Walls::step` to prevent contact.

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
use steermath::{Motor, Path, arrive_velocity};

use super::courses::{self, Course};
use crate::support::sweep;
use crate::walls::levels::{NIMBLE, PERSON, gap};

/// Max speed, acceleration, response time and `dt`.
type Drive = [f32; 4];

const DRIVES: [fn(&mut Random) -> Drive; 5] = [
    |_| [4.0, 14.0, 0.08, 1.0 / 60.0],
    |_| [1.5, 2.0, 0.2, 0.02],
    |_| [8.0, 6.0, 0.2, 0.05],
    |_| [4.0, f32::INFINITY, 0.05, 1.0 / 60.0],
    |random| {
        let speed = random.between(1.5, 10.0);
        let acceleration = speed / random.between(0.15, 1.5);
        [speed, acceleration, random.between(0.08, 0.3), random.between(1.0 / 120.0, 0.1)]
    },
];

#[derive(Debug, Default)]
struct Trip {
    passed: bool,
    touched: bool,
    /// How often the sideways speed changed sign on the way to the obstacle.
    changes_of_side: usize,
}

/// `placing` turns and scales the course, as a complex factor.
fn travel(course: &Course, drive: Drive, placing: Vec2, random: &mut Random) -> Trip {
    let ([speed, acceleration, response, dt], unit) = (drive, placing.length());
    let motor = Motor::new(speed * unit, acceleration * unit, response).unwrap();
    let clearance = Clearance::new(0.5 * unit, 0.2 * unit, 6.0 * unit).unwrap();
    let placed = |error: Vec2| -> Vec<_> {
        let place = |point: Vec2| placing.rotate(point + error);
        let wall = |it: &Wall<Vec2>| Wall {
            from: place(it.from),
            to: place(it.to),
            radius: it.radius * unit,
        };
        course.level.iter().map(wall).collect()
    };
    let route: Vec<_> = course.route.iter().map(|&point| placing.rotate(point)).collect();
    let mut path = course.look_ahead.map(|ahead| Path::new(&route, ahead * unit).unwrap());
    let (level, goal) = (placed(Vec2::ZERO), route[route.len() - 1]);
    let (mut seen, flicker) = (level.clone(), random.below(3));

    let (mut position, mut velocity, mut trip) = (route[0], Vec2::ZERO, Trip::default());
    let (mut resting_for, mut side) = (0.0, 0.0);
    for frame in 0..(60.0 / dt) as usize {
        if course.noise > 0.0 && flicker == 2 {
            seen = placed(vec2(0.0, [course.noise, -course.noise][frame % 2]));
        } else if course.noise > 0.0 && frame % [1, 5][flicker] == 0 {
            seen = placed(random.point(-course.noise, course.noise).into());
        }
        let desired = match &mut path {
            Some(path) => path.velocity(position, &motor, dt),
            None => arrive_velocity(position, goal, &motor, dt),
        };
        let walls = Walls::new(&seen);
        let desired =
            avoid_walls_velocity(position, velocity, desired, &walls, &clearance, &motor, dt);
        velocity = motor.drive(velocity, desired, dt);
        position += velocity * dt;

        trip.touched |= gap(position, &level) < 0.499 * unit;
        let sideways = placing.perp_dot(velocity) / (unit * unit * speed);
        if placing.dot(position) < -unit * unit && sideways.abs() > 0.05 {
            trip.changes_of_side += usize::from(side * sideways < 0.0);
            side = sideways;
        }
        resting_for = if velocity.length() < 0.01 * unit { resting_for + dt } else { 0.0 };
        let arrived = position.distance(goal) < 0.05 * unit;
        if arrived || resting_for > 2.0 {
            trip.passed = arrived == course.reachable;
            break;
        }
    }
    trip
}

fn trips(
    course: impl Fn(&mut Random) -> Course,
    drive: usize,
    placing: Vec2,
    count: u16,
) -> Vec<Trip> {
    let trip = |seed: u16| {
        let random = &mut Random::new(seed.into());
        travel(&course(random), DRIVES[drive](random), placing, random)
    };
    (0..count).map(trip).collect()
}

/// The percentage of trips that pass, with each drive. None may touch a wall.
#[track_caller]
fn pass_rates(course: fn(&mut Random) -> Course, count: u16) -> [f32; 5] {
    let rates = [0, 1, 2, 3, 4].map(|drive| {
        let trips = trips(course, drive, Vec2::X, count);
        assert!(trips.iter().all(|trip| !trip.touched), "drive {drive}");
        100.0 * trips.iter().filter(|trip| trip.passed).count() as f32 / f32::from(count)
    });
    println!("{rates:?}");
    rates
}

macro_rules! always_passed {
    ($($course:ident),*) => {$(
        #[test]
        fn $course() {
            assert_eq!(pass_rates(courses::$course, sweep(50, 200)), [100.0; 5]);
        }
    )*};
}

always_passed!(
    pillar,
    flat_wall,
    posts,
    rock_on_a_path,
    door,
    corridor,
    goal_by_a_wall,
    rock_by_a_fence,
    goal_outside_a_box,
    goal_outside_a_ring
);

#[track_caller]
fn assert_at_least(rates: [f32; 5], least: [f32; 5]) {
    assert!(rates.iter().zip(least).all(|(&rate, least)| rate >= least), "{rates:?}");
}

#[test]
fn clutter_is_nearly_always_passed() {
    assert_at_least(pass_rates(courses::clutter, 100), [90.0; 5]);
}

/// A desired velocity does not say how far away the goal is, so these two courses look alike when
/// it points at the fence.
#[test]
fn a_rock_against_a_fence_is_mostly_passed_and_seldom_causes_oscillation() {
    assert_at_least(pass_rates(courses::rock_on_a_slant_to_a_fence, 200), [93.0; 5]);
    assert_at_least(pass_rates(courses::goal_outside_behind_a_rock, 200), [87.0; 5]);
}

/// Chance moves the rate of 200 trips by several points.
#[test]
#[ignore = "takes a minute"]
fn the_rates_of_courses_with_pockets() {
    assert_at_least(pass_rates(courses::clutter, 2000), [96.5, 96.5, 96.5, 94.5, 96.0]);
    assert_at_least(pass_rates(courses::cup, 2000), [34.5, 33.5, 98.0, 23.5, 88.5]);
}

#[test]
fn a_body_keeps_its_side_of_a_post_that_is_seen_with_noise() {
    for (noise, most_touched) in [(0.05, [0, 0, 0, 0, 4]), (0.2, [4, 10, 4, 100, 10])] {
        for (drive, most_touched) in most_touched.into_iter().enumerate() {
            let trips = trips(|random| courses::noisy_post(random, noise), drive, Vec2::X, 200);
            let touched = trips.iter().filter(|trip| trip.touched).count();
            let changes = trips.iter().map(|trip| trip.changes_of_side).max();
            println!("noise {noise}, drive {drive}: touched {touched}, changes {changes:?}");
            assert!(trips.iter().all(|trip| trip.passed));
            // The last two drives can be so quick that they follow the noise.
            assert!(drive >= 3 || changes <= Some(2));
            assert!(touched <= most_touched, "{touched}");
        }
    }
}

#[test]
fn other_units_and_headings_pass_as_well() {
    for placing in [Vec2::from_angle(0.7) * 50.0, Vec2::from_angle(-2.3) * 0.02] {
        for course in [courses::flat_wall, courses::rock_on_a_path, courses::rock_by_a_fence] {
            let trips = trips(course, 0, placing, 200);
            assert!(trips.iter().all(|trip| trip.passed && !trip.touched), "{placing}");
        }
    }
}

fn steer(level: &[Wall<Vec2>], velocity: Vec2, desired: Vec2, clearance: &Clearance) -> Vec2 {
    avoid_walls_velocity(
        Vec2::ZERO,
        velocity,
        desired,
        &Walls::new(level),
        clearance,
        &NIMBLE,
        0.02,
    )
}

#[test]
fn the_aim_is_the_tangent_on_the_side_already_taken_and_left_on_a_tie() {
    // The tangent to a circle of radius 0.3 + 0.5 + 0.2 from 1.25 away has a sine of 0.8. The speed
    // toward the post is limited to the speed of arrive at a distance of 0.35.
    let (post, east) = ([Wall::circle(vec2(1.25, 0.0), 0.3)], vec2(4.0, 0.0));
    let ahead = 0.35 / (0.02 + 4.0 * 0.08);
    assert!(steer(&post, Vec2::ZERO, east, &PERSON).distance(vec2(ahead, 3.2)) < 1e-5);
    assert!(steer(&post, vec2(0.0, -0.1), east, &PERSON).distance(vec2(ahead, -3.2)) < 1e-5);
}

#[test]
fn a_body_that_starts_in_a_wall_is_not_held_by_it() {
    for degrees in (0..360u16).step_by(7) {
        let along = Vec2::from_angle(f32::from(degrees).to_radians());
        let wall =
            [Wall::line(along.perp() * 0.3 - along * 50.0, along.perp() * 0.3 + along * 50.0)];
        let slid = steer(&wall, Vec2::ZERO, along * 2.0 + along.perp(), &PERSON);
        assert!(slid.distance(along * 2.0) < 0.03, "{degrees} degrees: {slid}");
    }
}

#[test]
fn an_unobstructed_desired_velocity_is_only_clamped_to_the_max_speed() {
    let wall = [Wall::line(vec2(-9.0, 0.55), vec2(9.0, 0.55))];
    assert_eq!(steer(&wall, vec2(3.0, 0.0), vec2(3.0, 0.0), &PERSON), vec2(3.0, 0.0));
    assert_eq!(steer(&wall, Vec2::ZERO, vec2(0.0, -9.0), &PERSON), vec2(0.0, -4.0));
}

#[test]
fn with_no_detour_a_body_stops_half_a_margin_short() {
    let (wall, no_detour) = ([Wall::line([0.0, -1.0], [0.0, 1.0])], Clearance::new(0.5, 0.2, 0.0));
    let (walls, no_detour) = (Walls::new(&wall), no_detour.unwrap());
    let (mut position, mut velocity) = ([-5.0, 0.0], [0.0; 2]);
    for _ in 0..600 {
        let desired =
            avoid_walls_velocity(position, velocity, [4.0, 0.0], &walls, &no_detour, &NIMBLE, 0.02);
        velocity = NIMBLE.drive(velocity, desired, 0.02);
        position[0] += velocity[0] * 0.02;
    }
    assert!((position[0] + 0.6).abs() < 1e-3 && velocity[1] == 0.0, "{position:?}");
}

#[test]
fn a_body_with_no_lag_gets_around_by_a_motor_that_it_only_plans_with() {
    let (goal, dt) = (vec2(9.0, 0.0), 1.0 / 60.0);
    for seed in 0..50 {
        let level = courses::flat_wall(&mut Random::new(seed)).level;
        let (walls, mut position, mut velocity) = (Walls::new(&level), -goal, Vec2::ZERO);
        for _ in 0..900 {
            let desired = arrive_velocity(position, goal, &NIMBLE, dt);
            velocity =
                avoid_walls_velocity(position, velocity, desired, &walls, &PERSON, &NIMBLE, dt);
            position += velocity * dt;
            assert!(gap(position, &level) > 0.5);
        }
        assert!(position.distance(goal) < 0.01, "seed {seed}");
    }
}
