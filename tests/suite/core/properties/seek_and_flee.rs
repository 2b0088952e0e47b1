use glam::DVec3;
use steermath::{Vector, flee, flee_capped, flee_velocity, seek, seek_capped, seek_velocity};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_capped, assert_near, finite};

fn seek_and_flee_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (velocity, desired) = (stream.vector::<N>(), stream.vector());
    let goal = finite(desired).unwrap_or_default();
    for (actual, goal) in [(seek(velocity, desired), goal), (flee(velocity, desired), -goal)] {
        assert_near(actual, finite(velocity).map_or(DVec3::ZERO, |v| goal - v), 0.0, input);
    }
}

/// The capped steering toward `sign * offset`.
pub fn capped<const N: usize>(velocity: [f32; N], offset: [f32; N], sign: f64, max: f32) -> DVec3 {
    let max_speed = oracle::speed(max);
    let desired = finite(offset).unwrap_or_default().normalize_or_zero() * sign * max_speed;
    finite(velocity).map_or(DVec3::ZERO, |velocity| oracle::truncate(desired - velocity, max_speed))
}

fn capped_steering_vectors_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (velocity, offset, max) = (stream.vector::<N>(), stream.vector(), stream.size());
    let both =
        [(seek_capped(velocity, offset, max), 1.0), (flee_capped(velocity, offset, max), -1.0)];
    for (actual, sign) in both {
        assert_near(actual, capped(velocity, offset, sign, max), oracle::speed(max), input);
        assert_capped(actual, oracle::speed(max), input);
    }
}

fn desired_velocities_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, other, radius, speed) =
        (stream.vector::<N>(), stream.vector(), stream.size(), stream.size());
    let offset = oracle::offset(position, other).unwrap_or_default();
    let toward = offset.normalize_or_zero() * oracle::speed(speed);
    assert_near(seek_velocity(position, other, speed), toward, 0.0, input);

    let away = flee_velocity(position, other, radius, speed);
    let noticed = if oracle::on_the_rim(offset.length(), oracle::limit(radius)) {
        away != [0.0; N]
    } else {
        offset.length() < oracle::limit(radius)
    };
    assert_near(away, if noticed { -toward } else { DVec3::ZERO }, 0.0, input);
}

crate::properties! {
    seek_and_flee_match_f64,
    capped_steering_vectors_match_f64,
    desired_velocities_match_f64,
}
