//! A follower keeps its slot beside a leader.

use scenes::Point;
use scenes::random::Random;
use steermath::wheels::{Leader, Pose, Twist, slot_velocity};
use steermath::{Motor, advance, distance, from_heading, length, scale};

use super::{Machine, wheels};

const OFFSET: Point = [-1.5, 1.0];
/// The leader drives straight, circles, reverses, pivots and rests, each for 6 s.
const PHASES: [[f32; 2]; 5] = [[3.0, 0.0], [3.0, 1.0], [-2.0, 0.0], [0.0, 1.5], [0.0, 0.0]];

/// Returns the follower's distance from its slot at the end of each phase, and the peak distance.
fn errors(
    phases: &[[f32; 2]],
    dt: f32,
    mut follow: impl FnMut(&Leader<Point>) -> Point,
) -> (Vec<f32>, f32) {
    let (mut leader, mut speed, mut peak) = (Leader::default(), 0.0_f32, 0.0_f32);
    let ends = phases.iter().map(|&[goal, yaw_rate]| {
        let mut error = f32::NAN;
        for _ in 0..(6.0 / dt) as u32 {
            speed = goal.clamp(speed - 4.0 * dt, speed + 4.0 * dt);
            leader.velocity = scale(from_heading(leader.pose.heading), speed);
            leader.yaw_rate = yaw_rate;
            let position = follow(&leader);
            leader.pose = leader.pose.advance(Twist { speed, yaw_rate }, dt);
            error = distance(position, leader.slot(OFFSET));
            peak = peak.max(error);
        }
        error
    });
    (ends.collect(), peak)
}

fn follower(motor: Motor, tolerance: f32, dt: f32) -> impl FnMut(&Leader<Point>) -> Point {
    let (mut position, mut velocity) = (OFFSET, [0.0; 2]);
    move |leader| {
        let desired = slot_velocity(position, leader, OFFSET, tolerance, &motor, dt);
        velocity = motor.drive(velocity, desired, dt);
        position = advance(position, velocity, dt);
        position
    }
}

#[test]
fn a_follower_has_no_lag_at_a_steady_speed_or_in_a_steady_turn() {
    for (motor, dt, lag, peak_bar) in [
        (Motor::new(7.0, 20.0, 0.15).unwrap(), 1.0 / 60.0, 0.001, 0.4),
        (Motor::new(7.0, 6.0, 0.3).unwrap(), 0.05, 0.01, 1.1),
    ] {
        let (ends, peak) = errors(&PHASES, dt, follower(motor, 0.0, dt));
        println!("slot errors: {ends:.4?}, and at most {peak:.2}");
        assert!(ends.iter().all(|&error| error < lag) && peak < peak_bar);
    }
}

#[test]
fn a_follower_on_wheels_keeps_near_its_slot() {
    let (dt, start) = (1.0 / 60.0, Pose { position: OFFSET, heading: 0.0 });
    for radius in [0.0, 0.5] {
        let wheels = wheels([7.0, 20.0, 0.15], [4.0, radius, 0.0]);
        let mut machine = Machine::new(wheels, 0.15, dt, start, 0.0);
        let (ends, peak) = errors(&[[3.0, 0.0], [3.0, 0.5], [3.0, -0.5]], dt, |leader| {
            let position = machine.pose.position;
            machine.drive(slot_velocity(position, leader, OFFSET, 0.05, &wheels.motor(), dt));
            machine.pose.position
        });
        println!("slot errors on wheels: {ends:.3?}, and at most {peak:.2}");
        assert!(ends[0] < 0.01 && ends.iter().all(|&error| error < 0.3) && peak < 0.6);
    }
}

#[test]
fn a_noisy_leader_at_rest_moves_no_follower_that_has_a_tolerance() {
    let (motor, dt) = (Motor::new(7.0, 20.0, 0.15).unwrap(), 1.0 / 60.0);
    let [exact, tolerant] = [0.0, 0.05].map(|tolerance| {
        let (mut follow, mut random) = (follower(motor, tolerance, dt), Random::new(1));
        let step = |_| {
            let [position, velocity] =
                [0.01, 0.001].map(|noise| [(); 2].map(|()| noise * random.normal()));
            let (pose, yaw_rate) = (Pose { position, heading: 0.0 }, 0.001 * random.normal());
            let leader = Leader { pose, velocity, yaw_rate };
            length(steermath::offset(follow(&leader), OFFSET))
        };
        (0..3600).map(step).fold(0.0, f32::max)
    });
    assert!(exact > 0.001 && tolerant == 0.0, "{exact}, {tolerant}");
}
