//! Times the shapes of walls and fences that are hard to handle in linear or logarithmic time, each
//! at two sizes. `peers/benches/walls.rs` has the ordinary levels.

mod support;

use std::f32::consts::TAU;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{Vec2, vec2};
use steermath::walls::{Clearance, Fence, Wall, WallIndex, Walls, avoid_walls_velocity};
use steermath::{Motor, checked};

const BODY: Clearance = checked!(Clearance::new(0.5, 0.2, 6.0));
const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));
const DT: f32 = 1.0 / 60.0;

/// Times a call at a size and at ten times that size.
fn growth<T, F: Fn() -> T>(
    criterion: &mut Criterion,
    name: &str,
    size: u16,
    call: impl Fn(u16) -> F,
) {
    let mut group = criterion.benchmark_group(format!("walls_growth/{name}_{size}"));
    for (name, size) in [("a_tenth", size), ("steermath", 10 * size)] {
        let call = call(size);
        group.bench_function(name, |bencher| bencher.iter(&call));
    }
}

fn polygon(corners: u16, center: Vec2, radius: f32) -> Vec<[f32; 2]> {
    let corner = |index: u16| Vec2::from_angle(TAU * f32::from(index) / f32::from(corners));
    (0..corners).map(|index| (center + corner(index) * radius).into()).collect()
}

fn fences(criterion: &mut Criterion) {
    // Each case is a name, the body's position, and the fences made from a lawn and a bed.
    type Fences = for<'a> fn(Fence<'a>, Fence<'a>) -> Vec<Fence<'a>>;
    const POND: Fence = checked!(Fence::circle([100.0, 0.0], 30.0)).keep_out();
    let cases: [(&str, Vec2, Fences); 5] = [
        ("outside_a_fence", vec2(300.0, 3.0), |lawn, _| vec![lawn]),
        ("in_a_pond_on_the_fence", vec2(101.0, 3.0), |lawn, _| vec![lawn, POND]),
        ("in_a_bed_on_the_fence", vec2(101.0, 3.0), |lawn, bed| vec![lawn, bed.keep_out()]),
        ("amid_a_keep_out_fence", Vec2::ZERO, |lawn, _| vec![lawn.keep_out()]),
        ("beside_an_overlap", Vec2::ZERO, |lawn, bed| vec![lawn, bed]),
    ];
    for (name, position, fences) in cases {
        for size in [10, 100, 1000] {
            growth(criterion, name, size, |count| {
                let outlines = [(Vec2::ZERO, 100.0), (vec2(100.0, 0.0), 30.0)];
                let [lawn, bed] =
                    outlines.map(|(center, radius)| &*polygon(count, center, radius).leak());
                let fences = fences(Fence::polygon(lawn).unwrap(), Fence::polygon(bed).unwrap());
                move || {
                    let walls = Walls::new(&[]).with_fences(black_box(&fences));
                    avoid_walls_velocity(position, Vec2::ZERO, Vec2::X, &walls, &BODY, &MOTOR, DT)
                }
            });
        }
    }
    growth(criterion, "checking_a_fence", 100, |count| {
        let corners = polygon(count, Vec2::ZERO, 100.0);
        move || Fence::polygon(black_box(&corners)).is_ok()
    });
}

fn slanted_walls(criterion: &mut Criterion) {
    let diagonals = |count: u16| -> Vec<_> {
        let span = Vec2::splat(3.0 * f32::from(count));
        let starts = (0..count).map(|index| vec2(3.0 * f32::from(index), 0.0));
        starts.map(|start| Wall::line(start, start + span)).collect()
    };
    let indexed = |count: u16| {
        let storage = vec![0; WallIndex::storage_needed(count.into())];
        let middle = vec2(3.0, 1.5) * f32::from(count) + vec2(1.5, 0.0);
        (WallIndex::new(diagonals(count), storage).unwrap(), middle)
    };
    growth(criterion, "step_among_diagonals", 1000, |count| {
        let (index, middle) = indexed(count);
        move || index.walls().step(black_box(middle), vec2(4.0, 0.0), 0.5, DT)
    });
    growth(criterion, "sight_across_diagonals", 1000, |count| {
        let (index, middle) = indexed(count);
        move || index.walls().cast(black_box(middle), vec2(0.0, middle.x), 0.0)
    });
    growth(criterion, "indexing_diagonals", 1000, |count| {
        let (level, needed) = (diagonals(count), WallIndex::storage_needed(count.into()));
        move || WallIndex::new(black_box(&level), vec![0; needed]).is_ok()
    });
}

criterion_group!(name = benches; config = support::harness(); targets = fences, slanted_walls);
criterion_main!(benches);
