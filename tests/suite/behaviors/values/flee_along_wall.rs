use steermath::*;

use crate::support::{DT, FIELD, LOST, SPOT, ZERO, assert_close};

#[test]
fn on_the_threat_it_stands() {
    assert_eq!(flee_along_wall_velocity(SPOT, SPOT, 5.0, 2.0, &FIELD, DT), ZERO);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(flee_along_wall_velocity(LOST, SPOT, 9.0, 2.0, &FIELD, DT), ZERO);
}

#[test]
fn prey_run_along_a_flat_wall_at_full_speed_and_break_out_of_a_corner() {
    let run = |prey, threat| flee_along_wall_velocity(prey, threat, 3.0, 6.0, &FIELD, DT);
    assert_eq!(run([10.0, 0.0], [8.0, 0.0]), [0.0, 6.0]);
    assert_eq!(run([10.0, 1.0], [8.0, 1.0]), [0.0, -6.0]);
    assert_eq!(run([-1.0, -10.0], [-1.0, -8.0]), [6.0, 0.0]);
    assert_eq!(run([10.0, 1.0], [8.0, 0.9]), [0.0, 6.0]);
    assert_eq!(run([10.0, 10.0], [9.0, 9.0]), [-6.0, 0.0]);
    assert_eq!(run([10.0, 10.0], [8.0, 9.0]), [0.0, -6.0]);
    assert_eq!(run([10.0, 9.5], [8.0, 9.0]), [0.0, -6.0]);
    assert_eq!(run([10.0, 9.5], [9.0, 8.0]), [0.0, 6.0]);
    assert_eq!(run([5.0, 0.0], [3.0, 0.0]), [6.0, 0.0]);
}

#[test]
fn prey_keep_their_speed_where_two_walls_meet() {
    let room = checked!(Bounds::new([-10.0; 3], [10.0; 3]));
    let run = flee_along_wall_velocity([10.0, 9.7, 0.0], [8.0, 9.5, -0.1], 3.0, 6.0, &room, 0.1);
    assert_close(run, [0.0, 0.0, 6.0]);
}

#[test]
fn prey_stay_in_the_corner_that_is_farthest_from_the_threat() {
    let run = flee_along_wall_velocity([10.0, 10.0], [-1.0, -2.0], f32::INFINITY, 6.0, &FIELD, DT);
    assert_eq!(run, ZERO);
}
