//! Wheels follow a `Path`.

use core::f32::consts::FRAC_PI_4;

use scenes::Point;
use steermath::wheels::{Pose, Wheels};
use steermath::{Path, advance, distance, from_heading, scale};

use super::{Machine, tightest_circle, wheels};
use crate::support::contact::point_to_segment;
use crate::support::oracle::wide;

/// The route, in multiples of the radius of the tightest turning circle.
const ROUTE: [Point; 6] = [[0.0, 0.0], [8.0, 0.0], [8.0, 5.0], [4.0, 5.0], [0.0, 9.0], [8.0, 12.0]];

/// Returns the greatest distance from the route, in multiples of that radius.
fn greatest_deviation(wheels: Wheels, lag: f32) -> f32 {
    let (circle, motor, dt) = (tightest_circle(&wheels), wheels.motor(), 1.0 / 60.0);
    let (route, look_ahead) = (ROUTE.map(|point| scale(point, circle)), 1.3 * circle);
    let (mut path, end) = (Path::new(&route, look_ahead).unwrap(), route[5]);
    let mut machine = Machine::new(wheels, lag, dt, Pose::default(), wheels.min_speed());
    let (tolerance, mut farthest) = (0.05 * circle, 0.0_f32);
    for _ in 0..6000 {
        let position = machine.pose.position;
        if distance(position, end) <= tolerance {
            return farthest / circle;
        }
        let legs = route.windows(2).map(|leg| [wide(leg[0]), wide(leg[1])]);
        let off = legs.map(|leg| point_to_segment(wide(position), leg) as f32);
        farthest = farthest.max(off.fold(f32::INFINITY, f32::min));
        let onward = path.velocity(position, &motor, dt);
        let is_near = path.remaining(position, &motor) < look_ahead;
        let arrive = wheels.arrive_velocity(machine.pose, end, tolerance, dt);
        machine.drive(if is_near { arrive } else { onward });
    }
    panic!("{wheels:?} is still at {:?}", machine.pose);
}

#[test]
fn each_keeps_within_half_the_radius_of_its_tightest_circle() {
    for (name, wheels) in [
        ("car", wheels([8.0, 6.0, 0.2], [1.0, 5.0, 0.0])),
        ("missile", wheels([20.0, 30.0, 0.02], [3.0, 0.0, 20.0])),
        ("boat", wheels([5.0, 1.0, 0.5], [0.4, 0.0, 2.0])),
    ] {
        let [prompt, lagging] =
            [0.0, wheels.motor().response_time()].map(|lag| greatest_deviation(wheels, lag));
        println!("{name}: strays {prompt:.2} radii, and {lagging:.2} if it lags");
        assert!(prompt < 0.5 && lagging < 0.5);
    }
}

/// Returns the time at which a boat finishes its path in a current. It must then stay at the end.
fn time_in_current(boat: Wheels, lag: f32, look_ahead: f32, current: Point) -> Option<f32> {
    let route = [[0.0, 0.0], [40.0, 0.0], [40.0, 40.0], [0.0, 40.0]];
    let (mut path, motor, dt) = (Path::new(&route, look_ahead).unwrap(), boat.motor(), 0.05);
    let mut machine = Machine::new(boat, lag, dt, Pose::default(), 0.0);
    let mut step = || {
        machine.drive(path.velocity(machine.pose.position, &motor, dt));
        machine.pose.position = advance(machine.pose.position, current, dt);
        let velocity = scale(from_heading(machine.pose.heading), machine.actual.speed);
        path.is_finished(machine.pose.position, velocity, 0.2, &motor)
    };
    let frames = (0..20_000).position(|_| step())?;
    (0..6000).map(|_| step()).last()?.then_some(frames as f32 * dt)
}

#[test]
fn a_boat_that_is_faster_than_the_current_finishes_and_stays_at_the_end() {
    let boat = wheels([2.0, 1.0, 0.3], [0.6, 0.0, 0.0]);
    assert!(time_in_current(boat, 0.0, 3.0, [-1.0, 0.0]).is_some_and(|time| time < 130.0));
    for (boat, look_ahead) in [(boat, 3.0), (wheels([5.0, 1.0, 0.5], [0.4, 0.0, 0.0]), 6.0)] {
        let motor = boat.motor();
        for (fraction, eighths) in [0.2, 0.9].into_iter().flat_map(|f| (0..8).map(move |i| (f, i)))
        {
            let current =
                scale(from_heading(eighths as f32 * FRAC_PI_4), fraction * motor.max_speed());
            for lag in [0.0, motor.response_time()] {
                let time = time_in_current(boat, lag, look_ahead, current);
                assert!(time.is_some(), "{boat:?} with a lag of {lag} in {current:?}");
            }
        }
    }
}
