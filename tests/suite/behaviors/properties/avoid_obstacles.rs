use steermath::*;

use super::cone::assert_clears_the_cone;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, finite};
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn a_detour_keeps_the_speed_and_clears_the_obstacle<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, desired, center, radius) =
        (stream.vector::<N>(), stream.vector(), stream.vector(), 2.0 * stream.size());
    let actual =
        avoid_obstacles_velocity(position, desired, [(center, radius)], f32::INFINITY, 0.0);
    let Some((offset, desired_f64)) = oracle::offset(position, center).zip(finite(desired)) else {
        let is_finite = finite(position).and(finite(desired)).is_some();
        return assert_eq!(actual, if is_finite { desired } else { [0.0; N] }, "{input:?}");
    };
    let inside = |ratio: f64| (-2.0 * (1.0 - ratio).sqrt()).max(-1.0).acos();
    let cone = |ratio: f64| if ratio > 1.0 { ratio.recip().asin() } else { inside(ratio) };
    assert_clears_the_cone(actual, desired_f64, (offset, radius), cone, input);
}

fn a_detour_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout @ Layout { at, near, desired, .. } = Layout::new::<N>(stream);
    for radius in [1.5, 3.5] {
        assert_follows("obstacles", stream, |f: &Frame<N>| {
            let rocks =
                [(f.point(layout.place(9.0, -1.0)), f.size(2.0)), (f.point(near), f.size(radius))];
            avoid_obstacles_velocity(
                f.point(at),
                f.vector(desired),
                rocks,
                f.size(20.0),
                f.size(4.0),
            )
        });
    }
}

crate::properties! {
    a_detour_keeps_the_speed_and_clears_the_obstacle,
    a_detour_turns_moves_and_scales_with_the_scene,
}
