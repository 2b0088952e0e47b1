//! Single commands of a `Vehicle`, worked by hand.

use core::f32::consts::{FRAC_PI_2, PI};

use scenes::Point;
use steermath::walls::{Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, VehicleState, Wheels};
use steermath::{Motor, Path, checked, from_heading, scale};

use super::robot::pose;
use crate::support::{EAST, LOST, SPOT, ZERO};

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;

const MOWER: Wheels = checked!(Wheels::new(checked!(Motor::new(2.0, 1.0, 0.5)), 1.0));
const CAR: Wheels = checked!(MOWER.with_turning_radius(2.0));
const BOAT: Wheels = checked!(MOWER.with_min_speed(1.0));
const ORIGIN: Pose<Point> = Pose { position: ZERO, heading: 0.0 };
const DT: f32 = 0.25;

const fn twist(speed: f32, yaw_rate: f32) -> Twist {
    Twist { speed, yaw_rate }
}

fn open() -> Walls<'static, Point> {
    Walls::new(&[])
}

/// Returns a vehicle of radius 0.5 that has had no command yet.
fn moving(wheels: Wheels, at: Pose<Point>, measured: Twist) -> Vehicle<Point> {
    let mut vehicle = Vehicle::new(at, 0.5, wheels).with_reverse(1.0);
    vehicle.update(at, measured);
    vehicle
}

/// Asserts that `guard` passes a command unchanged beside a wall at just over `distance`, and not
/// at just under it.
#[track_caller]
fn assert_needs(
    distance: f32,
    vehicle: Vehicle<Point>,
    command: Twist,
    wall: impl Fn(f32) -> Wall<Point>,
) {
    let passes =
        |distance| { vehicle }.guard(command, &Walls::new(&[wall(distance)]), &[], DT) == command;
    assert_eq!([distance - 1e-3, distance + 1e-3].map(passes), [false, true]);
}

fn across(x: f32) -> Wall<Point> {
    Wall::line([x, -99.0], [x, 99.0])
}

fn along(y: f32) -> Wall<Point> {
    Wall::line([-99.0, y], [99.0, y])
}

#[test]
fn a_command_is_cut_to_the_limits() {
    let guard = |wheels, speed, command| {
        moving(wheels, ORIGIN, twist(speed, 0.0)).guard(command, &open(), &[], DT)
    };
    assert_eq!(guard(MOWER, 0.0, twist(9.0, 9.0)), twist(0.25, 1.0));
    assert_eq!(guard(MOWER, 1.9, twist(9.0, -9.0)), twist(2.0, -1.0));
    assert_eq!(guard(MOWER, -0.9, twist(-9.0, 0.0)), twist(-1.0, 0.0));
    assert_eq!(guard(CAR, 0.0, twist(-9.0, 9.0)), twist(-0.25, 0.125));
    assert_eq!(guard(BOAT, 1.1, twist(-9.0, 0.0)), twist(1.0, 0.0));
    assert_eq!(
        Vehicle::new(ORIGIN, 0.5, MOWER).guard(twist(-1.0, 0.0), &open(), &[], DT),
        twist(0.0, 0.0)
    );
}

#[test]
fn the_command_of_a_blocked_wheel_does_not_wind_up() {
    let mut vehicle = Vehicle::new(ORIGIN, 0.5, MOWER);
    let mut stalled = |speed| {
        vehicle.update(ORIGIN, Twist::default());
        vehicle.guard(twist(speed, 0.0), &open(), &[], DT).speed
    };
    assert_eq!(
        [2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 0.0].map(&mut stalled),
        [0.25, 0.5, 0.75, 1.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn the_stopping_distance_holds_the_lag_a_tick_and_the_braking() {
    // These are 0.5, 0.25 and 0.5, and the radius with its skin is 0.51.
    let (ahead, back) = (twist(1.0, 0.0), twist(-1.0, 0.0));
    assert_needs(1.76, moving(MOWER, ORIGIN, ahead), ahead, across);
    assert_needs(1.76, moving(MOWER, ORIGIN, back), back, |x| across(-x));
    assert_needs(1.862, moving(MOWER, ORIGIN, ahead).with_position_error(0.1), ahead, across);
    // An error above the radius counts twice.
    assert_needs(3.29, moving(MOWER, ORIGIN, ahead).with_position_error(1.0), ahead, across);
}

#[test]
fn the_sector_holds_the_turns_and_the_heading_error() {
    let (straight, turning) = (twist(1.0, 0.0), twist(1.0, 0.4));
    // The measured yaw rate turns it by 0.2, and the command by 0.1.
    let reach = 0.51 + 1.25 * 0.3_f32.sin();
    assert_needs(reach, moving(MOWER, ORIGIN, turning), turning, along);
    assert_needs(reach, moving(MOWER, ORIGIN, straight).with_heading_error(0.3), straight, |y| {
        along(-y)
    });
    // This post is between the edges of a wide sector.
    let post = |distance| Wall::circle(scale(from_heading(0.4), distance), 0.0);
    assert_needs(1.76, moving(MOWER, ORIGIN, straight).with_heading_error(1.2), straight, post);
    assert_needs(
        1.76,
        moving(MOWER, ORIGIN, straight).with_heading_error(FRAC_PI_2),
        straight,
        |x| across(-x),
    );
}

#[test]
fn a_car_allows_for_steering_that_lags() {
    // It may gain 0.25 of speed at a curvature of up to 0.5, which lasts for 0.5.
    let reach = 0.51 + (0.25 + 0.46875) * 0.0625_f32.sin();
    assert_needs(reach, moving(CAR, ORIGIN, twist(0.5, 0.0)), twist(0.75, 0.0), along);
    // The commanded curvature of 0.4 may act for a tick at the old speed of 1.
    let reach = 0.51 + (0.5 + 0.46875) * 0.1_f32.sin();
    assert_needs(reach, moving(CAR, ORIGIN, twist(1.0, 0.0)), twist(0.75, 0.3), along);
}

#[test]
fn beside_a_post_it_moves_only_where_no_position_error_could_bring_it_closer() {
    let vehicle = Vehicle::new(ORIGIN, 0.5, MOWER).with_position_error(0.1).with_heading_error(0.3);
    let moves = |bearing: f32| {
        let post = [Wall::circle(scale(from_heading(bearing), 0.5), 0.0)];
        { vehicle }.guard(twist(0.25, 0.0), &Walls::new(&post), &[], DT).speed > 0.0
    };
    let least = FRAC_PI_2 + 0.3 + 0.2_f32.asin();
    assert_eq!([least - 0.005, least + 0.005].map(moves), [false, true]);
}

#[test]
fn a_measurement_that_reads_too_low_does_not_shorten_the_stop() {
    let mut vehicle = moving(MOWER, ORIGIN, twist(1.0, 0.0));
    assert_eq!(vehicle.guard(twist(0.75, 0.0), &open(), &[], DT), twist(0.75, 0.0));
    vehicle.update(ORIGIN, twist(0.75, 0.0));
    // With a lag of two ticks, the speed may still be this high.
    let speed = 0.75 + 0.25 * (-0.5_f32).exp();
    assert_needs(0.51 + 0.5 * speed + 0.75 * (0.25 + 0.375), vehicle, twist(0.75, 0.0), across);
}

#[test]
fn it_brakes_straight_if_its_turn_is_unsafe_at_any_speed() {
    let mut vehicle = moving(MOWER, ORIGIN, twist(2.0, 0.0));
    assert_eq!(
        vehicle.guard(twist(2.0, 1.0), &Walls::new(&[along(0.6)]), &[], DT),
        twist(1.75, 0.0)
    );
}

#[test]
fn a_boat_keeps_a_circle_free() {
    // The circle and the radius take 1.5, and the drift onto the circle 0.75. The slack of 0.8
    // counts twice, because it both widens the disk and moves it ahead.
    let straight = twist(1.0, 0.0);
    assert_needs(1.5 + 0.75 + 2.0 * 0.8, moving(BOAT, ORIGIN, straight), straight, across);
}

#[test]
fn a_lost_boat_circles_on_its_free_side() {
    for side in [1.0, -1.0] {
        let (mut boat, shore) = (moving(BOAT, ORIGIN, twist(1.0, 0.0)), [along(-2.0 * side)]);
        assert_eq!(boat.guard(twist(1.0, 0.0), &Walls::new(&shore), &[], DT), twist(1.0, 0.0));
        boat.update(Pose { position: LOST, ..ORIGIN }, twist(1.0, 0.0));
        for dt in [DT, NAN] {
            assert_eq!(boat.guard(twist(2.0, 0.0), &Walls::new(&shore), &[], dt), twist(1.0, side));
        }
    }
}

#[test]
fn each_vehicle_may_take_half_of_the_gap() {
    // Each claims 1.5 ahead. The command adds 0.25, and the skin 0.01.
    let passes = |distance: f32| {
        let fleet = [ORIGIN, pose(distance, 0.0, PI)].map(|at| moving(MOWER, at, twist(1.0, 0.0)));
        fleet.map(|mut it| it.guard(twist(1.0, 0.0), &open(), &fleet, DT).speed == 1.0)
    };
    assert_eq!([3.519, 3.521].map(passes), [[false; 2], [true; 2]]);
}

#[test]
fn vehicles_that_overlap_may_only_move_apart() {
    let other = [Vehicle::new(pose(0.6, 0.0, 0.0), 0.5, MOWER)];
    let guard =
        |command| moving(MOWER, ORIGIN, Twist::default()).guard(command, &open(), &other, DT);
    let commands = [twist(0.2, 0.0), twist(-0.2, 0.0), twist(0.0, 1.0)];
    assert_eq!(commands.map(guard), [twist(0.0, 0.0), commands[1], commands[2]]);
}

#[test]
fn a_vehicle_that_was_never_located_is_no_obstacle() {
    let mut unknown = Vehicle::new(Pose { position: LOST, ..ORIGIN }, 0.5, MOWER);
    assert_eq!(unknown.drive(EAST, &open(), &[], DT), Twist::default());
    let mut vehicle = Vehicle::new(pose(-0.6, 0.0, 0.0), 0.5, MOWER);
    assert_eq!(vehicle.drive(EAST, &open(), &[unknown], DT), twist(0.25, 0.0));
}

#[test]
fn non_finite_data_brakes_in_a_straight_line() {
    for (wheels, speed, next) in [(MOWER, 1.0, 0.75), (CAR, -0.5, -0.25), (BOAT, 1.1, 1.0)] {
        let vehicle = moving(wheels, ORIGIN, twist(speed, 0.0));
        let results = [
            { vehicle }.guard(twist(NAN, 1.0), &open(), &[], DT),
            { vehicle }.guard(twist(1.0, INF), &open(), &[], DT),
            { vehicle }.drive(LOST, &open(), &[], DT),
            { vehicle }.drive_to(LOST, 0.1, &open(), &[], DT),
            { vehicle }.follow(&mut Path::new(&[LOST], 1.0).unwrap(), 0.1, &open(), &[], DT),
            { vehicle }.follow(&mut Path::new(&[], 1.0).unwrap(), 0.1, &open(), &[], DT),
            { vehicle }.dock(pose(3.0, 4.0, NAN), 0.1, 0.1, &open(), &[], DT),
        ];
        for (at, measured) in [
            (pose(NAN, 0.0, 0.0), twist(1.0, 0.0)),
            (pose(0.0, 0.0, INF), twist(1.0, 0.0)),
            (ORIGIN, twist(1.0, NAN)),
        ] {
            let mut lost = vehicle;
            assert_eq!(lost.guard(twist(speed, 0.0), &open(), &[], DT), twist(speed, 0.0));
            lost.update(at, measured);
            let circling = if wheels == BOAT { 1.0 } else { 0.0 };
            assert_eq!(lost.drive_to(SPOT, 0.1, &open(), &[], DT), twist(next, circling));
        }
        assert!(results.iter().all(|&it| it == twist(next, 0.0)), "{results:?} for {wheels:?}");
    }
}

#[test]
fn an_invalid_time_step_stops_and_changes_nothing() {
    let before = moving(CAR, ORIGIN, twist(1.0, 0.0));
    for dt in [0.0, -1.0, NAN, INF] {
        let mut vehicle = before;
        assert_eq!(
            (vehicle.drive_to(SPOT, 0.1, &open(), &[], dt), vehicle),
            (Twist::default(), before)
        );
    }
}

#[test]
fn invalid_settings_count_as_zero() {
    for invalid in [-1.0, NAN] {
        let vehicle = Vehicle::new(ORIGIN, invalid, CAR)
            .with_reverse(invalid)
            .with_position_error(invalid)
            .with_heading_error(invalid);
        assert_eq!(vehicle, Vehicle::new(ORIGIN, 0.0, CAR));
    }
}

#[test]
fn a_docked_vehicle_stays_until_it_leaves_its_tolerances() {
    for wheels in [MOWER, CAR] {
        let mut vehicle = Vehicle::new(ORIGIN, 0.5, wheels).with_reverse(1.0);
        let mut rests_at = |(x, heading)| {
            vehicle.update(pose(x, 0.0, heading), Twist::default());
            vehicle.dock(ORIGIN, 0.1, 0.2, &open(), &[], DT) == Twist::default()
        };
        let poses = [(-0.07, 0.0), (-0.04, 0.1), (-0.09, 0.19), (-0.09, 0.21)];
        assert_eq!(poses.map(&mut rests_at), [false, true, true, false], "{wheels:?}");
    }
}

#[test]
fn bits_that_no_state_has_are_refused() {
    let bits = moving(CAR, ORIGIN, twist(1.0, 0.0)).state().to_bits();
    assert!(VehicleState::from_bits(bits).is_ok());
    for index in 0..bits.len() {
        let mut damaged = bits;
        damaged[index] = NAN.to_bits();
        assert!(VehicleState::from_bits(damaged).is_err(), "at {index}");
    }
}
