//! A flock of any size with predators, on the grid, at constant density. A step is one frame.

use steermath::{Alert, Error, Escape, Flock, Grid, Wrap, batch, checked};

use super::Point;
use super::boids::{ESCAPE, EYES, SPEED, TURN};
use super::random::Random;

const RADIUS: f32 = 40.0;
/// The side of a boid's share of the world, which gives it 15 neighbours at the start.
const SPACING: f32 = 18.3;
/// With no cohesion to speak of, the crowd stays spread out.
pub const FLOCK: Flock =
    checked!(Flock::new((20.0, 4.0), (RADIUS, 1.0), (RADIUS, 0.05))).with_vision(EYES);

/// A heading to take, and how alarmed the boid is.
pub type Wish = (Point, Alert);

/// All but `storage` have one item a boid.
pub struct Buffers<'a> {
    pub positions: &'a mut [Point],
    pub headings: &'a mut [Point],
    pub sorted: &'a mut [Wish],
    pub wishes: &'a mut [Wish],
    pub storage: &'a mut [u32],
}

pub struct Crowd<'a> {
    pub buffers: Buffers<'a>,
    pub world: Wrap<2>,
    pub escape: Escape,
    /// They fly straight.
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
        self.step_with(|fill, sorted| fill(0, sorted))
    }

    /// `spread` must have all of a slice filled, in whichever parts and threads it likes.
    pub fn step_with(
        &mut self,
        spread: impl FnOnce(
            &(dyn Fn(usize, &mut [Wish]) -> Result<(), Error> + Sync),
            &mut [Wish],
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Buffers { positions, headings, sorted, wishes, storage } = &mut self.buffers;
        let grid =
            Grid::new(positions, RADIUS, Some(self.world), storage)?.with_headings(headings)?;
        let (escape, predators) = (&self.escape, &self.predators);
        spread(&|start, out| batch::escape(&grid, &FLOCK, escape, predators, start, out), sorted)?;
        grid.restore(sorted, wishes)?;

        let advance =
            |[x, y]: Point, [dx, dy]: Point| self.world.fold([x + dx * SPEED, y + dy * SPEED]);
        for ((position, heading), wish) in positions.iter_mut().zip(&mut **headings).zip(&**wishes)
        {
            *heading = TURN.turn(*heading, wish.0);
            *position = advance(*position, *heading);
        }
        for (predator, heading) in self.predators.iter_mut().zip(self.predator_headings) {
            *predator = advance(*predator, heading);
        }
        Ok(())
    }
}
