//! Thousands of hunters and prey with random speeds, on the grid. An infection slows its carrier,
//! and a hunter catches it by eating infected prey. Eaten prey respawns at a random position.

use steermath::batch::{self, Crowd};
use steermath::{Error, Health, Wrap, checked, distance, seek_velocity};

use super::Point;
use super::hunt::{BASE_RADII, CATCH_RADIUS, Kind};
use super::random::Random;

pub const DT: f32 = 0.2;
pub const SLOWEST: f32 = 0.5;
pub const FASTEST: f32 = 1.5;
/// How far hunters see prey. It is also the largest repulsion radius.
pub const SIGHT: f32 = 10.0;
/// The world has one square of this side per object.
const SPACING: f32 = 6.0;
const INFECTED: Health = checked!(Health::new(0.6));

/// Every slice except `storage` has one item per object.
pub struct Buffers<'a> {
    pub positions: &'a mut [Point],
    pub kinds: &'a mut [u8],
    pub speeds: &'a mut [f32],
    pub healths: &'a mut [Health],
    pub targets: &'a mut [Option<usize>],
    pub pulls: &'a mut [Point],
    pub velocities: &'a mut [Point],
    pub storage: &'a mut [u32],
}

pub struct Herds<'a> {
    pub buffers: Buffers<'a>,
    pub world: Wrap<2>,
    pub kills: usize,
    random: Random,
}

impl<'a> Herds<'a> {
    /// One object in ten is a hunter, and one prey in ten is infected.
    pub fn new(seed: u64, buffers: Buffers<'a>) -> Result<Self, Error> {
        let world = Wrap::new([0.0; 2], [SPACING * buffers.positions.len().isqrt() as f32; 2])?;
        let mut herds = Self { buffers, world, kills: 0, random: Random::new(seed) };
        for object in 0..herds.buffers.positions.len() {
            herds.spawn(object, if object % 10 == 0 { Kind::Hunter } else { Kind::Prey });
        }
        Ok(herds)
    }

    fn spawn(&mut self, object: usize, kind: Kind) {
        let (buffers, random) = (&mut self.buffers, &mut self.random);
        buffers.kinds[object] = kind as u8;
        buffers.positions[object] = random.point(0.0, self.world.max()[0]);
        buffers.speeds[object] = random.between(SLOWEST, FASTEST);
        let infected = kind == Kind::Prey && random.below(10) == 0;
        buffers.healths[object] = if infected { INFECTED } else { Health::FULL };
    }

    pub fn step(&mut self) -> Result<(), Error> {
        let world = self.world;
        let Buffers { positions, kinds, speeds, healths, targets, pulls, velocities, storage } =
            &mut self.buffers;
        let crowd = Crowd::new(positions, storage).with_wrap(world);
        crowd.nearest_of_kind(Kind::Prey as u8, kinds, SIGHT, targets)?;
        for (object, (pull, target)) in pulls.iter_mut().zip(&mut **targets).enumerate() {
            *target = target.filter(|_| kinds[object] == Kind::Hunter as u8);
            let from = positions[object];
            let toward =
                |prey: usize| seek_velocity(from, world.nearest_copy(from, positions[prey]), 1.0);
            *pull = target.map_or([0.0; 2], toward);
        }
        let crowd = Crowd::new(positions, storage).with_wrap(world);
        crowd.with_healths(healths).with_pulls(pulls).bubbles(
            &BASE_RADII,
            kinds,
            &**speeds,
            velocities,
        )?;
        batch::advance(Some(world), positions, velocities, DT)?;
        self.eat();
        Ok(())
    }

    fn eat(&mut self) {
        for hunter in 0..self.buffers.positions.len() {
            let Buffers { positions, healths, targets, .. } = &mut self.buffers;
            let (Some(prey), from) = (targets[hunter], positions[hunter]) else { continue };
            if distance(from, self.world.nearest_copy(from, positions[prey])) < CATCH_RADIUS {
                if healths[prey] == INFECTED {
                    healths[hunter] = INFECTED;
                }
                self.kills += 1;
                self.spawn(prey, Kind::Prey);
            }
        }
    }
}
