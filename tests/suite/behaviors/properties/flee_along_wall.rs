use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::wide;
use crate::support::symmetry::{Frame, Layout, assert_follows_in_a_box};

fn flight_along_a_wall_turns_moves_and_scales_with_the_scene<const N: usize>(
    stream: &mut InputStream,
) where
    [f32; N]: Vector<N>,
{
    let Layout { at, drift, .. } = Layout::new::<N>(stream);
    let corner = |x: f64| wide([1.0; N]) * x;
    let outward = corner(2.0) + drift;
    assert_follows_in_a_box("flee along a wall", stream, |f: &Frame<N>| {
        let bounds = f.bounds(at - corner(9.0), at + corner(9.0).with_x(0.01));
        flee_along_wall_velocity(
            f.point(at),
            f.point(at - outward),
            f.size(9.0),
            f.size(4.0),
            &bounds,
            0.1,
        )
    });
}

crate::properties! {
    flight_along_a_wall_turns_moves_and_scales_with_the_scene,
}
