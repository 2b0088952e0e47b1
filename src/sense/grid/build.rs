//! Sorts agents into the columns. Each step but the counting sort can be spread over threads.
//!
//! Generic code only copies the caller's vectors. The arithmetic is done on the columns, so that a
//! debug build has it optimised; see `simd/dispatch.rs`.

use super::columns::{INDEX_BITS, Parts, index_of, vector_at};
use super::table::Table;
use crate::math::{VecN, Vector, direction_kernel};
use crate::simd::{self, Backend, Job, compile_here};
use crate::threads::Executor;

type Vectors<'a> = [&'a mut [u32]; 3];

/// Fills all but the facings.
pub(super) fn place<'v, V: Copy, const N: usize>(
    table: &Table,
    positions: &'v [V],
    read: impl Fn(V) -> [f32; N] + Copy + Sync,
    parts: Parts,
    threads: impl Executor<&'v [V]>,
) {
    let Parts { positions: sorted, facings: scratch, tags, places, starts } = parts;
    let agents = positions.len();
    threads.for_each_part(
        positions,
        agents,
        (scratch, &mut *places),
        |all, range, (mut columns, slots)| {
            copy(range.map(|index| all.get(index)), read, &mut columns);
            table.space.fold_columns(&mut columns);
            simd::run::<N>(Locate { table, positions: shared(&columns), slots });
        },
    );
    counting_sort(places, tags, starts);
    threads.for_each_part(positions, agents, (sorted, tags), |all, _, (mut columns, tags)| {
        copy(tags.iter().map(|&tag| all.get(index_of(tag))), read, &mut columns);
        table.space.fold_columns(&mut columns);
    });
}

pub(super) fn face<'v, V: Vector<N>, const N: usize>(
    velocities: &'v [V],
    Parts { facings, tags, .. }: Parts,
    threads: impl Executor<&'v [V]>,
) {
    threads.for_each_part(
        velocities,
        tags.len(),
        (facings, tags),
        |all, _, (mut columns, tags)| {
            copy(tags.iter().map(|&tag| all.get(index_of(tag))), V::into, &mut columns);
            simd::run::<N>(Normalize(columns));
        },
    );
}

pub(super) fn tag<'k>(kinds: &'k [u8], tags: &mut [u32], threads: impl Executor<&'k [u8]>) {
    threads.for_each_part(kinds, tags.len(), tags, |kinds, _, tags| tag_part(kinds, tags));
}

fn tag_part(kinds: &[u8], tags: &mut [u32]) {
    for tag in tags {
        let kind = kinds.get(index_of(*tag)).copied().unwrap_or(0);
        *tag = index_of(*tag) as u32 | u32::from(kind) << INDEX_BITS;
    }
}

#[inline(always)]
fn copy<'v, V: Copy + 'v, const N: usize>(
    vectors: impl Iterator<Item = Option<&'v V>>,
    read: impl Fn(V) -> [f32; N],
    [xs, ys, zs]: &mut Vectors,
) {
    for (place, (vector, (x, y))) in vectors.zip(xs.iter_mut().zip(&mut **ys)).enumerate() {
        let Some(&vector) = vector else { return };
        let vector = read(vector);
        (*x, *y) = (vector[0].to_bits(), vector[1].to_bits());
        if N == 3
            && let Some(z) = zs.get_mut(place)
        {
            *z = vector[N - 1].to_bits();
        }
    }
}

#[inline(always)]
fn shared<'a>([x, y, z]: &'a Vectors) -> [&'a [u32]; 3] {
    [x, y, z]
}

/// Turns each agent's slot in `places` into its place, and writes its index there in `tags`. Within
/// a slot they keep their order.
fn counting_sort(places: &mut [u32], tags: &mut [u32], starts: &mut [u32]) {
    starts.fill(0);
    for &slot in &*places {
        if let Some(count) = starts.get_mut(slot as usize) {
            *count += 1;
        }
    }
    let mut end = 0;
    for count in &mut *starts {
        end += *count;
        *count = end;
    }
    // Filling each slot from its end leaves `starts` at the beginnings.
    for place in places.iter_mut().rev() {
        let Some(start) = starts.get_mut(*place as usize) else { continue };
        *start -= 1;
        *place = *start;
    }
    // In one loop with the last, each of these cache misses would wait for one there.
    for (index, &place) in places.iter().enumerate() {
        if let Some(tag) = tags.get_mut(place as usize) {
            *tag = index as u32;
        }
    }
}

compile_here!(Locate<'_>, Normalize<'_>);

/// Finds the slots of folded positions. Bad ones get the one after the last.
pub(super) struct Locate<'a> {
    pub(super) table: &'a Table,
    pub(super) positions: [&'a [u32]; 3],
    pub(super) slots: &'a mut [u32],
}

impl<const N: usize> Job<N> for Locate<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self { table, positions, slots } = self;
        for (block, slots) in slots.chunks_mut(B::WIDTH).enumerate() {
            let start = block * B::WIDTH;
            // Without an FPU, the integers of the scalar way are cheaper.
            if B::WIDTH > 1
                && let Some(position) = backend.load_columns::<N>(positions, start)
                && let Some(found) = table.slot_kernel(backend, position).if_valid()
            {
                backend.store_column(found, slots, 0);
                continue;
            }
            for (slot, place) in slots.iter_mut().zip(start..) {
                let position = vector_at::<N>(positions, place).finite();
                *slot = position.map_or(table.slots, |at| table.slot(at));
            }
        }
    }
}

/// Turns vectors into their directions.
pub(super) struct Normalize<'a>(pub(super) Vectors<'a>);

impl<const N: usize> Job<N> for Normalize<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self(mut columns) = self;
        let agents = columns[0].len();
        for start in (0..agents).step_by(B::WIDTH) {
            if let Some(vector) = backend.load_columns::<N>(shared(&columns), start)
                && let Some(VecN(facing)) = direction_kernel(vector).if_valid()
            {
                for (lanes, column) in facing.into_iter().zip(&mut columns) {
                    backend.store_column(lanes, column, start);
                }
            } else {
                (start..start + B::WIDTH).for_each(|place| normalize::<N>(&mut columns, place));
            }
        }
    }
}

#[cold]
#[inline(never)]
fn normalize<const N: usize>(columns: &mut Vectors, place: usize) {
    let facing = vector_at::<N>(shared(columns), place).finite_or_zero().polar().direction;
    for (component, column) in facing.0.into_iter().zip(columns) {
        if let Some(bits) = column.get_mut(place) {
            *bits = component.to_bits();
        }
    }
}
