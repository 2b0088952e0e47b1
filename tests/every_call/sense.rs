use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("nearest", |port| {
        let (a, others, range) = (port.vector(), port.vectors::<N, 5>(), port.size());
        let others = port.some(&others).iter().copied();
        port.any(nearest(a, others, range).map_or(9, |index| index as u32));
    });
    port.group("vision", |port| {
        let Some(vision) = settings::vision(port) else { return };
        let [a, b] = port.vectors::<N, 2>();
        port.any(vision.sees(a, b).into());
    });
    port.group("field_of_view", |port| {
        let ([a, b], [range, width]) = (port.vectors::<N, 2>(), port.sizes());
        let Some(vision) = port.checked(Vision::from_field_of_view(range, width)) else { return };
        port.any(vision.sees(a, b).into());
    });
    if N == 2 {
        port.group("timer_bits", |port| {
            let bits = [port.number(), port.number() / 1e6].map(f32::to_bits);
            let Some(mut timer) = port.checked(DecisionTimer::from_bits(bits)) else { return };
            let [interval, dt] = port.sizes();
            port.any(timer.tick(interval, dt).into());
            port.finite(timer.to_bits().map(f32::from_bits));
        });
        port.group("timer", |port| {
            let (mut timer, interval) = (DecisionTimer::new(port.size()), port.size());
            for dt in port.sizes::<6>() {
                port.any(timer.tick(interval, dt).into());
            }
        });
    }
}
