use steermath::*;

use super::CallHarness;

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("arithmetic", |harness| {
        let ([a, b], x, up) = (harness.vectors::<N, 2>(), harness.number(), harness.axis());
        for result in [offset(a, b), direction(a), scale(a, x), truncate(a, x), flatten(a, up)] {
            harness.floats(result);
        }
        harness.floats([distance(a, b), length(a)]);
    });
    if N == 2 {
        harness.group("angles", |harness| {
            let (flat, angle) = (harness.vector::<2>(), harness.number());
            harness.floats([heading(flat)]);
            harness.floats::<2>(from_heading(angle));
        });
    }
}
