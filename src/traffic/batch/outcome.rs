//! The outcome of an agent's step, stored as plain `u32` elements until all agents are solved.

use crate::math::{Axis, Lanes, VecN};
use crate::traffic::impulses::Momentum;
use crate::traffic::progress::Progress;
use crate::traffic::solver::Solution;
use crate::traffic::step::Outcome;

pub(super) const OUTCOME_LENGTH: usize = 14;
/// The agent's next `rest`, the bits of its velocity and progress, and then those of its momentum.
/// The recovery speed is never negative, so its sign bit holds `is_pinned`.
pub(super) type PackedOutcome = [u32; OUTCOME_LENGTH];
/// A recovery speed that means that there is no momentum.
const NO_MOMENTUM: u32 = f32::NAN.to_bits();

/// Returns the outcome for an agent that stands still, and whose progress does not change.
#[inline(always)]
pub(super) fn unchanged(progress: &Progress, rest: u32) -> PackedOutcome {
    let [a, b, c, d, e, f] = progress.bits_in(0);
    [rest, 0, 0, 0, a, b, c, d, e, f, NO_MOMENTUM, 0, 0, 0]
}

#[inline(always)]
pub(super) fn rest(outcome: &PackedOutcome) -> u32 {
    outcome[0]
}

#[inline(always)]
pub(super) fn clear_rest(outcome: &mut PackedOutcome) {
    outcome[0] = 0;
}

/// Stores one lane of a solution over an [`unchanged`] outcome.
#[inline(always)]
pub(super) fn store<const N: usize, L: Lanes>(
    solution: &Solution<N, L>,
    lane: usize,
    outcome: &mut PackedOutcome,
) {
    let [_, x, y, z, progress @ .., _, _, _, _] = outcome;
    [*x, *y, *z] = pack(solution.velocity.lane(lane));
    *progress = solution.progress.bits_in(lane);
    if let Some((lanes, momentum)) = &solution.momentum
        && L::is_set(*lanes, lane)
    {
        store_momentum(momentum, lane, outcome);
    }
}

#[inline(always)]
pub(super) fn store_momentum<const N: usize, L: Lanes>(
    momentum: &Momentum<N, L>,
    lane: usize,
    [.., recovery_speed, x, y, z]: &mut PackedOutcome,
) {
    [*x, *y, *z] = pack(momentum.velocity.lane(lane));
    let is_pinned = u32::from(L::is_set(momentum.is_pinned, lane));
    *recovery_speed = momentum.recovery_speed.lane(lane).to_bits() | is_pinned << 31;
}

/// Reads an outcome. `ground` is the up axis if it was solved in 2D for ground agents in 3D.
#[inline(always)]
pub(super) fn load<const N: usize>(
    outcome: &PackedOutcome,
    ground: Option<Axis>,
) -> Option<Outcome<N>> {
    let [_, x, y, z, progress @ .., recovery_speed, kept_x, kept_y, kept_z] = *outcome;
    let unpack = |x, y, z| {
        let vector = VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)]);
        vector.to_world(ground).resized()
    };
    let momentum = (recovery_speed != NO_MOMENTUM).then(|| Momentum {
        velocity: unpack(kept_x, kept_y, kept_z),
        recovery_speed: f32::from_bits(recovery_speed).abs(),
        is_pinned: recovery_speed >> 31 != 0,
    });
    Some(Outcome {
        velocity: unpack(x, y, z).finite()?,
        progress: Progress::from_bits(progress),
        momentum,
    })
}

#[inline(always)]
fn pack<const N: usize>(vector: VecN<N>) -> [u32; 3] {
    let VecN([x, y, z]) = vector.resized();
    [x.to_bits(), y.to_bits(), z.to_bits()]
}
