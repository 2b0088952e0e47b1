use steermath::*;

use super::{CallHarness, settings};

pub fn groups<const N: usize>(harness: &mut impl CallHarness)
where
    [f32; N]: Vector<N>,
{
    harness.group("motor", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let ([a, b], dt) = (harness.vectors::<N, 2>(), harness.time_step());
        harness.finite(motor.drive(a, b, dt));
    });
    harness.group("turn", |harness| {
        let ([a, b], angle) = (harness.vectors::<N, 2>(), harness.size() / 3.0);
        let Some(limit) = harness.checked(TurnLimit::new(angle)) else { return };
        harness.floats([limit.max_angle()]);
        harness.finite(limit.turn(a, b));
        harness.finite(limit.turn(a, scale(a, -1.0)));
    });
    harness.group("slowed_motor", |harness| {
        let Some(motor) = settings::motor(harness) else { return };
        let ([a, b], speed, dt) = (harness.vectors::<N, 2>(), harness.size(), harness.time_step());
        harness.finite(motor.with_max_speed(speed).drive(a, b, dt));
    });
    harness.group("turn_on_ground", |harness| {
        let ([a, b], rate, up) = (harness.vectors::<N, 2>(), harness.size(), harness.axis());
        let Some(rate) = harness.checked(TurnLimit::new(rate)) else { return };
        let limit = rate.over(harness.time_step());
        harness.finite(limit.turn_on_ground(a, b, up));
        harness.finite(limit.turn_on_ground(a, scale(a, -1.0), up));
    });
    if N == 2 {
        harness.group("health", |harness| {
            let (health, speed) = (settings::health(harness), harness.size());
            harness.finite([health.level()]);
            harness.floats([health.scale(speed)]);
        });
    }
}
