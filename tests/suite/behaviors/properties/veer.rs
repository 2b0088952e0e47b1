use core::f64::consts::PI;

use steermath::*;

use super::cone::assert_clears_the_cone;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, finite};
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn veer_keeps_the_speed_and_clears_its_cone<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, desired, center, radius) =
        (stream.vector::<N>(), stream.vector(), stream.vector(), 2.0 * stream.size());
    let actual = veer_velocity(position, desired, center, radius);
    let Some((offset, desired_f64)) = oracle::offset(position, center).zip(finite(desired)) else {
        return assert_eq!(actual, [0.0; N], "{input:?}");
    };
    assert_clears_the_cone(
        actual,
        desired_f64,
        (offset, radius),
        |ratio| PI * (1.0 - ratio),
        input,
    );
}

fn veer_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { at, near, desired, .. } = Layout::new::<N>(stream);
    assert_follows("veer", stream, |f: &Frame<N>| {
        veer_velocity(f.point(at), f.vector(desired), f.point(near), f.size(5.0))
    });
}

crate::properties! {
    veer_keeps_the_speed_and_clears_its_cone,
    veer_turns_moves_and_scales_with_the_scene,
}
