//! Runs a property on ordinary values, on the same values at any scale, and on any bit patterns.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRunner, contextualize_config};

use super::input_stream::InputStream;
use super::property::Property;

/// The count is prime, so a property that wraps around the stream reads new combinations.
const NUMBERS: usize = 163;

const AWKWARD: &[f32] = &[
    0.0,
    1.0,
    2.0,
    1e-45,
    1e-40,
    f32::MIN_POSITIVE,
    1e-30,
    1e-20,
    1e19,
    1e30,
    2e38,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// Each number comes from one proptest value, which keeps generation fast. The top byte selects the
/// kind of number.
fn ordinary(seed: u64) -> f32 {
    let any = seed as i32 as f32 / i32::MAX as f32 * 12.0;
    if seed >> 56 < 48 { (any / 4.0).round() } else { any }
}

fn wild(seed: u64) -> f32 {
    match seed >> 56 {
        0..64 => ordinary(seed << 8),
        64..144 => AWKWARD[seed as u16 as usize % AWKWARD.len()].copysign(seed as i32 as f32),
        _ => f32::from_bits(seed as u32),
    }
}

pub fn check(property: Property) {
    // The default generator is not optimized in this build, and would take most of the time.
    let config = Config { rng_algorithm: RngAlgorithm::XorShift, ..super::seeded(1000) };
    // `PROPTEST_CASES` and the like may override it.
    let mut runner = TestRunner::new(contextualize_config(config));
    let seeds = prop::collection::vec(any::<u64>(), NUMBERS);
    let result = runner.run(&(seeds, -149..124), |(seeds, exponent)| {
        let scaled = |seed| (f64::from(ordinary(seed)) * 2_f64.powi(exponent)) as f32;
        for kind in [&ordinary as &dyn Fn(u64) -> f32, &scaled, &wild] {
            property(&mut InputStream::new(&seeds.iter().copied().map(kind).collect::<Vec<f32>>()));
        }
        Ok(())
    });
    if let Err(TestError::Fail(why, _) | TestError::Abort(why)) = result {
        panic!("{why}");
    }
}
