use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::wide;
use crate::support::symmetry::{Frame, Layout, assert_follows_in_a_box};

fn containment_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, drift, .. } = Layout::new::<N>(stream);
    let corner = |x: f64| wide([1.0; N]) * x;
    let (outward, gap) = (corner(2.0) + drift, f64::from(stream.between(0.8, 3.0)));
    assert_follows_in_a_box("contain", stream, |f: &Frame<N>| {
        let bounds = f.bounds(at - corner(9.0), at + corner(gap));
        contain_velocity(f.point(at), f.vector(drift), f.vector(outward), &bounds, &f.motor(), 0.05)
    });
}

crate::properties! {
    containment_turns_moves_and_scales_with_the_scene,
}
