//! Steering and fleeing among walls.

use steermath::walls::*;
use steermath::{Motor, Vector, flee_velocity};

use super::steps::any_level;
use crate::support::contact::segment_to_segment;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{assert_capped, assert_within, speed, wide};
use crate::support::symmetry::{Layout, assert_follows};

fn steering_among_walls_keeps_its_speed_limit<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (level, motor) = (any_level::<N>(stream, 4), stream.motor());
    let Ok(body) = Clearance::new(stream.setting() / 8.0, stream.setting(), stream.setting())
    else {
        return;
    };
    let ([at, velocity, other], walls) = ([(); 3].map(|()| stream.vector()), Walls::new(&level));
    let [dt, notice, flee_speed] = [(); 3].map(|()| stream.size());
    let input = (&level, motor, body, at, velocity, other, dt, notice, flee_speed);

    let steered = avoid_walls_velocity(at, velocity, other, &walls, &body, &motor, dt);
    assert_capped(steered, f64::from(motor.max_speed()), input);
    let fled = flee_among_walls_velocity(at, velocity, other, notice, flee_speed, &walls, &body);
    let expected = wide(flee_velocity(at, other, notice, flee_speed)).length();
    let error = (wide(fled).length() - expected).abs();
    assert!(error <= 1e-5 * speed(flee_speed) + 1e-37, "{fled:?} for {input:?}");
}

/// A desired velocity that leaves room to stop is unchanged. Any other result is zero, or leaves
/// room to stop.
fn steering_among_walls_leaves_room_to_stop<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let mut point = |size: f32| [(); N].map(|()| stream.between(-size, size));
    let level = [(); 4].map(|()| Wall::line(point(4.0), point(4.0)));
    let (at, velocity, desired) = (point(4.0), point(2.0), point(2.0));
    let (acceleration, response) = (stream.between(1.0, 20.0), stream.between(0.0, 0.3));
    let motor = Motor::new(4.0, acceleration, response).unwrap();
    let (body, dt) = (Clearance::new(0.3, 0.1, 6.0).unwrap(), 0.05);
    let input = (level, at, velocity, desired, motor);
    let gap_over = |velocity: [f32; N], lag: f32| {
        let braking = wide(velocity).length() / f64::from(2.0 * acceleration);
        let run = [wide(at), wide(at) + wide(velocity) * (f64::from(dt + lag) + braking)];
        let gaps = level.map(|wall| segment_to_segment(run, [wide(wall.from), wide(wall.to)]));
        gaps.into_iter().fold(f64::INFINITY, f64::min) - 0.3
    };
    let room_to_stop = |desired| gap_over(motor.drive(velocity, desired, dt), response);

    let steered =
        avoid_walls_velocity(at, velocity, desired, &Walls::new(&level), &body, &motor, dt);
    if gap_over(desired, 4.0 * response) > 1e-3 && room_to_stop(desired) > 1e-3 {
        assert_within(steered, wide(desired), 0.0, input);
    } else if steered != [0.0; N] && gap_over([0.0; N], 0.0) > 1e-3 {
        assert!(room_to_stop(steered) > 0.0, "{steered:?} for {input:?}");
    }
}

fn steering_among_walls_turns_moves_and_scales_with_the_scene<const N: usize>(
    stream: &mut InputStream,
) where
    [f32; N]: Vector<N>,
{
    let layout = Layout::new::<N>(stream);
    assert_follows("avoid_walls_velocity", stream, |frame| {
        let rock = [Wall::circle(frame.point(layout.near), frame.size(0.7))];
        let body = Clearance::new(frame.size(0.5), frame.size(0.2), frame.size(6.0)).unwrap();
        let (at, desired) = (frame.point(layout.at), frame.vector(layout.desired));
        avoid_walls_velocity(at, [0.0; N], desired, &Walls::new(&rock), &body, &frame.motor(), 0.02)
    });
}

crate::properties! {
    steering_among_walls_keeps_its_speed_limit,
    steering_among_walls_leaves_room_to_stop,
    steering_among_walls_turns_moves_and_scales_with_the_scene,
}
