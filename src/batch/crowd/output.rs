//! Writes the results of a crowd call to the caller's slices, in the caller's order.

use core::marker::PhantomData;
use core::ops::Range;

use super::tile::{Answer, Results};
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
    places: Range<usize>,
    outputs: Outputs<'a, T>,
    /// Whether a result goes straight to its agent's index. Otherwise results stay in sorted order.
    by_index: bool,
    encoding: PhantomData<E>,
}

impl<T, E: Encoding<T, N>, const N: usize> Writer<'_, T, E, N> {
    /// Computes and writes the result of each of this part's agents.
    pub(super) fn write_all(self, results: &impl Results) {
        let Self { columns, places, mut outputs, by_index, .. } = self;
        let start = places.start;
        outputs.1.fill(Alert::Unaware);
        results.each(columns, places, |place, answer| {
            let at = if by_index { columns.index(place) } else { place - start };
            write::<T, E, N>(&mut outputs, at, answer);
        });
    }
}

/// Writes one result. Alerts start as `Unaware` and most stay so, which saves a cache miss per agent.
#[inline(always)]
fn write<T, E: Encoding<T, N>, const N: usize>(
    (items, alerts): &mut Outputs<T>,
    at: usize,
    answer: Answer<N>,
) {
    if let Some(item) = items.get_mut(at) {
        *item = E::decode(answer.floats());
    }
    if answer.is_marked()
        && let Some(alert) = alerts.get_mut(at)
    {
        *alert = answer.alert();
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
    let (agents, by_index) = (grid.agents(), threads.parts < 2);
    let outputs = (&mut *items, &mut *alerts);
    threads.for_each_part(&grid.columns(), agents, outputs, |columns, places, outputs| {
        work(Writer { columns, places, outputs, by_index, encoding: PhantomData });
    });
    if by_index {
        return;
    }
    // A thread can write only its own range, so the outputs are now in sorted order. They are copied
    // to the storage of the finished grid, from which each thread fetches its range of indices.
    let (scratch, places) = grid.into_scratch();
    let sorted = (&*items, &*alerts);
    threads.for_each_part(sorted, agents, &mut *scratch, |(items, alerts), range, scratch| {
        for (place, words) in range.zip(scratch) {
            let Some(&item) = items.get(place) else { return };
            *words = Answer::new(E::encode(item), alerts.get(place).copied().unwrap_or_default()).0;
        }
    });
    threads.for_each_part(&*scratch, agents, (items, alerts), |scratch, range, mut outputs| {
        outputs.1.fill(Alert::Unaware);
        for (at, &place) in places.get(range).unwrap_or_default().iter().enumerate() {
            let Some(&words) = scratch.get(place as usize) else { return };
            write::<T, E, N>(&mut outputs, at, Answer(words));
        }
    });
}
