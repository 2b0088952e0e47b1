//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Returns a proptest configuration with a fixed seed, so that every run generates the same cases.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Returns the number of cases for a long sweep: all of them if `FULL_SWEEPS` is set, as it is in
/// `.ci/full`, and otherwise a tenth.
pub(crate) fn sweep(cases: u32) -> u32 {
    if std::env::var_os("FULL_SWEEPS").is_some() { cases } else { cases / 10 }
}
