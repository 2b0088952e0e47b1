use steermath::*;

use super::Port;

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("approx", |port| {
        let ([a, b], [radius, speed]) = (port.vectors::<N, 2>(), port.sizes());
        port.finite(approx::seek_capped(a, b, speed));
        port.finite(approx::flee_capped(a, b, speed));
        port.finite(approx::seek_velocity(a, b, speed));
        port.finite(approx::flee_velocity(a, b, radius, speed));
        port.floats(approx::direction(a));
        port.floats(approx::truncate(a, speed));
        let flat = port.vector::<2>();
        port.floats([approx::length(a), approx::heading(flat)]);
    });
}
