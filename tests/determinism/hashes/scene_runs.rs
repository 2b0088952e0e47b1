//! The hash of each scene, over a long run.

use scenes::boids::{Boid, Boids};
use scenes::crossings::{self, SINGLE_FILE};
use scenes::crowd::{Buffers, Crowd};
use scenes::gallery::{Act, Stage};
use scenes::herds::{self, Herds};
use scenes::hunt::{Hunt, Object};
use scenes::lawn::Lawn;
use scenes::mower::{Mower, SENSORS};
use scenes::prey::{self, Prey};
use steermath::traffic::Traffic;
use steermath::walls::Walls;
use steermath::{Grid, Health, Motor, batch};

use super::{Hash, Print};

pub fn print_all(print: Print) {
    let scenes = [
        ("prey", prey as fn(&mut Hash)),
        ("boids", boids),
        ("hunt", hunt),
        ("crowd", crowd),
        ("herds", herds),
        ("door", door),
        ("mower", mower),
    ];
    for (name, scene) in scenes {
        print(format_args!("scene/{name} {}", Hash::of(scene)));
    }
    for act in Act::ALL {
        print(format_args!("gallery/{act:?} {}", Hash::of(|hash| gallery(act, hash))));
    }
}

#[inline(never)]
fn prey(hash: &mut Hash) {
    let (mut positions, mut velocities) = ([[0.0; 2]; 48], [[0.0; 2]; 48]);
    let mut scene = Prey::new(1, &mut positions, &mut velocities);
    for _ in 0..3 * prey::FRAMES {
        scene.step().unwrap();
        scene.positions.iter().for_each(|&position| hash.floats(position));
        scene.chasers.iter().for_each(|&(position, _)| hash.floats(position));
    }
}

#[inline(never)]
fn boids(hash: &mut Hash) {
    let mut boids = [Boid::default(); 20];
    let mut scene = Boids::new(1, &mut boids);
    for _ in 0..500 {
        scene.step();
        scene.boids.iter().for_each(|boid| hash.floats(boid.position));
    }
}

#[inline(never)]
fn hunt(hash: &mut Hash) {
    let mut objects = [Object::obstacle([0.0; 2]); 16];
    let mut scene = Hunt::new(1, &mut objects);
    for _ in 0..1000 {
        scene.step();
        scene.objects.iter().for_each(|object| hash.floats(object.position));
    }
}

#[inline(never)]
fn crowd(hash: &mut Hash) {
    const AGENTS: usize = 100;
    let buffers = Buffers {
        positions: &mut [[0.0; 2]; AGENTS],
        headings: &mut [[0.0; 2]; AGENTS],
        desired: &mut [[0.0; 2]; AGENTS],
        alerts: &mut [Default::default(); AGENTS],
        storage: &mut [0; Grid::<2>::storage_needed(AGENTS)],
    };
    let mut scene = Crowd::new(1, buffers).unwrap();
    for _ in 0..200 {
        scene.step().unwrap();
        scene.buffers.positions.iter().for_each(|&position| hash.floats(position));
    }
}

#[inline(never)]
fn herds(hash: &mut Hash) {
    const OBJECTS: usize = 50;
    let buffers = herds::Buffers {
        positions: &mut [[0.0; 2]; OBJECTS],
        kinds: &mut [0; OBJECTS],
        speeds: &mut [0.0; OBJECTS],
        healths: &mut [Health::FULL; OBJECTS],
        targets: &mut [None; OBJECTS],
        pulls: &mut [[0.0; 2]; OBJECTS],
        velocities: &mut [[0.0; 2]; OBJECTS],
        storage: &mut [0; Grid::<2>::storage_needed(OBJECTS)],
    };
    let mut scene = Herds::new(1, buffers).unwrap();
    for _ in 0..200 {
        scene.step().unwrap();
        scene.buffers.positions.iter().for_each(|&position| hash.floats(position));
    }
}

#[inline(never)]
fn door(hash: &mut Hash) {
    const AGENTS: usize = SINGLE_FILE.count;
    let mut agents: [_; AGENTS] = core::array::from_fn(|number| (SINGLE_FILE.cast)(number).0);
    agents.iter_mut().step_by(3).for_each(|it| it.motor = Motor::new(2.0, 4.0, 0.1).unwrap());
    let (walls, mut storage) =
        (Walls::new(SINGLE_FILE.walls), [0; Traffic::storage_needed(AGENTS)]);
    for _ in 0..100 {
        for (agent, (_, errand)) in agents.iter_mut().zip(SINGLE_FILE.roles()) {
            agent.desired = errand.desired_velocity(agent.position);
        }
        batch::traffic(&crossings::TRAFFIC, &mut agents, &walls, 0.1, &mut storage).unwrap();
        agents.iter().for_each(|agent| hash.floats(agent.position));
    }
}

#[inline(never)]
fn mower(hash: &mut Hash) {
    let (mut lawn, mut mower) = (Lawn::new(1, SENSORS), Mower::new(SENSORS).unwrap());
    for _ in 0..1000 {
        let command = mower.tick(lawn.sense());
        lawn.act(command);
        hash.floats(lawn.pose.position);
    }
}

#[inline(never)]
fn gallery(act: Act, hash: &mut Hash) {
    let mut stage = Stage::new(act, 1);
    for _ in 0..600 {
        stage.step();
        hash.floats(stage.hero.position);
    }
}
