//! The setups of the experiments, and the code that runs one.

use scenes::Point;
use scenes::hunt::{BASE_RADII, DT, Hunt, Kill, Kind, Object, Radii, World};
use scenes::random::Random;
use steermath::Health;

/// Hunters come first in `objects`, then prey, then obstacles.
#[derive(Clone)]
pub struct Trial {
    pub objects: Vec<Object>,
    pub world: World,
    pub radii: Radii,
    pub duration: f32,
}

impl Trial {
    /// Runs until the first kill or the end of the trial, and calls `watch` at every step.
    pub fn watch(mut self, mut watch: impl FnMut(&Hunt)) -> Option<Kill> {
        let mut hunt = Hunt { objects: &mut self.objects, world: self.world, radii: self.radii };
        watch(&hunt);
        (0..(self.duration / DT) as usize).find_map(|_| {
            let kill = hunt.step();
            watch(&hunt);
            kill
        })
    }

    pub fn run(self) -> Option<Kill> {
        self.watch(|_| {})
    }

    /// Hunters on a circle of radius 15 around a herd in a square of side 16.
    pub fn herd(random: &mut Random, world: World, speeds: &[f32], prey: usize) -> Self {
        let hunter = |&speed| Object::hunter(steermath::scale(random.direction(), 15.0), speed);
        let mut objects: Vec<Object> = speeds.iter().map(hunter).collect();
        objects.extend((0..prey).map(|_| Object::prey(random.point(-8.0, 8.0))));
        Self { objects, world, radii: BASE_RADII, duration: 1000.0 }
    }

    /// One hunter and one short-sighted prey that decides every `interval`, in the wrapped world.
    pub fn thicket(random: &mut Random, speed: f32, interval: f32, obstacles: usize) -> Self {
        let mut trial = Self::herd(random, World::Wrapped, &[speed], 1);
        trial.objects[1].interval = interval;
        trial.radii[Kind::Prey as usize][Kind::Hunter as usize] = 4.0;
        trial.with_obstacles(random, obstacles, 30.0)
    }

    /// Two hunters start about 8 behind one prey, 30° to either side. They keep 12 apart.
    pub fn pair(random: &mut Random, speeds: [f32; 2]) -> Self {
        let mut near = |at: Point| steermath::chain([at, random.point(-0.3, 0.3)], None);
        let objects = vec![
            Object::hunter(near([-6.93, 4.0]), speeds[0]),
            Object::hunter(near([-6.93, -4.0]), speeds[1]),
            Object::prey([0.0; 2]),
        ];
        let mut radii = BASE_RADII;
        radii[Kind::Hunter as usize][Kind::Hunter as usize] = 12.0;
        Self { objects, world: World::Open, radii, duration: 2000.0 }
    }

    /// Scatters obstacles within `reach` of the origin.
    pub fn with_obstacles(mut self, random: &mut Random, count: usize, reach: f32) -> Self {
        self.objects.extend((0..count).map(|_| Object::obstacle(random.point(-reach, reach))));
        self
    }

    /// Gives the last `count` objects half health.
    pub fn with_sick(mut self, count: usize) -> Self {
        let half = Health::FULL.changed_by(-0.5);
        self.objects.iter_mut().rev().take(count).for_each(|prey| prey.health = half);
        self
    }
}
