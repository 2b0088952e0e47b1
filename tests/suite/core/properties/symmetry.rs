use glam::DVec3;
use steermath::{Switch, Vector};

use crate::support::input_stream::InputStream;
use crate::support::symmetry::{Frame, assert_follows_or_is_zero, is_short, spot};

fn core_turns_moves_and_scales_with_the_scene<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let [a, offset, v] = [(); 3].map(|()| spot::<N>(stream));
    // These distances avoid zero and the notice radius, where the results are discontinuous.
    let distance = [1.0, 3.0, 7.0][stream.pick(3)];
    let b = a + offset.normalize_or(DVec3::X) * distance;
    let mut follows = |name, may_be_zero, scene: &dyn Fn(&Frame<N>) -> [f32; N]| {
        assert_follows_or_is_zero(name, stream, may_be_zero, scene);
    };
    let capped = a.normalize_or_zero() * 4.0;
    let weight = ((6.0 - distance) / 4.0).clamp(0.0, 1.0);
    follows("seek", is_short(a - v), &|f| steermath::seek(f.vector(v), f.vector(a)));
    follows("flee", is_short(-a - v), &|f| steermath::flee(f.vector(v), f.vector(a)));
    follows("seek_capped", is_short(capped - v), &|f| {
        steermath::seek_capped(f.vector(v), f.vector(a), f.size(4.0))
    });
    follows("flee_capped", is_short(-capped - v), &|f| {
        steermath::flee_capped(f.vector(v), f.vector(a), f.size(4.0))
    });
    follows("seek_velocity", false, &|f| {
        steermath::seek_velocity(f.point(a), f.point(b), f.size(4.0))
    });
    follows("flee_velocity", distance > 5.0, &|f| {
        steermath::flee_velocity(f.point(a), f.point(b), f.size(5.0), f.size(4.0))
    });
    follows("chain", is_short(a + b + v), &|f| {
        steermath::chain([a, b, v].map(|x| f.vector(x)), Some(f.size(6.0)))
    });
    follows("blend", is_short(v.lerp(a, weight)), &|f| {
        let distance = steermath::distance(f.point(a), f.point(b));
        Switch::new(f.size(2.0), f.size(6.0)).unwrap().blend(distance, f.vector(a), f.vector(v))
    });
    // One step changes the velocity by at most 0.9.
    follows("drive", v.length() < 1.0, &|f| f.motor().drive(f.vector(v), f.vector(a), 0.1));
    follows("offset", false, &|f| steermath::offset(f.point(a), f.point(b)));
    follows("truncate", is_short(v), &|f| steermath::truncate(f.vector(v), f.size(4.0)));
    follows("direction", is_short(v), &|f| {
        steermath::scale(steermath::direction(f.vector(v)), f.size(1.0))
    });
}

crate::properties! {
    core_turns_moves_and_scales_with_the_scene,
}
