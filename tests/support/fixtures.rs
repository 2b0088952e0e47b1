//! Constants and assertions for the known-value tests and the simulations.

use core::fmt::Debug;

use steermath::{Bounds, Error, Motor, checked};

/// Asserts that a call failed with a message that names `argument`.
#[track_caller]
pub fn assert_blames<T: Debug>(result: Result<T, Error>, argument: &str) {
    let error: &dyn core::error::Error = &result.unwrap_err();
    assert!(error.to_string().contains(&format!("`{argument}` ")), "{error}");
}

/// Asserts a vector or a number to the documented accuracy.
#[track_caller]
pub fn assert_close<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    let largest = expected.iter().fold(1.0_f32, |largest, x| largest.max(x.abs()));
    let close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= 1e-6 * largest);
    assert!(close, "got {actual:?}, expected {expected:?}");
}

pub const ZERO: [f32; 2] = [0.0, 0.0];
pub const EAST: [f32; 2] = [1.0, 0.0];
pub const SPOT: [f32; 2] = [3.0, 4.0];
pub const LOST: [f32; 2] = [f32::NAN, 0.0];
pub const FIELD: Bounds<2> = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
pub const MOTOR: Motor = checked!(Motor::new(4.0, 10.0, 0.1));
pub const DT: f32 = 1.0 / 60.0;

/// Property tests that draw the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..<_>::default() }
}

/// Chooses the size of a long sweep. `.ci/full` sets `FULL_SWEEPS`; other runs take a sample.
pub fn sweep<T>(sample: T, full: T) -> T {
    if std::env::var_os("FULL_SWEEPS").is_some() { full } else { sample }
}
