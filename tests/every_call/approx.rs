use steermath::*;

use super::CallHarness;

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("approx", |harness| {
        let ([a, b], [radius, speed]) = (harness.vectors::<N, 2>(), harness.sizes());
        harness.finite(approx::seek_capped(a, b, speed));
        harness.finite(approx::flee_capped(a, b, speed));
        harness.finite(approx::seek_velocity(a, b, speed));
        harness.finite(approx::flee_velocity(a, b, radius, speed));
        harness.floats(approx::direction(a));
        harness.floats(approx::truncate(a, speed));
        let flat = harness.vector::<2>();
        harness.floats([approx::length(a), approx::heading(flat)]);
    });
}
