//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Returns a proptest configuration with a fixed seed, so that every run generates the same cases.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
