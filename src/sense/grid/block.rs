use core::ops::Range;

use super::columns::Columns;
use super::view::View;
use crate::math::VecN;
use crate::simd::Backend;

/// Agents that lie side by side in the grid, one to a lane. Spare lanes repeat the first agent.
pub(crate) struct Block<'a, B: Backend, const N: usize> {
    pub(crate) backend: B,
    pub(crate) columns: &'a Columns<'a>,
    pub(crate) places: Range<usize>,
    /// The first and the last.
    pub(crate) slots: [u32; 2],
    pub(crate) position: VecN<N, B::Lanes>,
}

impl<'a, B: Backend, const N: usize> Block<'a, B, N> {
    /// The agents at the start of `places` that can share a block.
    #[inline(always)]
    pub(crate) fn first_of(backend: B, columns: &'a Columns, places: Range<usize>) -> Option<Self> {
        let (table, start) = (columns.table, places.start);
        let first = columns.position::<N>(start);
        let slot = table.slot(first);
        let end = places.end.min(start + B::WIDTH).min(columns.start_of(table.block_end(slot)));
        let count = end.checked_sub(start).filter(|&count| count > 0)?;
        let last = if B::WIDTH > 1 { table.slot(columns.position::<N>(end - 1)) } else { slot };
        let position = backend.load_columns(columns.positions, start)?;
        let position =
            VecN::select(backend.first_lanes(count), position, backend.splat_vector(first));
        Some(Self { backend, columns, places: start..end, slots: [slot, last], position })
    }

    /// The views that any of them needs.
    #[inline(always)]
    pub(crate) fn views(&self) -> impl Iterator<Item = View<'a, N>> {
        let table = self.columns.table;
        table.views(if table.wraps() { B::corners(self.position) } else { [VecN::ZERO; 2] })
    }

    #[inline(always)]
    pub(crate) fn place(&self, lane: usize) -> usize {
        self.places.start + if lane < self.places.len() { lane } else { 0 }
    }

    /// In the caller's slices.
    #[inline(always)]
    pub(crate) fn index(&self, lane: usize) -> usize {
        self.columns.index(self.place(lane))
    }

    /// Zero in the spare lanes.
    #[inline(always)]
    pub(crate) fn facing(&self) -> VecN<N, B::Lanes> {
        match self.backend.load_columns(self.columns.facings, self.places.start) {
            Some(facing) => facing.masked(self.backend.first_lanes(self.places.len())),
            None => self.backend.splat_vector(VecN::ZERO),
        }
    }
}
