//! The data that a terrain stores for each cell.
//!
//! A cell has 4 × 4 *sample points*, a quarter of a cell apart, starting at its lowest corner. A
//! point is *free* if the body fits there. The body can always move straight between two free
//! points that are next to each other in a row or a column, and a cell's free points are always
//! connected by such moves.

use crate::math::VecN;

/// The number of sample points along each side of a cell, and the distance between two of them.
pub(super) const SAMPLES: u32 = 4;
pub(super) const SPACING: f32 = 0.25;

/// A set of a cell's sample points. The point in column `i` and row `j` is bit `4 j + i`.
pub(super) type Points = u32;

pub(super) const ALL_POINTS: Points = 0xffff;
pub(super) const FIRST_COLUMN: Points = 0x1111;
pub(super) const FIRST_ROW: Points = 0x000f;
/// The row and the column through the center of the cell.
pub(super) const MIDDLE_LINES: Points = 0x4f44;

/// Crowding is stored in steps of this much cost.
pub(crate) const CROWDING_STEP: f32 = 0.25;
const MAX_CROWDING: u32 = 0x7f;

const SOLID: u32 = 1 << 16;
const CROWDING_SHIFT: u32 = 17;
const COST_SHIFT: u32 = 24;

/// One element of a terrain's storage. From the lowest bit up, it holds the free points (16 bits),
/// whether the cell is a solid tile (1), the crowding (7) and the cost (8).
#[derive(Clone, Copy)]
pub(crate) struct CellData(pub(crate) u32);

impl CellData {
    /// A cell of cost 1, with no free points.
    pub(super) const BLOCKED: Self = Self(1 << COST_SHIFT);

    #[inline]
    pub(super) fn points(self) -> Points {
        self.0 & ALL_POINTS
    }

    #[inline]
    pub(super) fn with_points(self, points: Points) -> Self {
        Self(self.0 & !ALL_POINTS | points)
    }

    #[inline]
    pub(super) fn is_solid(self) -> bool {
        self.0 & SOLID != 0
    }

    #[inline]
    pub(super) fn with_solid(self, is_solid: bool) -> Self {
        Self(self.0 & !SOLID | if is_solid { SOLID } else { 0 })
    }

    /// Returns the crowding, in steps of [`CROWDING_STEP`].
    #[inline]
    pub(crate) fn crowding(self) -> u32 {
        self.0 >> CROWDING_SHIFT & MAX_CROWDING
    }

    #[inline]
    pub(crate) fn with_crowding(self, steps: u32) -> Self {
        Self(self.0 & !(MAX_CROWDING << CROWDING_SHIFT) | steps.min(MAX_CROWDING) << CROWDING_SHIFT)
    }

    #[inline]
    pub(super) fn with_cost(self, cost: u8) -> Self {
        Self(self.0 & !(0xff << COST_SHIFT) | u32::from(cost.max(1)) << COST_SHIFT)
    }

    /// Returns the cost of a unit of distance, including the crowding.
    #[inline]
    pub(super) fn total_cost(self) -> f32 {
        self.cost_in_steps() as f32 * CROWDING_STEP
    }

    /// Returns the total cost in steps of [`CROWDING_STEP`].
    #[inline]
    pub(super) fn cost_in_steps(self) -> i32 {
        ((self.0 >> COST_SHIFT) * 4 + self.crowding()) as i32
    }
}

/// Returns the offset of a sample point from its cell's corner, given the number of its bit.
#[inline]
pub(super) fn offset_of(bit: u32) -> VecN<2> {
    VecN([f32::from(bit as u8 & 3), f32::from(bit as u8 >> 2 & 3)]) * SPACING
}

/// Returns the point that is nearest to `offset`, as its squared distance and the number of its
/// bit. The distance is `+inf` if there are no points.
pub(super) fn nearest_point(mut points: Points, offset: VecN<2>) -> (f32, u32) {
    let mut nearest = (f32::INFINITY, 0);
    while points != 0 {
        let bit = points.trailing_zeros();
        let difference = offset_of(bit) - offset;
        if difference.dot(difference) < nearest.0 {
            nearest = (difference.dot(difference), bit);
        }
        points &= points - 1;
    }
    nearest
}

/// Returns whether a connected group of points fills a rectangle.
#[inline]
pub(super) fn is_rectangle(points: Points) -> bool {
    let first = points.trailing_zeros();
    points == (points >> (first & 12) & FIRST_ROW) * (points >> (first & 3) & FIRST_COLUMN)
}

/// Returns the points and their neighbors in rows and columns. Bits above the 16th may be set.
#[inline]
pub(super) fn grown(points: Points) -> Points {
    let in_rows = points << 1 & !FIRST_COLUMN | (points & !FIRST_COLUMN) >> 1;
    points | in_rows | points << SAMPLES | points >> SAMPLES
}

/// Returns the largest connected group of points.
///
/// A cell has only one cost to go, so it cannot serve both sides of a wall that cuts it in two.
#[inline]
pub(super) fn largest_group(mut points: Points) -> Points {
    if points == ALL_POINTS {
        return points;
    }
    let mut largest: Points = 0;
    while points != 0 {
        let (mut group, mut previous) = (points & points.wrapping_neg(), 0);
        while group != previous {
            previous = group;
            group = grown(group) & points;
        }
        if largest == 0 || group.count_ones() > largest.count_ones() {
            largest = group;
        }
        points &= !group;
    }
    largest
}
