use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("chain", |harness| {
        let (links, limit) = (harness.vectors::<N, 4>(), harness.size());
        let (links, limit) = (harness.some(&links), (harness.pick(2) == 0).then_some(limit));
        harness.finite(chain(links.iter().copied(), limit));
    });
    harness.group("switch", |harness| {
        let Some(switch) = settings::switch(harness) else { return };
        let ([a, b], distance) = (harness.vectors::<N, 2>(), harness.size());
        harness.finite([switch.weight(distance)]);
        harness.finite(switch.blend(distance, a, b));
    });
    harness.group("weighted_sum", |harness| {
        let (links, [weight, limit]) = (harness.vectors::<N, 4>(), harness.sizes());
        let links = harness.some(&links).iter().map(|&link| (link, weight));
        harness.finite(weighted_sum(links, Some(limit)));
    });
    harness.group("prioritize", |harness| {
        let (links, budget) = (harness.vectors::<N, 4>(), harness.size());
        let links = harness.some(&links).iter().copied();
        harness.finite(prioritize(links, budget));
    });
    if N == 2 {
        harness.group("hysteresis", |harness| {
            let [x, y, z] = harness.sizes();
            let Some(mode) = harness.checked(Hysteresis::new(x, x + y)) else { return };
            harness.floats([mode.enter(), mode.leave(), mode.is_active(x < y, z).into()]);
        });
    }
}
