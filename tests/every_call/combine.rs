use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("chain", |harness| {
        let (terms, limit) = (harness.vectors::<N, 4>(), harness.size());
        let (terms, limit) = (harness.some(&terms), (harness.pick(2) == 0).then_some(limit));
        harness.finite(chain(terms.iter().copied(), limit));
    });
    harness.group("switch", |harness| {
        let Some(switch) = settings::switch(harness) else { return };
        let ([a, b], distance) = (harness.vectors::<N, 2>(), harness.size());
        harness.finite([switch.weight(distance)]);
        harness.finite(switch.blend(distance, a, b));
    });
    harness.group("weighted_sum", |harness| {
        let (terms, [weight, limit]) = (harness.vectors::<N, 4>(), harness.sizes());
        let terms = harness.some(&terms).iter().map(|&term| (term, weight));
        harness.finite(weighted_sum(terms, Some(limit)));
    });
    harness.group("prioritize", |harness| {
        let (terms, budget) = (harness.vectors::<N, 4>(), harness.size());
        let terms = harness.some(&terms).iter().copied();
        harness.finite(prioritize(terms, budget));
    });
    if N == 2 {
        harness.group("hysteresis", |harness| {
            let [x, y, z] = harness.sizes();
            let Some(mode) = harness.checked(Hysteresis::new(x, x + y)) else { return };
            harness.floats([mode.enter(), mode.leave(), mode.is_active(x < y, z).into()]);
        });
    }
}
