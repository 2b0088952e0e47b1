//! Groups of nearby agents that search for their neighbors together with SIMD.

use core::ops::Range;

use super::columns::Columns;
use super::periodic_image::PeriodicImage;
use crate::math::VecN;
use crate::simd::Backend;

/// Agents with consecutive sorted indices, one per SIMD lane. They are in nearby slots, so they
/// share most of their candidates. Unused lanes repeat the first agent.
pub(crate) struct Block<'a, B: Backend, const N: usize> {
    pub(crate) backend: B,
    pub(crate) columns: &'a Columns<'a>,
    pub(crate) sorted_range: Range<usize>,
    /// The slots of the first agent and of the last agent.
    pub(crate) slots: [u32; 2],
    pub(crate) position: VecN<N, B::Lanes>,
}

impl<'a, B: Backend, const N: usize> Block<'a, B, N> {
    /// Returns the longest block at the start of `sorted_range`. The number of lanes and
    /// [`block_slot_end`](super::spatial_hash::SpatialHash::block_slot_end) limit its length.
    /// Returns `None` if the range holds no agent with a finite position.
    #[inline(always)]
    pub(crate) fn first_in(
        backend: B,
        columns: &'a Columns,
        sorted_range: Range<usize>,
    ) -> Option<Self> {
        let (hash, start) = (columns.hash, sorted_range.start);
        let first_position = columns.position::<N>(start);
        let first_slot = hash.slot(first_position);
        let span_end = columns.start_of(hash.block_slot_end(first_slot));
        let end = sorted_range.end.min(start + B::WIDTH).min(span_end);
        let count = end.checked_sub(start).filter(|&count| count > 0)?;
        let last_slot =
            if B::WIDTH > 1 { hash.slot(columns.position::<N>(end - 1)) } else { first_slot };
        let position = backend.load_columns(columns.positions, start)?;
        let position = VecN::select(
            backend.first_lanes(count),
            position,
            backend.splat_vector(first_position),
        );
        Some(Self {
            backend,
            columns,
            sorted_range: start..end,
            slots: [first_slot, last_slot],
            position,
        })
    }

    /// Returns the periodic images that any agent of the block must search.
    #[inline(always)]
    pub(crate) fn images(&self) -> impl Iterator<Item = PeriodicImage<'a, N>> {
        let hash = self.columns.hash;
        hash.images(if hash.wraps() { B::bounding_box(self.position) } else { [VecN::ZERO; 2] })
    }

    /// Returns the sorted index of the agent in a lane.
    #[inline(always)]
    pub(crate) fn sorted_index(&self, lane: usize) -> usize {
        self.sorted_range.start + if lane < self.sorted_range.len() { lane } else { 0 }
    }

    /// Returns the original index of the agent in a lane.
    #[inline(always)]
    pub(crate) fn original_index(&self, lane: usize) -> usize {
        self.columns.original_index(self.sorted_index(lane))
    }

    /// Returns each agent's facing. It is zero in unused lanes, and if the grid stores no facings.
    #[inline(always)]
    pub(crate) fn facing(&self) -> VecN<N, B::Lanes> {
        match self.backend.load_columns(self.columns.facings, self.sorted_range.start) {
            Some(facing) => facing.masked(self.backend.first_lanes(self.sorted_range.len())),
            None => self.backend.splat_vector(VecN::ZERO),
        }
    }
}
