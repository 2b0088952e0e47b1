use glam::Vec3;
use steermath::*;

use super::closed_loop::{WALKER, run};
use crate::support::{DT, EAST, LOST, SPOT, ZERO, assert_close};

#[test]
fn on_a_center_it_leaves_along_its_desired_velocity() {
    assert_eq!(avoid_obstacles_velocity(SPOT, EAST, [(SPOT, 1.0)], 5.0, 2.0), [2.0, 0.0]);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(avoid_obstacles_velocity(LOST, EAST, [], 5.0, 2.0), ZERO);
}

#[test]
fn an_obstacle_counts_within_the_look_ahead_and_a_nearer_one_bends_again() {
    let avoid = |rocks: &[([f32; 2], f32)], look| {
        avoid_obstacles_velocity(ZERO, [5.0, 0.0], rocks.iter().copied(), look, 9.0)
    };
    let far = ([10.0, 0.0], 6.0);
    assert_close(avoid(&[far], 4.1), [4.0, 3.0]);
    assert_eq!(avoid(&[far], 4.0), [5.0, 0.0]);
    let near = ([2.0, 1.6], 0.5);
    let bent = avoid(&[far, (LOST, 9.0), near], 9.0);
    assert!((closest_approach(near.0, scale(bent, -1.0)).distance - 0.5).abs() < 1e-5, "{bent:?}");
}

#[test]
fn a_pair_that_overlaps_is_passed_as_one_at_the_speed_that_the_turn_leaves() {
    let pair = [([1.0, 0.2], 0.3), ([1.0, -0.2], 0.3)];
    let angle = 0.2_f32.atan() + (0.3 / 1.04_f32.sqrt()).asin();
    for rocks in [pair, [pair[1], pair[0]]] {
        let [x, y] = avoid_obstacles_velocity(ZERO, EAST, rocks, 3.0, 1.0);
        assert!(distance([x, y.abs()], scale(from_heading(angle), angle.cos())) < 1e-4, "{x}, {y}");
    }
}

#[test]
fn an_agent_at_rest_leaves_an_obstacle_that_it_is_inside() {
    assert_close(avoid_obstacles_velocity([0.3, 0.4], ZERO, [(ZERO, 2.0)], 0.0, 5.0), [3.0, 4.0]);
    assert_close([length(avoid_obstacles_velocity(ZERO, ZERO, [(ZERO, 2.0)], 0.0, 5.0))], [5.0]);
}

#[test]
fn a_ground_agent_with_flattened_input_goes_around_a_raised_obstacle() {
    let (motor, goal) = (WALKER.on_ground(Axis::Y), Vec3::new(9.0, 0.0, 0.0));
    let rock = flatten(Vec3::new(0.0, 0.5, 0.0), Axis::Y);
    let walk = |at, _| {
        avoid_obstacles_velocity(at, arrive_velocity(at, goal, &motor, DT), [(rock, 2.0)], 3.0, 1.0)
    };
    let steps: Vec<_> = run(-goal, motor, DT, walk).take(900).collect();
    assert!(
        steps.iter().all(|(at, _)| at.distance(rock) > 1.8) && steps[899].0.distance(goal) < 0.05
    );
}
