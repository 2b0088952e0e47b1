//! Compares the core functions with the glam loops that a user would write. `benches/ratios` prints
//! the ratios.

mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{Vec2, Vec3};
use scenes::random::Random;
use steermath::{Vector, batch};
use support::glam_nearest::glam_nearest;
use support::{Group, assert_agree, convert, prey_frame, whole_frame};

const MAX_SPEED: f32 = 6.0;

macro_rules! glam_seek_capped {
    ($velocity:expr, $offset:expr, $max_speed:expr) => {
        ($offset.normalize_or_zero() * $max_speed - $velocity).clamp_length_max($max_speed)
    };
}

macro_rules! glam_loop {
    ($vector:ty) => {
        |velocities: &[$vector], offsets: &[$vector], max_speed: f32, out: &mut [$vector]| {
            for ((&velocity, &offset), out) in velocities.iter().zip(offsets).zip(out) {
                *out = glam_seek_capped!(velocity, offset, max_speed);
            }
        }
    };
}

struct Seekers<const N: usize> {
    velocities: Vec<[f32; N]>,
    offsets: Vec<[f32; N]>,
}

impl<const N: usize> Seekers<N>
where
    [f32; N]: Vector<N>,
{
    /// `zeros` of every ten offsets are zero.
    fn new(agents: usize, zeros: usize) -> Self {
        let mut random = Random::new(1);
        let velocities = (0..agents).map(|_| random.point(-4.0, 4.0)).collect();
        let offset =
            |_| if random.below(10) < zeros { [0.0; N] } else { random.point(-20.0, 20.0) };
        Self { velocities, offsets: (0..agents).map(offset).collect() }
    }

    fn time<V: Vector<N>>(
        &self,
        group: &mut Group,
        name: &str,
        seek: impl Fn(&[V], &[V], f32, &mut [V]),
    ) {
        let (velocities, offsets): (Vec<V>, Vec<V>) =
            (convert(&self.velocities), convert(&self.offsets));
        let (mut out, mut expected) = (offsets.clone(), self.offsets.clone());
        batched(&self.velocities, &self.offsets, MAX_SPEED, &mut expected);
        seek(&velocities, &offsets, MAX_SPEED, &mut out);
        assert_agree(&out, &expected);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let input = black_box((&velocities[..], &offsets[..], MAX_SPEED));
                seek(input.0, input.1, input.2, black_box(&mut out));
            });
        });
    }
}

fn batched<V: Vector<N>, const N: usize>(velocities: &[V], offsets: &[V], max: f32, out: &mut [V]) {
    batch::seek_capped(velocities, offsets, max, out).unwrap();
}

fn compare_seek<G: Vector<N>, const N: usize>(
    criterion: &mut Criterion,
    glam: impl Fn(&[G], &[G], f32, &mut [G]) + Copy,
) where
    [f32; N]: Vector<N>,
{
    for agents in [1_000, 100_000, 1_000_000] {
        for (name, zeros) in [("", 0), ("_zeros", 1)] {
            let seekers = Seekers::<N>::new(agents, zeros);
            let mut group = criterion.benchmark_group(format!("seek_{N}d{name}/{agents}"));
            seekers.time(&mut group, "glam", glam);
            seekers.time(&mut group, "steermath_arrays", batched::<[f32; N], N>);
            seekers.time(&mut group, "steermath_glam", batched::<G, N>);
        }
    }
}

/// A loop of separate calls. Hiding each call's speed keeps the loop from being vectorized.
fn one_by_one<V: Copy>(seek: impl Fn(V, V, f32) -> V) -> impl Fn(&[V], &[V], f32, &mut [V]) {
    move |velocities, offsets, max_speed, out| {
        for ((&velocity, &offset), out) in velocities.iter().zip(offsets).zip(out) {
            *out = seek(velocity, offset, black_box(max_speed));
        }
    }
}

fn seek(criterion: &mut Criterion) {
    compare_seek(criterion, glam_loop!(Vec2));
    compare_seek(criterion, glam_loop!(Vec3));

    let seekers = Seekers::<2>::new(1_000, 0);
    let mut group = criterion.benchmark_group("scalar_seek/1000");
    seekers.time(
        &mut group,
        "glam",
        one_by_one(|v: Vec2, to: Vec2, max| glam_seek_capped!(v, to, max)),
    );
    seekers.time(&mut group, "steermath_arrays", one_by_one::<[f32; 2]>(steermath::seek_capped));
    seekers.time(&mut group, "steermath_glam", one_by_one::<Vec2>(steermath::seek_capped));
}

fn prey(criterion: &mut Criterion) {
    prey_frame::compare(criterion, |_, _| {});
}

/// Picks the nearest of 48 actors for each of them in turn.
fn nearest(criterion: &mut Criterion) {
    let mut random = Random::new(1);
    let [hunters, actors] =
        [(); 2].map(|()| [(); 48].map(|()| Vec2::from(random.point(-9.0, 9.0))));
    let theirs = |at, actors: &[Vec2]| glam_nearest(at, actors.iter().copied(), 12.0);
    let ours = |at, actors: &[Vec2]| steermath::nearest(at, actors.iter().copied(), 12.0);
    assert!(hunters.iter().all(|&at| theirs(at, &actors) == ours(at, &actors)));

    let mut group = criterion.benchmark_group("nearest/48");
    let mut turns = hunters.iter().copied().cycle();
    group.bench_function("glam", |b| {
        b.iter(|| turns.next().map(|at| theirs(at, black_box(&actors))))
    });
    group.bench_function("steermath", |b| {
        b.iter(|| turns.next().map(|at| ours(at, black_box(&actors))))
    });
}

criterion_group! {
    name = benches;
    config = support::harness();
    targets = whole_frame::compare, prey, seek, nearest
}
criterion_main!(benches);
