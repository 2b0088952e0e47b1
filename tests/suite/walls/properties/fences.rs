//! Compares fences with exact integer geometry, and checks that no step goes farther to the
//! forbidden side.

use glam::{DVec2, DVec3};
use steermath::walls::{Fence, Wall, Walls};
use steermath::{Axis, Vector};

use crate::support::contact::point_to_segment;
use crate::support::input_stream::InputStream;
use crate::support::oracle::{finite, wide};

/// Points of a coarse lattice are often on edges. Those of a fine one have products that are
/// exact in `f64` but not in `f32`.
fn hold_for_every_point_exactly<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (span, unit) = ([4, 1 << 19][stream.pick(2)], 2_f64.powi(stream.pick(250) as i32 - 149));
    let float = |whole: f64| (whole * unit) as f32;
    let place = |point: DVec2| [float(point.x), float(point.y)];
    let lattice = |stream: &mut InputStream, span: usize| {
        DVec2::from([(); 2].map(|()| stream.pick(2 * span) as f64 - span as f64))
    };
    let corners: Vec<_> = (0..3 + stream.pick(4)).map(|_| lattice(stream, span) * 2.0).collect();
    let point = (corners[0] + corners[stream.pick(3)]) / 2.0 + lattice(stream, 2);

    // This ray goes along +y, whereas the crate's ray goes along +x.
    let (mut on_edge, mut inside) = (false, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (from, to) = (from - point, to - point);
        on_edge |= from.perp_dot(to) == 0.0 && from.dot(to) <= 0.0;
        inside ^= (from.x > 0.0) != (to.x > 0.0) && (from.perp_dot(to) > 0.0) == (from.x > 0.0);
    }
    let placed: Vec<_> = corners.iter().copied().map(place).collect();
    let allows = |fence: Fence| [fence, fence.keep_out()].map(|it| it.allows(place(point)));
    let expected = [inside || on_edge, !inside || on_edge];
    // About half of these outlines cross themselves, and are refused.
    if let Ok(polygon) = Fence::polygon(&placed) {
        assert_eq!(allows(polygon), expected, "{corners:?} {point} {unit}");
    } else if let &[a, b, c] = corners.as_slice() {
        let size = a.abs().max(b.abs()).max(c.abs()).max_element();
        assert!((b - a).perp_dot(c - a).abs() <= size * size / 4000.0, "{corners:?} {unit}");
    }

    let square = (point - corners[1]).length_squared();
    let radius = (square.sqrt().floor() + stream.pick(2) as f64).max(1.0);
    let expected = [square <= radius * radius, square >= radius * radius];
    match Fence::circle(placed[1], float(radius)) {
        Ok(circle) => assert_eq!(allows(circle), expected, "{circle:?} {point} {unit}"),
        Err(_) => assert!(radius < corners[1].abs().max_element() / 32_000.0, "{corners:?}"),
    }
}

fn hold_for_a_step_on_either_side<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let count = 3 + stream.pick(3);
    let corners = stream.vectors::<2>(count);
    let circle = (stream.pick(3) == 1).then(|| (corners[0], stream.size()));
    let fence = circle.map_or(Fence::polygon(&corners), |(at, radius)| Fence::circle(at, radius));
    let Ok(fence) = fence else { return };
    let fences = [if stream.pick(2) == 1 { fence.keep_out() } else { fence }];
    let input =
        (fences[0], stream.vector::<N>(), stream.vector(), stream.size() / 8.0, stream.size());
    let (fence, position, velocity, radius, dt) = input;
    let Some(start) = finite(position) else { return };
    let walls = Walls::new(&[]).upright_with_fences(Axis::Z, &fences);
    let (next, _) = walls.step(position, velocity, radius, dt);

    let [before, after] = [position, next].map(|point| [point[0], point[1]]);
    assert!(fence.allows(after) || !fence.allows(before), "got out to {next:?}: {input:?}");
    let violation = |point: [f32; 2]| {
        let round = circle.map(|(center, radius)| Wall::circle(center, radius));
        let gaps = fence.walls().map(|wall| round.unwrap_or(wall)).map(|wall| {
            let axis = [wide(wall.from), wide(wall.to)];
            (point_to_segment(wide(point), axis) - f64::from(wall.radius)).abs()
        });
        if fence.allows(point) { 0.0 } else { gaps.fold(f64::INFINITY, f64::min) }
    };
    let ends = fence.walls::<[f32; 2]>().map(|it| wide(it.from).abs() + f64::from(it.radius));
    let size = ends.fold(start.truncate().extend(0.0).abs(), DVec3::max).max_element();
    let skin = (size + f64::from(radius.max(0.0))).max(1e-30) / 262_144.0;
    assert!(
        violation(after) <= violation(before) + skin / 4.0,
        "went farther out to {next:?}: {input:?}"
    );
}

crate::properties! {
    hold_for_every_point_exactly,
    hold_for_a_step_on_either_side,
}
