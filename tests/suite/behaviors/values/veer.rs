use glam::Vec3;
use steermath::*;

use super::closed_loop::{WALKER, run};
use crate::support::{DT, EAST, LOST, SPOT, ZERO};

#[test]
fn on_the_threat_it_changes_nothing() {
    assert_eq!(veer_velocity(SPOT, EAST, SPOT, 5.0), EAST);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(veer_velocity(LOST, EAST, SPOT, 5.0), ZERO);
}

#[test]
fn a_courier_passes_a_threat_exactly_in_its_way_and_arrives() {
    for goal in [Vec3::X, Vec3::NEG_Y, Vec3::Z, Vec3::ONE, Vec3::new(3.0, 0.0, 4.0)] {
        let goal = goal.normalize() * 10.0;
        let courier =
            |at, _| veer_velocity(at, arrive_velocity(at, goal, &WALKER, DT), goal / 2.0, 4.0);
        let steps: Vec<(Vec3, Vec3)> = run(Vec3::ZERO, WALKER, DT, courier).take(900).collect();
        assert!(steps.iter().all(|(at, _)| at.distance(goal / 2.0) > 1.8));
        assert!(has_arrived(steps[899].0, steps[899].1, goal, 0.05, &WALKER));
    }
}
