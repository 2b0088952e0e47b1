//! Closed loops, and the settings to try them with.

use glam::Vec3;
use proptest::prelude::*;
use steermath::*;

pub const WALKER: Motor = checked!(Motor::new(2.0, 8.0, 0.1));

/// Generates sizes that are uniform on a logarithmic scale.
pub fn any_size(low: f32, high: f32) -> impl Strategy<Value = f32> {
    (low.ln()..high.ln()).prop_map(f32::exp)
}

pub fn any_motor() -> impl Strategy<Value = Motor> {
    let limit = |low, high| prop_oneof![9 => any_size(low, high), 1 => Just(f32::INFINITY)];
    (limit(0.3, 100.0), limit(0.1, 1000.0), prop_oneof![3 => any_size(0.001, 2.0), 1 => Just(0.0)])
        .prop_map(|(speed, acceleration, response)| {
            Motor::new(speed, acceleration, response).unwrap()
        })
}

pub fn any_time_step() -> impl Strategy<Value = f32> {
    prop_oneof![8 => any_size(1.0 / 240.0, 0.25), 1 => Just(0.25), 1 => Just(1.0 / 240.0)]
}

pub fn any_direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform(-1.0_f32..1.0).prop_map(|v| Vec3::from(v).normalize_or(Vec3::X))
}

/// Drives an agent from rest with a behavior, and yields each position and velocity.
pub fn run<V: Vector<N>, const N: usize>(
    start: V,
    motor: Motor,
    dt: f32,
    mut behavior: impl FnMut(V, V) -> V,
) -> impl Iterator<Item = (V, V)> {
    core::iter::successors(Some((start, scale(start, 0.0))), move |&(position, velocity)| {
        let velocity = motor.drive(velocity, behavior(position, velocity), dt);
        Some((advance(position, velocity, dt), velocity))
    })
}
