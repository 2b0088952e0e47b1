//! Chooses between the debug path and the release path of a call over slices.

use super::rule::Rule;
use super::tiles::{self, Tile};
use super::walk::Walk;
use crate::math::Vector;
use crate::simd::{Compiled, InstructionSet, MOST_LANES};

/// Applies a rule to slices of one length.
#[inline(always)]
pub(super) fn walk<'a, R, G, V, const W: usize, const N: usize>(
    rule: R,
    given: G,
    written: [&mut [V]; W],
) where
    R: Rule<W>,
    G: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
    for<'t> Tile<'t, R, W>: Compiled,
{
    let walk = Walk { rule, given, written, first_agent: 0 };
    if cfg!(debug_assertions) {
        return tiles::walk(walk);
    }
    let few = walk.agents() < MOST_LANES;
    if few { InstructionSet::best_of_eight() } else { InstructionSet::best() }.run(walk);
}
