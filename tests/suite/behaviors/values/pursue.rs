use glam::Vec3;
use proptest::prelude::*;
use steermath::*;

use super::closed_loop::any_direction;
use crate::support::{EAST, LOST, SPOT, ZERO, assert_close, seeded};

#[test]
fn it_is_finite_on_its_target() {
    assert_eq!(pursue_velocity(SPOT, SPOT, EAST, 2.0), ZERO);
    assert_eq!(evade_velocity(SPOT, SPOT, EAST, 5.0, 2.0), ZERO);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(pursue_velocity(LOST, SPOT, EAST, 2.0), ZERO);
    assert_eq!(evade_velocity(LOST, SPOT, EAST, 9.0, 2.0), ZERO);
}

#[test]
fn pursuit_is_finite_at_no_speed_and_of_a_quarry_at_rest() {
    assert_eq!(pursue_velocity(ZERO, [3.0, 4.0], ZERO, 0.0), ZERO);
    assert_eq!(pursue_velocity(ZERO, [3.0, 4.0], [1.0, 0.0], 0.0), ZERO);
    assert_close(pursue_velocity(ZERO, [3.0, 4.0], ZERO, 5.0), [3.0, 4.0]);
}

#[test]
fn pursuit_faces_a_quarry_that_comes_head_on_at_any_speed() {
    assert_eq!(pursue_velocity(ZERO, [5.0, 0.0], [-1e37, 0.0], 1e-20), [1e-20, 0.0]);
    assert_eq!(evade_velocity(ZERO, [5.0, 0.0], [-1e37, 0.0], 9.0, 1e-20), [-1e-20, 0.0]);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn pursuit_meets_a_straight_runner_within_two_percent_of_the_best_time(
        start in any_direction(), course in any_direction(), speed in 0.0_f32..1.6,
    ) {
        let (start, velocity) = (start * 10.0, course * speed);
        // Search for the best time, which is the first at which the quarry's position can be
        // reached.
        let times = (0..40_000).map(|step| step as f32 * 0.005);
        let best = times.clone().find(|&time| (start + velocity * time).length() <= time);
        let Some(best) = best.filter(|&best| best < 190.0) else { return Ok(()) };
        let mut position = Vec3::ZERO;
        let met = times.into_iter().find(|&time| {
            let quarry = start + velocity * time;
            position += pursue_velocity(position, quarry, velocity, 1.0) * 0.005;
            position.distance(quarry + velocity * 0.005) < 0.01
        });
        prop_assert!(met.is_some_and(|met| met <= 1.02 * best), "{met:?} against {best}");
    }
}
