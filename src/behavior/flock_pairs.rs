//! [`Flock::velocity`] for the crowd calls, with one agent in each SIMD lane. It needs no overflow
//! handling, because the grid only accepts radii that can be squared.

use super::coincident::COINCIDENT_DISTANCE;
use super::flock::Flock;
use crate::math::{Lanes, VecN};

/// The running sums of the three flocking rules over an agent's neighbors.
#[derive(Clone, Copy)]
pub(crate) struct FlockSums<const N: usize, L: Lanes> {
    /// The agent's unit heading, or zero if it has none.
    facing: VecN<N, L>,
    /// The cosine of half of the field of view. A neighbor at a lower cosine is not visible.
    min_cosine: L,
    /// The radii of separation, alignment and cohesion.
    radii: [L; 3],
    inverse_separation_radius: L,
    separation: VecN<N, L>,
    alignment_headings: VecN<N, L>,
    alignment_count: L,
    cohesion_offsets: VecN<N, L>,
    cohesion_distances: L,
    /// The number of agents at this agent's position, including the agent itself.
    coincident_count: L,
}

impl<const N: usize, L: Lanes> FlockSums<N, L> {
    #[inline(always)]
    pub(crate) fn new(flock: &Flock, facing: VecN<N, L>) -> Self {
        let zero = facing.0[0].splat(0.0);
        let [separation, alignment, cohesion] = flock.rule_radii();
        let min_cosine = zero.splat(flock.vision().min_cosine);
        Self {
            facing,
            // An agent with no heading sees in all directions, since no cosine is below -2.
            min_cosine: L::select(facing.is_zero(), zero.splat(-2.0), min_cosine),
            radii: [zero.splat(separation), zero.splat(alignment), zero.splat(cohesion)],
            inverse_separation_radius: zero.splat(1.0 / flock.separation().0),
            separation: VecN([zero; N]),
            alignment_headings: VecN([zero; N]),
            alignment_count: zero,
            cohesion_offsets: VecN([zero; N]),
            cohesion_distances: zero,
            coincident_count: zero,
        }
    }

    /// Adds one neighbor. `distance` is the length of `offset`.
    #[inline(always)]
    pub(crate) fn add(&mut self, offset: VecN<N, L>, distance: L, other_facing: VecN<N, L>) {
        let one = distance.splat(1.0);
        let distinct = distance.splat(COINCIDENT_DISTANCE).less_than(distance);
        self.coincident_count = self.coincident_count + one.masked(!distinct);

        let [separation_radius, alignment_radius, cohesion_radius] = self.radii;
        let visible = distinct & !self.facing.dot(offset).less_than(self.min_cosine * distance);
        let push = offset * (self.inverse_separation_radius - one / distance);
        self.separation =
            self.separation + push.masked(visible & distance.less_than(separation_radius));

        let aligns = visible & distance.less_than(alignment_radius);
        self.alignment_headings = self.alignment_headings + other_facing.masked(aligns);
        self.alignment_count = self.alignment_count + one.masked(aligns);

        let attracts = visible & distance.less_than(cohesion_radius);
        self.cohesion_offsets = self.cohesion_offsets + offset.masked(attracts);
        self.cohesion_distances = self.cohesion_distances + distance.masked(attracts);
    }

    /// Returns whether another agent is at this agent's position and separation is enabled.
    #[inline(always)]
    pub(crate) fn has_coincident_neighbor(&self) -> L::Mask {
        self.coincident_count.splat(1.0).less_than(self.coincident_count) & !self.radii[0].is_zero()
    }

    /// Adds `push` to the separation of each agent that has a coincident neighbor.
    #[inline(always)]
    pub(crate) fn separate_coincident(&mut self, push: VecN<N, L>) {
        self.separation = self.separation + push.masked(self.has_coincident_neighbor());
    }

    /// Returns the desired velocity for a speed of 1.
    #[inline(always)]
    pub(crate) fn desired(&self, flock: &Flock) -> VecN<N, L> {
        // With no neighbors the sums are zero, and this lower bound avoids dividing 0 by 0.
        let tiny = self.alignment_count.splat(1e-20);
        let alignment = self.alignment_headings / self.alignment_count.at_least(tiny);
        let cohesion = self.cohesion_offsets / self.cohesion_distances.at_least(tiny);
        truncate_to_unit(
            truncate_to_unit(self.separation) * tiny.splat(flock.separation().1)
                + alignment * tiny.splat(flock.alignment().1)
                + cohesion * tiny.splat(flock.cohesion().1),
        )
    }
}

#[inline(always)]
fn truncate_to_unit<const N: usize, L: Lanes>(vector: VecN<N, L>) -> VecN<N, L> {
    let length = vector.dot(vector).sqrt();
    vector / length.at_least(length.splat(1.0))
}

/// Returns the direction of `desired`, or `fallback` in the lanes where `desired` is nearly zero.
#[inline(always)]
pub(crate) fn direction_or<const N: usize, L: Lanes>(
    desired: VecN<N, L>,
    fallback: VecN<N, L>,
) -> VecN<N, L> {
    let length = desired.dot(desired).sqrt();
    let nonzero = length.splat(COINCIDENT_DISTANCE).less_than(length);
    (desired / length).masked(nonzero) + fallback.masked(!nonzero)
}
