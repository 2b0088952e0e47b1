use core::f32::consts::{FRAC_PI_2, PI};

use steermath::wheels::{Leader, Pose, Twist, Wheels, slot_velocity};
use steermath::{Axis, Motor, checked, distance};

use crate::support::assert_blames;
use crate::support::{EAST, LOST, MOTOR, SPOT, ZERO, assert_close};

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;

const MOWER: Wheels = checked!(Wheels::new(checked!(Motor::new(2.0, 1.0, 0.125)), 1.0));
const CAR: Wheels = checked!(MOWER.with_turning_radius(1.0));
const BOAT: Wheels = checked!(MOWER.with_min_speed(1.0));
const ORIGIN: Pose<[f32; 2]> = Pose { position: ZERO, heading: 0.0 };
/// This time step makes the turn time 0.5.
const DT: f32 = 0.25;

const fn straight(speed: f32) -> Twist {
    Twist { speed, yaw_rate: 0.0 }
}

#[test]
fn invalid_wheels_name_the_argument() {
    for invalid in [0.0, -1.0, NAN] {
        assert_blames(Wheels::new(MOTOR, invalid), "max_yaw_rate");
    }
    for invalid in [-1.0, NAN, INF] {
        assert_blames(MOWER.with_turning_radius(invalid), "turning_radius");
        assert_blames(MOWER.with_min_speed(invalid), "min_speed");
    }
    assert_blames(MOWER.with_min_speed(2.5), "min_speed");
    assert_blames(Wheels::new(MOTOR.on_ground(Axis::Y), 1.0), "motor");
}

#[test]
fn non_finite_data_brakes_in_a_straight_line_down_to_the_min_speed() {
    for (wheels, last, next) in [(MOWER, 1.0, 0.75), (CAR, 0.1, 0.0), (BOAT, 1.1, 1.0)] {
        for (heading, desired) in [(NAN, SPOT), (INF, SPOT), (1.0, LOST), (1.0, ZERO)] {
            assert_eq!(wheels.drive(heading, last, desired, DT), straight(next));
        }
        let lost = Pose { position: LOST, ..ORIGIN };
        assert_eq!(wheels.arrive_velocity(lost, SPOT, 0.1, DT), ZERO);
        assert_eq!(wheels.arrive_velocity(ORIGIN, LOST, 0.1, DT), ZERO);
    }
    assert_eq!(MOWER.drive(0.0, NAN, SPOT, DT), straight(0.0));
    assert_eq!(MOWER.drive(0.0, -1.0, EAST, DT), straight(0.25));
}

#[test]
fn an_invalid_time_step_keeps_the_speed_and_does_not_turn() {
    for dt in [0.0, -1.0, NAN, INF] {
        assert_eq!(CAR.drive(0.0, 1.5, SPOT, dt), straight(1.5));
        assert_eq!(CAR.arrive_velocity(ORIGIN, SPOT, 0.1, dt), ZERO);
    }
}

#[test]
fn a_desired_velocity_straight_behind_turns_left() {
    for desired in [[-1.0, 0.0], [-1.0, -0.0]] {
        assert_eq!(MOWER.drive(0.0, 0.0, desired, DT), Twist { speed: 0.0, yaw_rate: 1.0 });
        assert_eq!(CAR.drive(0.0, 0.25, desired, DT), Twist { speed: 0.5, yaw_rate: 0.5 });
    }
}

#[test]
fn a_boat_makes_more_room_than_a_car_before_it_turns_back() {
    // Both have a turning circle of radius 1 around (0, 1), and travel a distance of 1 in the turn
    // time.
    let goes_on = |wheels: Wheels, behind: f32| {
        wheels.arrive_velocity(ORIGIN, [-behind, 1.0], 0.1, DT)[0] > 0.0
    };
    assert!(goes_on(BOAT, 5.9) && !goes_on(BOAT, 6.1));
    assert!(goes_on(CAR, 2.0) && !goes_on(CAR, 4.1));
}

#[test]
fn a_boat_that_turns_twice_as_fast_has_half_the_circle() {
    let boat = checked!(checked!(Wheels::new(BOAT.motor(), 2.0)).with_min_speed(1.0));
    let goes_on = |behind: f32| boat.arrive_velocity(ORIGIN, [-behind, 0.5], 0.1, DT)[0] > 0.0;
    assert!(goes_on(5.4) && !goes_on(5.6));
}

#[test]
fn huge_wheel_speeds_are_kept() {
    assert_eq!(straight(3e38).wheel_speeds(1.0, INF), [3e38; 2]);
}

#[test]
fn an_arc_is_the_same_in_one_step_or_in_many() {
    let twist = Twist { speed: 5.0, yaw_rate: 1.0 };
    for (steps, error) in [(1, 2e-6), (60, 2e-5), (6000, 2e-3)] {
        let end = (0..steps).fold(ORIGIN, |pose, _| pose.advance(twist, 1.5 * PI / steps as f32));
        assert!(distance(end.position, [-5.0, 5.0]) < error, "{end:?} in {steps}");
        assert!((end.heading + FRAC_PI_2).abs() < error, "{end:?} in {steps}");
    }
}

#[test]
fn a_slot_rests_within_its_tolerance_only_while_it_all_but_stands_still() {
    let follow = |leader, position| slot_velocity(position, &leader, EAST, 0.5, &MOTOR, DT);
    let leader = Leader { pose: ORIGIN, ..Leader::default() };
    assert_eq!(follow(leader, [1.5, 0.0]), ZERO);
    assert!(follow(leader, [1.6, 0.0])[0] < 0.0);
    // Arrive would trail a slot that moves at a speed of 0.1 by a distance of 0.065.
    let creeping = Leader { velocity: [0.0, 0.1], ..leader };
    assert!(follow(creeping, [1.43, 0.0]) == ZERO && follow(creeping, [1.44, 0.0]) != ZERO);
    assert_eq!(follow(Leader { velocity: [0.0, 2.0], ..leader }, EAST), [0.0, 2.0]);
    // The slot moves north at 2, and leans into its turn by 0.1 * 2 * 2.
    assert_close(follow(Leader { yaw_rate: 2.0, ..leader }, EAST), [-0.4, 2.0]);
    assert!(leader.slot(LOST).iter().all(|axis| axis.is_nan()));
}
