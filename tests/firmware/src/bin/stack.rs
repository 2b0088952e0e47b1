//! Prints the most stack that each group of `every_call` writes to, in bytes, on a Cortex-M4F.
#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::board::say;
use firmware::every_call::{CallHarness, call_everything};
use firmware::gauges::stack_depth;
use scenes::random::Random;

firmware::program!(main);

const ROUNDS: usize = 2000;
/// Tiny and huge inputs take the cold paths, which use the most stack.
const SCALES: [f32; 6] = [1.0, 1.0, 1e-41, 1e-20, 1e18, 1e37];
const PAINTED_BYTES: usize = 1 << 17;

struct Gauge {
    random: Random,
    scale: f32,
}

impl CallHarness for Gauge {
    #[inline(never)]
    fn number(&mut self) -> f32 {
        let random = &mut self.random;
        match random.below(64) {
            0 => f32::from_bits(random.bits()),
            // Whole numbers produce ties, zeros and coincident agents.
            1..16 => (random.below(7) as f32 - 3.0) * self.scale,
            _ => random.between(-12.0, 12.0) * self.scale,
        }
    }

    fn any(&mut self, bits: u32) {
        black_box(bits);
    }

    fn group(&mut self, name: &str, calls: impl Fn(&mut Self)) {
        let bytes = stack_depth(PAINTED_BYTES, &mut || {
            for &scale in SCALES.iter().cycle().take(ROUNDS) {
                self.scale = scale;
                calls(self);
            }
        });
        say(format_args!("{name} {bytes}"));
    }
}

fn main() {
    let known = stack_depth(PAINTED_BYTES, &mut || _ = black_box(&mut [0_u32; 1000]));
    assert!((4000..4100).contains(&known), "4000 bytes measure as {known}");

    let mut gauge = Gauge { random: Random::new(1), scale: 1.0 };
    call_everything::<2>(&mut gauge);
    call_everything::<3>(&mut gauge);
}
