use std::cell::Cell;

use glam::{Vec2, vec2};
use scenes::random::Random;
use steermath::walls::*;
use steermath::{Axis, Vector, chain, scale};

use crate::walls::levels::{NIMBLE, PERSON};

/// Returns short walls, with a few that are very long, duplicated or non-finite.
fn level<const N: usize>(count: usize, side: f32, random: &mut Random) -> Vec<Wall<[f32; N]>>
where
    [f32; N]: Vector<N>,
{
    let mut level: Vec<Wall<[f32; N]>> = Vec::new();
    while level.len() < count {
        let (from, radius) = (random.point(0.0, side), random.between(-0.2, 0.5));
        level.push(match random.below(40) {
            0 => Wall::line(from, random.point(0.0, side)),
            1 => Wall::line(from, [f32::NAN; N]),
            2..6 if !level.is_empty() => level[random.below(level.len())],
            _ => Wall { from, to: chain([from, random.point(-2.0, 2.0)], None), radius },
        });
    }
    level
}

/// Returns long slanted walls in two bundles, with a few short ones among them.
fn slanted<const N: usize>(count: usize, side: f32, random: &mut Random) -> Vec<Wall<[f32; N]>>
where
    [f32; N]: Vector<N>,
{
    let spans =
        [1.0, -0.7].map(|slope| core::array::from_fn(|axis| side * [1.0, slope, 0.3][axis]));
    let wall = |_| {
        let (middle, radius) = (random.point(0.0, side), random.between(-0.2, 0.1));
        let span = scale(spans[random.below(2)], [0.01, 1.0, 1.5, 2.0][random.below(4)]);
        Wall {
            from: chain([middle, scale(span, -1.0)], None),
            to: chain([middle, span], None),
            radius,
        }
    };
    (0..count).map(wall).collect()
}

type Level<const N: usize> = fn(usize, f32, &mut Random) -> Vec<Wall<[f32; N]>>;

fn agrees_with_the_scan<const N: usize>(level: Level<N>, counts: &[usize], spacing: f32)
where
    [f32; N]: Vector<N>,
{
    let (random, mut hits) = (&mut Random::new(1), 0);
    for &count in counts {
        let side = spacing * (count as f32).powf(1.0 / N as f32);
        let level = level(count + 2, side, random);
        let (static_walls, doors) = level.split_at(count);
        let index =
            WallIndex::new(static_walls, vec![!0; WallIndex::storage_needed(count)]).unwrap();
        let both = [Walls::new(&level), index.walls().with_changing(doors)];
        for turn in 0..300 {
            let both = both.map(|walls| if turn % 3 == 0 { walls.upright(Axis::Z) } else { walls });
            let [position, target] = [(); 2].map(|()| random.point::<N>(0.0, side));
            let velocity = scale(random.direction(), [0.0, 4.0, 60.0, 3000.0][random.below(4)]);
            let [scanned, indexed] = both.map(|walls| {
                (
                    walls.cast(position, target, 0.1),
                    walls.step(position, velocity, 0.5, 0.02),
                    avoid_walls_velocity(
                        position, target, velocity, &walls, &PERSON, &NIMBLE, 0.02,
                    ),
                    flee_among_walls_velocity(
                        position, velocity, target, 9.0, 7.0, &walls, &PERSON,
                    ),
                )
            });
            assert_eq!(indexed, scanned, "{count} walls, from {position:?}");
            hits += usize::from(scanned.0.is_some());
        }
    }
    assert!(hits > 75 * counts.len(), "{hits}");
}

#[test]
fn an_index_changes_no_result() {
    let counts = [0, 1, 3, 4, 5, 16, 17, 63, 64, 65, 256, 257, 1025, 3000];
    agrees_with_the_scan::<2>(level, &counts, 3.0);
    agrees_with_the_scan::<3>(level, &counts, 3.0);
}

#[test]
fn an_index_of_long_slanted_walls_changes_no_result() {
    agrees_with_the_scan::<2>(slanted, &[17, 70, 300], 40.0);
    agrees_with_the_scan::<3>(slanted, &[17, 70, 300], 10.0);
}

#[test]
fn a_ray_at_a_slight_angle_to_a_bundle_of_walls_hits_it() {
    for degrees in (1..90_u8).map(f32::from) {
        let along = Vec2::from_angle(degrees.to_radians());
        let level = [Wall::line(along * 100.0, Vec2::ZERO); 20];
        let index = WallIndex::new(level, [0; WallIndex::storage_needed(20)]).unwrap();
        let (from, to) = (along * 15.0 + along.perp() * 0.02, along * 99.0 - along.perp() * 1e-4);
        assert_eq!(index.walls().cast(from, to, 0.0).map(|hit| hit.wall), Some(0), "{degrees}");
    }
}

thread_local! {
    static READS: Cell<usize> = const { Cell::new(0) };
}

/// A vector that counts how often the crate reads one, which measures the work of a query.
#[derive(Clone, Copy)]
struct Counted<const N: usize>([f32; N]);

impl<const N: usize> From<[f32; N]> for Counted<N> {
    fn from(array: [f32; N]) -> Self {
        Self(array)
    }
}

impl<const N: usize> From<Counted<N>> for [f32; N] {
    fn from(vector: Counted<N>) -> Self {
        READS.set(READS.get() + 1);
        vector.0
    }
}

#[test]
fn among_ten_times_as_many_slanted_walls_a_query_reads_under_three_times_as_many() {
    // Each shape gives the ends of one of `n` walls, which are about 3 apart at (3n, 1.5n).
    type Shape = fn(f32, f32, &mut Random) -> [Vec2; 2];
    let shapes: [Shape; 4] = [
        |i, n, _| [vec2(3.0 * i, 0.0), vec2(3.0 * (i + n), 3.0 * n)],
        |i, n, random| {
            [-1.0, 1.0].map(|end| {
                vec2(3.0 * i + 1.5 * n, 1.5 * n)
                    + vec2(1.0, 0.4) * end * n * random.between(0.5, 3.0)
            })
        },
        |i, n, _| {
            let rise = if i % 2.0 == 0.0 { 1.0 } else { -1.0 };
            [-1.0, 1.0]
                .map(|end| vec2(3.0 * i + 1.5 * n, 1.5 * n) + vec2(1.0, rise) * end * n * 1.5)
        },
        |i, n, _| [0.5, 5.0].map(|length| Vec2::from_angle(i / n) * length * n),
    ];
    for (number, shape) in shapes.into_iter().enumerate() {
        let [few, many] = [1000_u16, 10_000].map(|count| {
            let (random, n) = (&mut Random::new(1), f32::from(count));
            let lifted = |point: Vec2| Counted([point.x, 0.0, point.y]);
            let wall = |i: u16| shape(i.into(), n, random).map(lifted);
            let level: Vec<_> =
                (0..count).map(wall).map(|[from, to]| Wall::line(from, to)).collect();
            let index =
                WallIndex::new(level, vec![0; WallIndex::storage_needed(count.into())]).unwrap();
            let walls = index.walls().upright(Axis::Y);
            READS.set(0);
            for _ in 0..100 {
                let at = vec2(3.0 * n, 1.5 * n) + Vec2::from(random.point(-0.2 * n, 0.2 * n));
                let direction = Vec2::from(random.direction());
                _ = walls.step(lifted(at), lifted(direction * 4.0), 0.5, 0.02);
                _ = walls.cast(lifted(at), lifted(at + direction * n), 0.0);
            }
            READS.get() / 100
        });
        println!("shape {number}: {few} and {many} reads");
        assert!(many < 3 * few && many < 1000, "shape {number}: {few} and {many} reads");
    }
}

#[test]
fn short_storage_is_an_error_with_the_size_and_stays_as_it_was() {
    const NEEDED: usize = WallIndex::storage_needed(100);
    let level = level::<2>(100, 30.0, &mut Random::new(1));
    let mut storage = [7; NEEDED + 1];
    let error = WallIndex::new(&level, &mut storage[..NEEDED - 1]).unwrap_err();
    assert_eq!((error.storage_needed(), storage), (Some(NEEDED), [7; NEEDED + 1]));
    assert!(error.to_string().starts_with("WallIndex: `storage`"), "{error}");

    assert_eq!(WallIndex::new(&level, &mut storage).unwrap().as_slice().len(), 100);
    assert_eq!(storage[NEEDED], 7);
}

#[test]
fn storage_is_about_nine_elements_per_wall() {
    assert_eq!([0, 4, 5, 10_000].map(WallIndex::storage_needed), [24, 28, 81, 93_408]);
    assert_eq!(WallIndex::storage_needed(usize::MAX), usize::MAX);
}
