//! Draws obstacles into a terrain, by removing the sample points at which the body does not fit.
//!
//! Each obstacle is grown by the body's radius and filled one row of points at a time, so the work
//! is proportional to its area. The result does not depend on the order of the obstacles, or on the
//! region that is being drawn.

use core::ops::Range;

use super::cell::{
    ALL_POINTS, CellData, FIRST_COLUMN, FIRST_ROW, Points, SAMPLES, SPACING, largest_group,
};
use super::layout::{Layout, Region};
use crate::math::{Polar, VecN, max, min, sqrt};
use crate::walls::wall::SKIN_FRACTION;

/// The room that the body needs beside a wall, in skin widths. `Walls::step` keeps one, and the
/// rest covers rounding error here.
const SKINS_OF_ROOM: f32 = 1.5;
/// A smaller body is drawn with this radius, in cells. The sample points could not tell the two
/// sides of a thinner obstacle apart.
const MIN_RADIUS: f32 = 0.24;
/// An obstacle of this radius, in cells, has a skin that is wider than any grid.
const HUGE_RADIUS: f32 = 1e12;

/// A region of a terrain that is being drawn. Its methods take grid coordinates.
pub(super) struct Canvas<'a> {
    layout: &'a Layout,
    region: Region,
    cells: &'a mut [u32],
    /// The distance that the body's center keeps from a thin wall.
    clearance: f32,
}

/// Returns the distance in cells that the center of a body keeps from a thin wall.
fn clearance(layout: &Layout, radius: f32) -> f32 {
    let radius = max(radius / layout.cell_size(), MIN_RADIUS);
    // The skin is widest at the largest coordinate, whether in the world or on the grid.
    let low = VecN(layout.origin()) / layout.cell_size();
    let extent = max(max(low.max_abs(), (low + layout.size()).max_abs()), layout.size().max_abs());
    radius + SKINS_OF_ROOM * SKIN_FRACTION * (extent + radius)
}

/// Returns the cells whose points an obstacle inside this box can change. Beyond its clearance, a
/// shape can remove the nearest point.
pub(super) fn affected_cells(layout: &Layout, radius: f32, corners: [VecN<2>; 2]) -> Region {
    layout.cells_near(corners, clearance(layout, radius) + 2.0 * SPACING)
}

/// Returns the least distance in cells from a body to a free point on the other side of a wall.
pub(super) fn distance_across_wall(layout: &Layout, radius: f32) -> f32 {
    radius / layout.cell_size() + clearance(layout, radius)
}

impl<'a> Canvas<'a> {
    /// Starts a drawing, in which all of the region is free except for solid tiles.
    pub(super) fn new(
        layout: &'a Layout,
        radius: f32,
        cells: &'a mut [u32],
        region: Region,
    ) -> Self {
        let mut canvas = Self { layout, region, cells, clearance: clearance(layout, radius) };
        canvas.map_points(|column, row, data| {
            // No point on the edge of the grid is free, so the end of a row never links to the
            // start of the next.
            let edges =
                if column == 0 { FIRST_COLUMN } else { 0 } | if row == 0 { FIRST_ROW } else { 0 };
            if data.is_solid() { 0 } else { ALL_POINTS & !edges }
        });
        canvas
    }

    /// Returns the cells of the region.
    pub(super) fn region(&self) -> &Region {
        &self.region
    }

    /// Returns the distance from the region within which a thin wall affects it.
    pub(super) fn range(&self) -> f32 {
        self.clearance + SPACING
    }

    pub(super) fn is_solid(&self, column: usize, row: usize) -> bool {
        let index = self.layout.cell(column, row).index;
        self.cells.get(index).is_none_or(|&data| CellData(data).is_solid())
    }

    /// Replaces the free points of each cell in the region, row by row.
    #[inline]
    pub(super) fn map_points(&mut self, mut points: impl FnMut(usize, usize, CellData) -> Points) {
        for row in self.region.rows.clone() {
            let columns = self.region.columns.clone();
            for (column, data) in columns.clone().zip(self.cells_in(row, columns)) {
                *data = CellData(*data).with_points(points(column, row, CellData(*data))).0;
            }
        }
    }

    /// Leaves each cell with one connected group of points. Call it after drawing the walls.
    pub(super) fn finish(&mut self) {
        self.map_points(|_, _, data| largest_group(data.points()));
    }

    /// Draws a wall of this `radius` around the segment from `from` to `to`.
    pub(super) fn draw_capsule(&mut self, from: VecN<2>, to: VecN<2>, radius: f32) {
        let radius = self.clearance + radius * (1.0 + SKINS_OF_ROOM * SKIN_FRACTION);
        if radius > HUGE_RADIUS {
            return self.map_points(|_, _, _| 0);
        }
        let shape = GrownWall::new(from / SPACING, to / SPACING, radius / SPACING);
        for row in samples_within(shape.height(), &self.region.rows) {
            self.clear_span(row, shape.span(row));
        }
        // The side of the shape can cross a column between two rows of points, and block the move
        // from one to the other. The shape is convex, so that happens only in its outer columns.
        let shape = shape.transposed();
        let mut columns = samples_within(shape.height(), &self.region.columns);
        while columns.next().is_some_and(|it| self.clear_if_thin(it, shape.span(it))) {}
        while columns.next_back().is_some_and(|it| self.clear_if_thin(it, shape.span(it))) {}
    }

    /// Draws a thin wall in the shape of a circle.
    pub(super) fn draw_ring(&mut self, center: VecN<2>, radius: f32) {
        let width = self.clearance + radius * SKINS_OF_ROOM * SKIN_FRACTION;
        if max(radius, width) > HUGE_RADIUS {
            return self.map_points(|_, _, _| 0);
        }
        let disc =
            |radius: f32| GrownWall::new(center / SPACING, center / SPACING, radius / SPACING);
        let (outer, inner) = (disc(radius + width), disc(max(radius - width, 0.0)));
        for row in samples_within(outer.height(), &self.region.rows) {
            let ([left, right], [inner_left, inner_right]) = (outer.span(row), inner.span(row));
            self.clear_span(row, [left, min(inner_left, right)]);
            self.clear_span(row, [max(inner_right, left), right]);
        }
    }

    /// Removes the points of a row that lie in a span. A span between two points blocks the move
    /// from one to the other, so it removes the nearer of them.
    #[inline]
    fn clear_span(&mut self, row: u32, span: [f32; 2]) {
        let mut columns = samples_in(span);
        if columns.is_empty() {
            columns = nearest_sample(span);
        }
        self.clear(row, columns);
    }

    /// Works like [`Self::clear_span`] on a column, if the span holds no point. Returns whether the
    /// span is so short that the next column's might hold none.
    fn clear_if_thin(&mut self, column: u32, span @ [low, high]: [f32; 2]) -> bool {
        if samples_in(span).is_empty() {
            for row in intersection(nearest_sample(span), &self.region.rows) {
                self.clear(row, column..column + 1);
            }
        }
        high - low < 1.5
    }

    #[inline]
    fn clear(&mut self, row: u32, columns: Range<u32>) {
        let Range { start, end } = intersection(columns, &self.region.columns);
        if start >= end {
            return;
        }
        let (first, last) = ((start / SAMPLES) as usize, ((end - 1) / SAMPLES) as usize);
        let cells = self.cells_in((row / SAMPLES) as usize, first..last + 1);
        let Some((last_cell, others)) = cells.split_last_mut() else { return };
        let shift = row % SAMPLES * SAMPLES;
        let mut points = FIRST_ROW << (start % SAMPLES) & FIRST_ROW;
        for cell in others {
            *cell &= !(points << shift);
            points = FIRST_ROW;
        }
        *last_cell &= !((points & FIRST_ROW >> (end.wrapping_neg() % SAMPLES)) << shift);
    }

    #[inline]
    fn cells_in(&mut self, row: usize, columns: Range<usize>) -> &mut [u32] {
        let first = self.layout.cell(columns.start, row).index;
        self.cells.get_mut(first..first.wrapping_add(columns.len())).unwrap_or_default()
    }
}

/// Returns the whole numbers in a span, apart from 0, where no point is ever free.
#[inline]
fn samples_in([low, high]: [f32; 2]) -> Range<u32> {
    // The casts saturate, and turn a negative number into 0.
    (low as u32).saturating_add(1)..(high as u32).saturating_add(1)
}

/// Returns the whole number nearest to the middle of a span, unless the span is empty.
fn nearest_sample([low, high]: [f32; 2]) -> Range<u32> {
    let nearest = ((low + high) / 2.0 + 0.5) as u32;
    if low <= high { nearest..nearest.saturating_add(1) } else { 0..0 }
}

#[inline]
fn samples_within(span: [f32; 2], cells: &Range<usize>) -> Range<u32> {
    intersection(samples_in(span), cells)
}

/// Returns those of the rows or columns of points that belong to a range of cells.
#[inline]
fn intersection(samples: Range<u32>, cells: &Range<usize>) -> Range<u32> {
    samples.start.max(cells.start as u32 * SAMPLES)..samples.end.min(cells.end as u32 * SAMPLES)
}

/// A wall grown by the clearance, in coordinates in which the sample points are the whole numbers.
struct GrownWall {
    ends: [VecN<2>; 2],
    radius: f32,
    /// The offset from the segment to one of the two straight sides.
    side: VecN<2>,
}

impl GrownWall {
    fn new(from: VecN<2>, to: VecN<2>, radius: f32) -> Self {
        let side = Polar::between(from, to).direction.perpendicular() * radius;
        Self { ends: [from, to], radius, side }
    }

    /// Returns the shape with x and y swapped.
    fn transposed(&self) -> Self {
        let (swap, [from, to]) = (|VecN([x, y]): VecN<2>| VecN([y, x]), self.ends);
        Self { ends: [swap(from), swap(to)], radius: self.radius, side: swap(self.side) }
    }

    /// Returns the lowest and highest y.
    fn height(&self) -> [f32; 2] {
        let [VecN([_, from]), VecN([_, to])] = self.ends;
        [min(from, to) - self.radius, max(from, to) + self.radius]
    }

    /// Returns the lowest and highest x in a row, or `[+inf, -inf]` if the shape misses the row.
    #[inline]
    fn span(&self, row: u32) -> [f32; 2] {
        let (y, [from, to]) = (row as i32 as f32, self.ends);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for VecN([center_x, center_y]) in self.ends {
            let square = (self.radius - (y - center_y)) * (self.radius + (y - center_y));
            if square >= 0.0 {
                let half = sqrt(square);
                (low, high) = (min(low, center_x - half), max(high, center_x + half));
            }
        }
        let VecN([run, rise]) = to - from;
        for VecN([start_x, start_y]) in [from + self.side, from - self.side] {
            // A horizontal side gives a non-finite fraction, and its ends are on the circles.
            let fraction = (y - start_y) / rise;
            if (0.0..=1.0).contains(&fraction) {
                let x = start_x + run * fraction;
                (low, high) = (min(low, x), max(high, x));
            }
        }
        [low, high]
    }
}
