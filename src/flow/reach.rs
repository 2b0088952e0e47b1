//! Decides whether a start or a goal can be trusted to connect to its nearest free point. Positions
//! are in grid coordinates.

use super::cell::SPACING;
use super::draw::distance_across_wall;
use super::layout::Cell;
use super::terrain::Terrain;
use crate::math::{VecN, max};

/// Among walls, a start further than this from every free point may be in a closed pocket.
const MAX_START_GAP: f32 = 0.51;

impl<S: AsRef<[u32]>> Terrain<S> {
    /// Returns whether a body at `start` can be expected to reach the free `point` nearest to it.
    pub(super) fn connects(&self, start: VecN<2>, point: VecN<2>) -> bool {
        let layout = self.layout();
        let gap = point - layout.clamp(start, SPACING);
        if !self.is_tiled {
            return self.has_no_wall_across(gap) && gap.max_abs() < MAX_START_GAP;
        }
        let is_in_rock = !layout.contains(start)
            || self.graph().data(layout.nearest_cell(start).index).is_solid();
        // A body that overlaps a tile can move out of it. One that fits, but not beside a free
        // point, is in a pocket.
        let can_move_out = || self.overlaps_tile(start) && self.has_no_wall_across(gap);
        !is_in_rock && (gap.max_abs() <= SPACING || can_move_out())
    }

    /// Returns the cell from which the body can reach a goal, if there is one.
    pub(super) fn cell_of_goal(&self, goal: VecN<2>) -> Option<Cell> {
        let (layout, point) = (self.layout(), self.graph().locate_nearby(goal)?);
        let is_open = if self.is_tiled {
            self.connects(goal, point.position()) && !self.overlaps_tile(goal)
        } else {
            self.has_no_wall_across(point.position() - layout.clamp(goal, SPACING))
        };
        let is_beside = layout.contains(goal) && (point.position() - goal).max_abs() <= SPACING;
        (is_open && is_beside).then(|| point.cell(&layout))
    }

    /// Returns whether the `gap` from a body to a free point is too short to hold a wall.
    fn has_no_wall_across(&self, gap: VecN<2>) -> bool {
        gap.polar().length < distance_across_wall(&self.layout(), self.radius())
    }

    /// Returns whether the body overlaps a solid tile. The sample points cannot tell that exactly.
    fn overlaps_tile(&self, point: VecN<2>) -> bool {
        // A body can rest against a wall, so rounding error must not count as an overlap.
        let (layout, radius) = (&self.layout(), 0.999 * self.radius() / self.layout().cell_size());
        layout.clamp(point, radius) != point
            || layout.cells_near([point; 2], radius).cells(layout).any(|cell| {
                let VecN([x, y]) = point - cell.center();
                let gap = VecN([max(x.abs() - 0.5, 0.0), max(y.abs() - 0.5, 0.0)]);
                gap.dot(gap) < radius * radius && self.graph().data(cell.index).is_solid()
            })
    }
}
