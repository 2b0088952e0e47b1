//! Prints one hash of long scenes and of awkward input through every function. Every target must
//! print the same.
#![no_std]
#![no_main]

use firmware::board::say;
use firmware::every_call::{Port, call_everything};
use firmware::scenes::boids::{Boid, Boids};
use firmware::scenes::crowd::{Buffers, Crowd};
use firmware::scenes::gallery::{Act, Stage};
use firmware::scenes::hunt::{Hunt, Object};
use firmware::scenes::prey::{self, Prey};
use firmware::scenes::random::Random;
use steermath::Grid;

firmware::program!(main);

const AWKWARD: [f32; 10] =
    [0.0, 1.0, 1e-45, 1e-40, 1e-20, 1e19, 1e30, f32::MAX, f32::INFINITY, f32::NAN];

struct Sweep {
    random: Random,
    /// How many numbers in 64 are wild, and the size of the others.
    wild: usize,
    scale: f32,
    hash: u64,
}

impl Port for Sweep {
    #[inline(never)]
    fn number(&mut self) -> f32 {
        let random = &mut self.random;
        match (random.below(64) < self.wild, random.below(4)) {
            (true, 0) => f32::from_bits(random.bits()),
            (true, _) => AWKWARD[random.below(AWKWARD.len())].copysign(random.between(-1.0, 1.0)),
            (false, 0) => (random.below(7) as f32 - 3.0) * self.scale,
            (false, _) => random.between(-12.0, 12.0) * self.scale,
        }
    }

    /// FNV-1a on words, with a rotation so that high bits reach the low ones.
    #[inline(never)]
    fn any(&mut self, bits: u32) {
        self.hash = (self.hash.rotate_left(5) ^ u64::from(bits)).wrapping_mul(0x100_0000_01b3);
    }
}

#[inline(never)]
fn prey(sweep: &mut Sweep) {
    let (mut positions, mut velocities) = ([[0.0; 2]; 48], [[0.0; 2]; 48]);
    let mut scene = Prey::new(1, &mut positions, &mut velocities);
    for _ in 0..3 * prey::FRAMES {
        scene.step().unwrap();
        scene.positions.iter().for_each(|&position| sweep.floats(position));
        scene.chasers.iter().for_each(|&(position, _)| sweep.floats(position));
    }
}

#[inline(never)]
fn boids(sweep: &mut Sweep) {
    let mut boids = [Boid::default(); 20];
    let mut scene = Boids::new(1, &mut boids);
    for _ in 0..500 {
        scene.step();
        scene.boids.iter().for_each(|boid| sweep.floats(boid.position));
    }
}

#[inline(never)]
fn hunt(sweep: &mut Sweep) {
    let mut objects = [Object::obstacle([0.0; 2]); 16];
    let mut scene = Hunt::new(1, &mut objects);
    for _ in 0..1000 {
        scene.step();
        scene.objects.iter().for_each(|object| sweep.floats(object.position));
    }
}

/// The grid lives in a `static` array, as it would on a microcontroller.
#[inline(never)]
fn crowd(sweep: &mut Sweep) {
    const AGENTS: usize = 100;
    static mut STORAGE: [u32; Grid::<2>::storage_needed(AGENTS)] =
        [0; Grid::<2>::storage_needed(AGENTS)];
    let storage = &raw mut STORAGE;
    let buffers = Buffers {
        positions: &mut [[0.0; 2]; AGENTS],
        headings: &mut [[0.0; 2]; AGENTS],
        sorted: &mut [Default::default(); AGENTS],
        wishes: &mut [Default::default(); AGENTS],
        // SAFETY: this function runs once, on the only thread.
        storage: unsafe { &mut *storage },
    };
    let mut scene = Crowd::new(1, buffers).unwrap();
    for _ in 0..200 {
        scene.step().unwrap();
        scene.buffers.positions.iter().for_each(|&position| sweep.floats(position));
    }
}

#[inline(never)]
fn gallery(sweep: &mut Sweep) {
    for act in Act::ALL {
        let mut stage = Stage::new(act, 1);
        for _ in 0..600 {
            stage.step();
            sweep.floats(stage.hero.position);
        }
    }
}

fn main() {
    let mut sweep = Sweep { random: Random::new(1), wild: 0, scale: 1.0, hash: 0 };
    prey(&mut sweep);
    boids(&mut sweep);
    hunt(&mut sweep);
    crowd(&mut sweep);
    gallery(&mut sweep);
    let rounds = if cfg!(feature = "long-sweep") { 150 } else { 50 };
    for _ in 0..rounds {
        for scale in [1.0, 1.0, 1e-41, 1e-20, 1e18, 1e37] {
            for wild in [0, 1, 24] {
                (sweep.scale, sweep.wild) = (scale, wild);
                call_everything::<2>(&mut sweep);
                call_everything::<3>(&mut sweep);
            }
        }
    }
    say(format_args!("{:016x} {}", sweep.hash, steermath::batch::instruction_set()));
}
