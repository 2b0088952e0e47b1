//! The hash of each group of calls, on ordinary and extreme input at every scale.

use scenes::random::Random;

use super::{Hash, Print};
use crate::every_call::{CallHarness, call_everything};

const ROUNDS: usize = 2700;
const SCALES: [f32; 6] = [1.0, 1.0, 1e-41, 1e-20, 1e18, 1e37];
const EXTREME_IN_64: [usize; 3] = [0, 1, 24];
const EXTREME_VALUES: [f32; 10] =
    [0.0, 1.0, 1e-45, 1e-40, 1e-20, 1e19, 1e30, f32::MAX, f32::INFINITY, f32::NAN];

pub fn print_all(print: Print) {
    call_everything::<2>(&mut HashingHarness::new("2d", print));
    call_everything::<3>(&mut HashingHarness::new("3d", print));
}

struct HashingHarness<'a> {
    prefix: &'a str,
    print: Print<'a>,
    random: Random,
    /// How many of every 64 numbers are extreme. The other numbers are multiplied by `scale`.
    extreme: usize,
    scale: f32,
    hash: Hash,
}

impl<'a> HashingHarness<'a> {
    fn new(prefix: &'a str, print: Print<'a>) -> Self {
        Self { prefix, print, random: Random::new(1), extreme: 0, scale: 1.0, hash: Hash::NEW }
    }
}

impl CallHarness for HashingHarness<'_> {
    #[inline(never)]
    fn number(&mut self) -> f32 {
        let random = &mut self.random;
        match (random.below(64) < self.extreme, random.below(4)) {
            (true, 0) => f32::from_bits(random.bits()),
            (true, _) => EXTREME_VALUES[random.below(EXTREME_VALUES.len())]
                .copysign(random.between(-1.0, 1.0)),
            (false, 0) => (random.below(7) as f32 - 3.0) * self.scale,
            (false, _) => random.between(-12.0, 12.0) * self.scale,
        }
    }

    fn any(&mut self, bits: u32) {
        self.hash.add(bits);
    }

    /// Resets the generator and the hash for each group, so that no group depends on another.
    #[inline(never)]
    fn group(&mut self, name: &str, calls: impl Fn(&mut Self)) {
        (self.random, self.hash) = (Random::new(1), Hash::NEW);
        for round in 0..ROUNDS {
            self.scale = SCALES[round / EXTREME_IN_64.len() % SCALES.len()];
            self.extreme = EXTREME_IN_64[round % EXTREME_IN_64.len()];
            calls(self);
        }
        (self.print)(format_args!("{}/{name} {}", self.prefix, self.hash));
    }
}
