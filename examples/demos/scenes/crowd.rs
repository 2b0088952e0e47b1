//! A flock of any size with predators, on the grid, at constant density. A step is one frame.

use steermath::{Alert, Error, Escape, Flock, Grid, Wrap, batch, checked};

use super::Point;
use super::boids::{ESCAPE, SPEED, TURN, VISION};
use super::random::Random;

const RADIUS: f32 = 40.0;
/// The world has one square of this side per boid, which gives each 15 neighbors at the start.
const SPACING: f32 = 18.3;
/// Cohesion is very weak, so the crowd stays spread out.
pub const FLOCK: Flock =
    checked!(Flock::new((20.0, 4.0), (RADIUS, 1.0), (RADIUS, 0.05))).with_vision(VISION);

/// Runs two tasks, possibly in parallel.
pub type Join<'a> = &'a (dyn Fn(&mut (dyn FnMut() + Send), &mut (dyn FnMut() + Send)) + Sync);

/// Every slice except `storage` has one item per boid.
pub struct Buffers<'a> {
    pub positions: &'a mut [Point],
    pub headings: &'a mut [Point],
    pub desired: &'a mut [Point],
    pub alerts: &'a mut [Alert],
    pub storage: &'a mut [u32],
}

pub struct Crowd<'a> {
    pub buffers: Buffers<'a>,
    pub world: Wrap<2>,
    pub escape: Escape,
    /// The predators' positions. Predators fly in straight lines.
    pub predators: [Point; 8],
    pub predator_headings: [Point; 8],
}

impl<'a> Crowd<'a> {
    pub fn new(seed: u64, buffers: Buffers<'a>) -> Result<Self, Error> {
        let mut random = Random::new(seed);
        let side = SPACING * buffers.positions.len().isqrt() as f32;
        buffers.positions.fill_with(|| random.point(0.0, side));
        buffers.headings.fill_with(|| random.direction());
        Ok(Self {
            buffers,
            world: Wrap::new([0.0; 2], [side; 2])?,
            escape: ESCAPE,
            predators: [(); 8].map(|()| random.point(0.0, side)),
            predator_headings: [(); 8].map(|()| random.direction()),
        })
    }

    pub fn step(&mut self) -> Result<(), Error> {
        self.step_in_parts(1, &|_, _| {})
    }

    pub fn step_in_parts(&mut self, parts: usize, join: Join) -> Result<(), Error> {
        let Buffers { positions, headings, desired, alerts, storage } = &mut self.buffers;
        batch::Crowd::new(positions, storage)
            .with_wrap(self.world)
            .with_threads(parts, join)
            .escape(&FLOCK, &self.escape, headings, &self.predators, desired, alerts)?;
        batch::turn(&TURN, headings, desired)?;
        batch::advance(Some(self.world), positions, headings, SPEED)?;
        batch::advance(Some(self.world), &mut self.predators, &self.predator_headings, SPEED)
    }

    /// Puts neighbors near each other in memory, which makes the next steps faster.
    pub fn sort(&mut self) -> Result<(), Error> {
        let Buffers { positions, headings, desired: spare, storage, .. } = &mut self.buffers;
        let grid = Grid::new(positions, RADIUS, Some(self.world), storage)?;
        for vectors in [positions, headings] {
            grid.sort(vectors, spare)?;
            core::mem::swap(vectors, spare);
        }
        Ok(())
    }
}
