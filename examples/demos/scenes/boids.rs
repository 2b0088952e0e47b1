//! A flock in a wrapped world, and a predator that swoops through it. A step is one frame.

use steermath::{
    Alert, Escape, Flock, Switch, TurnLimit, Vision, Wrap, advance, chain, checked, nearest,
    offset, scale,
};

use super::Point;
use super::random::Random;

pub const WORLD: Wrap<2> = checked!(Wrap::new([0.0, 0.0], [1000.0, 750.0]));
pub const SPEED: f32 = 3.0;
pub const VISION: Vision = checked!(Vision::new(f32::INFINITY, 90_f32.to_radians()));
pub const FLOCK: Flock =
    checked!(Flock::new((12.0, 12.0), (72.0, 1.0), (84.0, 0.08))).with_vision(VISION);
pub const ESCAPE: Escape = Escape::new(checked!(Switch::new(120.0, 180.0)), VISION);
pub const TURN: TurnLimit = checked!(TurnLimit::new(4_f32.to_radians()));

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Boid {
    pub position: Point,
    pub heading: Point,
    pub alert: Alert,
    desired: Point,
}

pub struct Predator {
    pub position: Point,
    pub heading: Point,
    pub speed: f32,
    /// The turn limit toward a point ahead of the nearest boid. It is low, so the predator
    /// overshoots and has to turn back.
    pub turn: TurnLimit,
}

pub struct Boids<'a> {
    pub boids: &'a mut [Boid],
    pub predator: Predator,
    pub flock: Flock,
    pub escape: Escape,
    /// False in the control run, where the boids ignore the predator.
    pub afraid: bool,
}

impl<'a> Boids<'a> {
    /// Starts the flock heading roughly east, with the predator approaching head-on.
    pub fn new(seed: u64, boids: &'a mut [Boid]) -> Self {
        let mut random = Random::new(seed);
        boids.fill_with(|| Boid {
            position: chain([[150.0, 375.0], random.point(-110.0, 110.0)], None),
            heading: steermath::from_heading(random.between(-0.6, 0.6)),
            ..Boid::default()
        });
        let turn = checked!(TurnLimit::new(1.2_f32.to_radians()));
        let predator =
            Predator { position: [750.0, 375.0], heading: [-1.0, 0.0], speed: 2.5, turn };
        Self { boids, predator, flock: FLOCK, escape: ESCAPE, afraid: true }
    }

    pub fn step(&mut self) {
        self.react();
        let Predator { position, heading, speed, turn } = self.predator;
        let copy = |boid: &Boid| WORLD.nearest_copy(position, boid.position);
        let prey = nearest(position, self.boids.iter().map(copy), f32::INFINITY);
        let cut_off =
            |boid: &Boid| chain([offset(position, copy(boid)), scale(boid.heading, 60.0)], None);
        let desired = prey.map_or(heading, |prey| cut_off(&self.boids[prey]));
        self.predator.heading = turn.turn(heading, desired);
        self.predator.position = advance_wrapped(position, self.predator.heading, speed);
    }

    /// Runs one frame of the boids alone. All decide before any moves, so their order does not
    /// matter.
    pub fn react(&mut self) {
        for index in 0..self.boids.len() {
            let Boid { position, heading, .. } = self.boids[index];
            let near = |other| WORLD.nearest_copy(position, other);
            let neighbors = self.boids.iter().map(|boid| (near(boid.position), boid.heading));
            let flocking = self.flock.velocity(position, heading, neighbors, SPEED);
            let predator = self.afraid.then(|| near(self.predator.position));
            let boid = &mut self.boids[index];
            (boid.desired, boid.alert) = self.escape.heading(position, heading, flocking, predator);
        }
        for boid in &mut *self.boids {
            boid.heading = TURN.turn(boid.heading, boid.desired);
            boid.position = advance_wrapped(boid.position, boid.heading, SPEED);
        }
    }

    /// Each boid's offset from the predator.
    pub fn offsets(&self) -> impl Iterator<Item = Point> {
        let from = self.predator.position;
        self.boids.iter().map(move |boid| offset(from, WORLD.nearest_copy(from, boid.position)))
    }
}

fn advance_wrapped(position: Point, heading: Point, speed: f32) -> Point {
    WORLD.fold(advance(position, heading, speed))
}
