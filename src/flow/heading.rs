//! Reads a field: finds the direction in which an agent should move.
//!
//! 1. The preferred direction is a smooth blend of the slopes of the four cells around the agent.
//!    Next to a source, it points straight at the goal.
//! 2. `opening.rs` turns it, if necessary, to aim through the opening into a lower cell.
//! 3. `detour.rs` replaces it if an obstacle inside the agent's own cell is in the way.
//!
//! The agent therefore keeps reaching lower cells. The blend alone could lead it into a corner, or
//! back and forth where two equally good routes part.

use super::cell::SPACING;
use super::graph::{Location, Side};
use super::layout::Cell;
use super::lookup::{Exit, Lookup, Sample, slope};
use super::opening::Opening;
use crate::math::{VecN, min};

/// An agent that is further than this from every free point first heads for the nearest, in cells.
const MAX_DRIFT: f32 = 0.5;

/// Where an agent should move.
pub(super) enum Heading {
    /// Straight to the end of its route, which is at this offset in ground coordinates.
    Arrive(VecN<2>),
    /// Back to the nearest free point, which is at this offset in grid coordinates.
    Return(VecN<2>),
    /// Around an obstacle, by way of the point at this offset in grid coordinates.
    Detour(VecN<2>),
    /// Along this vector, which has any length but zero.
    Along(VecN<2>),
}

impl Lookup<'_> {
    /// Returns `None` if the terrain has changed so that no lower cell is linked.
    #[inline]
    pub(super) fn heading(&self, sample: &Sample) -> Option<Heading> {
        let drift = sample.location.point - sample.position;
        if drift.dot(drift) > MAX_DRIFT * MAX_DRIFT {
            Some(Heading::Return(drift))
        } else if sample.value.is_source() {
            Some(self.heading_in_source(sample))
        } else {
            self.heading_downhill(sample)
        }
    }

    fn heading_in_source(&self, sample: &Sample) -> Heading {
        let &Sample { position, location: Location { cell, .. }, .. } = sample;
        let to_end = self.offset_to_end(sample, cell);
        let offset = to_end / self.graph.layout.cell_size();
        if offset.max_abs() >= SPACING
            && !self.graph.is_clear(cell, position, offset)
            && let Some(detour) = self.graph.detour_to(cell, position, position + offset)
        {
            return Heading::Detour(detour);
        }
        Heading::Arrive(to_end)
    }

    #[inline]
    fn heading_downhill(&self, sample: &Sample) -> Option<Heading> {
        let &Sample { position, location: Location { cell, .. }, .. } = sample;
        let (graph, local) = (self.graph, position - cell.corner);
        let exits @ [on_x, on_y] = self.exits(cell.index);
        let Exit { side: steepest, fall } = if on_y.fall > on_x.fall { on_y } else { on_x };
        if fall == 0.0 {
            return None;
        }
        let to_end = self.source_ahead(cell, steepest).map(|it| self.offset_to_end(sample, it));
        let preferred = match to_end {
            Some(to_end) => to_end / graph.layout.cell_size(),
            None => self.blend(cell, exits, local),
        };
        // So near the end, the way there may cut across any of the cells around it.
        if let Some(to_end) = to_end.filter(|_| preferred.max_abs() < SPACING) {
            return Some(Heading::Arrive(to_end));
        }
        let opening = if self.has_open_corner(cell.index, exits) {
            Opening::of_two(graph, cell.index, [on_x.side, on_y.side], local, preferred)
        } else {
            Opening::of(graph, cell.index, steepest)
        };
        let to_end = to_end.filter(|_| opening.admits(local, preferred));
        let direction = if to_end.is_some() { preferred } else { opening.aim(local, preferred) };
        if !graph.is_clear(cell, position, opening.part_before(local, direction))
            && let Some(detour) = graph.detour_across(cell, position, steepest)
        {
            return Some(Heading::Detour(detour));
        }
        Some(to_end.map_or(Heading::Along(direction), Heading::Arrive))
    }

    /// Returns a source that is beyond this side of a cell, or linked to that neighbor's own sides.
    #[inline]
    fn source_ahead(&self, cell: Cell, side: Side) -> Option<Cell> {
        let next = self.graph.step(cell, side);
        if self.value(next.index).is_source() {
            return Some(next);
        }
        let leads_to_source = |&turn: &Side| {
            self.value(self.graph.beside(next.index, turn)).is_source()
                && self.graph.crossings(next.index, turn) != 0
        };
        let turns = [false, true].map(|is_positive| Side { is_y: !side.is_y, is_positive });
        turns.into_iter().find(leads_to_source).map(|turn| self.graph.step(next, turn))
    }

    /// Returns whether both exits lead down, and the body can pass over the corner between them.
    #[inline]
    fn has_open_corner(&self, index: usize, [on_x, on_y]: [Exit; 2]) -> bool {
        let (own_row, next_row) = if on_y.side.is_positive { (3, 0) } else { (0, 3) };
        let beyond = self.graph.beside(index, on_y.side);
        (on_x.fall > 0.0)
            & (on_y.fall > 0.0)
            & (self.graph.crossings(index, on_x.side) >> own_row & 1 != 0)
            & (self.graph.crossings(beyond, on_x.side) >> next_row & 1 != 0)
    }

    /// Returns the bilinear mean of the slopes of the linked cells around the agent, which is at
    /// `local` from the corner of its cell.
    #[inline]
    fn blend(&self, cell: Cell, exits: [Exit; 2], local: VecN<2>) -> VecN<2> {
        let (own, offset) = (slope(exits), local - VecN([0.5; 2]));
        let [side_x, side_y] = Side::facing(offset);
        let (u, v) = (min(offset.0[0].abs(), 0.75), min(offset.0[1].abs(), 0.75));
        let is_linked = |index, side| self.graph.crossings(index, side) != 0;
        let (on_x, on_y) =
            (self.graph.beside(cell.index, side_x), self.graph.beside(cell.index, side_y));
        let (has_x, has_y) = (is_linked(cell.index, side_x), is_linked(cell.index, side_y));
        let has_diagonal = has_x & is_linked(on_x, side_y) | has_y & is_linked(on_y, side_x);
        let (to_x, to_y) = (side_x.normal(), side_y.normal());
        let mut total = (1.0 - u) * (1.0 - v);
        let mut sum = own * total;
        for (is_linked, index, shift, weight) in [
            (has_x, on_x, to_x, u * (1.0 - v)),
            (has_y, on_y, to_y, (1.0 - u) * v),
            (has_diagonal, self.graph.beside(on_x, side_y), to_x + to_y, u * v),
        ] {
            if is_linked && self.value(index).is_settled() {
                // Where routes part, the mean of their slopes would point at the obstacle between.
                let other = slope(self.exits(index));
                sum = sum + (shift + if other.dot(own) >= 0.0 { other } else { own }) * weight;
                total += weight;
            }
        }
        // With all four cells, the shifts cancel the offset. With fewer, the remainder draws the
        // agent away from the wall.
        sum / total - offset
    }
}
