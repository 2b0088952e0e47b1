//! Writes the results of a crowd call to the caller's slices, in the caller's order.

use core::marker::PhantomData;
use core::ops::Range;

use super::result_tile::{CrowdOp, PackedResult};
use crate::behavior::escape::Alert;
use crate::math::{VecN, Vector};
use crate::sense::grid::Grid;
use crate::sense::grid::columns::Columns;
use crate::threads::{Executor, Threads};

/// Converts between an item `T` of the caller's output slice and the floats that a tile holds.
pub(super) trait Encoding<T, const N: usize> {
    fn encode(item: T) -> VecN<N>;
    fn decode(vector: VecN<N>) -> T;
}

/// The encoding for results that are vectors.
pub(super) struct AsVector;

impl<V: Vector<N>, const N: usize> Encoding<V, N> for AsVector {
    #[inline(always)]
    fn encode(item: V) -> VecN<N> {
        VecN::of(item)
    }

    #[inline(always)]
    fn decode(vector: VecN<N>) -> V {
        vector.out()
    }
}

/// The output slices of a call. The alerts are empty for a call that has none.
type Outputs<'a, T> = (&'a mut [T], &'a mut [Alert]);

/// One thread's part of the outputs, and the agents that it must compute.
pub(super) struct Writer<'a, T, E, const N: usize> {
    columns: &'a Columns<'a>,
    sorted_range: Range<usize>,
    outputs: Outputs<'a, T>,
    /// Whether each result is written directly at its agent's original index. Otherwise the results
    /// are written in sorted order.
    in_original_order: bool,
    encoding: PhantomData<E>,
}

impl<T, E: Encoding<T, N>, const N: usize> Writer<'_, T, E, N> {
    /// Computes and writes the result of each of this part's agents.
    pub(super) fn write_all(self, op: &impl CrowdOp) {
        let Self { columns, sorted_range, mut outputs, in_original_order, .. } = self;
        let start = sorted_range.start;
        outputs.1.fill(Alert::Unaware);
        op.for_each_result(columns, sorted_range, |sorted_index, result| {
            let output_index = if in_original_order {
                columns.original_index(sorted_index)
            } else {
                sorted_index - start
            };
            write::<T, E, N>(&mut outputs, output_index, result);
        });
    }
}

/// Writes one result. The alerts are filled with `Unaware` beforehand and most keep that value, so
/// skipping those writes saves a cache miss per agent.
#[inline(always)]
fn write<T, E: Encoding<T, N>, const N: usize>(
    (items, alerts): &mut Outputs<T>,
    output_index: usize,
    result: PackedResult<N>,
) {
    if let Some(item) = items.get_mut(output_index) {
        *item = E::decode(result.vector());
    }
    if result.has_status()
        && let Some(alert) = alerts.get_mut(output_index)
    {
        *alert = result.alert();
    }
}

/// Runs `work` on each thread's part of the grid, and leaves the results in the caller's order.
pub(super) fn compute<T: Copy + Send + Sync, E: Encoding<T, N>, const N: usize>(
    grid: Grid<N>,
    threads: Threads,
    _encoding: E,
    (items, alerts): Outputs<T>,
    work: impl Fn(Writer<T, E, N>) + Sync,
) {
    let agents = grid.agents();
    let in_original_order = threads.parts < 2;
    let outputs = (&mut *items, &mut *alerts);
    threads.for_each_part(&grid.columns(), agents, outputs, |columns, range, outputs| {
        work(Writer {
            columns,
            sorted_range: range,
            outputs,
            in_original_order,
            encoding: PhantomData,
        });
    });
    if in_original_order {
        return;
    }
    // A thread can write only its own range, so at this point the outputs are in sorted order. The
    // grid is no longer needed, so they are copied into its storage. Each thread then gathers the
    // results for its own range of original indices.
    let (scratch, sorted_indices) = grid.into_scratch();
    let sorted = (&*items, &*alerts);
    threads.for_each_part(sorted, agents, &mut *scratch, |(items, alerts), range, scratch| {
        for (sorted_index, packed) in range.zip(scratch) {
            let Some(&item) = items.get(sorted_index) else { return };
            let alert = alerts.get(sorted_index).copied().unwrap_or_default();
            *packed = PackedResult::new(E::encode(item), alert).0;
        }
    });
    threads.for_each_part(&*scratch, agents, (items, alerts), |scratch, range, mut outputs| {
        outputs.1.fill(Alert::Unaware);
        let sources = sorted_indices.get(range).unwrap_or_default();
        for (output_index, &sorted_index) in sources.iter().enumerate() {
            let Some(&packed) = scratch.get(sorted_index as usize) else { return };
            write::<T, E, N>(&mut outputs, output_index, PackedResult(packed));
        }
    });
}
