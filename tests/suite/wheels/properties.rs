//! Wheels and slots. They are 2D, whatever `N` is.

use core::f64::consts::TAU;

use glam::{DVec2, DVec3};
use steermath::walls::{Wall, Walls};
use steermath::wheels::{Leader, Pose, Twist, Vehicle, Wheels, slot_velocity};
use steermath::{Motor, arrive_velocity, heading};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{
    self, assert_capped, assert_near, assert_within, bits, finite, margin, wide,
};
use crate::support::symmetry::{Frame, Layout, assert_follows};

type Point = [f32; 2];

pub fn any_wheels(stream: &mut InputStream) -> Option<Wheels> {
    let yaw_rate = if stream.pick(5) == 1 { f32::INFINITY } else { stream.setting() };
    let wheels = Wheels::new(stream.motor(), yaw_rate).ok()?;
    let [radius, least] =
        [(); 2].map(|()| if stream.pick(2) == 0 { 0.0 } else { stream.setting() });
    let wheels = wheels.with_turning_radius(radius).unwrap();
    Some(wheels.with_min_speed(least.min(wheels.motor().max_speed())).unwrap())
}

/// A mower or a car of everyday size.
fn everyday_wheels(stream: &mut InputStream) -> Wheels {
    let motor =
        Motor::new(stream.between(0.5, 6.0), stream.between(0.5, 30.0), stream.between(0.0, 0.3));
    let wheels = Wheels::new(motor.unwrap(), stream.between(0.3, 6.0)).unwrap();
    wheels.with_turning_radius(stream.between(-1.0, 1.0).max(0.0)).unwrap()
}

pub fn any_pose(stream: &mut InputStream) -> Pose<Point> {
    Pose { position: stream.vector(), heading: stream.number() }
}

pub fn everyday_point(stream: &mut InputStream) -> Point {
    [(); 2].map(|()| stream.between(-4.0, 4.0))
}

pub fn everyday_pose(stream: &mut InputStream) -> Pose<Point> {
    Pose { position: everyday_point(stream), heading: stream.between(-7.0, 7.0) }
}

fn turned(vector: DVec3, angle: f64) -> DVec3 {
    DVec2::from_angle(angle).rotate(vector.truncate()).extend(0.0)
}

fn commands_keep_their_limits_whatever_the_numbers<const N: usize>(stream: &mut InputStream) {
    let Some(wheels) = any_wheels(stream) else { return };
    let (pose, desired) = (any_pose(stream), stream.vector());
    let (last, dt, motor) = (stream.size(), stream.size(), wheels.motor());
    let (twist, input) =
        (wheels.drive(pose.heading, last, desired, dt), (wheels, pose, desired, last, dt));
    assert_capped(wheels.arrive_velocity(pose, desired, last, dt), motor.max_speed().into(), input);

    let [speed, turn] = [twist.speed, twist.yaw_rate.abs()].map(f64::from);
    let (last, dt) = (oracle::speed(last), oracle::speed(dt));
    let change = if dt > 0.0 { f64::from(motor.max_acceleration()) * dt } else { 0.0 };
    let (least, most) = (f64::from(wheels.min_speed()), f64::from(motor.max_speed()));
    let (slack, radius) = (margin(speed.max(last)), f64::from(wheels.turning_radius()));
    assert!(
        speed.is_finite()
            && turn.is_finite()
            && (speed - last).abs() <= change + slack
            && speed >= least.min(last + change) - slack
            && speed <= most.max(last - change) + slack
            && turn <= f64::from(wheels.max_yaw_rate())
            && (turn - margin(turn)) * radius <= speed,
        "{twist:?} for {input:?}"
    );
}

fn drive_matches_f64_on_wheels<const N: usize>(stream: &mut InputStream) {
    let wheels =
        everyday_wheels(stream).with_min_speed(stream.between(-0.5, 0.5).max(0.0)).unwrap();
    let (heading, desired) = (stream.between(-7.0, 7.0), everyday_point(stream));
    let (last, dt, motor) = (stream.between(0.0, 6.0), stream.between(0.01, 0.2), wheels.motor());
    let Twist { speed, yaw_rate } = wheels.drive(heading, last, desired, dt);
    let input = (wheels, heading, last, desired, dt);

    let seen = turned(wide(desired), -f64::from(heading));
    let [yaw, radius, last, dt] =
        [wheels.max_yaw_rate(), wheels.turning_radius(), last, dt].map(f64::from);
    let (s, e) = (seen.length().min(motor.max_speed().into()), seen.y.atan2(seen.x));
    let goal = (s * e.cos().max(0.0).powi(3)).max(s.min(yaw * radius));
    let change = f64::from(motor.max_acceleration()) * dt;
    let next = goal.max(wheels.min_speed().into()).clamp(last - change, last + change);
    let limit = if radius > 0.0 { yaw.min(f64::from(speed) / radius) } else { yaw };
    let turn = (e / (dt + 2.0 * f64::from(motor.response_time()))).clamp(-limit, limit);
    assert_within([speed], DVec3::X * next, 2e-5, input);
    // If the desired velocity points straight behind, a turn to either side is correct.
    if s > 0.0 && e.abs() < 3.1 {
        assert_within([yaw_rate], DVec3::X * turn, 1e-4, input);
    }
}

/// The result equals plain arrive for a target straight ahead. Otherwise it is slow enough for the
/// vehicle's arc to reach the target.
fn arrive_on_wheels_leaves_an_arc_to_the_target<const N: usize>(stream: &mut InputStream) {
    let (wheels, pose, target) =
        (everyday_wheels(stream), everyday_pose(stream), everyday_point(stream));
    let (tolerance, dt) = (stream.between(0.0, 1.0), stream.between(0.01, 0.2));
    let (actual, input) = (wheels.arrive_velocity(pose, target, tolerance, dt), (wheels, pose));
    let plain = wide(arrive_velocity(pose.position, target, &wheels.motor(), dt));
    let seen = turned(wide(target) - wide(pose.position), -f64::from(pose.heading));
    if seen.length() < f64::from(tolerance) - 1e-5 {
        assert_eq!(actual, [0.0; 2], "{input:?}");
    } else if seen.length() > f64::from(tolerance) + 1e-2 {
        let radius = f64::from(wheels.turning_radius());
        let from_center = seen.with_y(seen.y.abs() - radius).length();
        let run_up = plain.length() * f64::from(dt + 2.0 * wheels.motor().response_time());
        if seen.x > 1e-3 || radius == 0.0 || from_center > radius + 5.0 * run_up {
            let arc = seen.length_squared() / (2.0 * seen.y.abs());
            let speed = f64::from(wheels.max_yaw_rate()) * arc;
            assert_within(actual, oracle::truncate(plain, speed), 1e-3, (input, target));
        } else if seen.x < -1e-3 && from_center < radius + run_up {
            let onward = turned(DVec3::X * plain.length(), pose.heading.into());
            assert_within(actual, onward, 1e-4, (input, target));
        }
    }
}

fn advance_follows_the_exact_arc<const N: usize>(stream: &mut InputStream) {
    let (pose, twist) =
        (any_pose(stream), Twist { speed: stream.number(), yaw_rate: stream.number() });
    let dt = stream.size() / 8.0;
    let (next, input) = (pose.advance(twist, dt), (pose, twist, dt));
    let [heading, speed, yaw_rate] = [pose.heading, twist.speed, twist.yaw_rate].map(f64::from);
    let (dt, is_finite) = (oracle::speed(dt), (heading + speed + yaw_rate).is_finite());
    let Some(start) = finite(pose.position).filter(|_| is_finite && dt > 0.0) else {
        let whole = |Pose { position: [x, y], heading }: Pose<Point>| bits([x, y, heading]);
        return assert_eq!(whole(next), whole(pose), "{input:?}");
    };
    assert!(finite(next.position).is_some(), "{next:?} for {input:?}");
    assert!(next.heading.abs() <= core::f32::consts::PI, "{next:?} for {input:?}");
    let (turn, run) = (yaw_rate * dt, speed * dt);
    if heading.abs() < 100.0 && turn.abs() < 100.0 && run.abs() < 1e37 && dt > 1e-30 {
        let (cos, sin) = (2.0 * (turn / 2.0).sin().powi(2) / turn, turn.sin() / turn);
        let chord = if turn == 0.0 { DVec3::X } else { DVec3::new(sin, cos, 0.0) };
        let (end, loss) = (start + turned(chord * run, heading), 1.0 + heading.abs() + turn.abs());
        assert_near(next.position, end, start.length() + run.abs() * loss, input);
        let error = (f64::from(next.heading) - heading - turn) / TAU;
        assert!((error - error.round()).abs() < 1e-7 * loss, "{next:?} for {input:?}");
    }
}

fn wheel_speeds_and_the_steering_angle_keep_the_curve<const N: usize>(stream: &mut InputStream) {
    let twist = Twist { speed: stream.number(), yaw_rate: stream.number() };
    let input @ (_, span, limit) = (twist, stream.size(), stream.size());
    let (speeds, angle) = (twist.wheel_speeds(span, limit), twist.steering_angle(span));
    let [speed, yaw_rate, span] = [twist.speed, twist.yaw_rate, span].map(f64::from);
    if !(speed + yaw_rate + span).is_finite() || span < 0.0 {
        return assert_eq!((speeds, angle), ([0.0; 2], 0.0), "{input:?}");
    }
    let (across, limit) = (yaw_rate * span, oracle::limit(limit));
    let is_kept = |speed: f32| speed.is_finite() && f64::from(speed.abs()) <= limit;
    assert!(speeds.into_iter().all(is_kept) && angle.is_finite(), "{speeds:?} for {input:?}");
    if oracle::precise(across.abs()) && oracle::precise(speed.abs()) {
        let wheels = DVec3::new(speed - across / 2.0, speed + across / 2.0, 0.0);
        let fastest = wheels.abs().max_element();
        let slowed = if fastest > limit { wheels * (limit / fastest) } else { wheels };
        assert_near(speeds, slowed, 0.0, input);
        let expected = if speed == 0.0 { 0.0 } else { (across / speed).atan() };
        assert_near([angle], DVec3::X * expected, 1.0, input);
    }
}

fn a_slot_matches_f64<const N: usize>(stream: &mut InputStream) {
    let (pose, velocity) = (everyday_pose(stream), everyday_point(stream));
    let leader = Leader { pose, velocity, yaw_rate: stream.between(-2.0, 2.0) };
    let (motor, dt) = (everyday_wheels(stream).motor(), stream.between(0.01, 0.2));
    let input @ (_, _, position, offset) =
        (leader, motor, everyday_point(stream), everyday_point(stream));

    let arm = turned(wide(offset), pose.heading.into());
    assert_near(leader.slot(offset), wide(pose.position) + arm, 10.0, input);
    let spin = DVec3::Z * f64::from(leader.yaw_rate);
    let carried = wide(velocity) + spin.cross(arm);
    let arrive = wide(arrive_velocity(position, leader.slot(offset), &motor, dt));
    let sum = arrive + carried + spin.cross(carried) * f64::from(motor.response_time());
    let actual = slot_velocity(position, &leader, offset, 0.0, &motor, dt);
    assert_near(actual, oracle::truncate(sum, motor.max_speed().into()), 30.0, input);
}

fn a_slot_keeps_the_speed_limit_and_refuses_non_finite_data<const N: usize>(
    stream: &mut InputStream,
) {
    let leader =
        Leader { pose: any_pose(stream), velocity: stream.vector(), yaw_rate: stream.number() };
    let input @ (_, [position, offset], tolerance, motor, dt) =
        (leader, [stream.vector(), stream.vector()], stream.size(), stream.motor(), stream.size());
    let actual = slot_velocity(position, &leader, offset, tolerance, &motor, dt);
    assert_capped(actual, motor.max_speed().into(), input);
    let angles = [leader.pose.heading, leader.yaw_rate];
    let data = [position, offset, leader.pose.position, leader.velocity, angles];
    if data.into_iter().any(|it| finite(it).is_none()) || oracle::speed(dt) == 0.0 {
        assert_eq!(actual, [0.0; 2], "{input:?}");
    }
    assert!(finite(actual).is_some(), "{actual:?} for {input:?}");
}

fn wheels_turn_move_and_scale_with_the_scene<const N: usize>(stream: &mut InputStream) {
    let layout @ Layout { at, ahead, near, drift, desired } = Layout::new::<2>(stream);
    let pose = |f: &Frame<2>| Pose { position: f.point(at), heading: heading(f.vector(ahead)) };
    let car = |f: &Frame<2>| Wheels::new(f.motor(), 2.0)?.with_turning_radius(f.size(0.5));
    let step = |f: &Frame<2>, twist| Pose { position: [0.0; 2], ..pose(f) }.advance(twist, 0.5);
    let mut follows = |name, scene: &dyn Fn(&Frame<2>, Wheels) -> Point| {
        assert_follows(name, stream, |f| scene(f, car(f).unwrap()));
    };
    follows("drive", &|f, car| {
        step(f, car.drive(pose(f).heading, f.size(2.0), f.vector(near - at), 0.1)).position
    });
    follows("arrive", &|f, car| car.arrive_velocity(pose(f), f.point(near), f.size(0.1), 0.1));
    follows("a target behind", &|f, car| {
        car.arrive_velocity(pose(f), f.point(layout.place(-0.2, 0.4)), f.size(0.1), 0.1)
    });
    follows("among walls", &|f, car| {
        let rock = [Wall::circle(f.point(near), f.size(0.7))];
        let mut vehicle = Vehicle::new(pose(f), f.size(0.5), car);
        vehicle.update(pose(f), Twist { speed: f.size(0.5), yaw_rate: 0.0 });
        step(f, vehicle.drive(f.vector(desired), &Walls::new(&rock), &[], 0.02)).position
    });
    follows("slot", &|f, car| {
        let leader = Leader { pose: pose(f), velocity: f.vector(drift), yaw_rate: 0.0 };
        slot_velocity(f.point(near), &leader, [f.size(-1.0), 0.0], 0.0, &car.motor(), 0.1)
    });
}

crate::properties! {
    commands_keep_their_limits_whatever_the_numbers,
    drive_matches_f64_on_wheels,
    arrive_on_wheels_leaves_an_arc_to_the_target,
    advance_follows_the_exact_arc,
    wheel_speeds_and_the_steering_angle_keep_the_curve,
    a_slot_matches_f64,
    a_slot_keeps_the_speed_limit_and_refuses_non_finite_data,
    wheels_turn_move_and_scale_with_the_scene,
}
