//! A motor gives a physics engine an impulse that keeps to the motor's limits.

use nalgebra::Vector2;
use steermath::{Motor, checked, seek_velocity};

#[test]
fn the_impulse_is_the_mass_times_one_step_of_full_acceleration() {
    let (motor, mass, dt) = (checked!(Motor::new(5.0, 10.0, 0.0)), 80.0, 0.1);
    let (position, velocity, target) = (Vector2::zeros(), Vector2::zeros(), Vector2::new(9.0, 0.0));
    let desired = seek_velocity(position, target, motor.max_speed());
    let impulse = (motor.drive(velocity, desired, dt) - velocity) * mass;
    assert_eq!(impulse, Vector2::new(80.0, 0.0));
}
