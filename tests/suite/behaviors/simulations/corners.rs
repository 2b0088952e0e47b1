//! Prey that is chased into a corner of its bounds.

use steermath::*;

use crate::support::trial::Trial;

/// The chaser starts on the diagonal of a corner or beside it, and runs at half the prey's speed.
fn assert_escapes<const N: usize>(trial: Trial<N>)
where
    [f32; N]: Vector<N>,
{
    let field = trial.bounds([-12.0, -10.0], [12.0, 10.0]);
    let (speed, radius, dt) = (trial.motor.max_speed(), 6.0 * trial.unit, trial.dt);
    for [x, y] in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]] {
        for aside in [0.0, 1.0, -3.0] {
            let mut chaser = trial.place([x * (6.0 + aside), y * 4.0]);
            let (mut prey, mut velocity) = (trial.place([x * 10.0, y * 8.0]), [0.0; N]);
            for _ in 0..trial.frames(40.0) {
                chaser = advance(chaser, seek_velocity(chaser, prey, 0.5 * speed), dt);
                let desired = flee_along_wall_velocity(prey, chaser, radius, speed, &field, dt);
                (prey, velocity) = field.step(prey, trial.motor.drive(velocity, desired, dt), dt);
                assert!(trial.apart(prey, chaser) > 0.8, "{x} {y} {aside}, {trial:?}");
            }
        }
    }
}

#[test]
fn faster_prey_are_not_caught_in_a_corner() {
    Trial::<2>::upright().for_each(assert_escapes);
    Trial::<3>::upright().for_each(assert_escapes);
}
