//! `Vehicle`, under any commands and any numbers. It is 2D, whatever `N` is.

use scenes::Point;
use steermath::Path;
use steermath::walls::{Fence, Wall, Walls};
use steermath::wheels::{Pose, Twist, Vehicle, VehicleState};

use super::properties::{any_pose, any_wheels, everyday_point, everyday_pose};
use super::robot::{Level, Noise, Robot, tick_fleet, wheels};
use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, margin};
use crate::walls::properties::steps::any_level;

/// Returns a robot at rest that meets the assumptions of the guarantee.
fn lagging_robot(stream: &mut InputStream, start: Pose<Point>, dt: f32) -> Robot {
    let motor =
        [stream.between(0.5, 4.0), stream.between(0.5, 8.0), stream.between(-0.1, 0.6).max(0.0)];
    let body = wheels(motor, [stream.between(0.3, 8.0), stream.between(-1.0, 1.0).max(0.0), 0.0]);
    let mut robot = Robot::new(start, stream.between(0.05, 0.5), body)
        .with_reverse(stream.between(-2.0, 4.0).clamp(0.0, motor[0]));
    robot.machine.has_servo = body.turning_radius() > 0.0 && stream.pick(2) == 1;
    if stream.pick(2) == 1 {
        let [position, heading, speed, yaw_rate] =
            [(); 4].map(|()| stream.between(-0.1, 0.3).max(0.0));
        robot.has_bias = stream.pick(4) != 1;
        robot = robot.with_declared_noise(Noise { position, heading, speed, yaw_rate });
    }
    robot.dt = dt;
    robot.set_dead_time(stream.pick(5) as u8);
    robot.machine.lags = robot.machine.lags.map(|lag| lag * stream.between(0.0, 3.0).min(1.0));
    if stream.pick(3) == 1 {
        robot.machine.max_acceleration = motor[1];
    }
    robot
}

/// Returns the gap that a robot must start with, for its measured position to be clear too.
fn room(robot: &Robot) -> f64 {
    f64::from(1e-3 + 3.0 * robot.noise.position)
}

/// This holds even if the position is lost for a while.
fn no_joystick_drives_a_lagging_robot_into_anything<const N: usize>(stream: &mut InputStream) {
    let walls = [(); 4].map(|()| {
        let from = everyday_point(stream);
        let to = if stream.pick(3) == 1 { from } else { everyday_point(stream) };
        Wall { from, to, radius: stream.between(-0.5, 0.5).max(0.0) }
    });
    let (mut level, dt) = (Level::of(walls), stream.between(0.02, 0.15));
    level
        .fences
        .push(Fence::polygon(&[[-4.5, -4.5], [4.5, -4.5], [4.5, 4.5], [-4.5, 5.5]]).unwrap());
    let mut fleet: Vec<Robot> = Vec::new();
    for _ in 0..N {
        // Random robots seldom meet, so some start face to face.
        let mut start = everyday_pose(stream);
        if let Some(other) = fleet.last().filter(|_| stream.pick(2) == 1) {
            let ahead = Twist { speed: stream.between(0.3, 2.0), yaw_rate: 0.0 };
            start = other.machine.pose().advance(ahead, 1.0);
            start.heading += core::f32::consts::PI;
        }
        let robot = lagging_robot(stream, start, dt);
        let is_apart =
            |other: &Robot| robot.machine.gap_to(&other.machine) > room(&robot) + room(other);
        let is_inside = level.fences[0].allows(start.position);
        if is_inside && level.gap(&robot.machine) > room(&robot) && fleet.iter().all(is_apart) {
            fleet.push(robot);
        }
    }
    let start = fleet.clone();
    for _ in 0..6 {
        let mut stick = || {
            let mut axis = || if stream.pick(4) == 1 { 0.0 } else { stream.between(-6.0, 6.0) };
            (Twist { speed: axis(), yaw_rate: axis() }, stream.pick(60))
        };
        let sticks = [(); N].map(|()| stick());
        for tick in 0..1 + stream.pick(25) {
            let gap = tick_fleet(&mut fleet, &level, |index, robot, others| {
                let (command, lost_from) = sticks[index];
                robot.is_lost = tick >= lost_from;
                robot.vehicle.guard(command, &level.walls(), others, dt)
            });
            let nearest = fleet.iter().map(|robot| robot.nearest).fold(gap, f64::min);
            assert!(nearest > 0.0, "a gap of {nearest} in {level:?}, from {start:?}");
        }
    }
}

fn any_twist(stream: &mut InputStream) -> Twist {
    Twist { speed: stream.number(), yaw_rate: stream.number() }
}

fn a_vehicle_keeps_its_limits_and_can_be_saved_whatever_the_numbers<const N: usize>(
    stream: &mut InputStream,
) {
    let Some(wheels) = any_wheels(stream) else { return };
    let (level, reverse) = (any_level::<2>(stream, 3), stream.size());
    let fences =
        Vec::from_iter(Fence::circle(stream.vector(), stream.setting()).ok().filter(|_| N == 3));
    let walls = Walls::new(&level).with_fences(&fences);
    let mut vehicle = Vehicle::new(any_pose(stream), stream.size() / 8.0, wheels)
        .with_reverse(reverse)
        .with_position_error(stream.size() / 64.0)
        .with_heading_error(stream.size() / 64.0);
    let mut other = Vehicle::new(any_pose(stream), stream.size() / 8.0, wheels);
    other.update(any_pose(stream), any_twist(stream));
    let points: Vec<Point> = stream.vectors(4);
    let path = Path::new(&points, stream.setting().max(1e-30)).unwrap();
    let (mut path, call) = (if stream.pick(3) == 1 { path.closed() } else { path }, stream.pick(5));

    for _ in 0..3 {
        vehicle.update(any_pose(stream), any_twist(stream));
        let (before, others, dt) = (vehicle, &[other, vehicle], stream.size());
        let (goal, tolerance): (Pose<Point>, _) = (any_pose(stream), stream.size() / 8.0);
        let twist = match call {
            0 => vehicle.guard(any_twist(stream), &walls, others, dt),
            1 => vehicle.drive(goal.position, &walls, others, dt),
            2 => vehicle.drive_to(goal.position, tolerance, &walls, others, dt),
            3 => vehicle.follow(&mut path, tolerance, &walls, others, dt),
            _ => vehicle.dock(goal, tolerance, stream.size() / 8.0, &walls, others, dt),
        };
        let [speed, turn] = [twist.speed, twist.yaw_rate.abs()].map(f64::from);
        let slowest = match wheels.min_speed() {
            0.0 => -oracle::limit(reverse).min(wheels.motor().max_speed().into()),
            min_speed => min_speed.into(),
        };
        assert!(
            speed.is_finite()
                && turn.is_finite()
                && (slowest..=wheels.motor().max_speed().into()).contains(&speed)
                && turn <= f64::from(wheels.max_yaw_rate())
                && (turn - margin(turn)) * f64::from(wheels.turning_radius()) <= speed.abs(),
            "{twist:?} from call {call} on {before:?}"
        );
        assert!(oracle::speed(dt) > 0.0 || vehicle == before, "a `dt` of {dt} changed {before:?}");
        assert_eq!(VehicleState::from_bits(vehicle.state().to_bits()), Ok(vehicle.state()));
    }
}

crate::properties! {
    no_joystick_drives_a_lagging_robot_into_anything,
    a_vehicle_keeps_its_limits_and_can_be_saved_whatever_the_numbers,
}
