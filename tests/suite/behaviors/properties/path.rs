use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn a_path_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let layout @ Layout { at, near, ahead, .. } = Layout::new::<N>(stream);
    let place = |x, y| layout.place(x, y);
    assert_follows("path", stream, |f: &Frame<N>| {
        let points =
            [place(-3.0, 1.0), place(0.2, 1.0), near + ahead, place(4.0, 3.0)].map(|p| f.point(p));
        Path::new(&points, f.size(1.0)).unwrap().velocity(f.point(at), &f.motor(), 0.1)
    });
}

crate::properties! {
    a_path_turns_moves_and_scales_with_the_scene,
}
