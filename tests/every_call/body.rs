use steermath::*;

use super::{Port, settings};

pub fn groups<const N: usize>(port: &mut impl Port)
where
    [f32; N]: Vector<N>,
{
    port.group("motor", |port| {
        let Some(motor) = settings::motor(port) else { return };
        let ([a, b], dt) = (port.vectors::<N, 2>(), port.time_step());
        port.finite(motor.drive(a, b, dt));
    });
    port.group("turn", |port| {
        let ([a, b], angle) = (port.vectors::<N, 2>(), port.size() / 3.0);
        let Some(limit) = port.checked(TurnLimit::new(angle)) else { return };
        port.floats([limit.max_angle()]);
        port.finite(limit.turn(a, b));
        port.finite(limit.turn(a, scale(a, -1.0)));
    });
    port.group("slowed_motor", |port| {
        let Some(motor) = settings::motor(port) else { return };
        let ([a, b], speed, dt) = (port.vectors::<N, 2>(), port.size(), port.time_step());
        port.finite(motor.with_max_speed(speed).drive(a, b, dt));
    });
    port.group("turn_on_ground", |port| {
        let ([a, b], rate, up) = (port.vectors::<N, 2>(), port.size(), port.axis());
        let Some(rate) = port.checked(TurnLimit::new(rate)) else { return };
        let limit = rate.over(port.time_step());
        port.finite(limit.turn_on_ground(a, b, up));
        port.finite(limit.turn_on_ground(a, scale(a, -1.0), up));
    });
    if N == 2 {
        port.group("health", |port| {
            let (health, speed) = (settings::health(port), port.size());
            port.finite([health.level()]);
            port.floats([health.scale(speed)]);
        });
    }
}
