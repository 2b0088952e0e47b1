//! [`Flock::velocity`] on lanes, for crowds. The grid keeps radii to sizes that can be squared.

use super::coincident::COINCIDENT_DISTANCE;
use super::flock::Flock;
use crate::math::{Lanes, VecN};

#[derive(Clone, Copy)]
pub(crate) struct FlockSums<const N: usize, L: Lanes> {
    facing: VecN<N, L>,
    least_cosine: L,
    reaches: [L; 3],
    per_separation_radius: L,
    separation: VecN<N, L>,
    other_facings: VecN<N, L>,
    aligned: L,
    offsets: VecN<N, L>,
    distances: L,
    /// How many are at the agent's own position, itself included.
    at_home: L,
}

impl<const N: usize, L: Lanes> FlockSums<N, L> {
    #[inline(always)]
    pub(crate) fn new(flock: &Flock, facing: VecN<N, L>) -> Self {
        let zero = facing.0[0].splat(0.0);
        let [separation, alignment, cohesion] = flock.reaches();
        let least_cosine = zero.splat(flock.vision().least_cosine);
        Self {
            facing,
            least_cosine: L::select(facing.is_zero(), zero.splat(-2.0), least_cosine),
            reaches: [zero.splat(separation), zero.splat(alignment), zero.splat(cohesion)],
            per_separation_radius: zero.splat(1.0 / flock.separation().0),
            separation: VecN([zero; N]),
            other_facings: VecN([zero; N]),
            aligned: zero,
            offsets: VecN([zero; N]),
            distances: zero,
            at_home: zero,
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, offset: VecN<N, L>, distance: L, other_facing: VecN<N, L>) {
        let (one, apart) =
            (distance.splat(1.0), distance.splat(COINCIDENT_DISTANCE).less_than(distance));
        self.at_home = self.at_home + one.masked(!apart);

        let [separation, alignment, cohesion] = self.reaches;
        let seen = apart & !self.facing.dot(offset).less_than(self.least_cosine * distance);
        let push = offset * (self.per_separation_radius - one / distance);
        self.separation = self.separation + push.masked(seen & distance.less_than(separation));

        let aligns = seen & distance.less_than(alignment);
        self.other_facings = self.other_facings + other_facing.masked(aligns);
        self.aligned = self.aligned + one.masked(aligns);

        let attracts = seen & distance.less_than(cohesion);
        self.offsets = self.offsets + offset.masked(attracts);
        self.distances = self.distances + distance.masked(attracts);
    }

    /// Whether another agent is at this one's position, and should be kept away.
    #[inline(always)]
    pub(crate) fn has_coincident_neighbor(&self) -> L::Mask {
        self.at_home.splat(1.0).less_than(self.at_home) & !self.reaches[0].is_zero()
    }

    #[inline(always)]
    pub(crate) fn separate_coincident(&mut self, push: VecN<N, L>) {
        self.separation = self.separation + push.masked(self.has_coincident_neighbor());
    }

    /// The desired velocity at a speed of one.
    #[inline(always)]
    pub(crate) fn desired(&self, flock: &Flock) -> VecN<N, L> {
        let tiny = self.aligned.splat(1e-20);
        let alignment = self.other_facings / self.aligned.at_least(tiny);
        let cohesion = self.offsets / self.distances.at_least(tiny);
        at_most_unit(
            at_most_unit(self.separation) * tiny.splat(flock.separation().1)
                + alignment * tiny.splat(flock.alignment().1)
                + cohesion * tiny.splat(flock.cohesion().1),
        )
    }
}

#[inline(always)]
fn at_most_unit<const N: usize, L: Lanes>(vector: VecN<N, L>) -> VecN<N, L> {
    let length = vector.dot(vector).sqrt();
    vector / length.at_least(length.splat(1.0))
}

/// The direction of a wish, or `idle` where there is none.
#[inline(always)]
pub(crate) fn direction_or<const N: usize, L: Lanes>(
    wish: VecN<N, L>,
    idle: VecN<N, L>,
) -> VecN<N, L> {
    let length = wish.dot(wish).sqrt();
    let some = length.splat(COINCIDENT_DISTANCE).less_than(length);
    (wish / length).masked(some) + idle.masked(!some)
}
