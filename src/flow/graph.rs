//! A terrain as a graph. Two cells are *linked* if they share a side, and the body can cross it from
//! a free point of one to a free point of the other. There are no diagonal links.

use super::cell::{
    ALL_POINTS, CellData, FIRST_COLUMN, FIRST_ROW, Points, SAMPLES, SPACING, nearest_point,
    offset_of,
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

    /// Returns the unit vector that points out through this side.
    #[inline]
    pub(super) fn normal(self) -> VecN<2> {
        let sign = f32::from(u8::from(self.is_positive)) * 2.0 - 1.0;
        self.along_first(VecN([sign, 0.0]))
    }

    /// Reorders the components so that the one that crosses this side is first, or reverses that.
    #[inline]
    pub(super) fn along_first(self, VecN([x, y]): VecN<2>) -> VecN<2> {
        VecN(if self.is_y { [y, x] } else { [x, y] })
    }
}

/// The data of a terrain without its storage type, so that the searches are compiled only once.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub(super) layout: &'a Layout,
    pub(super) cells: &'a [u32],
}

/// The free point that stands for a position, and its cell.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub(super) cell: Cell,
    pub(super) point: VecN<2>,
}

impl Graph<'_> {
    #[inline(always)]
    pub(super) fn data(&self, index: usize) -> CellData {
        self.cells.get(index).map_or(CellData::BLOCKED, |&data| CellData(data))
    }

    /// Returns the index of the cell beyond a side. It is meaningful only if the two are linked.
    #[inline(always)]
    pub(super) fn beside(&self, index: usize, side: Side) -> usize {
        let stride = if side.is_y { self.layout.columns() } else { 1 };
        if side.is_positive { index.wrapping_add(stride) } else { index.wrapping_sub(stride) }
    }

    /// Returns the cell beyond a side. It is meaningful only if the two are linked.
    #[inline(always)]
    pub(super) fn step(&self, cell: Cell, side: Side) -> Cell {
        Cell { index: self.beside(cell.index, side), corner: cell.corner + side.normal() }
    }

    /// Returns where the body can cross a side. Bit `k` stands for the `k`th row or column of points.
    #[inline(always)]
    pub(super) fn crossings(&self, index: usize, side: Side) -> u32 {
        let (own, other) = (self.data(index).0, self.data(self.beside(index, side)).0);
        let (low, high) = if side.is_positive { (own, other) } else { (other, own) };
        // The product gathers bits 0, 4, 8 and 12 into bits 12 to 15.
        if side.is_y {
            y_crossings(low, high)
        } else {
            (x_crossings(low, high) * 0x1248) >> 12 & 0xf
        }
    }

    /// Returns the neighbors toward -x, +x, -y and +y. The cell itself stands in for each one that it
    /// is not linked to, which saves the callers a branch.
    #[inline(always)]
    pub(super) fn neighbors(&self, index: usize) -> [usize; 4] {
        let (own, columns) = (self.data(index).0, self.layout.columns());
        let (left, right) = (index.wrapping_sub(1), index.wrapping_add(1));
        let (below, above) = (index.wrapping_sub(columns), index.wrapping_add(columns));
        let linked = |other: usize, crossings: Points| if crossings != 0 { other } else { index };
        [
            linked(left, x_crossings(self.data(left).0, own)),
            linked(right, x_crossings(own, self.data(right).0)),
            linked(below, y_crossings(self.data(below).0, own)),
            linked(above, y_crossings(own, self.data(above).0)),
        ]
    }

    /// Returns the cell of a sample point if that point is free, given its column and row among all
    /// the points of the grid.
    #[inline(always)]
    pub(super) fn free_cell(&self, column: u32, row: u32) -> Option<Cell> {
        let cell = self.layout.cell((column / SAMPLES) as usize, (row / SAMPLES) as usize);
        let bit = row % SAMPLES * SAMPLES + column % SAMPLES;
        (self.data(cell.index).0 >> bit & 1 != 0).then_some(cell)
    }

    /// Returns the nearest free point, if one is within a quarter of a cell on both axes. In a
    /// wholly free cell, the position stands for itself.
    #[inline]
    pub(super) fn locate_nearby(&self, position: VecN<2>) -> Option<Location> {
        let point = self.layout.clamp(position, SPACING);
        let cell = self.layout.nearest_cell(point);
        if self.data(cell.index).points() == ALL_POINTS {
            return Some(Location { cell, point });
        }
        let VecN([x, y]) = point / SPACING;
        let (column, row) = (x as i32, y as i32);
        let mut nearest = (f32::INFINITY, None);
        for (column, row) in
            [(column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1)]
        {
            let sample = VecN([column as f32, row as f32]) * SPACING;
            let square = (sample - point).dot(sample - point);
            if let Some(cell) = self.free_cell(column as u32, row as u32)
                && square < nearest.0
            {
                nearest = (square, Some(Location { cell, point: sample }));
            }
        }
        nearest.1
    }

    /// Returns the nearest free point at any distance, or `None` if there is none. It searches
    /// square rings of cells, outward from the position.
    #[cold]
    pub(super) fn locate_by_search(&self, position: VecN<2>) -> Option<Location> {
        let (layout, point) = (self.layout, self.layout.clamp(position, 0.0));
        let (start, columns, rows) = (layout.nearest_cell(point), layout.columns(), layout.rows());
        let mut nearest = (f32::INFINITY, None);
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
                    if square < nearest.0 {
                        let point = cell.corner + offset_of(bit);
                        nearest = (square, Some(Location { cell, point }));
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
fn x_crossings(left: u32, right: u32) -> Points {
    left >> 3 & right & FIRST_COLUMN
}

/// Returns the points in the first row of `above` that the body can move to from `below`.
#[inline(always)]
fn y_crossings(below: u32, above: u32) -> Points {
    below >> 12 & above & FIRST_ROW
}
