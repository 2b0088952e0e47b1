//! A fence that cannot work is refused, with a message that names the cause.

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::Error;
use steermath::walls::Fence;

use crate::walls::levels::{polygon, rectangle};

#[track_caller]
fn assert_cause(fence: Result<Fence, Error>, cause: &str) {
    assert!(fence.is_err_and(|error| error.message().contains(cause)), "{fence:?}: {cause}");
}

/// Returns an outline in several sizes, headings and places, in both directions.
fn placings(corners: &[Vec2]) -> Vec<Vec<[f32; 2]>> {
    let placings = [(1.0, 0.0, 0.0), (1e-30, 0.7, 3.0), (1e30, -2.3, 0.0), (1.0, 0.785, 50.0)];
    let placed = |(unit, angle, shift): (f32, f32, f32)| {
        let place = |&corner| ((Vec2::from_angle(angle).rotate(corner) + shift) * unit).to_array();
        [corners.iter().map(place).collect(), corners.iter().rev().map(place).collect()]
    };
    placings.into_iter().flat_map(placed).collect()
}

/// Returns the same outline with each edge cut into `parts`.
fn subdivided(corners: &[Vec2], parts: u8) -> Vec<Vec2> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let fractions = (0..parts).map(|part| f32::from(part) / f32::from(parts));
    edges.flat_map(|(from, &to)| fractions.clone().map(move |it| from.lerp(to, it))).collect()
}

#[test]
fn too_few_corners_and_non_finite_numbers() {
    assert_cause(Fence::polygon(&[[0.0, 0.0], [1.0, 0.0]]), "at least three");
    for bad in [f32::NAN, f32::INFINITY] {
        assert_cause(
            Fence::polygon(&[[0.0, 0.0], [1.0, 0.0], [bad, 1.0]]),
            "`corners` must be finite",
        );
        assert_cause(
            Fence::polygon(&[[0.0, bad], [1.0, 0.0], [1.0, 1.0]]),
            "`corners` must be finite",
        );
        assert_cause(Fence::circle([bad, 0.0], 1.0), "`center`");
        assert_cause(Fence::circle([0.0, bad], 1.0), "`center`");
        assert_cause(Fence::circle([0.0; 2], bad), "`radius`");
    }
    assert_cause(Fence::circle([0.0; 2], 0.0), "`radius`");
    assert_cause(Fence::circle([0.0, -f32::MAX], f32::MAX), "`radius`");
}

#[test]
fn a_fence_in_map_coordinates_needs_a_local_origin() {
    let (utm, gps) = (vec2(500_000.0, 5_000_000.0), vec2(13.4, 52.5));
    let cases = [(utm, 20.0, 20.0), (utm, 2000.0, 50.0), (gps, 3e-4, 2e-4), (-gps, 2e-3, 2e-3)];
    for (center, width, depth) in cases {
        let around = |center: Vec2| {
            Vec::from_iter(rectangle(width, depth).iter().map(|it| (it + center).to_array()))
        };
        assert_cause(Fence::polygon(&around(center)), "nearby origin");
        assert_cause(Fence::circle(center.into(), depth / 2.0), "nearby origin");
        assert!(Fence::polygon(&around(Vec2::ZERO)).is_ok());
    }
    // The limit is 16 skin widths across, which is 1 at a coordinate of 16,384.
    for (side, is_ok) in [(0.9, false), (1.1, true)] {
        let square =
            [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]].map(|[x, y]| [x, y - 16_384.0]);
        assert_eq!(Fence::polygon(&square).is_ok(), is_ok);
        assert_eq!(Fence::circle([0.0, -16_384.0], side / 2.0).is_ok(), is_ok);
    }
}

#[test]
fn corners_on_one_line_enclose_no_area() {
    for xs in [&[0.0, 5.0, 10.0][..], &[3.0; 3], &[0.0, 7.0, 0.0], &[0.1, 9.3, 2.7, 6.1, 4.4]] {
        for corners in placings(&Vec::from_iter(xs.iter().map(|&x| vec2(x, 0.0)))) {
            assert_cause(Fence::polygon(&corners), "enclose an area");
        }
    }
}

#[test]
fn corners_out_of_order_are_refused() {
    let reordered =
        |corners: Vec<Vec2>, order: &[usize]| order.iter().map(|&it| corners[it]).collect();
    let outlines: [Vec<Vec2>; 6] = [
        reordered(rectangle(10.0, 10.0), &[0, 1, 3, 2]),
        reordered(rectangle(40.0, 1.0), &[0, 1, 3, 2]),
        reordered(rectangle(40.0, 1.0), &[0, 2, 1, 3]),
        reordered(polygon(5, 6.0), &[0, 2, 4, 1, 3]),
        reordered(polygon(6, 6.0), &[0, 2, 1, 3, 4, 5]),
        reordered(polygon(4, 6.0), &[0, 1, 2, 3, 0, 1, 2, 3]),
    ];
    for outline in outlines {
        for corners in [1, 40].into_iter().flat_map(|parts| placings(&subdivided(&outline, parts)))
        {
            assert_cause(Fence::polygon(&corners), "in order");
        }
    }
}

#[test]
fn winding_outlines_and_recorded_ones_with_tiny_loops_load() {
    let random = &mut Random::new(1);
    let turn = |step: u16, inner: f32| {
        Vec2::from_angle(f32::from(step) / 8.0) * (f32::from(step) / 20.0 + inner)
    };
    let spiral = (0..200).map(|it| turn(it, 2.0)).chain((0..200).rev().map(|it| turn(it, 1.0)));
    let teeth = (0..200_u8).map(|it| vec2(f32::from(it) / 4.0, [30.0, 1.0][usize::from(it % 2)]));
    let comb = teeth.chain([vec2(50.0, 0.0), Vec2::ZERO]);
    let mut recorded = subdivided(&rectangle(20.0, 12.0), 100);
    recorded.iter_mut().for_each(|it| *it += Vec2::from(random.point(-0.2, 0.2)));
    // The walk went a little past its start, and stood still at one corner.
    recorded.extend_from_within(..8);
    let still = recorded[100];
    recorded.splice(100..100, (0..20).map(|_| still + Vec2::from(random.point(-0.3, 0.3))));
    let looped = [(0.0, 0.0), (10.3, 0.0), (10.0, -0.3), (10.0, 10.0), (0.0, 10.0), (0.0, 0.0)];
    for outline in [spiral.collect(), comb.collect(), recorded, looped.map(Vec2::from).into()] {
        for corners in placings(&outline) {
            assert_eq!(Fence::polygon(&corners).err(), None, "{corners:?}");
        }
    }
}
