//! Crowd steps beside the same sums over kiddo and flat_spatial, with the rebuild included.

#[path = "../../support/mod.rs"]
mod support;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use scenes::random::Random;
use steermath::{Flock, Grid, Vector, Vision, batch, checked};
use support::Group;

/// A whole number, as flat_spatial's cell size must be.
const RADIUS: f32 = 10.0;
const NEIGHBORS: f32 = 15.0;
const EYES: Vision = checked!(Vision::new(RADIUS, core::f32::consts::FRAC_PI_2));
const FLOCK: Flock = checked!(Flock::new((4.0, 2.0), (8.0, 1.0), (RADIUS, 0.5))).with_vision(EYES);
const RADII: [[f32; 2]; 2] = [[6.0, 4.0], [RADIUS, 8.0]];

struct Crowd<const N: usize> {
    /// In random order, at the density that gives `NEIGHBORS`.
    positions: Vec<[f32; N]>,
    /// Of unit length, which spares the peers a normalisation that the grid does.
    headings: Vec<[f32; N]>,
    kinds: Vec<u8>,
}

/// Calls back with the index and position of every agent near a point, and perhaps of some others.
trait Index<const N: usize> {
    fn build(positions: &[[f32; N]]) -> Self;
    fn near(&self, all: &[[f32; N]], point: [f32; N], visit: impl FnMut(usize, [f32; N]));
}

impl<const N: usize> Index<N> for ImmutableKdTree<f32, N> {
    fn build(positions: &[[f32; N]]) -> Self {
        Self::new_from_slice(positions).unwrap()
    }

    fn near(&self, all: &[[f32; N]], point: [f32; N], mut visit: impl FnMut(usize, [f32; N])) {
        let query = self.query(&point).within::<SquaredEuclidean<f32>>(RADIUS * RADIUS);
        query.unsorted().visit(|found| visit(found.item as usize, all[found.item as usize]));
    }
}

type FlatGrid = flat_spatial::Grid<u32, [f32; 2]>;

impl Index<2> for FlatGrid {
    /// Cells of twice the radius are faster here than cells of one radius.
    fn build(positions: &[[f32; 2]]) -> Self {
        let mut grid = Self::new(2 * RADIUS as i32);
        for (index, &position) in (0..).zip(positions) {
            grid.insert(position, index);
        }
        grid
    }

    fn near(&self, _: &[[f32; 2]], point: [f32; 2], mut visit: impl FnMut(usize, [f32; 2])) {
        for (handle, at) in self.query_around(point, RADIUS) {
            visit(*self.get(handle).unwrap().1 as usize, at);
        }
    }
}

fn dot<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    (1..N).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

/// `a + b * factor`.
fn plus<const N: usize>(a: [f32; N], b: [f32; N], factor: f32) -> [f32; N] {
    std::array::from_fn(|axis| a[axis] + b[axis] * factor)
}

fn at_most_unit<const N: usize>(v: [f32; N]) -> [f32; N] {
    plus([0.0; N], v, 1.0 / dot(v, v).sqrt().max(1.0))
}

impl<const N: usize> Crowd<N>
where
    [f32; N]: Vector<N>,
{
    fn new(agents: usize) -> Self {
        let ball = core::f32::consts::PI * if N == 2 { 1.0 } else { 4.0 / 3.0 };
        let side = RADIUS * (agents as f32 * ball / NEIGHBORS).powf(1.0 / N as f32);
        let mut random = Random::new(1);
        Self {
            positions: (0..agents).map(|_| random.point(0.0, side)).collect(),
            headings: (0..agents).map(|_| random.direction()).collect(),
            kinds: (0..agents).map(|_| random.below(2) as u8).collect(),
        }
    }

    fn peer_flock<I: Index<N>>(&self, out: &mut [[f32; N]]) {
        let (index, least_cosine) = (I::build(&self.positions), -(EYES.blind_angle() / 2.0).cos());
        let (apart, along, toward) = (FLOCK.separation(), FLOCK.alignment(), FLOCK.cohesion());
        for ((&position, &facing), out) in self.positions.iter().zip(&self.headings).zip(out) {
            let ([mut push, mut headings, mut offsets], mut aligned, mut distances) =
                ([[0.0; N]; 3], 0.0_f32, 0.0_f32);
            index.near(&self.positions, position, |other, at| {
                let offset = plus(at, position, -1.0);
                let distance = dot(offset, offset).sqrt();
                if distance > 0.0 && dot(facing, offset) >= least_cosine * distance {
                    if distance < apart.0 {
                        push = plus(push, offset, 1.0 / apart.0 - 1.0 / distance);
                    }
                    if distance < along.0 {
                        (headings, aligned) =
                            (plus(headings, self.headings[other], 1.0), aligned + 1.0);
                    }
                    (offsets, distances) = (plus(offsets, offset, 1.0), distances + distance);
                }
            });
            let wish = plus([0.0; N], at_most_unit(push), apart.1);
            let wish = plus(wish, headings, along.1 / aligned.max(1.0));
            *out = at_most_unit(plus(wish, offsets, toward.1 / distances.max(1e-9)));
        }
    }

    fn peer_bubbles<I: Index<N>>(&self, out: &mut [[f32; N]]) {
        let index = I::build(&self.positions);
        for ((&position, &kind), out) in self.positions.iter().zip(&self.kinds).zip(out) {
            let mut sum = [0.0; N];
            index.near(&self.positions, position, |other, at| {
                let offset = plus(at, position, -1.0);
                let radius = RADII[usize::from(kind)][usize::from(self.kinds[other])];
                let square = dot(offset, offset);
                if square > 0.0 && square < radius * radius {
                    sum = plus(sum, offset, 1.0 - radius / square.sqrt());
                }
            });
            *out = plus([0.0; N], sum, 1.0 / dot(sum, sum).sqrt().max(1e-9));
        }
    }

    /// A step that keeps its buffers from frame to frame.
    fn ours(&self, flock: bool) -> impl FnMut(&Self, &mut [[f32; N]]) + use<N> {
        let mut storage = vec![0; Grid::<N>::storage_needed(self.positions.len())];
        let mut sorted = self.positions.clone();
        move |crowd, out| {
            let mut grid = Grid::new(&crowd.positions, RADIUS, None, &mut storage).unwrap();
            if flock {
                grid = grid.with_headings(&crowd.headings).unwrap();
                batch::flock(&grid, black_box(&FLOCK), 1.0, 0, &mut sorted).unwrap();
            } else {
                grid = grid.with_kinds(&crowd.kinds).unwrap();
                batch::bubbles(&grid, black_box(&RADII), None, None, 1.0, 0, &mut sorted).unwrap();
            }
            grid.restore(&sorted, out).unwrap();
        }
    }

    fn all_pairs(&self, out: &mut [[f32; N]]) {
        let boids = self.positions.iter().copied().zip(self.headings.iter().copied());
        for ((position, heading), out) in boids.clone().zip(out) {
            *out = FLOCK.velocity(position, heading, boids.clone(), 1.0);
        }
    }

    /// Times a step, and checks it against the grid's. A few agents may have a neighbour on a rim.
    fn time(
        &self,
        group: &mut Group,
        name: &str,
        flock: bool,
        mut step: impl FnMut(&Self, &mut [[f32; N]]),
    ) {
        let (mut out, mut ran) = (self.positions.clone(), false);
        group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
            bencher.iter(|| step(black_box(self), black_box(&mut out)));
            ran = true;
        });
        if ran {
            let mut expected = out.clone();
            self.ours(flock)(self, &mut expected);
            let differ =
                out.iter().zip(expected).filter(|(a, b)| steermath::distance(**a, *b) > 1e-3);
            assert!(differ.count() <= out.len() / 2000, "{name} computes something else");
        }
    }
}

fn flat(criterion: &mut Criterion) {
    type Tree = ImmutableKdTree<f32, 2>;
    for agents in [1_000, 10_000, 100_000] {
        let mut crowd = Crowd::<2>::new(agents);
        let mut group = criterion.benchmark_group(format!("bubbles_2d/{agents}"));
        crowd.time(&mut group, "kiddo", false, Crowd::peer_bubbles::<Tree>);
        crowd.time(&mut group, "flat_spatial", false, Crowd::peer_bubbles::<FlatGrid>);
        crowd.time(&mut group, "steermath", false, crowd.ours(false));
        group.finish();

        let mut group = criterion.benchmark_group(format!("flock_2d/{agents}"));
        crowd.time(&mut group, "kiddo", true, Crowd::peer_flock::<Tree>);
        crowd.time(&mut group, "flat_spatial", true, Crowd::peer_flock::<FlatGrid>);
        crowd.time(&mut group, "steermath", true, crowd.ours(true));
        crowd.positions[0] = [1e6, 1e6];
        crowd.time(&mut group, "steermath_outlier", true, crowd.ours(true));
    }
    for agents in [4, 8, 16, 32, 250_000, 1_000_000] {
        let crowd = Crowd::<2>::new(agents);
        let mut group = criterion.benchmark_group(format!("flock_2d/{agents}"));
        if agents < 1000 {
            crowd.time(&mut group, "all_pairs", true, Crowd::all_pairs);
        }
        crowd.time(&mut group, "steermath", true, crowd.ours(true));
    }
}

fn deep(criterion: &mut Criterion) {
    let crowd = Crowd::<3>::new(10_000);
    let mut group = criterion.benchmark_group("flock_3d/10000");
    crowd.time(&mut group, "kiddo", true, Crowd::peer_flock::<ImmutableKdTree<f32, 3>>);
    crowd.time(&mut group, "steermath", true, crowd.ours(true));
}

criterion_group!(name = benches; config = support::harness(); targets = flat, deep);
criterion_main!(benches);
