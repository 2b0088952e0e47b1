use steermath::*;

use super::cone::assert_clears_the_cone;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, good};
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn a_detour_keeps_the_speed_and_clears_the_obstacle<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (position, desired, center, radius) =
        (stream.vector::<N>(), stream.vector(), stream.vector(), 2.0 * stream.size());
    let actual =
        avoid_obstacles_velocity(position, desired, [(center, radius)], f32::INFINITY, 0.0);
    let Some((offset, wish)) = oracle::offset(position, center).zip(good(desired)) else {
        let sound = good(position).and(good(desired)).is_some();
        return assert_eq!(actual, if sound { desired } else { [0.0; N] }, "{input:?}");
    };
    let inside = |share: f64| (-2.0 * (1.0 - share).sqrt()).max(-1.0).acos();
    let cone = |share: f64| if share > 1.0 { share.recip().asin() } else { inside(share) };
    assert_clears_the_cone(actual, wish, (offset, radius), cone, input);
}

fn a_detour_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout @ Layout { at, near, wish, .. } = Layout::new::<N>(stream);
    for radius in [1.5, 3.5] {
        assert_follows("obstacles", stream, |f: &Frame<N>| {
            let rocks =
                [(f.point(layout.place(9.0, -1.0)), f.size(2.0)), (f.point(near), f.size(radius))];
            avoid_obstacles_velocity(f.point(at), f.vector(wish), rocks, f.size(20.0), f.size(4.0))
        });
    }
}

crate::properties! {
    a_detour_keeps_the_speed_and_clears_the_obstacle,
    a_detour_turns_moves_and_scales_with_the_scene,
}
