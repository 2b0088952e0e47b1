use steermath::*;

use crate::support::{LOST, ZERO, assert_close};

const SWITCH: Switch = checked!(Switch::new(2.0, 6.0));
const MOTOR: Motor = checked!(Motor::new(5.0, 20.0, 0.0));

#[test]
fn seek_is_desired_minus_velocity() {
    assert_eq!(seek([1.0, 2.0], [4.0, 6.0]), [3.0, 4.0]);
}

#[test]
fn flee_reverses_the_goal_and_not_the_result() {
    assert_eq!(flee([1.0, 2.0], [4.0, 6.0]), [-5.0, -8.0]);
    assert_eq!(flee([1.0, 0.0], [1.0, 0.0]), [-2.0, 0.0]);
}

#[test]
fn capped_seek_steers_until_it_is_at_max_speed() {
    assert_close(seek_capped(ZERO, [3.0, 4.0], 10.0), [6.0, 8.0]);
    assert_close(seek_capped([6.0, 8.0], [3.0, 4.0], 10.0), ZERO);
}

#[test]
fn capped_flee_keeps_its_cap() {
    assert_close(flee_capped([3.0, 4.0], [3.0, 4.0], 5.0), [-3.0, -4.0]);
    assert_close(flee_capped([0.0, 1.0], [0.0, -7.0], 5.0), [0.0, 4.0]);
}

#[test]
fn capped_seek_brakes_on_the_target() {
    assert_close(seek_capped([3.0, 4.0], ZERO, 10.0), [-3.0, -4.0]);
}

#[test]
fn capped_seek_aims_right_when_the_square_overflows_or_vanishes() {
    assert_close(seek_capped(ZERO, [3e19, 4e19], 5.0), [3.0, 4.0]);
    assert_close(seek_capped(ZERO, [3e-30, 4e-30], 5.0), [3.0, 4.0]);
}

#[test]
fn a_max_speed_of_zero_coasts() {
    assert_eq!(seek_capped([3.0, 4.0], [1.0, 0.0], 0.0), ZERO);
}

#[test]
fn a_chain_is_clamped_only_on_request() {
    assert_close(chain([[3.0, 4.0]; 2], None), [6.0, 8.0]);
    assert_close(chain([[3.0, 4.0]; 2], Some(5.0)), [3.0, 4.0]);
}

#[test]
fn a_chain_is_clamped_once_at_the_end() {
    assert_close(chain([[8.0, 0.0], [8.0, 0.0], [-12.0, 0.0]], Some(5.0)), [4.0, 0.0]);
}

#[test]
fn a_chain_skips_a_non_finite_term() {
    assert_eq!(chain([[1.0, 2.0], LOST, [3.0, 4.0]], None), [4.0, 6.0]);
}

#[test]
fn a_chain_comes_back_from_an_overflow() {
    assert_eq!(chain([[2e38, 0.0], [2e38, 0.0], [-2e38, 0.0]], None), [2e38, 0.0]);
    assert_close(chain([[2.25e38, 3e38]; 2], Some(5.0)), [3.0, 4.0]);
}

#[test]
fn a_switch_is_flat_outside_its_radii() {
    assert_eq!([0.0, 2.0, 6.0, 9.0].map(|distance| SWITCH.weight(distance)), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn the_three_curves_take_their_worked_values() {
    let at = |distance| {
        [Curve::Linear, Curve::Cubic, Curve::Quintic].map(|c| SWITCH.with_curve(c).weight(distance))
    };
    assert_close(at(3.0), [0.75, 0.84375, 0.896_484_4]);
    assert_close(at(5.0), [0.25, 0.15625, 0.103_515_625]);
}

#[test]
fn equal_radii_make_a_clean_step() {
    let step = checked!(Switch::new(3.0, 3.0));
    assert_eq!([step.weight(3.0), step.weight(3.5)], [1.0, 0.0]);
}

#[test]
fn a_blend_mixes_by_the_weight() {
    assert_close(SWITCH.blend(3.0, [1.0, 0.0], [0.0, 1.0]), [0.75, 0.25]);
}

#[test]
fn prey_flee_only_strictly_inside_the_radius() {
    assert_close(flee_velocity([1.5, 2.0], ZERO, 3.0, 5.0), [3.0, 4.0]);
    assert_eq!(flee_velocity([3.0, 0.0], ZERO, 3.0, 5.0), ZERO);
    assert_eq!(flee_velocity(ZERO, ZERO, 3.0, 5.0), ZERO);
}

#[test]
fn flattened_prey_flee_flat_across_the_field() {
    let [prey, threat] = [[1.5, 9.0, 2.0], [0.0, -4.0, 0.0]].map(|v| flatten(v, Axis::Y));
    assert_close(flee_velocity(prey, threat, 3.0, 5.0), [3.0, 0.0, 4.0]);
}

#[test]
fn seek_velocity_goes_straight_and_stops_on_the_target() {
    assert_close(seek_velocity([1.0, 1.0], [4.0, 5.0], 10.0), [6.0, 8.0]);
    assert_eq!(seek_velocity([4.0, 5.0], [4.0, 5.0], 10.0), ZERO);
}

#[test]
fn a_motor_responds_alike_at_any_frame_rate() {
    let motor = checked!(Motor::new(f32::INFINITY, f32::INFINITY, 1.0));
    for rate in [30, 60, 240] {
        let velocity = (0..rate).fold(ZERO, |v, _| motor.drive(v, [3.0, 4.0], 1.0 / rate as f32));
        assert!((length(velocity) - 3.160_603).abs() < 1e-4, "{velocity:?} at {rate} Hz");
    }
}

#[test]
fn a_knock_back_fades() {
    assert_close(MOTOR.drive([30.0, 0.0], ZERO, 0.1), [28.0, 0.0]);
}

#[test]
fn a_motor_on_the_ground_leaves_the_fall_alone() {
    let next = MOTOR.on_ground(Axis::Y).drive([0.0, -40.0, 0.0], [5.0, 9.0, 0.0], 0.1);
    assert_close(next, [2.0, -40.0, 0.0]);
}

#[test]
fn a_lost_target_brakes() {
    assert_close(seek_capped([3.0, 4.0], LOST, 10.0), [-3.0, -4.0]);
    assert_eq!(seek_velocity(ZERO, LOST, 10.0), ZERO);
}

#[test]
fn a_lost_distance_is_near_and_an_infinite_one_is_far() {
    let (lost, infinite) = (distance(ZERO, LOST), length([f32::INFINITY, 0.0]));
    assert!(lost.is_nan());
    assert_eq!([SWITCH.weight(lost), infinite, SWITCH.weight(infinite)], [1.0, f32::INFINITY, 0.0]);
}

#[test]
fn a_heading_is_accurate_to_the_last_bits_at_the_end_of_its_series() {
    let angle = core::f32::consts::FRAC_PI_4;
    let [x, y]: [f32; 2] = from_heading(angle);
    let (sin, cos) = f64::from(angle).sin_cos();
    assert!((f64::from(x) - cos).abs() < 1e-7 && (f64::from(y) - sin).abs() < 1e-7);
}

#[test]
fn advance_never_hides_or_causes_a_lost_position() {
    assert_eq!(advance([1.0, 7.0, 2.0], [4.0, -2.0, 0.0], 0.5), [3.0, 6.0, 2.0]);
    let [x, y] = advance([f32::NAN, 7.0], [1.0, 2.0], 0.5);
    assert!(x.is_nan() && y == 8.0);
    assert_eq!(advance([1.0, 7.0], [f32::INFINITY, 2.0], 0.5), [1.0, 8.0]);
    assert_eq!(advance([1.0, 7.0], [1.0, 2.0], f32::NAN), [1.0, 7.0]);
    assert_eq!(advance([f32::MAX, 7.0], [f32::MAX, 2.0], 1.0), [f32::MAX, 9.0]);
}
