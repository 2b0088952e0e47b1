use steermath::Motor;
use steermath::walls::{Clearance, Walls};
use steermath::wheels::*;

use super::walls::wall;
use super::{Port, settings};

pub fn groups(port: &mut impl Port) {
    port.group("wheels", |port| {
        let Some(wheels) = wheels(port) else { return };
        port.floats([wheels.max_yaw_rate(), wheels.turning_radius(), wheels.min_speed()]);
        let (pose, target, dt) = (pose(port), port.vector(), port.time_step());
        let wish = wheels.arrive_velocity(pose, target, port.size() / 8.0, dt);
        port.finite(wish);
        for wish in [wish, target] {
            let twist = wheels.drive(pose.heading, port.size(), wish, dt);
            port.finite([twist.speed, twist.yaw_rate]);
        }
    });
    port.group("twist", |port| {
        let twist = Twist { speed: port.number(), yaw_rate: port.number() };
        let [span, limit] = port.sizes();
        port.finite(twist.wheel_speeds(span, limit));
        port.finite([twist.steering_angle(span)]);
        let Pose { position: [x, y], heading } = pose(port).advance(twist, port.time_step());
        if (x + y + heading).is_finite() {
            port.floats([x, y, heading]);
        }
    });
    port.group("walls_on_wheels", |port| {
        let (Some(wheels), level) = (wheels(port), [wall(port), wall(port)]) else { return };
        let body = Clearance::new(port.size() / 8.0, port.size() / 8.0, port.size());
        let (Ok(body), pose, walls) = (body, pose(port), Walls::new(&level)) else { return };
        let last = Twist { speed: port.size(), yaw_rate: port.number() };
        let (wish, dt) = (port.vector(), port.time_step());
        let twist = wheels.drive_among_walls(pose, last, wish, &walls, &body, dt);
        port.finite([twist.speed, twist.yaw_rate]);
    });
    port.group("slot", |port| {
        let leader = Leader { pose: pose(port), velocity: port.vector(), yaw_rate: port.number() };
        let (Some(motor), [position, offset]) = (settings::motor(port), port.vectors()) else {
            return;
        };
        port.floats(leader.slot(offset));
        let (tolerance, dt) = (port.size(), port.time_step());
        port.finite(slot_velocity(position, &leader, offset, tolerance, &motor, dt));
    });
}

fn pose(port: &mut impl Port) -> Pose<[f32; 2]> {
    Pose { position: port.vector(), heading: port.number() }
}

/// A mower, a car, a boat, or one that is both.
fn wheels(port: &mut impl Port) -> Option<Wheels> {
    let motor = Motor::new(port.size(), port.size(), port.size() / 8.0).ok()?;
    let [radius, min_speed] = port.sizes().map(|size| size / 8.0 * port.pick(2) as f32);
    let wheels = Wheels::new(motor, port.size())
        .and_then(|wheels| wheels.with_turning_radius(radius)?.with_min_speed(min_speed));
    let wheels = port.checked(wheels)?;
    port.floats([wheels.motor().max_speed()]);
    Some(wheels)
}
