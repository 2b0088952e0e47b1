//! The table in `docs/reference/limits.md` of what `f32` loses at large coordinates.

use steermath::{Bounds, Motor, arrive_velocity, checked};

use crate::support::{DT, ZERO};

const OPEN: Bounds<2> = checked!(Bounds::new([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]));
const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));

/// Rows of coordinate, gap, least speed and shortfall.
fn table() -> [[f32; 4]; 4] {
    let page = include_str!("../../../../docs/reference/limits.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| coordinate |")).skip(2);
    let number = |cell: &str| cell.trim().replace(',', "").parse().unwrap();
    let cells = |row: &str| row.trim_matches('|').split('|').map(number).collect::<Vec<f32>>();
    let rows = rows.take_while(|row| !row.is_empty()).map(|row| cells(row).try_into().unwrap());
    rows.collect::<Vec<_>>().try_into().unwrap()
}

/// The page gives two digits.
#[track_caller]
fn assert_stated(actual: f32, stated: f32) {
    assert!((actual / stated - 1.0).abs() < 0.03, "the page says {stated}, but it is {actual}");
}

#[test]
fn a_step_under_half_the_gap_moves_nothing() {
    for [start, gap, least_speed, _] in table() {
        let moved = |speed| OPEN.step([start; 2], [speed, 0.0], DT).0[0] - start;
        assert_eq!(moved(0.97 * least_speed), 0.0, "at {start}");
        assert_stated(moved(1.03 * least_speed), gap);
    }
}

#[test]
fn arrive_stalls_short_of_its_target() {
    for [start, _, _, shortfall] in table() {
        let (mut position, mut velocity, target) = ([start; 2], ZERO, [start + 10.0, start]);
        for _ in 0..3600 {
            velocity = MOTOR.drive(velocity, arrive_velocity(position, target, &MOTOR, DT), DT);
            (position, velocity) = OPEN.step(position, velocity, DT);
        }
        assert_stated(target[0] - position[0], shortfall);
    }
}
