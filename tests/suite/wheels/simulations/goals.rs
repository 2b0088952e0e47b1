//! Random bodies drive to goals inside and outside their turning circles.

use std::f32::consts::{PI, TAU};

use scenes::Point;
use scenes::random::Random;
use steermath::wheels::Pose;
use steermath::{distance, scale};

use super::{Machine, tightest_circle, wheels};

const BODIES: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Mower,
    Car,
    Boat,
}

struct Trip {
    machine: Machine,
    goal: Point,
    /// The tightest circle's radius, or that of a mower at full speed.
    unit: f32,
}

fn random_trip(kind: Kind, seed: u64, lags: bool) -> Trip {
    let mut random = Random::new(seed);
    let (speed, yaw_rate) = (random.between(0.5, 20.0), random.between(0.3, 3.0));
    let motor = [speed, speed / random.between(0.2, 3.0), random.between(0.0, 0.4)];
    let turning = match kind {
        Kind::Mower => [yaw_rate, 0.0, 0.0],
        Kind::Car => [yaw_rate, random.between(0.2, 2.0) * speed / yaw_rate, 0.0],
        Kind::Boat => [yaw_rate, 0.0, random.between(0.2, 1.0) * speed],
    };
    let (wheels, dt) = (wheels(motor, turning), random.between(1.0 / 120.0, 0.1));
    let unit = if kind == Kind::Mower { speed / yaw_rate } else { tightest_circle(&wheels) };
    let pose = Pose { position: [0.0; 2], heading: random.between(-PI, PI) };
    let (lag, speed) = (if lags { motor[2] } else { 0.0 }, random.between(turning[2], speed));
    let goal = scale(random.direction(), unit * 0.1 * 80_f32.powf(random.between(0.0, 1.0)));
    Trip { machine: Machine::new(wheels, lag, dt, pose, speed), goal, unit }
}

/// Returns how many full circles the body turned, and its extra distance over the straight line, as
/// a multiple of `unit`. A body that can stop must come to rest at the goal.
fn run(Trip { mut machine, goal, unit }: Trip, fraction: f32) -> Option<[f32; 2]> {
    let (wheels, dt) = (machine.wheels, machine.dt);
    let tolerance = (fraction * unit).max(wheels.min_speed() * dt);
    let (mut turned, mut detour) = (0.0, -steermath::length(goal));
    for _ in 0..(600.0 / dt) as u32 {
        let is_done = wheels.min_speed() > 0.0 || machine.actual.speed < 1e-4 * unit;
        if is_done && distance(machine.pose.position, goal) <= tolerance {
            return Some([turned / TAU, detour / unit]);
        }
        machine.drive(wheels.arrive_velocity(machine.pose, goal, tolerance, dt));
        turned += machine.actual.yaw_rate.abs() * dt;
        detour += machine.actual.speed * dt;
    }
    None
}

#[test]
fn six_thousand_random_bodies_reach_their_goals_within_their_limits() {
    for (kind, longest_detour) in [(Kind::Mower, 0.7), (Kind::Car, 6.5), (Kind::Boat, 19.0)] {
        for (fraction, lags) in [(0.05, false), (0.05, true), (0.01, false), (0.01, true)] {
            let runs = (0..BODIES).filter_map(|seed| run(random_trip(kind, seed, lags), fraction));
            let (circles, detours): (Vec<_>, Vec<_>) = runs.map(|[a, b]| (a, b)).unzip();
            let most = circles.iter().copied().fold(0.0, f32::max);
            let detour = detours.iter().sum::<f32>() / detours.len() as f32;
            let arrived = circles.len() as u64;
            println!(
                "{kind:?}, tolerance {fraction}, lags {lags}: {arrived} arrive, in at most {most:.2} circles, with a mean detour of {detour:.2}"
            );
            assert!(arrived == BODIES && most < 1.5 && detour < longest_detour);
        }
    }
}
