use steermath::Motor;
use steermath::wheels::*;

use super::{CallHarness, settings};

pub fn groups(harness: &mut impl CallHarness) {
    harness.group("wheels", |harness| {
        let Some(wheels) = wheels(harness) else { return };
        harness.floats([wheels.max_yaw_rate(), wheels.turning_radius(), wheels.min_speed()]);
        let (pose, target, dt) = (pose(harness), harness.vector(), harness.time_step());
        let desired = wheels.arrive_velocity(pose, target, harness.size() / 8.0, dt);
        harness.finite(desired);
        for desired in [desired, target] {
            let twist = wheels.drive(pose.heading, harness.size(), desired, dt);
            harness.finite([twist.speed, twist.yaw_rate]);
        }
    });
    harness.group("twist", |harness| {
        let twist = Twist { speed: harness.number(), yaw_rate: harness.number() };
        let [span, limit] = harness.sizes();
        harness.finite(twist.wheel_speeds(span, limit));
        harness.finite([twist.steering_angle(span)]);
        let Pose { position: [x, y], heading } = pose(harness).advance(twist, harness.time_step());
        if (x + y + heading).is_finite() {
            harness.floats([x, y, heading]);
        }
    });
    harness.group("slot", |harness| {
        let leader =
            Leader { pose: pose(harness), velocity: harness.vector(), yaw_rate: harness.number() };
        let (Some(motor), [position, offset]) = (settings::motor(harness), harness.vectors())
        else {
            return;
        };
        harness.floats(leader.slot(offset));
        let (tolerance, dt) = (harness.size(), harness.time_step());
        harness.finite(slot_velocity(position, &leader, offset, tolerance, &motor, dt));
    });
}

pub fn pose(harness: &mut impl CallHarness) -> Pose<[f32; 2]> {
    Pose { position: harness.vector(), heading: harness.number() }
}

/// Returns a vehicle with a turning radius (a car), a minimum speed (a boat), both or neither.
pub fn wheels(harness: &mut impl CallHarness) -> Option<Wheels> {
    let motor = Motor::new(harness.size(), harness.size(), harness.size() / 8.0).ok()?;
    let [radius, min_speed] = harness.sizes().map(|size| size / 8.0 * harness.pick(2) as f32);
    let wheels = Wheels::new(motor, harness.size())
        .and_then(|wheels| wheels.with_turning_radius(radius)?.with_min_speed(min_speed));
    let wheels = harness.checked(wheels)?;
    harness.floats([wheels.motor().max_speed()]);
    Some(wheels)
}
