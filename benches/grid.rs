//! Compares flock steps with hand-written grids, and times crowds that are hard for a grid.

mod support;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use scenes::random::Random;
use steermath::{Alert, Escape, Flock, Grid, Switch, Vector, Vision, Wrap, batch, checked};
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

/// A crowd call in which one search is much wider than the others.
#[derive(Clone, Copy)]
enum Growth {
    /// The kind of each agent, and the radii other than 3 as `(seen by, around, radius)`.
    Bubbles(fn(usize) -> u8, &'static [(usize, usize, f32)]),
    /// The number of predators per 100 agents, and the radius within which they are noticed.
    Escape(usize, f32),
}

/// Times a call on a shuffled lattice with a spacing of 2.
fn time_growth<const N: usize>(
    group: &mut Group,
    name: &str,
    (growth, wraps): (Growth, bool),
    agents: usize,
) where
    [f32; N]: Vector<N>,
{
    const FLOCK: Flock = checked!(Flock::new((1.2, 2.0), (2.4, 1.0), (3.0, 0.5)));
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
        let count = (1_usize..).find(|count| count.pow(N as u32) >= agents).unwrap();
        let (side, mut random) = (2.0 * count as f32, Random::new(1));
        let coordinate = |agent, axis| 2.0 * (agent / count.pow(axis as u32) % count) as f32;
        let point = |agent| std::array::from_fn(|axis| coordinate(agent, axis));
        let mut positions: Vec<[f32; N]> = (0..agents).map(point).collect();
        (0..agents).for_each(|agent| positions.swap(agent, random.below(agent + 1)));
        let headings = Vec::from_iter((0..agents).map(|_| random.direction()));
        let (mut radii, mut kinds, mut predators) = ([[3.0; 4]; 4], Vec::new(), Vec::new());
        match growth {
            Growth::Bubbles(kind_of, wide) => {
                kinds.extend((0..agents).map(kind_of));
                wide.iter().for_each(|&(observer, other, radius)| radii[observer][other] = radius);
            }
            Growth::Escape(percent, _) => {
                predators.resize_with(agents * percent / 100, || random.point(0.0, side));
            }
        }
        let (mut out, mut alerts) = (headings.clone(), vec![Alert::Unaware; agents]);
        let mut storage = vec![0; Grid::<N>::storage_needed(agents)];
        let wrap = wraps.then(|| Wrap::new([0.0; N], [side; N]).unwrap());
        bencher.iter(|| {
            let crowd = batch::Crowd::new(black_box(&positions), &mut storage);
            let (crowd, out) = (wrap.into_iter().fold(crowd, batch::Crowd::with_wrap), &mut out);
            match growth {
                Growth::Bubbles(..) => crowd.bubbles(&radii, &kinds, 1.0, black_box(out)),
                Growth::Escape(_, radius) => {
                    let switch = Switch::new(0.5 * radius, radius).unwrap();
                    let escape = Escape::new(switch, Vision::new(radius, 1.5).unwrap());
                    crowd.escape(
                        &FLOCK,
                        &escape,
                        &headings,
                        &predators,
                        black_box(out),
                        &mut alerts,
                    )
                }
            }
            .unwrap();
        });
    });
}

/// Compares each crowd with one that is ten times as large, which should take at most 15 times as
/// long.
fn growth(criterion: &mut Criterion) {
    let one = |agent| u8::from(agent == 0);
    let three_of_each = |agent| if agent < 9 { 1 + agent as u8 % 3 } else { 0 };
    let one_percent = |agent| u8::from(agent % 100 == 0);
    for (name, growth) in [
        ("around_one", Growth::Bubbles(one, &[(0, 1, 100.0)])),
        ("seen_by_one", Growth::Bubbles(one, &[(1, 0, 100.0)])),
        ("absent_kind", Growth::Bubbles(one, &[(0, 2, 100.0)])),
        ("rare_kinds", Growth::Bubbles(three_of_each, &[(0, 1, 1e6), (2, 0, 100.0), (0, 3, 30.0)])),
        ("hunters_1_within_8", Growth::Bubbles(one_percent, &[(0, 1, 8.0), (1, 0, 8.0)])),
        ("hunters_1_within_20", Growth::Bubbles(one_percent, &[(0, 1, 20.0), (1, 0, 20.0)])),
        ("predators_1_within_2", Growth::Escape(1, 2.0)),
        ("predators_1_within_10", Growth::Escape(1, 10.0)),
        ("predators_10_within_5", Growth::Escape(10, 5.0)),
        ("predators_100_within_2", Growth::Escape(100, 2.0)),
    ] {
        for (world, wraps) in [("2d", false), ("wrapped", true), ("3d", false)] {
            let time = if world == "3d" { time_growth::<3> } else { time_growth::<2> };
            for agents in [1_000, 10_000] {
                let group =
                    &mut criterion.benchmark_group(format!("growth/{world}/{name}/{agents}"));
                time(group, "ten_times", (growth, wraps), 10 * agents);
                time(group, "steermath", (growth, wraps), agents);
            }
        }
    }
}

criterion_group!(name = benches; config = support::harness(); targets = by_hand, shapes, growth);
criterion_main!(benches);
