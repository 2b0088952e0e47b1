//! The debug path of a call over slices. It copies the caller's vectors through tiles of plain
//! floats, so that the block loop is not generic and can be compiled in this crate (see
//! `simd/dispatch.rs`). A release build skips the copies, which would cost it a third more time.

use super::block_loop::BlockLoop;
use super::op::SliceOp;
use crate::math::Vector;
use crate::simd::{Backend, Compiled, Job, SMALL_STACK};

/// The number of vectors in the stack buffer, which is divided among the slices of a call.
const BUFFER_LENGTH: usize = if SMALL_STACK { 32 } else { 1024 };
/// The largest number of slices in a tile. With more, each would be shorter than a block, so the
/// call uses the scalar function instead.
const MAX_SLICES: usize = if SMALL_STACK { 4 } else { 64 };

/// A copy of the same range of agents from every slice of a call, and the operation to run on it.
pub(super) struct SliceTile<'a, Op, const OUTPUTS: usize> {
    op: Op,
    /// The components of the copied ranges, one range after another, with the outputs first.
    floats: &'a mut [f32],
    agent_count: usize,
    /// The index of the tile's first agent in the caller's slices.
    index_offset: usize,
}

impl<Op: SliceOp<OUTPUTS>, const OUTPUTS: usize, const N: usize> Job<N>
    for SliceTile<'_, Op, OUTPUTS>
where
    [f32; N]: Vector<N>,
{
    const PREFERS_SIXTEEN_LANES: bool = N == 2;

    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let mut slices = self.floats.as_chunks_mut::<N>().0.chunks_mut(self.agent_count.max(1));
        let outputs = [(); OUTPUTS].map(|()| slices.next().unwrap_or_default());
        let (mut inputs, count): ([&[[f32; N]]; MAX_SLICES], _) = ([&[]; MAX_SLICES], slices.len());
        inputs.iter_mut().zip(slices).for_each(|(input, slice)| *input = slice);
        let inputs = inputs.get(..count).unwrap_or_default();
        BlockLoop { op: self.op, inputs, outputs, index_offset: self.index_offset }.run(backend);
    }
}

/// Runs a block loop one tile at a time: copies a range of agents into the buffer, runs the
/// operation there, and copies the outputs back.
pub(super) fn run_in_tiles<'a, Op, Inputs, V, const OUTPUTS: usize, const N: usize>(
    mut block_loop: BlockLoop<Op, Inputs, V, OUTPUTS>,
) where
    Op: SliceOp<OUTPUTS>,
    Inputs: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
    for<'t> SliceTile<'t, Op, OUTPUTS>: Compiled,
{
    let total_agents = block_loop.agent_count();
    let slice_count = OUTPUTS + block_loop.inputs.as_ref().len();
    if slice_count > MAX_SLICES {
        return block_loop.run_scalar(0..total_agents);
    }
    let mut buffer = [[0.0; N]; BUFFER_LENGTH];
    let agents_per_tile = BUFFER_LENGTH / slice_count.next_power_of_two();
    for index_offset in (0..total_agents).step_by(agents_per_tile) {
        let agent_count = agents_per_tile.min(total_agents - index_offset);
        let tile = buffer.get_mut(..agent_count * slice_count).unwrap_or_default();
        // The old outputs are copied only if the operation reads them.
        let old_outputs =
            block_loop.outputs.iter().map(|slice| if Op::IN_PLACE { &**slice } else { &[] });
        for (part, slice) in tile
            .chunks_mut(agent_count)
            .zip(old_outputs.chain(block_loop.inputs.as_ref().iter().copied()))
        {
            copy_in(slice.get(index_offset..).unwrap_or_default(), part);
        }
        let floats = tile.as_flattened_mut();
        SliceTile { op: block_loop.op, floats, agent_count, index_offset }.run_compiled(N);
        for (part, slice) in tile.chunks(agent_count).zip(&mut block_loop.outputs) {
            copy_out(part, slice.get_mut(index_offset..).unwrap_or_default());
        }
    }
}

/// Defines a copy loop that is fast even when it is not optimized. Slice patterns need no function
/// calls, whereas an iterator makes several per item, and unrolling by four spreads the loop
/// overhead.
macro_rules! converter {
    ($name:ident: $from:ty => $to:ty, by $convert:path) => {
        fn $name<V: Vector<N>, const N: usize>(mut from: &[$from], mut to: &mut [$to]) {
            while let [a, b, c, d, from_tail @ ..] = from
                && let [e, f, g, h, to_tail @ ..] = to
            {
                *e = $convert(*a);
                *f = $convert(*b);
                *g = $convert(*c);
                *h = $convert(*d);
                (from, to) = (from_tail, to_tail);
            }
            from.iter().zip(to).for_each(|(from, to)| *to = $convert(*from));
        }
    };
}
converter!(copy_in: V => [f32; N], by V::into);
converter!(copy_out: [f32; N] => V, by V::from);
