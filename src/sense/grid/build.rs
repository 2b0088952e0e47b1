//! Sorts the agents into the grid's columns. Every step except the counting sort can run on several
//! threads.
//!
//! The generic code only copies the caller's vectors. All arithmetic is done on the columns, by
//! code that is compiled in this crate and so can be optimized in a debug build (see
//! `simd/dispatch.rs`).

use super::columns::{ColumnsMut, INDEX_BITS, index_of, vector_at};
use super::spatial_hash::SpatialHash;
use crate::math::{VecN, Vector, direction_kernel};
use crate::simd::{self, Backend, Job, compile_here};
use crate::threads::Executor;

/// One column per axis, each of which holds the bits of `f32` components.
type VectorColumns<'a> = [&'a mut [u32]; 3];

/// Sorts the agents by slot, and fills every column except the facings.
pub(super) fn sort_agents<'v, V: Copy, const N: usize>(
    hash: &SpatialHash,
    positions: &'v [V],
    to_array: impl Fn(V) -> [f32; N] + Copy + Sync,
    columns: ColumnsMut,
    threads: impl Executor<&'v [V]>,
) {
    // The columns of the facings are still unused, so they hold the unsorted positions.
    let ColumnsMut { positions: sorted, facings: scratch, tags, sorted_indices, starts } = columns;
    let agents = positions.len();
    // Find each agent's slot, and keep it in `sorted_indices` until the sort replaces it.
    threads.for_each_part(
        positions,
        agents,
        (scratch, &mut *sorted_indices),
        |all, range, (mut columns, slots)| {
            copy_to_columns(range.map(|index| all.get(index)), to_array, &mut columns);
            hash.space.fold_columns(&mut columns);
            simd::run::<N>(FindSlots { hash, positions: read_only(&columns), slots });
        },
    );
    counting_sort(sorted_indices, tags, starts);
    // Copy the positions again, this time in sorted order.
    store_sorted(positions, to_array, (sorted, tags), threads, |mut columns| {
        hash.space.fold_columns(&mut columns);
    });
}

/// Stores the direction of each agent's velocity, in sorted order.
pub(super) fn store_facings<'v, V: Vector<N>, const N: usize>(
    velocities: &'v [V],
    ColumnsMut { facings, tags, .. }: ColumnsMut,
    threads: impl Executor<&'v [V]>,
) {
    store_sorted(velocities, V::into, (facings, tags), threads, |columns| {
        simd::run::<N>(Normalize(columns));
    });
}

/// Copies vectors into columns in the order of the tags, and calls `finish` on each thread's part.
#[inline(always)]
pub(super) fn store_sorted<'v, V: Copy, const N: usize>(
    vectors: &'v [V],
    to_array: impl Fn(V) -> [f32; N] + Copy + Sync,
    (columns, tags): (VectorColumns, &mut [u32]),
    threads: impl Executor<&'v [V]>,
    finish: impl Fn(VectorColumns) + Sync,
) {
    threads.for_each_part(vectors, tags.len(), (columns, tags), |all, _, (mut columns, tags)| {
        copy_to_columns(tags.iter().map(|&tag| all.get(index_of(tag))), to_array, &mut columns);
        finish(columns);
    });
}

/// Stores each agent's kind in its tag.
pub(super) fn store_kinds<'k>(kinds: &'k [u8], tags: &mut [u32], threads: impl Executor<&'k [u8]>) {
    threads
        .for_each_part(kinds, tags.len(), tags, |kinds, _, tags| store_kinds_in_part(kinds, tags));
}

fn store_kinds_in_part(kinds: &[u8], tags: &mut [u32]) {
    for tag in tags {
        let kind = kinds.get(index_of(*tag)).copied().unwrap_or(0);
        *tag = index_of(*tag) as u32 | u32::from(kind) << INDEX_BITS;
    }
}

/// Copies vectors into columns, and stops at the first `None`.
#[inline(always)]
fn copy_to_columns<'v, V: Copy + 'v, const N: usize>(
    vectors: impl Iterator<Item = Option<&'v V>>,
    to_array: impl Fn(V) -> [f32; N],
    [xs, ys, zs]: &mut VectorColumns,
) {
    for (row, (vector, (x, y))) in vectors.zip(xs.iter_mut().zip(&mut **ys)).enumerate() {
        let Some(&vector) = vector else { return };
        let vector = to_array(vector);
        (*x, *y) = (vector[0].to_bits(), vector[1].to_bits());
        if N == 3
            && let Some(z) = zs.get_mut(row)
        {
            *z = vector[N - 1].to_bits();
        }
    }
}

/// Reborrows mutable columns as read-only columns.
#[inline(always)]
fn read_only<'a>([x, y, z]: &'a VectorColumns) -> [&'a [u32]; 3] {
    [x, y, z]
}

/// Sorts the agents by slot, and keeps the original order within each slot.
///
/// On entry, `sorted_indices` holds each agent's slot. On return, it holds each agent's sorted
/// index, `tags` holds the original index for each sorted index, and `starts` holds the first
/// sorted index of each slot.
fn counting_sort(sorted_indices: &mut [u32], tags: &mut [u32], starts: &mut [u32]) {
    starts.fill(0);
    for &slot in &*sorted_indices {
        if let Some(count) = starts.get_mut(slot as usize) {
            *count += 1;
        }
    }
    let mut end = 0;
    for count in &mut *starts {
        end += *count;
        *count = end;
    }
    // Each entry of `starts` is the end of its slot here. Filling the slots backward moves each
    // entry to the start of its slot.
    for sorted_index in sorted_indices.iter_mut().rev() {
        let Some(start) = starts.get_mut(*sorted_index as usize) else { continue };
        *start -= 1;
        *sorted_index = *start;
    }
    // This loop is separate from the previous one. If they were merged, each cache miss here would
    // have to wait for a cache miss there.
    for (index, &sorted_index) in sorted_indices.iter().enumerate() {
        if let Some(tag) = tags.get_mut(sorted_index as usize) {
            *tag = index as u32;
        }
    }
}

compile_here!(FindSlots<'_>, Normalize<'_>);

/// The job that finds the slot of each folded position. A non-finite position gets the extra slot
/// after the last one, so it is sorted to the end.
pub(super) struct FindSlots<'a> {
    pub(super) hash: &'a SpatialHash,
    pub(super) positions: [&'a [u32]; 3],
    pub(super) slots: &'a mut [u32],
}

impl<const N: usize> Job<N> for FindSlots<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self { hash, positions, slots } = self;
        for (block, slots) in slots.chunks_mut(B::WIDTH).enumerate() {
            let start = block * B::WIDTH;
            // With a single lane, the integer arithmetic of the scalar path is used, because it is
            // cheaper on a chip without an FPU.
            if B::WIDTH > 1
                && let Some(position) = backend.load_columns::<N>(positions, start)
                && let Some(found) = hash.slot_kernel(backend, position).if_valid()
            {
                backend.store_column(found, slots, 0);
                continue;
            }
            for (slot, row) in slots.iter_mut().zip(start..) {
                let position = vector_at::<N>(positions, row).finite();
                *slot = position.map_or(hash.slot_count, |position| hash.slot(position));
            }
        }
    }
}

/// The job that replaces each vector with its unit direction, or with zero if it is zero or
/// non-finite.
pub(super) struct Normalize<'a>(pub(super) VectorColumns<'a>);

impl<const N: usize> Job<N> for Normalize<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self(mut columns) = self;
        let agents = columns[0].len();
        for start in (0..agents).step_by(B::WIDTH) {
            if let Some(vector) = backend.load_columns::<N>(read_only(&columns), start)
                && let Some(VecN(facing)) = direction_kernel(vector).if_valid()
            {
                for (lanes, column) in facing.into_iter().zip(&mut columns) {
                    backend.store_column(lanes, column, start);
                }
            } else {
                (start..start + B::WIDTH)
                    .for_each(|sorted_index| normalize_scalar::<N>(&mut columns, sorted_index));
            }
        }
    }
}

/// Normalizes one vector of any magnitude. It does nothing past the end of the columns.
#[cold]
#[inline(never)]
fn normalize_scalar<const N: usize>(columns: &mut VectorColumns, sorted_index: usize) {
    let facing =
        vector_at::<N>(read_only(columns), sorted_index).finite_or_zero().polar().direction;
    for (component, column) in facing.0.into_iter().zip(columns) {
        if let Some(bits) = column.get_mut(sorted_index) {
            *bits = component.to_bits();
        }
    }
}
