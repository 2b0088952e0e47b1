//! Chooses between the debug path and the release path of a call over slices.

use super::block_loop::BlockLoop;
use super::op::SliceOp;
use super::slice_tile::{self, SliceTile};
use crate::math::Vector;
use crate::simd::{Compiled, InstructionSet, MAX_LANES};

/// Applies an operation to every agent. All slices must have the same length.
#[inline(always)]
pub(super) fn run_op<'a, Op, Inputs, V, const OUTPUTS: usize, const N: usize>(
    op: Op,
    inputs: Inputs,
    outputs: [&mut [V]; OUTPUTS],
) where
    Op: SliceOp<OUTPUTS>,
    Inputs: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
    for<'t> SliceTile<'t, Op, OUTPUTS>: Compiled,
{
    let block_loop = BlockLoop { op, inputs, outputs, index_offset: 0 };
    if cfg!(debug_assertions) {
        return slice_tile::run_in_tiles(block_loop);
    }
    // Slices shorter than a 16-lane block may still fill an 8-lane block.
    let is_short = block_loop.agent_count() < MAX_LANES;
    if is_short { InstructionSet::best_up_to_eight_lanes() } else { InstructionSet::best() }
        .run(block_loop);
}
