use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("nearest", |harness| {
        let (a, others, range) = (harness.vector(), harness.vectors::<N, 5>(), harness.size());
        let others = harness.some(&others).iter().copied();
        harness.any(nearest(a, others, range).map_or(9, |index| index as u32));
    });
    harness.group("vision", |harness| {
        let Some(vision) = settings::vision(harness) else { return };
        let [a, b] = harness.vectors::<N, 2>();
        harness.any(vision.sees(a, b).into());
    });
    harness.group("field_of_view", |harness| {
        let ([a, b], [range, width]) = (harness.vectors::<N, 2>(), harness.sizes());
        let Some(vision) = harness.checked(Vision::from_field_of_view(range, width)) else {
            return;
        };
        harness.any(vision.sees(a, b).into());
    });
    if N == 2 {
        harness.group("timer_bits", |harness| {
            let bits = [harness.number(), harness.number() / 1e6].map(f32::to_bits);
            let Some(mut timer) = harness.checked(DecisionTimer::from_bits(bits)) else { return };
            let [interval, dt] = harness.sizes();
            harness.any(timer.tick(interval, dt).into());
            harness.finite(timer.to_bits().map(f32::from_bits));
        });
        harness.group("timer", |harness| {
            let (mut timer, interval) = (DecisionTimer::new(harness.size()), harness.size());
            for dt in harness.sizes::<6>() {
                harness.any(timer.tick(interval, dt).into());
            }
        });
    }
}
