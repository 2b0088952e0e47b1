//! Hunters, prey and obstacles, which are one type of object with different parameters. Objects do
//! not communicate.

use steermath::{
    Bounds, DecisionTimer, Health, Wrap, advance, bubble_velocity, checked, distance, nearest,
    seek_velocity,
};

use super::Point;
use super::random::Random;

pub const DT: f32 = 0.1;
pub const CATCH_RADIUS: f32 = 0.5;
pub const PREY_SPEED: f32 = 1.0;
/// Sickness takes health no lower than this.
const LEAST_HEALTH: f32 = 0.3;

pub const FENCED: Bounds<2> = checked!(Bounds::new([-30.0; 2], [30.0; 2]));
pub const WRAPPED: Wrap<2> = checked!(Wrap::new([-30.0; 2], [30.0; 2]));

/// The repulsion radius that the row's kind keeps from the column's kind, in the order of [`Kind`].
pub type Radii = [[f32; 3]; 3];
pub const BASE_RADII: Radii = [[6.0, 0.0, 2.0], [10.0, 2.0, 4.0], [0.0; 3]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Hunter,
    Prey,
    Obstacle,
}

#[derive(Clone, Copy)]
pub enum World {
    Open,
    Fenced,
    Wrapped,
}

#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub kind: Kind,
    pub position: Point,
    pub velocity: Point,
    pub top_speed: f32,
    /// The time between decisions.
    pub interval: f32,
    pub health: Health,
    /// The health that is lost per unit of time.
    pub sickness: f32,
    /// Whether other objects see this one and are repelled by it.
    pub seen: bool,
    timer: DecisionTimer,
}

impl Object {
    pub fn obstacle(position: Point) -> Self {
        Self {
            kind: Kind::Obstacle,
            position,
            velocity: [0.0; 2],
            top_speed: 0.0,
            interval: 0.0,
            health: Health::FULL,
            sickness: 0.0,
            seen: true,
            timer: DecisionTimer::default(),
        }
    }

    pub fn prey(position: Point) -> Self {
        Self { kind: Kind::Prey, top_speed: PREY_SPEED, ..Self::obstacle(position) }
    }

    pub fn hunter(position: Point, top_speed: f32) -> Self {
        Self { kind: Kind::Hunter, top_speed, ..Self::obstacle(position) }
    }
}

/// The indices of a hunter and the prey that it caught.
#[derive(Clone, Copy)]
pub struct Kill {
    pub hunter: usize,
    pub prey: usize,
}

pub struct Hunt<'a> {
    pub objects: &'a mut [Object],
    pub world: World,
    pub radii: Radii,
}

impl<'a> Hunt<'a> {
    /// A wrapped world with three slow hunters, five prey that decide with a lag, and obstacles.
    pub fn new(seed: u64, objects: &'a mut [Object]) -> Self {
        let mut random = Random::new(seed);
        for (index, object) in objects.iter_mut().enumerate() {
            let at = random.point(-30.0, 30.0);
            *object = match index {
                0..3 => Object::hunter(at, 0.8 - 0.1 * index as f32),
                3 => Object { sickness: 0.005, ..Object::prey(at) },
                4..8 => Object { interval: 1.0, ..Object::prey(at) },
                _ => Object::obstacle(at),
            };
        }
        Self { objects, world: World::Wrapped, radii: BASE_RADII }
    }

    /// Runs one step, in which all objects decide before any moves. Returns a kill, if there is
    /// one.
    pub fn step(&mut self) -> Option<Kill> {
        for index in 0..self.objects.len() {
            let object = &mut self.objects[index];
            if object.top_speed > 0.0 && object.timer.tick(object.health.scale(object.interval), DT)
            {
                self.objects[index].velocity = self.decide(&self.objects[index]);
            }
        }
        for object in self.objects.iter_mut().filter(|object| object.top_speed > 0.0) {
            let moved = advance(object.position, object.velocity, DT);
            object.position = match self.world {
                World::Open => moved,
                World::Fenced => FENCED.step(object.position, object.velocity, DT).0,
                World::Wrapped => WRAPPED.fold(moved),
            };
            if object.health.level() > LEAST_HEALTH {
                object.health = object.health.changed_by(-object.sickness * DT);
            }
        }
        let hunters = self.objects.iter().enumerate().filter(|(_, it)| it.kind == Kind::Hunter);
        hunters.into_iter().find_map(|(hunter, object)| {
            Some(Kill { hunter, prey: self.nearest_prey(object.position, CATCH_RADIUS)? })
        })
    }

    pub fn nearest_prey(&self, from: Point, range: f32) -> Option<usize> {
        // `nearest` skips a NaN and keeps its index.
        let position =
            |it: &Object| if it.kind == Kind::Prey { self.near(from, it) } else { [f32::NAN; 2] };
        nearest(from, self.objects.iter().map(position), range)
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        let from = self.objects[a].position;
        distance(from, self.near(from, &self.objects[b]))
    }

    fn near(&self, from: Point, other: &Object) -> Point {
        match self.world {
            World::Wrapped => WRAPPED.nearest_copy(from, other.position),
            World::Open | World::Fenced => other.position,
        }
    }

    fn decide(&self, me: &Object) -> Point {
        let radius = |other: &Object| self.radii[me.kind as usize][other.kind as usize];
        let seen = self.objects.iter().filter(|other| other.seen);
        let bubbles = seen.map(|it| (self.near(me.position, it), me.health.scale(radius(it))));
        let prey = (me.kind == Kind::Hunter).then(|| self.nearest_prey(me.position, f32::INFINITY));
        let pull = prey.flatten().map_or([0.0; 2], |prey| {
            seek_velocity(me.position, self.near(me.position, &self.objects[prey]), 1.0)
        });
        bubble_velocity(me.position, bubbles, pull, me.health.scale(me.top_speed))
    }
}
