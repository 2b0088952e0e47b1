//! Compares flock steps with hand-written grids, and times them in worlds that are hard for a grid.

mod support;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use scenes::random::Random;
use steermath::{Flock, Grid, Vector, Wrap, batch, checked};
use support::Group;
use support::crowd::{Crowd, RADIUS};
use support::hand_grid::HandGrid;

const AGENTS: usize = 100_000;

fn by_hand(criterion: &mut Criterion) {
    for agents in [3_000, AGENTS] {
        let (crowd, mut grid) = (Crowd::<2>::new(agents), HandGrid::new(agents));
        let group = &mut criterion.benchmark_group(format!("flock/{agents}"));
        crowd.time(group, "hand_scalar", true, |crowd, out| grid.scalar_flock(crowd, out));
        crowd.time(group, "hand_vectorised", true, |crowd, out| grid.vectorized_flock(crowd, out));
        crowd.time(group, "steermath", true, crowd.ours(true));
    }
}

fn time_flock<const N: usize>(
    group: &mut Group,
    name: &str,
    flat: &[[f32; 2]],
    wrap: Option<Wrap<N>>,
) where
    [f32; N]: Vector<N>,
{
    const FLOCK: Flock = checked!(Flock::new((0.4, 2.0), (0.8, 1.0), (1.0, 0.5)));
    let lift = |at: [f32; 2]| std::array::from_fn(|axis| at.get(axis).copied().unwrap_or(0.0));
    let (positions, mut random) = (Vec::from_iter(flat.iter().copied().map(lift)), Random::new(2));
    let headings: Vec<[f32; N]> = flat.iter().map(|_| lift(random.direction::<2>())).collect();
    let (mut storage, mut out) = (vec![0; Grid::<N>::storage_needed(flat.len())], headings.clone());
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
        bencher.iter(|| {
            let mut crowd = batch::Crowd::new(black_box(&positions), &mut storage);
            if let Some(wrap) = wrap {
                crowd = crowd.with_wrap(wrap);
            }
            crowd.flock(black_box(&FLOCK), &headings, 1.0, black_box(&mut out)).unwrap();
        });
    });
}

/// Compares each world shape with the same agents in an open 2D world, at a radius of 1.
fn shapes(criterion: &mut Criterion) {
    let (side, mut random) = (Crowd::<2>::side(AGENTS) / RADIUS, Random::new(1));
    let mut fill = |width: f32| {
        let spread = |[x, y]: [f32; 2]| [x * width, y * side * side / width];
        Vec::from_iter((0..AGENTS).map(|_| spread(random.point(0.0, 1.0))))
    };
    let long = side * side / 4.0;
    let (square, along_x, along_y) = (fill(side), fill(long), fill(4.0));
    let lattice = (0..128 * 128).map(|agent| [agent / 128, agent % 128].map(|i| i as f32 * 256.0));

    let mut group = criterion.benchmark_group("shape/flat_in_3d");
    time_flock::<2>(&mut group, "open_2d", &square, None);
    time_flock::<3>(&mut group, "steermath", &square, None);
    group.finish();
    for (name, agents, min, max) in [
        ("road_along_x", &along_x, [0.0; 2], [long; 2]),
        ("road_along_y", &along_y, [0.0; 2], [long; 2]),
        ("lattice", &lattice.collect(), [0.0; 2], [128.0 * 256.0; 2]),
        ("wrapped_in_x", &square, [0.0, -1e9], [side, 1e9]),
    ] {
        let mut group = criterion.benchmark_group(format!("shape/{name}"));
        time_flock::<2>(&mut group, "open_2d", agents, None);
        time_flock(&mut group, "steermath", agents, Some(Wrap::new(min, max).unwrap()));
    }
}

criterion_group!(name = benches; config = support::harness(); targets = by_hand, shapes);
criterion_main!(benches);
