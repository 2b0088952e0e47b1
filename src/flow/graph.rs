//! A terrain as a graph. A position belongs to the cell of its nearest free point.
//!
//! Two cells are *linked* if they share a side, and the body can cross it from a free point of
//! one to a free point of the other. There are no diagonal links.

use core::hint::select_unpredictable;

use super::cell::{
    CellData, FIRST_COLUMN, FIRST_ROW, Points, SAMPLES, SPACING, nearest_point, offset_of,
};
use super::layout::{Cell, Layout};
use crate::math::{VecN, max};

/// One of the four sides of a cell.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// Whether crossing the side changes y, and not x.
    pub(super) is_y: bool,
    /// Whether crossing it increases that coordinate.
    pub(super) is_positive: bool,
}

impl Side {
    /// Returns the sides on x and on y that `direction` points toward.
    #[inline]
    pub(super) fn facing(VecN([x, y]): VecN<2>) -> [Self; 2] {
        [Self { is_y: false, is_positive: x > 0.0 }, Self { is_y: true, is_positive: y > 0.0 }]
    }

    #[inline]
    pub(super) fn sign(self) -> f32 {
        f32::from(u8::from(self.is_positive)) * 2.0 - 1.0
    }

    /// Returns the unit vector that points out through this side.
    #[inline]
    pub(super) fn normal(self) -> VecN<2> {
        self.along_first(VecN([self.sign(), 0.0]))
    }

    /// Reorders the components so that the one that crosses this side is first, or reverses that.
    #[inline]
    pub(super) fn along_first(self, VecN([x, y]): VecN<2>) -> VecN<2> {
        // A branch here would often be mispredicted, and the compiler makes one for floats.
        let swap = (x.to_bits() ^ y.to_bits()) & u32::from(self.is_y).wrapping_neg();
        VecN([f32::from_bits(x.to_bits() ^ swap), f32::from_bits(y.to_bits() ^ swap)])
    }
}

/// The data of a terrain without its storage type, so that the searches are compiled only once.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub(super) layout: &'a Layout,
    pub(super) cells: &'a [u32],
}

/// A sample point, by its column and row among all the points of the grid.
#[derive(Clone, Copy)]
pub(super) struct SamplePoint(pub(super) u32, pub(super) u32);

impl SamplePoint {
    /// Returns the point that is below and to the left of a position in grid coordinates.
    #[inline(always)]
    pub(super) fn before(position: VecN<2>) -> Self {
        let VecN([x, y]) = position / SPACING;
        Self(x as i32 as u32, y as i32 as u32)
    }

    /// Returns the point's grid coordinates.
    #[inline(always)]
    pub(super) fn position(self) -> VecN<2> {
        VecN([self.0 as i32 as f32, self.1 as i32 as f32]) * SPACING
    }

    #[inline(always)]
    pub(super) fn cell(self, layout: &Layout) -> Cell {
        layout.cell((self.0 / SAMPLES) as usize, (self.1 / SAMPLES) as usize)
    }
}

impl Graph<'_> {
    #[inline(always)]
    pub(super) fn data(&self, index: usize) -> CellData {
        self.cells.get(index).map_or(CellData::BLOCKED, |&data| CellData(data))
    }

    /// Returns the index of the cell beyond a side. It is meaningful only if the two are linked.
    #[inline(always)]
    pub(super) fn beside(&self, index: usize, side: Side) -> usize {
        let stride = select_unpredictable(side.is_y, self.layout.columns(), 1);
        index.wrapping_add(select_unpredictable(side.is_positive, stride, stride.wrapping_neg()))
    }

    /// Returns the cell beyond a side. It is meaningful only if the two are linked.
    #[inline(always)]
    pub(super) fn step(&self, cell: Cell, side: Side) -> Cell {
        Cell { index: self.beside(cell.index, side), corner: cell.corner + side.normal() }
    }

    /// Returns where the body can cross a side. Bit `k` stands for the `k`th row or column of
    /// points.
    #[inline(always)]
    pub(super) fn crossings(&self, index: usize, side: Side) -> u32 {
        let (own, other) = (self.data(index).0, self.data(self.beside(index, side)).0);
        let (low, high) = select_unpredictable(side.is_positive, (own, other), (other, own));
        // The product gathers bits 0, 4, 8 and 12 into bits 12 to 15.
        let on_x = (x_crossings(low, high) * 0x1248) >> 12 & 0xf;
        select_unpredictable(side.is_y, y_crossings(low, high), on_x)
    }

    /// Returns the indices of the cells toward -x, +x, -y and +y. Each is meaningful only if that
    /// cell is linked.
    #[inline(always)]
    pub(super) fn adjacent(&self, index: usize) -> [usize; 4] {
        let columns = self.layout.columns();
        [
            index.wrapping_sub(1),
            index.wrapping_add(1),
            index.wrapping_sub(columns),
            index.wrapping_add(columns),
        ]
    }

    /// Returns whether a cell is linked to each of the [adjacent](Self::adjacent) ones.
    #[inline(always)]
    pub(super) fn links(&self, index: usize) -> [bool; 4] {
        let (own, [left, right, below, above]) = (self.data(index).0, self.adjacent(index));
        [
            x_crossings(self.data(left).0, own) != 0,
            x_crossings(own, self.data(right).0) != 0,
            y_crossings(self.data(below).0, own) != 0,
            y_crossings(own, self.data(above).0) != 0,
        ]
    }

    #[inline(always)]
    pub(super) fn is_free(&self, point @ SamplePoint(column, row): SamplePoint) -> bool {
        let bit = row % SAMPLES * SAMPLES + column % SAMPLES;
        self.data(point.cell(self.layout).index).0 >> bit & 1 != 0
    }

    /// Returns the nearest free point, if one is within a quarter of a cell on both axes.
    #[inline]
    pub(super) fn locate_nearby(&self, position: VecN<2>) -> Option<SamplePoint> {
        let position = self.layout.clamp(position, SPACING);
        let nearest = SamplePoint::before(position + VecN([SPACING / 2.0; 2]));
        if self.is_free(nearest) { Some(nearest) } else { self.locate_among_corners(position) }
    }

    /// Returns the nearest free one of the four points around a position.
    #[cold]
    fn locate_among_corners(&self, position: VecN<2>) -> Option<SamplePoint> {
        let SamplePoint(column, row) = SamplePoint::before(position);
        let corners = (0..4).map(|corner| SamplePoint(column + corner % 2, row + corner / 2));
        corners.filter(|&point| self.is_free(point)).min_by_key(|point| {
            let offset = point.position() - position;
            offset.dot(offset).to_bits()
        })
    }

    /// Returns the nearest free point within `range`, in the cells whose index `accepts` passes. It
    /// searches square rings of cells, outward from the position.
    #[cold]
    pub(super) fn locate_by_search(
        &self,
        position: VecN<2>,
        range: f32,
        accepts: &dyn Fn(usize) -> bool,
    ) -> Option<SamplePoint> {
        let (layout, point) = (self.layout, self.layout.clamp(position, 0.0));
        let (start, columns, rows) = (layout.nearest_cell(point), layout.columns(), layout.rows());
        let mut nearest = (range * range, None);
        for ring in 0..columns.max(rows) {
            let gap = max(ring as f32 - 1.0, 0.0);
            if nearest.0 < gap * gap {
                break;
            }
            let (left, right) = (start.column().wrapping_sub(ring), start.column() + ring);
            for row in start.row().saturating_sub(ring)..rows.min(start.row() + ring + 1) {
                let mut offer = |column: usize| {
                    let cell = layout.cell(column, row);
                    let points = if column < columns { self.data(cell.index).points() } else { 0 };
                    let (square, bit) = nearest_point(points, point - cell.corner);
                    if square < nearest.0 && accepts(cell.index) {
                        nearest = (square, Some(SamplePoint::before(cell.corner + offset_of(bit))));
                    }
                };
                if row.abs_diff(start.row()) == ring {
                    (start.column().saturating_sub(ring)..columns.min(right + 1)).for_each(offer);
                } else {
                    offer(left);
                    offer(right);
                }
            }
        }
        nearest.1
    }
}

/// Returns the points in the first column of `right` that the body can move to from `left`.
#[inline(always)]
pub(super) fn x_crossings(left: u32, right: u32) -> Points {
    left >> 3 & right & FIRST_COLUMN
}

/// Returns the points in the first row of `above` that the body can move to from `below`.
#[inline(always)]
pub(super) fn y_crossings(below: u32, above: u32) -> Points {
    below >> 12 & above & FIRST_ROW
}
