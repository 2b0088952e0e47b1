use glam::{Vec2, Vec3};
use proptest::prelude::*;
use steermath::*;

use super::closed_loop::{WALKER, any_motor, any_size, any_time_step, run};
use crate::support::trial::Trial;
use crate::support::{DT, EAST, FIELD, LOST, MOTOR, ZERO, assert_close, seeded};

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(contain_velocity(LOST, EAST, EAST, &FIELD, &MOTOR, DT), ZERO);
}

#[test]
fn containment_limits_speed_by_the_gap_and_leads_an_outside_agent_back() {
    let motor = checked!(Motor::new(5.0, 10.0, 0.1));
    let contain =
        |at, velocity, desired| contain_velocity(at, velocity, desired, &FIELD, &motor, 0.05);
    // T = 5 / 10 + 0.4 + 0.1 = 1, and a step is 0.25.
    assert_close(contain([8.0, -8.5], ZERO, [4.0, -3.0]), [1.75, -1.25]);
    assert_close(contain(ZERO, ZERO, [8.0, -6.0]), [4.0, -3.0]);
    assert_close(contain([11.0, 0.0], ZERO, ZERO), [-2.05, 0.0]);
    assert_eq!(contain([9.0, 0.0], [5.0, 0.0], [0.0, 5.0]), ZERO);
    let lane = checked!(Bounds::new([-0.1, -9.0], [0.1, 9.0]));
    assert_close(
        contain_velocity([0.05, 0.0], ZERO, [0.0, 5.0], &lane, &motor, 0.05),
        truncate([-0.05, 5.0], 5.0),
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn containment_never_needs_the_edge_rule(
        motor in any_motor(), dt in any_time_step(), seed: u64, side in any_size(1.0, 30.0), speed in any_size(0.3, 50.0),
    ) {
        let bounds = Bounds::new([0.0, -side, -side], [side, side, f32::INFINITY]).unwrap();
        let mut wander = Wander::new(seed, 1.5).unwrap();
        let roam = |at, velocity| contain_velocity(at, velocity, wander.velocity(speed, dt), &bounds, &motor, dt);
        let mut before = Vec3::new(0.5 * side, 0.0, 0.0);
        for (position, velocity) in run(before, motor, dt, roam).take(1500) {
            prop_assert_eq!(bounds.slide(before, velocity, dt), velocity);
            before = position;
        }
    }
}

#[test]
fn a_contained_agent_runs_along_the_wall_that_it_is_pushed_at() {
    let bounds = checked!(Bounds::new([-9.0, -1.0], [0.0, f32::INFINITY]));
    let push =
        |at, velocity| contain_velocity(at, velocity, Vec2::new(1.6, 1.2), &bounds, &WALKER, DT);
    let (position, velocity) = run(Vec2::new(-5.0, 0.0), WALKER, DT, push).nth(6000).unwrap();
    assert!(
        position.x > -0.1 && position.y > 115.0 && (velocity.y - 1.2).abs() < 1e-3,
        "{position}"
    );
}

#[test]
fn an_idle_outside_agent_is_led_back_in() {
    let bounds = checked!(Bounds::new([-10.0; 2], [10.0; 2]));
    let idle = |at, velocity| contain_velocity(at, velocity, [0.0; 2], &bounds, &WALKER, DT);
    assert!(bounds.contains(run([12.0, -11.0], WALKER, DT, idle).nth(600).unwrap().0));
}

#[test]
fn an_outside_agent_that_drifts_away_keeps_a_desired_velocity_that_leads_back() {
    let (garden, mower) =
        (checked!(Bounds::new(ZERO, [10.0; 2])), checked!(Motor::new(0.6, 0.8, 0.15)));
    let desired = [-0.6, 0.0];
    assert_eq!(contain_velocity([10.5, 5.0], [0.1, 0.0], desired, &garden, &mower, 0.02), desired);
}

/// A slope adds about half of the motor's acceleration, toward a corner.
fn comes_back_against_a_push<const N: usize>(trial: Trial<N>, start: [f32; 2], desired: [f32; 2])
where
    [f32; N]: Vector<N>,
{
    let (trial, field) = (trial.unturned(), trial.bounds([0.0, -10.0], [10.0, 10.0]));
    let push = trial.place([0.4 * trial.dt, 0.2 * trial.dt]);
    let (mut body, desired) = ((trial.place(start), trial.place([0.1, 0.0])), trial.place(desired));
    let mut inside = false;
    for _ in 0..trial.frames(120.0) {
        let desired = contain_velocity(body.0, body.1, desired, &field, &trial.motor, trial.dt);
        body = trial.step(body, desired);
        body.1 = chain([body.1, push], None);
        inside |= body.0[0] < field.max()[0];
        assert!(body.0[0] / trial.unit < start[0] + 0.2, "{body:?} from {start:?}, {trial:?}");
    }
    // The behavior does not know about the push, so an axis with no desired velocity settles just
    // outside the bounds.
    let beyond = body.0[0].max(body.0[1]) / trial.unit - 10.0;
    assert!(beyond < 0.1 && (inside || desired[0] >= 0.0), "{body:?} from {start:?}, {trial:?}");
}

#[test]
fn an_outside_agent_comes_back_against_a_steady_push() {
    for start in [[10.5, 5.0], [12.0, 11.0], [10.5, 9.99]] {
        for desired in [[-0.6, 0.0], [-0.3, 0.5], ZERO, [0.6, 0.0]] {
            let mower = [0.6, 0.8, 0.15];
            Trial::<2>::with_motor(mower)
                .for_each(|it| comes_back_against_a_push(it, start, desired));
            Trial::<3>::with_motor(mower)
                .for_each(|it| comes_back_against_a_push(it, start, desired));
        }
    }
}

#[test]
fn a_desired_velocity_that_the_edges_nearly_cancel_is_zero() {
    let contain = |at| contain_velocity(at, ZERO, [3.0, 0.0], &FIELD, &MOTOR, DT);
    assert_eq!(contain([9.93, 0.0]), ZERO);
    assert!(contain([9.9, 0.0])[0] > 0.06);
}

#[test]
fn a_heavy_motor_still_crosses_a_small_field() {
    let (field, barge) =
        (checked!(Bounds::new(ZERO, [3.0; 2])), checked!(Motor::new(20.0, 1.0, 0.1)));
    let push = |at, velocity| contain_velocity(at, velocity, [20.0, 0.0], &field, &barge, DT);
    let (position, _) = run([0.5, 1.5], barge, DT, push).nth(6000).unwrap();
    assert!((2.5..3.0).contains(&position[0]), "{position:?}");
}
