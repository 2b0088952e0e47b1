//! The motor and the turn limit, over many frames.

use core::f32::consts::PI;

use glam::Vec3;
use steermath::*;

use crate::support::trial::Trial;
use crate::support::{DT, EAST, LOST, MOTOR, ZERO, assert_close};

#[test]
fn an_idle_axis_comes_to_an_exact_rest() {
    for trial in Trial::<3>::all() {
        for desired in [[0.0; 3], [trial.unit, 0.0, 0.0]] {
            let drive = |velocity, _| trial.motor.drive(velocity, desired, trial.dt);
            let [x, y, z] = (0..trial.frames(30.0)).fold(trial.place([3.0, 2.0]), drive);
            assert!(
                y == 0.0 && z == 0.0 && (x - desired[0]).abs() <= 1e-4 * desired[0],
                "{trial:?}"
            );
        }
    }
}

#[test]
fn a_goal_that_is_not_below_the_least_normal_number_is_still_driven_toward() {
    let velocity = MOTOR.drive(ZERO, [f32::MIN_POSITIVE, 0.0], DT);
    assert!(velocity[0].is_subnormal() && velocity[0] > 0.0, "{velocity:?}");
}

#[test]
fn a_motor_with_another_max_speed_keeps_the_rest() {
    let ground_motor = MOTOR.on_ground(Axis::Y);
    for (given, taken) in [(1.5, 1.5), (-1.0, 0.0), (f32::NAN, 0.0), (f32::INFINITY, f32::INFINITY)]
    {
        let expected = Motor::new(taken, 10.0, 0.1).unwrap().on_ground(Axis::Y);
        assert_eq!(ground_motor.with_max_speed(given), expected);
    }
}

#[test]
fn a_turn_rate_turns_as_far_in_a_second_of_any_frames() {
    let rate = checked!(TurnLimit::new(2.0));
    for frames in [&[1.0][..], &[0.5, 0.01, 0.49], &[1.0 / 256.0; 256]] {
        let facing =
            frames.iter().fold(EAST, |facing, &dt| rate.over(dt).turn(facing, [-1.0, 0.1]));
        assert!((heading(facing) - 2.0).abs() < 1e-4, "{facing:?}");
    }
}

#[test]
fn a_turn_rate_may_be_over_half_a_turn_and_an_invalid_dt_allows_none() {
    assert_eq!(checked!(TurnLimit::new(8.0)).over(0.125), checked!(TurnLimit::new(1.0)));
    for (rate, dt) in [0.0, -1.0, f32::NAN, f32::INFINITY]
        .into_iter()
        .flat_map(|dt| [(2.0, dt), (f32::INFINITY, dt)])
    {
        assert_eq!(TurnLimit::new(rate).unwrap().over(dt).turn(EAST, [0.0, 1.0]), EAST);
    }
}

#[test]
fn an_about_turn_on_the_ground_stays_horizontal_and_takes_its_time() {
    let limit = checked!(TurnLimit::new(PI / 9.5));
    for (up, vertical) in [(Axis::X, Vec3::X), (Axis::Y, Vec3::Y), (Axis::Z, Vec3::Z)] {
        let starts = [Vec3::X, Vec3::NEG_Y, Vec3::Z, Vec3::ONE, Vec3::new(0.3, -2.0, 0.7)];
        for start in starts.into_iter().filter(|&it| flatten(it, up) != Vec3::ZERO) {
            let turn = |&facing: &Vec3| Some(limit.turn_on_ground(facing, vertical - start, up));
            let facings: Vec<_> = core::iter::successors(turn(&start), turn).take(10).collect();
            let goal = flatten(-start, up).normalize();
            assert!(facings.iter().all(|it| it.dot(vertical) == 0.0 && it.is_normalized()));
            assert!(facings[8].distance(goal) > 0.1 && facings[9].distance(goal) < 1e-6, "{start}");
        }
    }
}

#[test]
fn on_a_line_of_ground_it_turns_about_at_once_and_non_finite_input_does_as_in_the_air() {
    let turn =
        |facing, wanted| checked!(TurnLimit::new(0.1)).turn_on_ground(facing, wanted, Axis::Y);
    assert_close(turn(EAST, [-3.0, 9.0]), [-1.0, 0.0]);
    assert_eq!([turn(EAST, LOST), turn(EAST, [0.0, 1.0]), turn(ZERO, EAST)], [EAST; 3]);
    assert_eq!(turn(LOST, EAST), ZERO);
}
