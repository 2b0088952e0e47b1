//! The hash function that maps a position to a slot of a fixed-size, circular table.
//!
//! A *row* is a line of cells along the first axis that has cells. The cells of a row map to
//! consecutive slots, so their agents are contiguous in sorted order. Adjacent rows lie a fixed
//! stride apart, modulo the table size. The hash therefore needs no world size, whereas a grid
//! fitted to the agents' bounding box degrades as soon as one agent moves far away. Cells that
//! share a slot only add candidates, which the distance test rejects.

use crate::math::{FastResult, Lanes, VecN, floor_of_product, max, min};
use crate::simd::Backend;
use crate::world::wrap::Space;

/// The width of a cell in search radii. It exceeds 1 so that rounding cannot hide a neighbor.
const CELL_WIDTH: f32 = 1.001;
/// The largest number of slots that a block may span. Agents that are farther apart share too few
/// candidates to gain from being in one block.
const MAX_BLOCK_SPAN: u32 = 16;

/// The stride between the rows of a 2D grid, as a fraction of the table in units of 2⁻³². The
/// golden ratio spreads the rows evenly for a crowd of any shape.
const STRIDES_2D: [u32; 2] = [0x9e37_79b9, 0];
/// The strides between the rows and between the layers of a 3D grid, in the same units. A search
/// found this pair, which spreads box-shaped crowds evenly and keeps the nine rows around a cell
/// apart.
const STRIDES_3D: [u32; 2] = [0x1312_6abc, 0x3278_7def];

/// The parameters of the hash. The type has no dimension parameter, so that code that uses it need
/// not be generic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpatialHash {
    pub(super) space: Space,
    pub(super) radius: f32,
    /// The number of slots, which is a power of two.
    pub(super) slot_count: u32,
    cells_per_unit: f32,
    /// The slot offset for a step of one cell along each axis. It is zero for an axis that is not
    /// divided into cells.
    pub(super) strides: [u32; 3],
    /// The slot offsets from a row to itself and to its adjacent rows. Only the first `row_count`
    /// are used.
    row_offsets: [u32; 9],
    row_count: usize,
    max_block_span: u32,
}

impl SpatialHash {
    /// Returns a table size that gives one or two agents per slot. The minimum size leaves space
    /// for three rows on every axis.
    pub(super) const fn slot_count_for(agents: usize) -> usize {
        if agents < 256 { 128 } else { 1 << agents.ilog2() }
    }

    /// Creates the hash. An axis is divided into cells if the crowd is `thick` along it and the
    /// world is at least three cells wide.
    pub(super) fn new(radius: f32, space: Space, thick: [bool; 3], slot_count: u32) -> Self {
        let cells_per_unit = 1.0 / (radius * CELL_WIDTH);
        let has_cells =
            |&axis: &usize| thick[axis % 3] && space.size().0[axis % 3] * cells_per_unit >= 3.0;
        let axes = (0..3).filter(has_cells);
        let (fractions, row_count) = match axes.clone().count() {
            3 => (STRIDES_3D, 9),
            2 => (STRIDES_2D, 3),
            _ => ([0; 2], 1),
        };
        let [row, layer] = fractions
            .map(|fraction| ((u64::from(slot_count) * u64::from(fraction)) >> 32) as u32 | 1);
        let mut strides = [0; 3];
        for (axis, stride) in axes.zip([1, row, layer]) {
            strides[axis % 3] = stride;
        }
        let adjacent = |index: usize, stride: u32| [0, stride, stride.wrapping_neg()][index % 3];
        let row_offsets = core::array::from_fn(|index| {
            adjacent(index, row).wrapping_add(adjacent(index / 3, layer))
        });
        let mut hash = Self {
            space,
            radius,
            slot_count,
            cells_per_unit,
            strides,
            row_offsets,
            row_count,
            max_block_span: 0,
        };
        // A wider block would visit the same slot through two different rows. The span is never
        // zero: a test shows that the rows are at least six slots apart in every table size.
        hash.max_block_span = hash.min_row_gap().saturating_sub(2).min(MAX_BLOCK_SPAN);
        hash
    }

    /// Returns the smallest distance in slots between two of the rows around a cell.
    pub(super) fn min_row_gap(&self) -> u32 {
        let gaps =
            |&from| self.row_offsets().iter().map(move |to| self.wrap_slot(to.wrapping_sub(from)));
        self.row_offsets()
            .iter()
            .flat_map(gaps)
            .filter(|&gap| gap > 0)
            .min()
            .unwrap_or(self.slot_count)
    }

    #[inline(always)]
    pub(super) fn row_offsets(&self) -> &[u32] {
        self.row_offsets.get(..self.row_count).unwrap_or_default()
    }

    /// Reduces a slot number modulo the table size.
    #[inline(always)]
    pub(super) fn wrap_slot(&self, slot: u32) -> u32 {
        slot & self.slot_count.wrapping_sub(1)
    }

    /// Returns the end of the range of slots that may share a block with the slot `first`.
    #[inline(always)]
    pub(crate) fn block_slot_end(&self, first: u32) -> u32 {
        self.slot_count.min(first + self.max_block_span)
    }

    /// Returns a position folded into the world, as the grid stores it, or `None` if it is
    /// non-finite.
    #[inline(always)]
    pub(crate) fn fold<const N: usize>(&self, mut position: VecN<N>) -> Option<VecN<N>> {
        for (axis, value) in position.0.iter_mut().enumerate() {
            *value = self.space.fold(axis, *value)?;
        }
        Some(position)
    }

    #[inline(always)]
    pub(crate) fn wraps(&self) -> bool {
        self.space.wraps()
    }

    /// Returns the size of the world, which is infinite if the world does not wrap.
    #[inline(always)]
    pub(crate) fn size<const N: usize>(&self) -> VecN<N> {
        self.space.size().resized()
    }

    /// Returns the low 32 bits of the cell number of a finite coordinate.
    #[inline(always)]
    pub(super) fn cell(&self, coordinate: f32) -> u32 {
        floor_of_product(coordinate, self.cells_per_unit)
    }

    /// Returns the slot of a folded position.
    #[inline(always)]
    pub(crate) fn slot<const N: usize>(&self, position: VecN<N>) -> u32 {
        let mut slot = 0_u32;
        for (coordinate, stride) in position.0.into_iter().zip(self.strides) {
            slot = slot.wrapping_add(self.cell(coordinate).wrapping_mul(stride));
        }
        self.wrap_slot(slot)
    }

    /// Computes [`Self::slot`] in every lane, and returns the slots as the lanes' bit patterns. The
    /// result is not valid for a position that is non-finite, very distant, or on a cell boundary
    /// other than zero.
    #[inline(always)]
    pub(super) fn slot_kernel<B: Backend, const N: usize>(
        &self,
        backend: B,
        position: VecN<N, B::Lanes>,
    ) -> FastResult<B::Lanes, B::Lanes> {
        // Adding 1.5 * 2²³ rounds a float to an integer, and leaves that integer in the low bits.
        const ROUNDING_BIAS: f32 = 12_582_912.0;
        let (bias, zero) = (backend.splat(ROUNDING_BIAS), backend.splat(0.0));
        let (mut slot, mut valid) = (zero, zero.is_zero());
        for (coordinate, stride) in position.0.into_iter().zip(self.strides) {
            let cells = coordinate * backend.splat(self.cells_per_unit);
            let nearest = cells + bias - bias;
            let floor = cells + bias - backend.splat(1.0).masked(cells.less_than(nearest));
            slot = B::add_product_bits(slot, floor, stride);
            slot = B::add_product_bits(slot, bias, stride.wrapping_neg());
            // If the product is an integer, it may have been rounded up into the next cell.
            let exact = !cells.equals(nearest) | coordinate.is_zero();
            valid = valid & exact & cells.abs().within(0.0, 4e6);
        }
        FastResult {
            value: slot.and_bits(backend.splat(f32::from_bits(self.wrap_slot(u32::MAX)))),
            valid,
        }
    }
}

/// Returns, for each axis, whether the crowd is thick enough along it to gain from cells.
///
/// The cells above and below a flat crowd are empty, but their slots hold agents from elsewhere, so
/// searching them wastes time. An axis is thick if over 1/64 of a sample of up to 128 agents lie at
/// least 1.5 radii from the crowd's center along it. A wrong decision costs only time.
pub(super) fn thick_axes<V: Copy, const N: usize>(
    positions: &[V],
    to_array: impl Fn(V) -> [f32; N],
    radius: f32,
) -> [bool; 3] {
    if N == 2 {
        return [true, true, false];
    }
    let samples = positions.len().min(128) as u32;
    // Golden-ratio steps avoid lining up with any pattern in the order of the agents.
    let sample = |step: u32| {
        let index = (u64::from(step.wrapping_mul(0x9e37_79b9)) * positions.len() as u64) >> 32;
        positions
            .get(index as usize)
            .map_or(VecN::ZERO, |&position| VecN(to_array(position)).resized::<3>())
    };
    let (a, b, c) = (sample(0).0, sample(1).0, sample(2).0);
    let median = |axis: usize| max(min(a[axis], b[axis]), min(max(a[axis], b[axis]), c[axis]));
    let (center, mut outliers) = (VecN([median(0), median(1), median(2)]), [0; 3]);
    for step in 0..samples {
        for (outliers, gap) in outliers.iter_mut().zip((sample(step) - center).0) {
            *outliers += u32::from(!gap.abs().less_than(1.5 * radius));
        }
    }
    outliers.map(|outliers| outliers > samples / 64)
}
