//! The recipes for ground agents in 3D.

use glam::{Vec2, Vec3, Vec3Swizzles};
use steermath::*;

use crate::core::simulations::recipes::{SECONDS, seeded_trials};
use crate::support::trial::Trial;

#[test]
fn a_ground_agent_under_gravity_lands_and_reaches_goal_after_goal() {
    for (trial, mut random) in seeded_trials::<3>() {
        let (motor, unit, dt) = (trial.motor.on_ground(Axis::Y), trial.unit, trial.dt);
        let (low, high) = (Vec3::new(-50.0, 0.0, -50.0), Vec3::new(50.0, f32::INFINITY, 50.0));
        let level = Bounds::from_min_max(low * unit, high * unit).unwrap();
        let mut spot = || Vec3::from(random.point(0.0, 20.0)) * unit;
        let (mut at, mut velocity, mut goal, mut goals) = (spot(), Vec3::ZERO, spot(), 0);
        for _ in 0..trial.frames(SECONDS) {
            let desired = arrive_velocity(at, goal, &motor, dt);
            let falling = motor.drive(velocity, desired, dt) + Vec3::NEG_Y * 9.81 * unit * dt;
            (at, velocity) = level.step(at, falling, dt);
            assert!(level.contains(at), "{at}, {trial:?}");
            if has_arrived(at, velocity, goal, 0.05 * unit, &motor) {
                (goal, goals) = (spot(), goals + 1);
            }
        }
        assert!(goals >= 10 && at.y < 9.81 * unit * dt * dt, "{goals} goals, {at}, {trial:?}");
    }
}

/// Walks back and forth past a raised obstacle that lies exactly on the route. Returns the least
/// horizontal distance to the obstacle, and the number of trips.
fn pass(trial: Trial<3>, way: Vec3, avoid: impl Fn(Vec2, Vec2, Vec2) -> Vec2) -> (f32, usize) {
    let (motor, dt) = (trial.motor.on_ground(Axis::Y), trial.dt);
    let (obstacle, mut goal) = (Vec3::Y * trial.unit, way * 9.0 * trial.unit);
    let (mut at, mut velocity, mut nearest, mut trips) = (-goal, Vec3::ZERO, f32::INFINITY, 0);
    for _ in 0..trial.frames(SECONDS) {
        let desired = arrive_velocity(at, goal, &motor, dt);
        let desired = avoid(at.xz(), desired.xz(), obstacle.xz());
        velocity = motor.drive(velocity, Vec3::new(desired.x, 0.0, desired.y), dt);
        at += velocity * dt;
        nearest = nearest.min(at.xz().length() / trial.unit);
        if has_arrived(at, velocity, goal, 0.05 * trial.unit, &motor) {
            (goal, trips) = (-goal, trips + 1);
        }
    }
    (nearest, trips)
}

#[test]
fn an_agent_that_steers_on_the_ground_plane_passes_what_is_exactly_in_line() {
    let ways = [Vec3::X, Vec3::NEG_Z, Vec3::new(0.6, 0.0, 0.8)];
    for (trial, way) in Trial::upright().flat_map(|trial| ways.map(|way| (trial, way))) {
        let (unit, speed) = (trial.unit, trial.motor.max_speed());
        let passes = [
            pass(trial, way, |at, desired, it| veer_velocity(at, desired, it, 6.0 * unit)),
            pass(trial, way, |at, desired, it| {
                avoid_obstacles_velocity(at, desired, [(it, 2.0 * unit)], 3.0 * unit, unit)
            }),
            pass(trial, way, |at, desired, it| {
                avoid_agents_velocity(at, desired, [(it, Vec2::ZERO)], 2.0 * unit, 2.0, speed)
            }),
        ];
        assert!(passes.iter().all(|it| it.0 > 1.75 && it.1 >= 10), "{passes:?}, {way}, {trial:?}");
    }
}

#[test]
fn a_ground_agent_passes_what_is_exactly_in_line_with_flattened_3d_calls() {
    let ways = [(Axis::Y, Vec3::X), (Axis::Z, Vec3::NEG_X), (Axis::Y, Vec3::new(0.6, 0.0, 0.8))];
    for (trial, (up, way)) in Trial::<3>::upright().flat_map(|trial| ways.map(|it| (trial, it))) {
        let (trial, unit, center) = (trial.on_ground(up), trial.unit, [0.0; 3]);
        let goal = (way * 9.0 * unit).to_array();
        for behavior in 0..3 {
            let steps = trial.run(scale(goal, -1.0), 15.0, |at, _| {
                let (desired, speed) = (trial.arrive(at, goal), trial.motor.max_speed());
                let (obstacles, agents) = ([(center, 2.0 * unit)], [(center, center)]);
                let dodge = match behavior {
                    0 => veer_velocity(at, desired, center, 6.0 * unit),
                    1 => avoid_obstacles_velocity(at, desired, obstacles, 3.0 * unit, unit),
                    _ => avoid_agents_velocity(at, desired, agents, 2.0 * unit, 2.0, speed),
                };
                let is_on_an_axis = at[1] == 0.0 && at[2] == 0.0;
                assert!(is_on_an_axis || dodge == flatten(dodge, up), "{dodge:?} at {at:?}");
                dodge
            });
            let is_clear = steps.iter().all(|it| trial.apart(it.0, center) > 1.75);
            let arrived = trial.has_arrived(steps[steps.len() - 1], goal);
            assert!(is_clear && arrived, "{behavior} along {way}, {trial:?}");
        }
    }
}
