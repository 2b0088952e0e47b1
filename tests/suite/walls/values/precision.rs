//! The length of a wall, and walls far away, make no difference to a body.

use glam::{Vec2, Vec3, vec2, vec3};
use steermath::walls::{Fence, Wall, WallIndex, Walls};

const DT: f32 = 1.0 / 60.0;
/// Directions whose multiples by a power of two are exact.
const HEADINGS: [Vec2; 4] = [Vec2::X, Vec2::NEG_Y, vec2(0.6, 0.8), vec2(-0.96, 0.28)];

fn push(walls: &Walls<Vec2>, start: Vec2, velocity: Vec2, radius: f32) -> Vec2 {
    (0..600).fold(start, |position, _| {
        let (next, next_velocity) = walls.step(position, velocity, radius, DT);
        assert!(next_velocity.length() <= velocity.length() * 1.000_001, "at {position}");
        next
    })
}

#[test]
fn a_far_wall_or_fence_changes_no_bit_at_a_near_door() {
    for (heading, unit) in HEADINGS.into_iter().zip([1.0, 1e-3, 1.0, 50.0]) {
        let place = |x: f32, y: f32| heading.rotate(vec2(x, y)) * unit;
        let door = [-1.0, 1.0].map(|side| Wall::line(place(0.0, side), place(0.0, 9.0 * side)));
        let run = |walls: Walls<Vec2>| {
            [0.0, 0.7, 3.0].map(|y| {
                let end = push(&walls, place(-5.0, y), place(1.0, 0.0), 0.5 * unit);
                (end, walls.cast(place(-5.0, y), place(1e7, y), 0.0).map(|hit| hit.distance))
            })
        };
        let alone = run(Walls::new(&door));
        assert!(alone[0].0.distance(place(5.0, 0.0)) < 1e-3 * unit && alone[0].1.is_none());
        assert!((alone[2].1.unwrap() / unit - 5.0).abs() < 1e-4, "{alone:?}");
        for far in [1e4, 1e6, 1e12, 1e30] {
            let edge = [Wall::line(place(-far, -far / 2e3 - 50.0), place(far, -far / 2e3 - 50.0))];
            let level = [door[0], door[1], edge[0]];
            let index = WallIndex::new(level, [0; WallIndex::storage_needed(3)]).unwrap();
            let pond =
                [Fence::circle(place(-far, 0.0).into(), far * unit / 2.0).unwrap().keep_out()];
            let others = Walls::new(&door).with_changing(&edge).with_fences(&pond);
            assert_eq!([Walls::new(&level), index.walls(), others].map(run), [alone; 3], "{far}");
        }
    }
}

#[test]
fn a_body_walks_up_to_a_wall_of_any_length_and_slides_along_it() {
    for along in HEADINGS {
        for exponent in [4, 20, 30, 60, 127] {
            // The wall passes exactly through the origin.
            let end = along * 2_f32.powi(exponent);
            for level in [[Wall::line(-end, end)], [Wall::line(end, along * -16.0)]] {
                for radius in [0.0, 0.01, 0.5] {
                    let (walls, start) = (Walls::new(&level), along.perp() * 2.0);
                    let rest = push(&walls, start, along * 0.5 - along.perp(), radius);
                    let gap = rest.dot(along.perp()) - radius;
                    assert!(0.0 < gap && gap < 1e-4, "{level:?} {radius}: {gap}");
                    assert!((rest.dot(along) - 5.0).abs() < 1e-2, "{level:?} {radius}: {rest}");
                    let hit = walls.cast(start, start * -1e9, radius).unwrap();
                    assert!((hit.distance - (2.0 - radius)).abs() < 1e-4, "{level:?}: {hit:?}");
                }
            }
        }
    }
}

#[test]
fn a_wall_along_an_axis_may_end_at_infinity() {
    for far in [1e6, 1e9, f32::MAX, f32::INFINITY] {
        let level = [-1.0, 1.0].map(|side| Wall::line(vec2(2.0, side), vec2(2.0, side * far)));
        let index = WallIndex::new(level, [0; WallIndex::storage_needed(2)]).unwrap();
        let whole = [Wall::line(vec2(2.0, -far), vec2(2.0, far))];
        for (walls, x) in
            [(Walls::new(&level), 10.0), (index.walls(), 10.0), (Walls::new(&whole), 1.5)]
        {
            let ends = [0.0, 7.0].map(|y| push(&walls, vec2(0.0, y), Vec2::X, 0.5).x);
            assert!(Vec2::from(ends).distance(vec2(x, 1.5)) < 1e-3, "{far}: {ends:?}");
        }
        let pole = [Wall { from: vec3(3.0, -far, 4.0), to: vec3(3.0, far, 4.0), radius: 1.0 }];
        let hit = Walls::new(&pole).cast(Vec3::Y, vec3(6.0, 1.0, 8.0), 0.5).unwrap();
        assert!((hit.distance - 3.5).abs() < 1e-4, "{far}: {hit:?}");
    }
}

#[test]
fn a_body_within_the_skin_is_not_thrown_backward() {
    // The skin width is 4 this far from the origin.
    let level = [Wall::line(vec2(1e6 + 2.0, -50.0), vec2(1e6 + 2.0, 50.0))];
    for speed in [1.0, 30.0, 1000.0] {
        let step = Walls::new(&level).step(vec2(1e6, 0.0), vec2(speed, 0.0), 0.5, DT);
        assert_eq!(step, (vec2(1e6, 0.0), Vec2::ZERO));
    }
}

#[test]
fn a_body_that_rests_on_a_floor_sees_along_it() {
    let floor: Vec<_> = (-5..200_i16)
        .map(f32::from)
        .map(|x| Wall::line(vec2(x, 0.0), vec2(x + 1.0, 0.0)))
        .collect();
    for radius in [0.0, 0.5] {
        let walls = Walls::new(&floor);
        let rest = push(&walls, vec2(0.3, 2.0), Vec2::NEG_Y, radius);
        assert_eq!(walls.cast(rest, rest + vec2(190.0, 0.0), radius), None);
    }
}

#[test]
fn a_huge_step_slides_along_a_slanted_wall_or_into_its_corner() {
    for along in HEADINGS {
        let level = [Wall::line(along * -1e7, along * 1e7), Wall::circle(along * -4.0, 2.5)];
        let (walls, start) = (Walls::new(&level), along.perp() * 0.6);
        let (far, _) = walls.step(start, (along - along.perp()) * 1e5, 0.5, 1.0);
        assert!((far.dot(along) / 1e5 - 1.0).abs() < 1e-4 && far.dot(along.perp()) > 0.4, "{far}");
        let (near, _) = walls.step(start, (-along - along.perp()) * 1e5, 0.5, 1.0);
        assert!((near.dot(along.perp()) - 0.5).abs() < 1e-4, "{near}");
    }
}
