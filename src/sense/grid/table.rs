//! Maps positions to the slots of a fixed ring.
//!
//! The slots of a row are consecutive, so their agents are too. Rows lie a fixed stride apart round
//! the ring, so it needs no world size: a grid fitted to the agents' bounding box collapses when
//! one agent strays. Cells that share a slot only add candidates, which the distance test rejects.

use crate::math::{FastResult, Lanes, VecN, floor_of_product, max, min};
use crate::simd::Backend;
use crate::world::wrap::Space;

/// Cells are this much wider than the radius, so that rounding cannot hide a neighbour.
const SLACK: f32 = 1.001;
/// Agents further apart than this many slots share too few candidates to be worth one block.
const WIDEST_BLOCK: u32 = 16;

/// The strides of rows and layers, as shares of the ring in units of 2⁻³². The golden ratio spreads
/// the rows of a plane of any shape evenly. The pair came from a search for one that does so for
/// boxes, and keeps the nine rows around a cell apart.
const STRIDES_OF_PLANE: [u32; 2] = [0x9e37_79b9, 0];
const STRIDES_OF_VOLUME: [u32; 2] = [0x1312_6abc, 0x3278_7def];

/// It has no dimension of its own, so that what uses it need not be generic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub(super) space: Space,
    pub(super) radius: f32,
    pub(super) slots: u32,
    cells_per_unit: f32,
    /// The step in slots for a step of one cell along each axis. An axis with no cells has zero.
    pub(super) strides: [u32; 3],
    /// The steps in slots to a row and those beside it, of which there are `row_count`.
    rows: [u32; 9],
    row_count: usize,
    widest_block: u32,
}

impl Table {
    /// One or two agents a slot, and room for three rows on every axis.
    pub(super) const fn slots_for(agents: usize) -> usize {
        if agents < 256 { 128 } else { 1 << agents.ilog2() }
    }

    /// An axis gets cells if the crowd is `deep` along it, and the world has room for three.
    pub(super) fn new(radius: f32, space: Space, deep: [bool; 3], slots: u32) -> Self {
        let cells_per_unit = 1.0 / (radius * SLACK);
        let celled =
            |&axis: &usize| deep[axis % 3] && space.size().0[axis % 3] * cells_per_unit >= 3.0;
        let axes = (0..3).filter(celled);
        let (shares, row_count) = match axes.clone().count() {
            3 => (STRIDES_OF_VOLUME, 9),
            2 => (STRIDES_OF_PLANE, 3),
            _ => ([0; 2], 1),
        };
        let [row, layer] =
            shares.map(|share| ((u64::from(slots) * u64::from(share)) >> 32) as u32 | 1);
        let mut strides = [0; 3];
        for (axis, stride) in axes.zip([1, row, layer]) {
            strides[axis % 3] = stride;
        }
        let beside = |index: usize, stride: u32| [0, stride, stride.wrapping_neg()][index % 3];
        let rows =
            core::array::from_fn(|index| beside(index, row).wrapping_add(beside(index / 3, layer)));
        let mut table = Self {
            space,
            radius,
            slots,
            cells_per_unit,
            strides,
            rows,
            row_count,
            widest_block: 0,
        };
        // A wider block would reach one slot through two rows.
        table.widest_block = table.least_row_gap().saturating_sub(2).min(WIDEST_BLOCK);
        table
    }

    pub(super) fn least_row_gap(&self) -> u32 {
        let gaps = |&from| self.rows().iter().map(move |to| self.on_ring(to.wrapping_sub(from)));
        self.rows().iter().flat_map(gaps).filter(|&gap| gap > 0).min().unwrap_or(self.slots)
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[u32] {
        self.rows.get(..self.row_count).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn on_ring(&self, slot: u32) -> u32 {
        slot & self.slots.wrapping_sub(1)
    }

    /// The slot after the last that may share a block with `first`.
    #[inline(always)]
    pub(crate) fn block_end(&self, first: u32) -> u32 {
        self.slots.min(first + self.widest_block)
    }

    /// A position as the grid stores it, unless it is bad.
    #[inline(always)]
    pub(crate) fn stored<const N: usize>(&self, mut position: VecN<N>) -> Option<VecN<N>> {
        for (axis, value) in position.0.iter_mut().enumerate() {
            *value = self.space.fold(axis, *value)?;
        }
        Some(position)
    }

    #[inline(always)]
    pub(crate) fn wraps(&self) -> bool {
        self.space.wraps()
    }

    /// The world's size, which is infinite for an open one.
    #[inline(always)]
    pub(crate) fn size<const N: usize>(&self) -> VecN<N> {
        self.space.size().resized()
    }

    /// The low bits of a finite coordinate's cell.
    #[inline(always)]
    pub(super) fn cell(&self, coordinate: f32) -> u32 {
        floor_of_product(coordinate, self.cells_per_unit)
    }

    /// The slot of a stored position.
    #[inline(always)]
    pub(crate) fn slot<const N: usize>(&self, position: VecN<N>) -> u32 {
        let mut slot = 0_u32;
        for (coordinate, stride) in position.0.into_iter().zip(self.strides) {
            slot = slot.wrapping_add(self.cell(coordinate).wrapping_mul(stride));
        }
        self.on_ring(slot)
    }

    /// [`Self::slot`] on lanes, as their bits. It does not vouch for a bad position.
    #[inline(always)]
    pub(super) fn slot_kernel<B: Backend, const N: usize>(
        &self,
        backend: B,
        position: VecN<N, B::Lanes>,
    ) -> FastResult<B::Lanes, B::Lanes> {
        // Adding this rounds to a whole number, and leaves that in the low bits.
        const ROUNDER: f32 = 12_582_912.0;
        let (rounder, zero) = (backend.splat(ROUNDER), backend.splat(0.0));
        let (mut slot, mut valid) = (zero, zero.is_zero());
        for (coordinate, stride) in position.0.into_iter().zip(self.strides) {
            let cells = coordinate * backend.splat(self.cells_per_unit);
            let nearest = cells + rounder - rounder;
            let floor = cells + rounder - backend.splat(1.0).masked(cells.less_than(nearest));
            slot = B::add_product_bits(slot, floor, stride);
            slot = B::add_product_bits(slot, rounder, stride.wrapping_neg());
            // A product that is whole may have been rounded up into the next cell.
            let exact = !cells.equals(nearest) | coordinate.is_zero();
            valid = valid & exact & cells.abs().within(0.0, 4e6);
        }
        FastResult {
            value: slot.and_bits(backend.splat(f32::from_bits(self.on_ring(u32::MAX)))),
            valid,
        }
    }
}

/// The axes along which a crowd is deep enough to gain from cells.
///
/// Cells across a flat crowd would be empty, but their slots hold agents from elsewhere. A sample
/// decides, so that a few strays do not count. A wrong guess costs only time.
pub(super) fn deep_axes<V: Copy, const N: usize>(
    positions: &[V],
    read: impl Fn(V) -> [f32; N],
    radius: f32,
) -> [bool; 3] {
    if N == 2 {
        return [true, true, false];
    }
    let samples = positions.len().min(128) as u32;
    // Golden steps fall in with no pattern of the caller's order.
    let sample = |step: u32| {
        let index = (u64::from(step.wrapping_mul(0x9e37_79b9)) * positions.len() as u64) >> 32;
        positions.get(index as usize).map_or(VecN::ZERO, |&at| VecN(read(at)).resized::<3>())
    };
    let (a, b, c) = (sample(0).0, sample(1).0, sample(2).0);
    let median = |axis: usize| max(min(a[axis], b[axis]), min(max(a[axis], b[axis]), c[axis]));
    let (middle, mut strays) = (VecN([median(0), median(1), median(2)]), [0; 3]);
    for step in 0..samples {
        for (strays, gap) in strays.iter_mut().zip((sample(step) - middle).0) {
            *strays += u32::from(!gap.abs().less_than(1.5 * radius));
        }
    }
    strays.map(|strays| strays > samples / 64)
}
