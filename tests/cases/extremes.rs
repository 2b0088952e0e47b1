//! Sizes at the ends of `f32`, where a plain formula overflows or vanishes.

use steermath::*;

use crate::{LOST, ZERO, assert_close};

#[test]
fn pursuit_leads_alike_at_the_largest_speeds() {
    for unit in [2e36, 3e36, 6e37] {
        let velocity = pursue_velocity(ZERO, [10.0, 0.0], [0.0, 3.0 * unit], 5.0 * unit);
        assert_close(velocity, [4.0 * unit, 3.0 * unit]);
    }
    assert_close(pursue_velocity(ZERO, [9.0, 0.0], [0.0, 3e38], 1.0), direction([1.0, 1.0]));
}

#[test]
fn a_motor_keeps_its_acceleration_when_the_gap_overflows() {
    let motor = checked!(Motor::new(f32::INFINITY, 1e38, 0.0));
    assert_close(motor.drive([-3e38, 0.0], [3e38, 0.0], 1.0), [-2e38, 0.0]);
}

#[test]
fn the_nearest_is_found_at_any_scale() {
    for unit in [1e-44, 1e-30, 1e-16, 1e16, 1e37] {
        let candidates = [3.0, 1.0, 2.0].map(|x| [x * unit, 0.0]);
        assert_eq!(nearest(ZERO, candidates, f32::INFINITY), Some(1), "at {unit}");
    }
}

#[test]
fn an_unlimited_range_reaches_the_farthest_point_and_no_bad_one() {
    let candidates = [LOST, [f32::INFINITY, 0.0], [f32::MAX, f32::MAX]];
    assert_eq!(nearest([f32::MIN, f32::MIN], candidates, f32::INFINITY), Some(2));
    assert_eq!(nearest(LOST, candidates, f32::INFINITY), None);
}

#[test]
fn a_batch_aims_along_an_axis_at_a_tiny_offset() {
    let mut out = [ZERO; 8];
    batch::seek_capped(&[ZERO; 8], &[[1e-30, 0.0]; 8], 5.0, &mut out).unwrap();
    assert_eq!(out, [[5.0, 0.0]; 8]);
}
