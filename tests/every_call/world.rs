use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("edge_rule", |harness| {
        let Some(bounds) = settings::bounds::<N>(harness) else { return };
        let ([a, b], dt) = (harness.vectors(), harness.time_step());
        // Half of the velocities aim exactly at the edge, where the fused sum decides the result.
        let b = if harness.pick(2) == 0 { b } else { scale(offset(a, bounds.max()), 1.0 / dt) };
        harness.any(bounds.contains(a).into());
        harness.finite(bounds.slide(a, b, dt));
        let (position, velocity) = bounds.step(a, b, dt);
        harness.floats(position);
        harness.finite(velocity);
    });
    harness.group("wrap", |harness| {
        let Some(wrap) = settings::wrap::<N>(harness) else { return };
        let [a, b] = harness.vectors();
        harness.floats(wrap.fold(a));
        harness.floats(wrap.nearest_copy(a, b));
    });
    harness.group("advance", |harness| {
        let ([position, velocity], dt) = (harness.vectors::<N, 2>(), harness.time_step());
        harness.floats(advance(position, velocity, dt));
    });
    harness.group("from_min_max", |harness| {
        let (min, max) = (harness.sizes::<N>().map(|size| -size), harness.sizes());
        if let Some(bounds) = harness.checked(Bounds::from_min_max(min, max)) {
            harness.floats(bounds.max());
        }
        if let Some(wrap) = harness.checked(Wrap::from_min_max(min, max)) {
            harness.floats(wrap.min());
        }
    });
}
