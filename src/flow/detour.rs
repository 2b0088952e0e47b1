//! Leads an agent around an obstacle inside its own cell, such as the end of a thin wall.
//!
//! Positions and directions are in grid coordinates.

use super::cell::{Points, SAMPLES, SPACING, grown, is_rectangle, nearest_point, offset_of};
use super::graph::{Graph, SamplePoint, Side};
use super::layout::Cell;
use crate::math::{VecN, min};

impl Graph<'_> {
    /// Returns whether an agent in `cell` can move by `offset`, as far as the nearest sample points
    /// tell. It checks at most one cell's width of the move.
    #[inline]
    pub(super) fn is_clear(&self, cell: Cell, position: VecN<2>, offset: VecN<2>) -> bool {
        let (length, start) = (offset.max_abs(), position + VecN([SPACING / 2.0; 2]));
        if is_rectangle(self.data(cell.index).points()) && self.is_free(SamplePoint::before(start))
        {
            return true;
        }
        // The last step is a short one, to the end of the move.
        (1..=min(length / SPACING + 1.0, 4.0) as u8).all(|steps| {
            let fraction = min(1.0, f32::from(steps) * SPACING / length);
            self.is_free(SamplePoint::before(start + offset * fraction))
        })
    }

    /// Returns the offset to the next free point on the way to `end`, which is in the same cell.
    #[cold]
    pub(super) fn detour_to(&self, cell: Cell, position: VecN<2>, end: VecN<2>) -> Option<VecN<2>> {
        let points = self.data(cell.index).points();
        let (_, bit) = nearest_point(points, end - cell.corner);
        next_step(points, position - cell.corner, 1 << bit, None)
    }

    /// Returns the offset to the next free point on the way across a linked side.
    #[cold]
    pub(super) fn detour_across(
        &self,
        cell: Cell,
        position: VecN<2>,
        side: Side,
    ) -> Option<VecN<2>> {
        let (crossings, line) =
            (self.crossings(cell.index, side), if side.is_positive { SAMPLES - 1 } else { 0 });
        let bit =
            |place: u32| if side.is_y { SAMPLES * line + place } else { SAMPLES * place + line };
        let ends =
            (0..SAMPLES).fold(0, |ends, place| ends | (crossings >> place & 1) << bit(place));
        next_step(self.data(cell.index).points(), position - cell.corner, ends, Some(side))
    }
}

/// Returns the offset from `local` to the next point on the shortest path to one of `ends`. The
/// path continues across `side`, if there is one.
fn next_step(points: Points, local: VecN<2>, ends: Points, side: Option<Side>) -> Option<VecN<2>> {
    let start = nearest_point(points, local).1;
    let next = if ends >> start & 1 != 0 {
        offset_of(start) + side?.normal() * SPACING
    } else {
        // This is a breadth-first search from the ends, which stops one step before the start.
        let (neighbors, mut reached) = (grown(1 << start), ends);
        for _ in 0..SAMPLES * SAMPLES {
            if reached & neighbors != 0 {
                break;
            }
            reached = grown(reached) & points;
        }
        offset_of(nearest_point(reached & neighbors, local).1)
    };
    Some(next - local).filter(|offset| offset.max_abs() > SPACING / 64.0)
}
