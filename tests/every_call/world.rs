use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("edge_rule", |port| {
        let Some(bounds) = settings::bounds::<N>(port) else { return };
        let ([a, b], dt) = (port.vectors(), port.time_step());
        // Aimed at the edge half of the time, where the fused sum decides.
        let b = if port.pick(2) == 0 { b } else { scale(offset(a, bounds.max()), 1.0 / dt) };
        port.any(bounds.contains(a).into());
        port.finite(bounds.slide(a, b, dt));
        let (position, velocity) = bounds.step(a, b, dt);
        port.floats(position);
        port.finite(velocity);
    });
    port.group("wrap", |port| {
        let Some(wrap) = settings::wrap::<N>(port) else { return };
        let [a, b] = port.vectors();
        port.floats(wrap.fold(a));
        port.floats(wrap.nearest_copy(a, b));
    });
    port.group("advance", |port| {
        let ([position, velocity], dt) = (port.vectors::<N, 2>(), port.time_step());
        port.floats(advance(position, velocity, dt));
    });
    port.group("from_min_max", |port| {
        let (min, max) = (port.sizes::<N>().map(|size| -size), port.sizes());
        if let Some(bounds) = port.checked(Bounds::from_min_max(min, max)) {
            port.floats(bounds.max());
        }
        if let Some(wrap) = port.checked(Wrap::from_min_max(min, max)) {
            port.floats(wrap.min());
        }
    });
}
