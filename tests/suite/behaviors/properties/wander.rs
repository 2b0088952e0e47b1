use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::symmetry::{Frame, Layout, assert_follows};

fn wander_turns_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let Layout { desired, .. } = Layout::new::<N>(stream);
    let steps = stream.pick(3);
    // The noise is drawn on fixed axes, so only a wander with zero spread rotates with the scene.
    assert_follows("wander", stream, |f: &Frame<N>| {
        let mut wander = Wander::new(1, 0.0).unwrap().with_heading(f.vector(desired));
        (0..steps).for_each(|_| _ = wander.velocity::<[f32; N]>(1.0, 0.1));
        wander.velocity(f.size(2.0), 0.1)
    });
}

crate::properties! {
    wander_turns_and_scales_with_the_scene,
}
