use super::pairs::{Pair, PairSum, Pairs};
use super::{Block, Step, sweep};
use crate::batch::PerAgent;
use crate::batch::isa::Isa;
use crate::behavior::bubble::BubbleSums;
use crate::behavior::stacked::parting_push;
use crate::error::require;
use crate::math::{VecN, larger, screen};
use crate::{Error, Grid, Health, Vector};

/// [`bubble_velocity`](crate::bubble_velocity) for the agents of a grid that has
/// [kinds](Grid::with_kinds). `start` and `out` are as in [`flock`](super::flock).
///
/// `radii[a][b]` is the bubble that an agent of kind `a` sees around one of kind `b`. An agent's
/// health scales those radii and its speed. `None` is full health, and no pull. `healths`, `pulls`
/// and `speed` are in input order. Agents at one point are pushed apart, each its own way by index.
///
/// # Errors
/// If a radius is over the grid's, a kind has no row in `radii`, a slice is not as long as the
/// positions, or `out` runs past the last agent. Nothing is written.
///
/// ```
/// use steermath::{Grid, batch};
///
/// // Prey, kind 1, see a bubble of 5 around hunters, kind 0.
/// let radii = [[0.0, 0.0], [5.0, 0.0]];
/// let (mut sorted, mut desired) = ([[0.0, 0.0]; 2], [[0.0, 0.0]; 2]);
/// let mut storage = vec![0; Grid::<2>::storage_needed(2)];
/// let grid = Grid::new(&[[0.0, 0.0], [3.0, 0.0]], 5.0, None, &mut storage)?.with_kinds(&[0, 1])?;
///
/// batch::bubbles(&grid, &radii, None, None, 2.0, 0, &mut sorted)?;
/// grid.restore(&sorted, &mut desired)?;
/// assert_eq!(desired, [[0.0, 0.0], [2.0, 0.0]]);
/// # Ok::<(), steermath::Error>(())
/// ```
pub fn bubbles<V: Vector<N>, const N: usize, const KINDS: usize>(
    grid: &Grid<N>,
    radii: &[[f32; KINDS]; KINDS],
    healths: Option<&[Health]>,
    pulls: Option<&[V]>,
    speed: impl PerAgent,
    start: usize,
    out: &mut [V],
) -> Result<(), Error> {
    let within = radii.as_flattened().iter().all(|&radius| screen::limit(radius) <= grid.radius());
    require!(within, "`radii` must be at most the grid's radius");
    require!(usize::from(grid.last_kind) < KINDS, "`radii` must have a row for every kind");
    let fits = |length: usize| length == grid.agents();
    require!(healths.map(<[_]>::len).is_none_or(fits), "`healths` must be as long as `positions`");
    require!(pulls.map(<[_]>::len).is_none_or(fits), "`pulls` must be as long as `positions`");
    speed.values().check_speeds(grid.agents())?;
    let (healths, pulls) = (healths.unwrap_or_default(), pulls.unwrap_or_default());
    sweep(&Bubbles { radii, healths, pulls, speed }, grid, start, out)
}

/// The sums, and each lane's radius for each kind.
impl<I: Isa, const N: usize, const KINDS: usize> PairSum<I, N>
    for (BubbleSums<N, I::Lanes>, &[I::Lanes; KINDS])
{
    #[inline(always)]
    fn add(&mut self, _: I, pair: &Pair<N, I::Lanes>) {
        if let Some(&radius) = self.1.get(pair.other.kind()) {
            self.0.add(pair.offset, pair.distance, radius);
        }
    }
}

pub(super) struct Bubbles<'a, V, S, const KINDS: usize> {
    pub(super) radii: &'a [[f32; KINDS]; KINDS],
    pub(super) healths: &'a [Health],
    pub(super) pulls: &'a [V],
    pub(super) speed: S,
}

impl<V: Vector<N>, S: PerAgent, const N: usize, const KINDS: usize> Step<N>
    for Bubbles<'_, V, S, KINDS>
{
    type Output = V;

    fn lost(&self) -> V {
        VecN::ZERO.out()
    }

    #[inline(always)]
    fn block<I: Isa>(&self, block: &Block<I, N>, pairs: &mut Pairs<I, N>, out: &mut [V]) {
        let isa = block.isa;
        let health = |lane| self.healths.get(block.agent(lane).index()).unwrap_or(&Health::FULL);
        let radius = |lane, kind: usize| {
            let radius = self.radii.get(block.agent(lane).kind()).and_then(|row| row.get(kind));
            radius.map_or(0.0, |&radius| health(lane).scale(radius))
        };
        let mut radii = [isa.splat(0.0); KINDS];
        for (kind, radii) in radii.iter_mut().enumerate() {
            *radii = isa.gather(|lane| radius(lane, kind));
        }

        let mut fed = (BubbleSums::new(isa.splat(0.0)), &radii);
        pairs.feed(block, self.radii.as_flattened().iter().copied().fold(0.0, larger), &mut fed);
        let (sums, _) = fed;

        for (lane, out) in out.iter_mut().enumerate() {
            let agent = block.agent(lane);
            let pull = self.pulls.get(agent.index()).and_then(|&pull| screen::vector(pull));
            let mut sum = I::vector_in(&sums.escape, lane) + pull.unwrap_or(VecN::ZERO);
            // An agent meets itself among those stacked on it.
            let depth = I::number_in(&sums.stacked_depth, lane) - radius(lane, agent.kind());
            if depth > 0.0 {
                sum = sum + parting_push(agent.index()) * depth;
            }
            let speed = self.speed.values().get(agent.index()).map_or(0.0, screen::speed);
            *out = crate::seek_velocity(VecN::ZERO.out(), sum.out(), health(lane).scale(speed));
        }
    }
}
