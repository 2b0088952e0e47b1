use glam::DVec3;
use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_near, assert_within, finite, precise, wide};
use crate::support::symmetry::{Frame, Layout, assert_follows};

/// Compares pursuit with the solution of the intercept's quadratic equation.
fn pursuit_meets_the_quarry<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, quarry, velocity, speed) =
        (stream.vector::<N>(), stream.vector(), stream.vector(), stream.size());
    let actual = pursue_velocity(position, quarry, velocity, speed);
    let radius = stream.size();
    let evading = if distance(position, quarry) < radius { actual.map(|x| -x) } else { [0.0; N] };
    assert_eq!(evade_velocity(position, quarry, velocity, radius, speed), evading, "{input:?}");

    let (offset, s) =
        (oracle::offset(position, quarry).and_then(DVec3::try_normalize), oracle::speed(speed));
    let (Some(offset), Some(v), true) = (offset, finite(velocity), s > 0.0) else {
        return assert_eq!(actual, [0.0; N], "{input:?}");
    };
    assert_near([1.0], DVec3::X * (wide(actual).length() + 1e-38) / (s + 1e-38), 1.0, input);
    // |offset + v t|² = s² t², solved for 1 / t.
    let (b, c) = (offset.dot(v), v.length_squared() - s * s);
    let (discriminant, together) = (b * b - c, s + v.length());
    let rate = discriminant.sqrt() - b;
    if s < 1e-3 * together
        || !precise(s)
        || discriminant.abs() < 1e-3 * together * together
        || rate.abs() < 1e-3 * together
    {
        return;
    }
    let aim = if rate > 0.0 { offset * rate + v } else { offset + v / together };
    assert_within(actual, aim.normalize() * s, 1e-3 * s, input);
}

fn pursuit_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, near, drift, desired, .. } = Layout::new::<N>(stream);
    assert_follows("pursue", stream, |f: &Frame<N>| {
        pursue_velocity(f.point(at), f.point(near), f.vector(drift), f.size(3.0))
    });
    assert_follows("pursue in vain", stream, |f: &Frame<N>| {
        pursue_velocity(f.point(at), f.point(near), f.vector(desired + drift), f.size(1.0))
    });
    assert_follows("evade", stream, |f: &Frame<N>| {
        evade_velocity(f.point(at), f.point(near), f.vector(drift), f.size(5.0), f.size(3.0))
    });
}

crate::properties! {
    pursuit_meets_the_quarry,
    pursuit_turns_moves_and_scales_with_the_scene,
}
