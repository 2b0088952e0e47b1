//! The loop that applies a `SliceOp` to its slices one block at a time. It falls back to the scalar
//! function for any block in which the kernel's result is not valid.

use core::ops::Range;

use super::op::{Cursor, Intermediate, SliceOp, zero_intermediate};
use crate::math::Vector;
use crate::simd::{self, Backend, Job};

/// The number of blocks in a group. The loop runs the first stage of a whole group before it
/// finishes any of its blocks, and it tries to skip blocks only between groups.
const GROUP_SIZE: usize = 8;

/// An operation together with the slices that it reads and writes.
pub(super) struct BlockLoop<'w, Op, Inputs, V, const OUTPUTS: usize> {
    pub(super) op: Op,
    pub(super) inputs: Inputs,
    pub(super) outputs: [&'w mut [V]; OUTPUTS],
    /// The index in the caller's slices at which these slices begin. It is zero except in a tile.
    pub(super) index_offset: usize,
}

impl<'a, Op: SliceOp<OUTPUTS>, Inputs: AsRef<[&'a [V]]> + Copy, V: 'a, const OUTPUTS: usize>
    BlockLoop<'_, Op, Inputs, V, OUTPUTS>
{
    #[inline(always)]
    pub(super) fn agent_count(&self) -> usize {
        self.outputs.first().map_or(0, |slice| slice.len())
    }

    #[inline(always)]
    fn cursor<'s>(&'s self, index: usize) -> Cursor<'s, V, OUTPUTS>
    where
        'a: 's,
    {
        let mut outputs: [&[V]; OUTPUTS] = [&[]; OUTPUTS];
        for (shared, slice) in outputs.iter_mut().zip(&self.outputs) {
            *shared = slice;
        }
        Cursor {
            inputs: self.inputs.as_ref(),
            outputs,
            index,
            original_index: self.index_offset + index,
        }
    }

    /// Returns a copy of the loop that reborrows the outputs. The cold path takes this copy, so
    /// that the original can stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> BlockLoop<'_, Op, Inputs, V, OUTPUTS> {
        let Self { op, inputs, index_offset, .. } = *self;
        BlockLoop {
            op,
            inputs,
            index_offset,
            outputs: self.outputs.each_mut().map(|slice| &mut **slice),
        }
    }

    /// Computes the block that begins at `start`, without storing it. Returns `None` if either
    /// stage needs the scalar function.
    #[inline(always)]
    fn compute_block<B: Backend, const N: usize>(
        &self,
        backend: B,
        start: usize,
        intermediate: Option<Intermediate<N, B::Lanes>>,
    ) -> Option<[[B::Lanes; N]; OUTPUTS]>
    where
        V: Vector<N>,
    {
        self.op.compute_block(backend, self.cursor(start), intermediate?)
    }

    /// Writes one computed block to each output slice.
    #[inline(always)]
    fn store<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        results: [[B::Lanes; N]; OUTPUTS],
        start: usize,
    ) where
        V: Vector<N>,
    {
        for (slice, block) in self.outputs.iter_mut().zip(results) {
            backend.store_interleaved(block, slice, start);
        }
    }

    /// Computes and stores a range of agents one at a time, with the scalar function.
    #[cold]
    #[inline(never)]
    pub(super) fn run_scalar<const N: usize>(mut self, range: Range<usize>)
    where
        V: Vector<N>,
    {
        for index in range {
            let Some(vectors) = self.op.compute_scalar(self.cursor(index)) else { return };
            for (slice, vector) in self.outputs.iter_mut().zip(vectors) {
                if let Some(output) = slice.get_mut(index) {
                    *output = vector;
                }
            }
        }
    }
}

impl<'a, Op, Inputs, V, const OUTPUTS: usize, const N: usize> Job<N>
    for BlockLoop<'_, Op, Inputs, V, OUTPUTS>
where
    Op: SliceOp<OUTPUTS>,
    Inputs: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
{
    const PREFERS_SIXTEEN_LANES: bool = N == 2;

    /// Processes the whole blocks in order, and then the agents that remain after them.
    ///
    /// For an operation with no first stage and no skipping, a group is a single block. The main
    /// loop then reduces to computing a block and storing it, or else running the scalar function.
    #[inline(always)]
    fn run<B: Backend>(mut self, backend: B) {
        let (op, agent_count) = (self.op, self.agent_count());
        // The caller has already checked the lengths. Repeating the check here lets the compiler
        // use one bounds check for all slices.
        let input_lengths = self.inputs.as_ref().iter().map(|slice| slice.len());
        let mut lengths = input_lengths.chain(self.outputs.iter().map(|slice| slice.len()));
        if B::WIDTH > 1 && lengths.any(|length| length != agent_count) {
            return;
        }

        // The agents after the last whole block are covered by a tail block, which ends at the last
        // agent and so overlaps the block before it. An in-place operation must not see updated
        // values, so the tail is computed first and stored last. A debug build leaves those agents to
        // the scalar function, because a second copy of the kernel is slow to compile.
        let whole_blocks_end = agent_count - agent_count % B::WIDTH;
        let tail_start = agent_count.wrapping_sub(B::WIDTH);
        let has_tail_block = 0 < whole_blocks_end && whole_blocks_end < agent_count;
        let tail = if simd::FAVORS_SPEED && has_tail_block {
            let intermediate = op.first_stage(backend, self.cursor(tail_start));
            self.compute_block(backend, tail_start, intermediate)
        } else {
            None
        };

        let is_staged = Op::HAS_FIRST_STAGE && B::WIDTH > 1;
        let group_size = if is_staged || (Op::CAN_SKIP && B::WIDTH > 1) { GROUP_SIZE } else { 1 };
        let block_fits = |start: usize| start <= agent_count && agent_count - start >= B::WIDTH;
        let mut intermediates = [zero_intermediate(backend); GROUP_SIZE];
        let mut start = 0;
        while block_fits(start) {
            // Skip the blocks that would not change. This is tried only once per group, so that it
            // costs little when few blocks can be skipped.
            let first = start;
            while op.is_unchanged(backend, self.cursor(start)) == Some(true) {
                start += B::WIDTH;
            }
            // Where few blocks can be skipped, the branch above is mispredicted, so it comes seldom.
            let skips_few = Op::CAN_SKIP && B::WIDTH > 1 && start - first < 2 * B::WIDTH;
            let group_size = if skips_few { 8 * group_size } else { group_size };

            // Run the first stage for the group, up to the first block for which it fails.
            let mut staged_count = 0;
            while is_staged
                && staged_count < GROUP_SIZE
                && let Some(intermediate) =
                    op.first_stage(backend, self.cursor(start + staged_count * B::WIDTH))
            {
                intermediates[staged_count] = intermediate;
                staged_count += 1;
            }

            // Finish each block of the group. If the first stage failed at once, the group is
            // that one block, which has no intermediate result and takes the scalar path.
            let blocks_to_finish = if is_staged { staged_count.max(1) } else { group_size };
            for block in 0..blocks_to_finish {
                if !block_fits(start) {
                    break;
                }
                let intermediate = if is_staged {
                    (block < staged_count).then_some(intermediates[block % GROUP_SIZE])
                } else {
                    op.first_stage(backend, self.cursor(start))
                };
                match self.compute_block(backend, start, intermediate) {
                    Some(results) => self.store(backend, results, start),
                    None => self.reborrow().run_scalar(start..start + B::WIDTH),
                }
                start += B::WIDTH;
            }
        }

        // Store the tail. If it is not valid, or the slices are shorter than one block, the
        // remaining agents take the scalar path.
        match tail {
            Some(results) => self.store(backend, results, tail_start),
            None if whole_blocks_end < agent_count => {
                self.run_scalar(whole_blocks_end..agent_count);
            }
            None => {}
        }
    }
}
