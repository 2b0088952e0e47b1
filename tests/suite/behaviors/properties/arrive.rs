use steermath::*;

use crate::core::properties::motor::horizontal;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, LARGEST, assert_near, finite, precise};
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn arrive_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (motor, position, target, dt) =
        (stream.motor(), stream.vector::<N>(), stream.vector(), stream.size());
    let (velocity, tolerance) = (stream.vector::<N>().map(|x| x / 16.0), 4.0 * stream.size());
    let (actual, arrived) = (
        arrive_velocity(position, target, &motor, dt),
        has_arrived(position, velocity, target, tolerance, &motor),
    );
    let Some(offset) = oracle::offset(position, target).map(|offset| horizontal(motor, offset))
    else {
        return assert_eq!((actual, arrived), ([0.0; N], false), "{input:?}");
    };
    let (d, dt) = (offset.length(), oracle::speed(dt));
    let (a, lag) = (f64::from(motor.max_acceleration()), f64::from(motor.response_time()));
    let h = dt + 2.0 * lag;
    if dt == 0.0 || d == 0.0 {
        assert_eq!(actual, [0.0; N], "{input:?}");
    } else if [d, h, (d / a).sqrt()].into_iter().all(precise) {
        let braking = 2.0 * d / (h + (h * h + 2.0 * d / a).sqrt());
        let speed = braking.min(d / (dt + 4.0 * lag)).min(motor.max_speed().into()).min(LARGEST);
        assert_near(actual, offset.normalize() * speed, 0.0, input);
    }

    let speed = finite(velocity).map_or(f64::NAN, |velocity| horizontal(motor, velocity).length());
    let time = if speed == 0.0 { 0.0 } else { speed / (2.0 * a) + lag };
    let reach = d + speed * time;
    if speed.is_nan()
        || ([speed, time, reach].into_iter().all(precise)
            && !oracle::on_the_rim(reach, tolerance.into()))
    {
        assert_eq!(
            arrived,
            reach < tolerance.into(),
            "{input:?} at {velocity:?} within {tolerance}"
        );
    }
}

fn arrive_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, near, .. } = Layout::new::<N>(stream);
    assert_follows("arrive", stream, |f: &Frame<N>| {
        arrive_velocity(f.point(at), f.point(near), &f.motor(), 0.1)
    });
}

crate::properties! {
    arrive_matches_f64,
    arrive_turns_moves_and_scales_with_the_scene,
}
