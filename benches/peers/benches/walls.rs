//! Compares steps and casts with parry2d's casts against a `Polyline`, which has its own bounding
//! volume hierarchy.

#[path = "../../support/mod.rs"]
mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use parry2d::math::{Pose, Vector};
use parry2d::query::{DefaultQueryDispatcher, Ray, RayCast, ShapeCastOptions};
use parry2d::shape::{Ball, CompositeShapeRef, Polyline};
use scenes::random::Random;
use steermath::walls::{Wall, WallIndex, Walls};

const BODIES: usize = 1000;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 6.0;
const DT: f32 = 1.0 / 60.0;

/// A start and a direction.
type Move = [Vector; 2];

/// One wall of length 1 to 3 for each 16 square units.
struct Level {
    side: f32,
    walls: Vec<Wall<Vector>>,
    polyline: Polyline,
}

impl Level {
    fn new(count: u32, random: &mut Random) -> Self {
        let side = 4.0 * (count as f32).sqrt();
        let wall = |_| {
            let from = Vector::from(random.point(0.0, side));
            Wall::line(from, from + Vector::from(random.direction()) * random.between(1.0, 3.0))
        };
        let walls: Vec<_> = (0..count).map(wall).collect();
        let ends = walls.iter().flat_map(|wall| [wall.from, wall.to]).collect();
        let pairs = (0..count).map(|wall| [2 * wall, 2 * wall + 1]).collect();
        Self { side, polyline: Polyline::new(ends, Some(pairs)), walls }
    }

    /// Moves that start clear of the walls, all over the level.
    fn moves(&self, random: &mut Random) -> impl Iterator<Item = Move> {
        std::iter::repeat_with(|| [random.point(0.0, self.side).into(), random.direction().into()])
            .filter(|&moving| self.shape_cast(moving, 0.01).is_none())
    }

    fn shape_cast(&self, [start, direction]: Move, length: f32) -> Option<f32> {
        let (ball, pose) = (Ball::new(RADIUS), Pose::from_translation(start));
        let options = ShapeCastOptions::with_max_time_of_impact(length);
        CompositeShapeRef(&self.polyline)
            .cast_shape(&DefaultQueryDispatcher, &pose, direction, &ball, options)
            .map(|(_, hit)| hit.time_of_impact)
    }

    fn ray_cast(&self, [start, direction]: Move, length: f32) -> Option<f32> {
        self.polyline.cast_local_ray(&Ray::new(start, direction), length, true)
    }
}

fn cast(walls: &Walls<Vector>, [start, direction]: Move, length: f32, radius: f32) -> Option<f32> {
    walls.cast(start, start + direction * length, radius).map(|hit| hit.distance)
}

/// The skin width decides whether a grazing cast hits, so a few results may differ.
fn assert_agree(
    moves: &[Move],
    theirs: impl Fn(Move) -> Option<f32>,
    ours: impl Fn(Move) -> Option<f32>,
) {
    let differs = |&&moving: &&Move| match (theirs(moving), ours(moving)) {
        (Some(theirs), Some(ours)) => (theirs - ours).abs() > 0.05,
        (theirs, ours) => theirs != ours,
    };
    assert!(moves.iter().filter(differs).count() <= moves.len() / 100);
}

fn time<T>(group: &mut support::Group, name: &str, moves: &[Move], call: impl Fn(Move) -> T) {
    group.bench_function(name, |bencher| {
        bencher.iter(|| moves.iter().for_each(|&moving| drop(black_box(call(moving)))));
    });
}

fn levels(criterion: &mut Criterion) {
    for count in [16, 100, 10_000] {
        let random = &mut Random::new(1);
        let level = Level::new(count, random);
        let storage = vec![0; WallIndex::storage_needed(level.walls.len())];
        let index = WallIndex::new(&level.walls, storage).unwrap();
        let mut sets = vec![("steermath", index.walls())];
        sets.extend((count == 16).then(|| ("steermath_scan", Walls::new(&level.walls))));

        let anywhere: Vec<_> = level.moves(random).take(BODIES).collect();
        let to_a_wall = |[start, direction]: Move| {
            let distance = level.shape_cast([start, direction], 5.0)?;
            Some([start + direction * (distance - 0.02), direction])
        };
        let blocked: Vec<_> = level.moves(random).filter_map(to_a_wall).take(BODIES).collect();

        // parry2d only finds the first hit, whereas a step also slides and checks where it lands.
        for (case, moves) in [("step", &anywhere), ("blocked_step", &blocked)] {
            let mut group = criterion.benchmark_group(format!("walls_{case}/{count}"));
            let theirs = |moving| level.shape_cast(moving, SPEED * DT);
            time(&mut group, "parry2d", moves, theirs);
            for (name, walls) in &sets {
                assert_agree(moves, theirs, |moving| cast(walls, moving, SPEED * DT, RADIUS));
                time(&mut group, name, moves, |[at, direction]| {
                    walls.step(at, direction * SPEED, RADIUS, DT)
                });
            }
        }
        for (case, length, radius) in [("cast", 5.0, RADIUS), ("sight", 50.0, 0.0)] {
            let mut group = criterion.benchmark_group(format!("walls_{case}/{count}"));
            let peer = if radius > 0.0 { Level::shape_cast } else { Level::ray_cast };
            let theirs = |moving| peer(&level, moving, length);
            time(&mut group, "parry2d", &anywhere, theirs);
            for (name, walls) in &sets {
                let ours = |moving| cast(walls, moving, length, radius);
                assert_agree(&anywhere, theirs, ours);
                time(&mut group, name, &anywhere, ours);
            }
        }
    }
}

fn building(criterion: &mut Criterion) {
    let level = Level::new(10_000, &mut Random::new(1));
    let mut storage = vec![0; WallIndex::storage_needed(level.walls.len())];
    let mut group = criterion.benchmark_group("walls_build/10000");
    let (ends, pairs) = (level.polyline.vertices(), level.polyline.indices());
    group.bench_function("parry2d", |bencher| {
        bencher.iter(|| Polyline::new(ends.to_vec(), Some(pairs.to_vec())));
    });
    group.bench_function("steermath", |bencher| {
        bencher.iter(|| WallIndex::new(&level.walls, black_box(&mut storage)).is_ok());
    });
}

criterion_group!(name = benches; config = support::harness(); targets = levels, building);
criterion_main!(benches);
