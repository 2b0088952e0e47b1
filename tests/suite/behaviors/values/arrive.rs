use glam::Vec3;
use proptest::prelude::*;
use steermath::*;

use super::closed_loop::{any_direction, any_motor, any_size, any_time_step, run};
use crate::support::{DT, LOST, MOTOR, SPOT, ZERO, seeded};

#[test]
fn it_is_finite_on_its_target() {
    assert_eq!(arrive_velocity(SPOT, SPOT, &MOTOR, DT), ZERO);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(arrive_velocity(LOST, SPOT, &MOTOR, DT), ZERO);
}

#[test]
fn arrive_brakes_on_the_target() {
    let next = MOTOR.drive([1.0, 0.0], arrive_velocity(ZERO, ZERO, &MOTOR, DT), DT);
    assert!(next[0] < 1.0 && !has_arrived(ZERO, [1.0, 0.0], ZERO, 0.1, &MOTOR));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn arrive_never_overshoots_and_comes_to_rest(
        motor in any_motor(), dt in any_time_step(), far in prop_oneof![any_size(0.01, 100.0), Just(10.0)], way in any_direction(),
    ) {
        let (target, tolerance) = (way * far, 0.01 * far);
        let travel = far / motor.max_speed() + (far / motor.max_acceleration()).sqrt();
        let steps = 4.0 * travel / dt + 30.0 * (motor.response_time() / dt + 1.0);
        let trip = run(Vec3::ZERO, motor, dt, |at, _| arrive_velocity(at, target, &motor, dt));
        let mut arrived = false;
        for (position, velocity) in trip.take(steps as usize) {
            prop_assert!(position.dot(way) <= far + tolerance);
            prop_assert!(!arrived || position.distance(target) <= tolerance, "it left again");
            arrived |= has_arrived(position, velocity, target, tolerance, &motor);
        }
        prop_assert!(arrived);
    }
}
