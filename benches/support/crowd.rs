//! A crowd to benchmark, with flocking and repulsion as a user would write them over any spatial
//! index.

use std::hint::black_box;

use criterion::SamplingMode;
use scenes::random::Random;
use steermath::{Flock, Grid, Vector, Vision, batch, checked};

use super::Group;

/// The radius is a whole number, because flat_spatial's cell size must be one.
pub const RADIUS: f32 = 10.0;
const NEIGHBORS: f32 = 15.0;
pub const VISION: Vision = checked!(Vision::new(RADIUS, core::f32::consts::FRAC_PI_2));
pub const FLOCK: Flock =
    checked!(Flock::new((4.0, 2.0), (8.0, 1.0), (RADIUS, 0.5))).with_vision(VISION);
const RADII: [[f32; 2]; 2] = [[6.0, 4.0], [RADIUS, 8.0]];

pub struct Crowd<const N: usize> {
    /// The positions are in random order, at the density that gives each agent `NEIGHBORS`
    /// neighbors.
    pub positions: Vec<[f32; N]>,
    /// The headings have unit length, so the peers can skip a normalization that steermath does.
    pub headings: Vec<[f32; N]>,
    kinds: Vec<u8>,
}

/// Calls back with the index and position of every agent near a point, and perhaps of some others.
pub trait Index<const N: usize> {
    fn build(positions: &[[f32; N]]) -> Self;
    fn near(&self, all: &[[f32; N]], point: [f32; N], visit: impl FnMut(usize, [f32; N]));
}

fn dot<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    (1..N).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

/// `a + b * factor`.
pub fn plus<const N: usize>(a: [f32; N], b: [f32; N], factor: f32) -> [f32; N] {
    std::array::from_fn(|axis| a[axis] + b[axis] * factor)
}

pub fn at_most_unit<const N: usize>(v: [f32; N]) -> [f32; N] {
    plus([0.0; N], v, 1.0 / dot(v, v).sqrt().max(1.0))
}

impl<const N: usize> Crowd<N>
where
    [f32; N]: Vector<N>,
{
    /// Returns the side of the square or cube that the agents fill.
    pub fn side(agents: usize) -> f32 {
        let ball = core::f32::consts::PI * if N == 2 { 1.0 } else { 4.0 / 3.0 };
        RADIUS * (agents as f32 * ball / NEIGHBORS).powf(1.0 / N as f32)
    }

    pub fn new(agents: usize) -> Self {
        let (side, mut random) = (Self::side(agents), Random::new(1));
        Self {
            positions: (0..agents).map(|_| random.point(0.0, side)).collect(),
            headings: (0..agents).map(|_| random.direction()).collect(),
            kinds: (0..agents).map(|_| random.below(2) as u8).collect(),
        }
    }

    pub fn peer_flock<I: Index<N>>(&self, out: &mut [[f32; N]]) {
        let (index, least_cosine) =
            (I::build(&self.positions), -(VISION.blind_angle() / 2.0).cos());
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
            let desired = plus([0.0; N], at_most_unit(push), apart.1);
            let desired = plus(desired, headings, along.1 / aligned.max(1.0));
            *out = at_most_unit(plus(desired, offsets, toward.1 / distances.max(1e-9)));
        }
    }

    pub fn peer_bubbles<I: Index<N>>(&self, out: &mut [[f32; N]]) {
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
    pub fn ours(&self, flock: bool) -> impl FnMut(&Self, &mut [[f32; N]]) + use<N> {
        let mut storage = vec![0; Grid::<N>::storage_needed(self.positions.len())];
        move |Self { positions, headings, kinds }, out| {
            let crowd = batch::Crowd::new(positions, &mut storage);
            if flock {
                crowd.flock(black_box(&FLOCK), headings, 1.0, out).unwrap();
            } else {
                crowd.bubbles(black_box(&RADII), kinds, 1.0, out).unwrap();
            }
        }
    }

    pub fn all_pairs(&self, out: &mut [[f32; N]]) {
        let boids = self.positions.iter().copied().zip(self.headings.iter().copied());
        for ((position, heading), out) in boids.clone().zip(out) {
            *out = FLOCK.velocity(position, heading, boids.clone(), 1.0);
        }
    }

    /// Times a step, and checks its result against steermath's. A few agents may differ, because a
    /// neighbor can lie on the boundary of a radius.
    pub fn time(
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
