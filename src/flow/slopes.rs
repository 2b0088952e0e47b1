//! The slope of a field in the four cells whose centers surround a position.
//!
//! The four cells go through the same arithmetic without branches, so that the compiler can use
//! SIMD. They are in the order lower left, lower right, upper left, upper right.

use core::array::from_fn;

use super::cell::ALL_POINTS;
use super::graph::{Graph, x_crossings, y_crossings};
use super::layout::Cell;
use super::value::Value;
use crate::math::{VecN, max};

const COLUMN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
const ROW: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

pub(super) struct Slopes {
    /// The direction in which each cell's cost to go falls. The sizes of its two components add up
    /// to 1, unless both are 0.
    x: [f32; 4],
    y: [f32; 4],
    values: [u32; 4],
    /// Which of the four is the agent's own cell.
    own: usize,
    /// Bit `k` is set if cell `k` is the agent's own, or is linked to it within the four.
    linked: u32,
    /// Whether every point of the four cells is free.
    is_open: bool,
    /// The position, from the center of the first cell.
    offset: VecN<2>,
}

impl Slopes {
    /// `position` is in grid coordinates, and in or near `cell`.
    #[inline(always)]
    pub(super) fn around(graph: Graph<'_>, values: &[u32], cell: Cell, position: VecN<2>) -> Self {
        // These cells do not depend on `cell`, so the processor can fetch them while it finds that.
        let (VecN([x, y]), columns) = (position + VecN([0.5; 2]), graph.layout.columns());
        let last = graph.layout.cell(x as i32 as usize, y as i32 as usize);
        let start = last.index.wrapping_sub(2 * columns + 2);
        let (data, values) =
            (Window::of(graph.cells, start, columns), Window::of(values, start, columns));
        let (mut rightward, mut upward, mut fall_x, mut fall_y) =
            ([0; 4], [0; 4], [0.0; 4], [0.0; 4]);
        for k in 0..4 {
            rightward[k] = x_crossings(data.own[k], data.right[k]);
            upward[k] = y_crossings(data.own[k], data.above[k]);
            let own = Value(values.own[k]);
            let fall = |crossings: u32, other: u32| own.fall_to(Value(other), crossings != 0);
            let steeper = |before: f32, after: f32| if after > before { after } else { -before };
            let left = fall(x_crossings(data.left[k], data.own[k]), values.left[k]);
            let below = fall(y_crossings(data.below[k], data.own[k]), values.below[k]);
            let x = steeper(left, fall(rightward[k], values.right[k]));
            let y = steeper(below, fall(upward[k], values.above[k]));
            let total = x.abs() + y.abs() + f32::MIN_POSITIVE;
            (fall_x[k], fall_y[k]) = (x / total, y / total);
        }
        let (VecN([own_x, own_y]), VecN([last_x, last_y])) = (cell.corner, last.corner);
        let own = usize::from(own_x == last_x) + 2 * usize::from(own_y == last_y);
        let (across, along) = (|k: usize| rightward[k & 2] != 0, |k: usize| upward[k & 1] != 0);
        let has_diagonal = across(own) & along(own ^ 1) | along(own) & across(own ^ 2);
        let linked = 1 << own
            | u32::from(across(own)) << (own ^ 1)
            | u32::from(along(own)) << (own ^ 2)
            | u32::from(has_diagonal) << (own ^ 3);
        let offset = VecN([x, y]) - last.corner;
        let is_open = data.own.into_iter().fold(ALL_POINTS, |all, it| all & it) == ALL_POINTS;
        Self { x: fall_x, y: fall_y, values: values.own, own, linked, is_open, offset }
    }

    /// Returns the slope of the agent's own cell.
    #[inline]
    pub(super) fn own(&self) -> VecN<2> {
        VecN([self.x[self.own % 4], self.y[self.own % 4]])
    }

    /// Returns whether the four cells have no obstacle, and their routes all go the same way.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        (0..4).fold(self.is_open, |all, k| all & (self.alignment(k) > 0.0))
    }

    #[inline(always)]
    fn alignment(&self, k: usize) -> f32 {
        VecN([self.x[k % 4], self.y[k % 4]]).dot(self.own())
    }

    /// Returns whether any of the four cells is a source.
    #[inline]
    pub(super) fn has_source(&self) -> bool {
        self.values.into_iter().fold(false, |any, value| any | Value(value).is_source())
    }

    /// Returns the bilinear weight of a cell, or 0 if it is not linked.
    #[inline(always)]
    fn weight(&self, k: usize) -> f32 {
        let VecN([u, v]) = self.offset;
        let weight = (1.0 - COLUMN[k % 4] - u).abs() * (1.0 - ROW[k % 4] - v).abs();
        if self.linked & 1 << k != 0 { weight } else { 0.0 }
    }

    /// Returns the direction of the bilinear mean of the linked cells' slopes.
    #[inline]
    pub(super) fn blend(&self) -> VecN<2> {
        let VecN([own_x, own_y]) = self.own();
        let (mut sum_x, mut sum_y, mut weights) = ([0.0; 4], [0.0; 4], [0.0; 4]);
        for k in 0..4 {
            weights[k] = self.weight(k);
            // Where routes part, the mean of their slopes would point at the obstacle between them.
            let agrees = self.alignment(k) >= 0.0;
            sum_x[k] = weights[k] * (COLUMN[k] + if agrees { self.x[k] } else { own_x });
            sum_y[k] = weights[k] * (ROW[k] + if agrees { self.y[k] } else { own_y });
        }
        let total = |[a, b, c, d]: [f32; 4]| (a + c) + (b + d);
        // With all four cells, their places cancel the offset. With fewer, the remainder draws the
        // agent away from the wall.
        VecN([total(sum_x), total(sum_y)]) - self.offset * total(weights)
    }

    /// Returns the bilinear mean of the linked cells' costs to go. Toward a missing cell, it
    /// continues the slope of the agent's own, which has this `cost`.
    pub(super) fn cost_to_go(&self, cost: f32) -> f32 {
        let downhill = self.own().polar().direction * cost;
        let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
        for (k, value) in self.values.into_iter().map(Value).enumerate() {
            if value.is_settled() {
                let to_center = VecN([COLUMN[k % 4], ROW[k % 4]]) - self.offset;
                sum += self.weight(k) * (value.cost_to_go() + downhill.dot(to_center));
                total += self.weight(k);
            }
        }
        max(sum / total, 0.0)
    }
}

/// The elements of a terrain or a field for the four cells, and for their neighbors on each side.
struct Window {
    own: [u32; 4],
    left: [u32; 4],
    right: [u32; 4],
    below: [u32; 4],
    above: [u32; 4],
}

impl Window {
    /// `start` is the index of the lowest of the 4 × 4 cells around them.
    #[inline(always)]
    fn of(elements: &[u32], start: usize, columns: usize) -> Self {
        let whole_rows = || {
            let below = elements.get(start..)?;
            let lower = below.get(columns..)?;
            let upper = lower.get(columns..)?;
            let above = upper.get(columns..)?;
            Some([
                below.first_chunk()?,
                lower.first_chunk()?,
                upper.first_chunk()?,
                above.first_chunk()?,
            ])
        };
        let padded;
        let [below, lower, upper, above] = if let Some(rows) = whole_rows() {
            rows
        } else {
            padded = padded_rows(elements, start, columns);
            padded.each_ref()
        };
        Self {
            own: [lower[1], lower[2], upper[1], upper[2]],
            left: [lower[0], lower[1], upper[0], upper[1]],
            right: [lower[2], lower[3], upper[2], upper[3]],
            below: [below[1], below[2], lower[1], lower[2]],
            above: [upper[1], upper[2], above[1], above[2]],
        }
    }
}

/// An element beyond the slice is 0, which in a terrain means that nothing links to it.
#[cold]
fn padded_rows(elements: &[u32], start: usize, columns: usize) -> [[u32; 4]; 4] {
    let at = |offset: usize| elements.get(start.wrapping_add(offset)).copied().unwrap_or(0);
    from_fn(|row| from_fn(|column| at(row * columns + column)))
}
