//! Sizes at the ends of `f32`, where a plain formula overflows or vanishes.

use steermath::*;

use crate::support::{LOST, ZERO, assert_close};

#[test]
fn pursuit_leads_alike_at_the_largest_speeds() {
    for unit in [2e36, 3e36, 6e37] {
        let velocity = pursue_velocity(ZERO, [10.0, 0.0], [0.0, 3.0 * unit], 5.0 * unit);
        assert_close(velocity, [4.0 * unit, 3.0 * unit]);
    }
    assert_close(pursue_velocity(ZERO, [9.0, 0.0], [0.0, f32::MAX], 1.0), direction([1.0, 1.0]));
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
fn an_unlimited_range_reaches_the_farthest_point_and_no_non_finite_one() {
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

#[test]
fn a_huge_wrapped_world_misses_no_neighbor() {
    let positions: Vec<[f32; 2]> = (0..50).map(|i| [i as f32 * 0.99, 0.0]).collect();
    let mut storage = vec![0; Grid::<2>::storage_needed(positions.len())];
    let grid = Grid::new(&positions, 1.0, Wrap::new(ZERO, [4e5; 2]).ok(), &mut storage).unwrap();
    assert!(positions[1..49].iter().all(|&at| grid.neighbors(at).count() == 3));
}

#[test]
fn a_crowd_with_tiny_radii_still_parts_and_escapes() {
    let flock = checked!(Flock::new((1e-20, 1.0), (0.0, 0.0), (0.0, 0.0)));
    let mut storage = [0; Grid::<2>::storage_needed(2)];
    let (two, mut out, mut alerts) = (&[ZERO; 2], [ZERO; 2], [Alert::Unaware; 2]);
    batch::Crowd::new(two, &mut storage).flock(&flock, two, 1.0, &mut out).unwrap();
    assert_close([length(out[0])], [1.0]);
    let escape = Escape::new(checked!(Switch::new(1e-18, 1e-18)), flock.vision());
    let crowd = batch::Crowd::new(two, &mut storage);
    crowd.escape(&flock, &escape, two, &[[5e-19, 0.0]], &mut out, &mut alerts).unwrap();
    assert_eq!((out[0], alerts[0]), ([-1.0, 0.0], Alert::Threatened));
}
