//! Compares frames of a densely packed horde with dodgy_2d.

#[path = "../dodgy.rs"]
mod dodgy;
#[path = "../../support/mod.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use dodgy::Dodgy;
use scenes::Point;
use scenes::crossings::{DT, TRAFFIC, drive_horde, horde};
use steermath::batch;
use steermath::traffic::{Agent, Traffic};
use steermath::walls::Walls;

/// Simulates a new horde for 30 s so that it is densely packed, then times further frames.
fn time(
    group: &mut support::Group,
    name: &str,
    is_group: bool,
    mut step: impl FnMut(&mut [Agent<Point>]),
) {
    let (mut agents, mut frames) = (Vec::from_iter(horde([60, 50])), 0);
    let mut frame = || {
        drive_horde(&mut agents, frames as f32 * DT, is_group);
        step(&mut agents);
        frames += 1;
        frames as f32 * DT
    };
    group.bench_function(name, |bencher| {
        while frame() < 30.0 {}
        bencher.iter(&mut frame);
    });
}

fn dense_horde(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("traffic/horde_3000");
    // dodgy_2d gets the same neighbor range as steermath.
    let mut dodgy = Dodgy::new(TRAFFIC.look_ahead() + 1.0, 2.0, &[]);
    time(&mut group, "dodgy_2d", false, |agents| dodgy.step(agents, DT));
    let mut storage = vec![0; Traffic::storage_needed(3000)];
    for (name, is_group) in [("steermath", false), ("steermath_one_group", true)] {
        time(&mut group, name, is_group, |agents| {
            batch::traffic(&TRAFFIC, agents, &Walls::new(&[]), DT, &mut storage).unwrap();
        });
    }
}

criterion_group!(name = benches; config = support::harness(); targets = dense_horde);
criterion_main!(benches);
