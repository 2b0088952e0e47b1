use core::cell::Cell;
use core::f32::consts::{SQRT_2, TAU};

use steermath::*;

use super::closed_loop::{WALKER, run};
use crate::support::{DT, LOST, MOTOR, SPOT, ZERO, assert_close};

#[test]
fn it_is_finite_on_its_target() {
    assert_eq!(Path::new(&[SPOT], 1.0).unwrap().velocity(SPOT, &MOTOR, DT), ZERO);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    let mut path = Path::new(&[[-9.0, 0.0], ZERO, [9.0, 0.0]], 1.0).unwrap();
    assert_eq!((path.velocity(LOST, &MOTOR, DT), path.segment()), (ZERO, 0));
}

#[test]
fn a_path_aims_ahead_skips_non_finite_points_and_closes() {
    let points = [ZERO, LOST, [10.0, 0.0], [10.0, 10.0]];
    let mut open = Path::new(&points, 4.0).unwrap();
    assert_close(open.velocity([1.0, -3.0], &MOTOR, DT), [3.2, 2.4]);
    assert_close(open.velocity([-8.0, -6.0], &MOTOR, DT), [3.2, 2.4]);
    assert_close(open.velocity([7.0, 0.0], &MOTOR, DT), [2.4, 3.2]);
    assert_eq!(open.segment(), 2);
    let mut closed = open.closed();
    assert_eq!((open.velocity([10.0, 10.0], &MOTOR, DT), open.segment()), (ZERO, 2));
    assert_close(closed.velocity([10.0, 10.0], &MOTOR, DT), scale(direction([-1.0, -1.0]), 4.0));
    assert_eq!(closed.segment(), 3);
    assert_close(closed.velocity(ZERO, &MOTOR, DT), [4.0, 0.0]);
    assert_eq!(Path::<[f32; 2]>::new(&[], 1.0).unwrap().closed().velocity(ZERO, &MOTOR, DT), ZERO);
}

#[test]
fn a_path_of_many_short_segments_is_as_fast_as_arriving() {
    let points: Vec<[f32; 2]> = (0..=100).map(|i| [i as f32 / 10.0, 0.0]).collect();
    let mut path = Path::new(&points, 0.2).unwrap();
    for at in [ZERO, [7.0, 0.0], [8.5, 0.0], [9.5, 0.0]] {
        assert!(
            distance(path.velocity(at, &MOTOR, DT), arrive_velocity(at, [10.0, 0.0], &MOTOR, DT))
                < 1e-4
        );
    }
}

#[test]
fn a_path_is_not_skipped_from_far_beside_it() {
    let circle: Vec<[f32; 2]> =
        (0..200).map(|i| scale(from_heading(i as f32 * 0.03), 5.0)).collect();
    let mut path = Path::new(&circle, 1.0).unwrap();
    assert!(path.velocity(ZERO, &MOTOR, DT)[0] > 3.9 && path.segment() == 0);
}

#[test]
fn a_path_resumes_at_a_segment_or_at_its_last_point() {
    let path = Path::new(&[[-9.0, 0.0], [9.0, 0.0], [0.0, 9.0]], 1.0).unwrap();
    assert_eq!([1, 2, 3, usize::MAX].map(|at| path.with_segment(at).segment()), [1, 2, 2, 2]);
    assert_eq!(path.with_segment(3).velocity(ZERO, &MOTOR, DT), [0.0, 4.0]);
    assert_eq!(Path::<[f32; 2]>::new(&[], 1.0).unwrap().with_segment(1).segment(), 0);
}

#[test]
fn a_closed_path_of_one_point_is_arrived_at() {
    let mut path = Path::new(&[[0.1, 0.0]], 1.0).unwrap().closed();
    assert_eq!(path.velocity(ZERO, &MOTOR, DT), arrive_velocity(ZERO, [0.1, 0.0], &MOTOR, DT));
}

#[test]
fn a_closed_path_whose_first_point_is_non_finite_still_goes_around() {
    let mut path = Path::new(&[LOST, ZERO, [9.0, 0.0]], 1.0).unwrap().closed();
    assert_eq!((path.velocity([9.0, 0.0], &MOTOR, DT), path.segment()), ([-4.0, 0.0], 2));
    assert_eq!((path.velocity(ZERO, &MOTOR, DT), path.segment()), ([4.0, 0.0], 1));
}

#[test]
fn a_long_path_is_as_fast_as_arriving_for_a_heavy_motor_and_for_a_long_frame() {
    let points: Vec<[f32; 2]> = (0..=100).map(|i| [i as f32 * 100.0, 0.0]).collect();
    for (acceleration, dt) in [(1.0, DT), (1e6, 9.0)] {
        let motor = Motor::new(100.0, acceleration, 0.0).unwrap();
        let velocity = Path::new(&points, 1.0).unwrap().velocity(ZERO, &motor, dt);
        assert_close(velocity, arrive_velocity(ZERO, points[100], &motor, dt));
    }
}

#[test]
fn a_missed_point_of_a_path_is_not_fetched() {
    let mut path = Path::new(&[[0.0, 0.0], [5.0, 0.0], [10.0, 0.0]], 1.0).unwrap();
    let steps: Vec<_> =
        run([6.0, 2.0], WALKER, DT, |at, _| path.velocity(at, &WALKER, DT)).take(600).collect();
    assert!(steps.iter().all(|(at, _)| (6.0..10.01).contains(&at[0])));
    assert!(has_arrived(steps[599].0, steps[599].1, [10.0, 0.0], 0.01, &WALKER));
}

/// A right angle with a look-ahead of √2 has a radius of 1.
#[test]
fn a_corner_is_taken_at_the_speed_that_grip_and_lag_allow() {
    let corner = [[-9.0, 0.0], ZERO, [0.0, 9.0]];
    for (acceleration, response, speed) in [(8.0, 0.0, 2.0), (400.0, 0.3, 1.0)] {
        let motor = Motor::new(9.0, acceleration, response).unwrap();
        let velocity = Path::new(&corner, SQRT_2).unwrap().velocity([-1.4143, 0.0], &motor, 0.1);
        assert!(distance(velocity, [speed, 0.0]) < 1e-3, "{velocity:?}");
    }
}

#[derive(Clone, Copy)]
struct Counted([f32; 2]);

thread_local!(static READS: Cell<usize> = const { Cell::new(0) });

impl From<[f32; 2]> for Counted {
    fn from(point: [f32; 2]) -> Self {
        Self(point)
    }
}

impl From<Counted> for [f32; 2] {
    fn from(point: Counted) -> Self {
        READS.set(READS.get() + 1);
        point.0
    }
}

#[test]
fn a_frame_reads_few_points_of_a_long_path_even_with_no_max_speed() {
    let motor = checked!(Motor::new(f32::INFINITY, 14.0, 0.08));
    for spacing in [2.0, 1e-3] {
        let points: Vec<_> = (0..100_000).map(|i| Counted([i as f32 * spacing, 0.0])).collect();
        let open = Path::new(&points, 1.0).unwrap();
        for mut path in [open, open.closed(), open.strict()] {
            path.velocity(points[0], &motor, DT);
            READS.set(0);
            assert!(path.velocity(points[0], &motor, DT).0[0] > 20.0);
            assert!(!path.is_finished(points[0], points[0], 0.1, &motor));
            assert!(READS.get() < 300, "{} reads", READS.get());
        }
    }
}

#[test]
fn a_frame_reads_few_points_of_a_small_loop_and_misses_no_far_one() {
    let circle = (0..100_000).map(|i| Counted(from_heading(i as f32 * TAU / 1e5)));
    let mut dwelling = vec![Counted(ZERO); 1000];
    dwelling[901] = Counted(SPOT);
    for (points, most) in [(circle.collect(), 400), (dwelling, 1300)] {
        let mut path = Path::new(&points, 1.0).unwrap().closed();
        path.velocity(points[0], &MOTOR, DT);
        READS.set(0);
        assert!(length(path.velocity(points[0], &MOTOR, DT).0) > 1.0);
        assert!(READS.get() < most, "{} reads", READS.get());
    }
}

#[test]
fn what_remains_skips_non_finite_points_and_is_infinite_on_a_loop() {
    let path = Path::new(&[ZERO, LOST, [6.0, 0.0], [6.0, 5.0]], 1.0).unwrap();
    assert_eq!(path.remaining([-3.0, 4.0], &MOTOR), 16.0);
    assert_eq!(path.remaining([9.0, 9.0], &MOTOR), 5.0);
    assert_eq!(path.closed().remaining(ZERO, &MOTOR), f32::INFINITY);
    assert_eq!(Path::new(&[], 1.0).unwrap().remaining(ZERO, &MOTOR), 0.0);
    assert!(path.remaining(LOST, &MOTOR).is_nan());
    assert!(Path::new(&[LOST], 1.0).unwrap().remaining(ZERO, &MOTOR).is_nan());
}

#[test]
fn what_remains_of_a_million_short_segments_is_not_rounded_away() {
    let points: Vec<[f32; 2]> = (0..=1_000_000).map(|i| [(i % 2) as f32 * 0.1, 0.0]).collect();
    let remaining = Path::new(&points, 0.01).unwrap().remaining(ZERO, &MOTOR);
    assert!((remaining / 1e5 - 1.0).abs() < 1e-4, "{remaining}");
}

#[test]
fn a_path_is_not_finished_at_speed_on_a_loop_or_with_non_finite_data() {
    let path = Path::new(&[ZERO, SPOT], 1.0).unwrap();
    assert!(path.is_finished(SPOT, ZERO, 0.1, &MOTOR));
    assert!(!path.is_finished(SPOT, SPOT, 0.1, &MOTOR));
    assert!(!path.closed().is_finished(SPOT, ZERO, f32::INFINITY, &MOTOR));
    for (at, velocity, tolerance) in [(LOST, ZERO, 9.0), (SPOT, LOST, 9.0), (SPOT, ZERO, f32::NAN)]
    {
        assert!(!path.is_finished(at, velocity, tolerance, &MOTOR));
    }
}

#[test]
fn a_path_is_joined_on_its_first_pass_and_by_horizontal_distance_on_the_ground() {
    let there_and_back = Path::new(&[LOST, ZERO, [0.7, 9.1], ZERO], 1.0).unwrap().with_segment(2);
    assert_eq!(there_and_back.joined_at_nearest(SPOT, &MOTOR).segment(), 1);
    assert_eq!(there_and_back.joined_at_nearest(LOST, &MOTOR).segment(), 2);

    let ramp =
        Path::new(&[[0.0; 3], [9.0, 0.0, 0.0], [9.0, 0.0, 2.0], [0.0, 9.0, 2.0]], 1.0).unwrap();
    let join = |motor| ramp.joined_at_nearest([1.0, 0.0, 1.5], &motor).segment();
    assert_eq!([MOTOR, MOTOR.on_ground(Axis::Y)].map(join), [0, 2]);
}
