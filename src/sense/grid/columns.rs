//! The layout of a grid in its storage.
//!
//! A *column* is an array with one `u32` per agent. The storage holds one column for each axis of
//! the positions, one for each axis of the facings, the tags, and the sorted indices. The start of
//! each slot follows them. Floats are stored as their bits.

use core::ops::Range;

use super::spatial_hash::SpatialHash;
use crate::math::VecN;

/// The number of low bits of a *tag* that hold the agent's original index. The bits above them hold
/// its kind.
pub(super) const INDEX_BITS: u32 = 24;

/// Returns the original index that a tag holds.
#[inline(always)]
pub(crate) fn index_of(tag: u32) -> usize {
    (tag & ((1 << INDEX_BITS) - 1)) as usize
}

/// Returns the kind that a tag holds.
#[inline(always)]
pub(super) fn kind_of(tag: u32) -> usize {
    (tag >> INDEX_BITS) as usize
}

/// Mutable access to the columns, for building the grid. The columns of the third axis are empty in
/// 2D.
#[derive(Default)]
pub(super) struct ColumnsMut<'a> {
    pub(super) positions: [&'a mut [u32]; 3],
    pub(super) facings: [&'a mut [u32]; 3],
    pub(super) tags: &'a mut [u32],
    /// The sorted index for each original index.
    pub(super) sorted_indices: &'a mut [u32],
    /// The first sorted index of each slot. An extra slot after the last holds the agents with
    /// non-finite positions.
    pub(super) starts: &'a mut [u32],
}

impl<'a> ColumnsMut<'a> {
    pub(super) fn new(mut storage: &'a mut [u32], agents: usize, dimensions: usize) -> Self {
        let mut column = |length| storage.split_off_mut(..length).unwrap_or_default();
        let mut vectors = || [column(agents), column(agents), column((dimensions - 2) * agents)];
        let (positions, facings) = (vectors(), vectors());
        let (tags, sorted_indices) = (column(agents), column(agents));
        Self { positions, facings, tags, sorted_indices, starts: storage }
    }
}

/// Read-only access to the columns. The positions, facings and tags are in sorted order.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) hash: &'a SpatialHash,
    /// The folded positions. Each slice extends past the end of its column, so that a whole block
    /// can be loaded at any sorted index.
    pub(crate) positions: [&'a [u32]; 3],
    /// The directions of travel, as unit vectors or zero, or the vectors that the grid stores in
    /// their place. The slices are empty if it stores neither.
    pub(crate) facings: [&'a [u32]; 3],
    pub(crate) tags: &'a [u32],
    starts: &'a [u32],
}

impl<'a> Columns<'a> {
    #[inline]
    pub(super) fn new<const N: usize>(
        hash: &'a SpatialHash,
        storage: &'a [u32],
        agents: usize,
        has_facings: bool,
    ) -> Self {
        let starting_at = |column: usize| storage.get(column * agents..).unwrap_or_default();
        let exact = |column| starting_at(column).get(..agents).unwrap_or_default();
        // The slices have equal lengths, so that one bounds check serves all axes.
        let extended =
            |column| starting_at(column).get(..starting_at(2 * N).len()).unwrap_or_default();
        Self {
            hash,
            positions: [extended(0), extended(1), extended(2)],
            facings: if has_facings {
                [extended(N), extended(N + 1), extended(N + 2)]
            } else {
                [&[]; 3]
            },
            tags: exact(2 * N),
            starts: starting_at(2 * N + 2),
        }
    }

    /// Returns the number of agents with finite positions. They come first in sorted order.
    #[inline(always)]
    pub(crate) fn count_in_cells(&self) -> usize {
        self.start_of(self.hash.slot_count)
    }

    /// Returns the number of agents in an agent's slot, averaged over the agents and rounded down.
    pub(crate) fn mean_occupancy(&self) -> f32 {
        let ends = self.starts.get(1..=self.hash.slot_count as usize).unwrap_or_default();
        let sizes = ends.iter().zip(self.starts).map(|(end, start)| u64::from(end - start));
        let pairs: u64 = sizes.map(|size| size * size).sum();
        pairs.checked_div(self.count_in_cells() as u64).unwrap_or(0) as f32
    }

    /// Returns the first sorted index of a slot.
    #[inline(always)]
    pub(crate) fn start_of(&self, slot: u32) -> usize {
        self.starts.get(slot as usize).map_or(0, |&start| start as usize)
    }

    /// Returns the sorted indices of the agents in a range of slots.
    #[inline(always)]
    pub(crate) fn sorted_range_of(&self, slots: Range<u32>) -> Range<usize> {
        self.start_of(slots.start)..self.start_of(slots.end)
    }

    #[inline(always)]
    pub(crate) fn position<const N: usize>(&self, sorted_index: usize) -> VecN<N> {
        vector_at(self.positions, sorted_index)
    }

    /// Returns each sorted index in a range, together with that agent's position.
    #[inline(always)]
    pub(crate) fn positions_in<const N: usize>(
        &self,
        sorted_range: Range<usize>,
    ) -> impl Iterator<Item = (usize, VecN<N>)> {
        let column =
            |axis: usize| self.positions[axis].get(sorted_range.clone()).unwrap_or_default();
        let rows = column(0).iter().zip(column(1)).zip(column(N - 1));
        let vector = |x, y, z| VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)]);
        sorted_range.zip(rows.map(move |((&x, &y), &z)| vector(x, y, z).resized()))
    }

    #[inline(always)]
    pub(crate) fn facing<const N: usize>(&self, sorted_index: usize) -> VecN<N> {
        vector_at(self.facings, sorted_index)
    }

    /// Returns the original index of the agent at a sorted index.
    #[inline(always)]
    pub(crate) fn original_index(&self, sorted_index: usize) -> usize {
        self.tags.get(sorted_index).map_or(0, |&tag| index_of(tag))
    }

    #[inline(always)]
    pub(crate) fn kind(&self, sorted_index: usize) -> usize {
        self.tags.get(sorted_index).map_or(0, |&tag| kind_of(tag))
    }
}

/// Returns the vector in one row of the columns, or zero if the row is past their end.
#[inline(always)]
pub(crate) fn vector_at<const N: usize>(columns: [&[u32]; 3], row: usize) -> VecN<N> {
    let mut vector = VecN::ZERO;
    for (component, column) in vector.0.iter_mut().zip(columns) {
        let Some(&bits) = column.get(row) else { return VecN::ZERO };
        *component = f32::from_bits(bits);
    }
    vector
}
