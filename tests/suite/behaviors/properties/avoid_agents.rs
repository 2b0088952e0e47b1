use glam::DVec3;
use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::{assert_near, finite, precise};
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn closest_approach_matches_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (offset, velocity) = (stream.vector::<N>(), stream.vector());
    let Approach { time, distance } = closest_approach(offset, velocity);
    let Some((offset, velocity)) = finite(offset).zip(finite(velocity)) else {
        return assert!(time.is_nan() && distance.is_nan(), "{input:?}");
    };
    assert!(time.is_finite() && distance.is_finite(), "{input:?}");
    if precise(offset.length()) && precise(velocity.length()) {
        let expected = (-offset.dot(velocity) / velocity.length_squared()).max(0.0);
        let longest =
            if velocity == DVec3::ZERO { 0.0 } else { offset.length() / velocity.length() };
        assert_near([time], DVec3::X * expected, longest, input);
        assert_near(
            [distance],
            DVec3::X * (offset + velocity * expected).length(),
            offset.length(),
            input,
        );
    }
}

fn a_sidestep_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, near, drift, desired, .. } = Layout::new::<N>(stream);
    assert_follows("agents", stream, |f: &Frame<N>| {
        let others = [(f.point(near), f.vector(-desired + drift / 8.0))];
        avoid_agents_velocity(f.point(at), f.vector(desired), others, f.size(1.5), 9.0, f.size(4.0))
    });
}

crate::properties! {
    closest_approach_matches_f64,
    a_sidestep_turns_moves_and_scales_with_the_scene,
}
