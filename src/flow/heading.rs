//! Reads a field: finds the direction in which an agent should move.
//!
//! 1. The preferred direction is a smooth blend of the slopes of the four cells around the agent.
//!    Next to a source, it points straight at the goal.
//! 2. `opening.rs` turns it, if necessary, to aim through the opening into a lower cell.
//! 3. `detour.rs` replaces it if an obstacle inside the agent's own cell is in the way.
//!
//! The agent therefore keeps reaching lower cells. The blend alone could lead it into a corner, or
//! back and forth where two equally good routes part.

use core::f32::consts::SQRT_2;

use super::cell::{MIDDLE_LINES, SPACING};
use super::graph::Side;
use super::layout::Cell;
use super::lookup::{Lookup, Sample};
use super::opening::Opening;
use super::slopes::Slopes;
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
        let drift = sample.point - sample.position;
        if drift.dot(drift) > MAX_DRIFT * MAX_DRIFT {
            return Some(Heading::Return(drift));
        }
        let slopes = Slopes::around(self.graph, self.values, sample.cell, sample.position);
        let is_in_goal_cell = sample.value.is_source() && !sample.value.is_cut_off();
        if slopes.has_source()
            && !is_in_goal_cell
            && let Some(to_end) = self.end_within_reach(sample)
        {
            Some(Heading::Arrive(to_end))
        } else if sample.value.is_source() {
            Some(self.heading_in_source(sample))
        } else {
            self.heading_downhill(sample, &slopes)
        }
    }

    /// Returns the offset to an end of the routes that is too near for a wall to be in the way.
    ///
    /// A goal can lie on the border of a cell whose own route leads elsewhere. An agent that comes
    /// to rest on that goal must not be sent away by it.
    #[cold]
    fn end_within_reach(&self, sample: &Sample) -> Option<VecN<2>> {
        let (graph, own) = (self.graph, sample.cell);
        let [on_x, on_y] = Side::facing(sample.position - own.center());
        let range = min(SPACING * graph.layout.cell_size(), SQRT_2 * self.radius);
        let beside = graph.step(own, on_x);
        [beside, graph.step(own, on_y), graph.step(beside, on_y)].into_iter().find_map(|cell| {
            let value = self.value(cell.index);
            let counts = value.is_source()
                && !value.is_crevice()
                && (sample.value.is_cut_off() || !value.is_cut_off());
            counts.then(|| self.offset_to_end(sample, cell)).filter(|it| it.max_abs() < range)
        })
    }

    fn heading_in_source(&self, sample: &Sample) -> Heading {
        let &Sample { position, cell, .. } = sample;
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
    fn heading_downhill(&self, sample: &Sample, slopes: &Slopes) -> Option<Heading> {
        let &Sample { position, cell, .. } = sample;
        let (graph, local) = (self.graph, position - cell.corner);
        let (VecN([fall_x, fall_y]), sides @ [on_x, on_y]) =
            (slopes.own(), Side::facing(slopes.own()));
        if slopes.own() == VecN::ZERO {
            return None;
        }
        let is_y = fall_y.abs() > fall_x.abs();
        let steepest =
            Side { is_y, is_positive: is_y & on_y.is_positive | !is_y & on_x.is_positive };
        let to_end = self.source_ahead(cell, steepest).map(|it| self.offset_to_end(sample, it));
        let preferred = match to_end {
            Some(to_end) => to_end / graph.layout.cell_size(),
            None => slopes.blend(),
        };
        if slopes.is_plain() && to_end.is_none() {
            return Some(Heading::Along(preferred));
        }
        // So near the end, the way there may cut across any of the cells around it.
        if let Some(to_end) = to_end.filter(|_| preferred.max_abs() < SPACING) {
            return Some(Heading::Arrive(to_end));
        }
        let opening = if (fall_x != 0.0) & (fall_y != 0.0) & self.has_open_corner(cell.index, sides)
        {
            Opening::of_two(graph, cell.index, sides, local, preferred)
        } else {
            Opening::of(graph, cell.index, steepest)
        };
        let to_end = to_end.filter(|_| opening.admits(local, preferred));
        let direction = if to_end.is_some() {
            opening.part_before(local, preferred)
        } else {
            opening.aim(local, preferred)
        };
        if self.may_need_detour(cell)
            && !graph.is_clear(cell, position, direction)
            && let Some(detour) = graph.detour_across(cell, position, steepest)
        {
            return Some(Heading::Detour(detour));
        }
        Some(to_end.map_or(Heading::Along(direction), Heading::Arrive))
    }

    /// Returns whether the end of a thin wall may reach far enough into a cell to trap the body.
    ///
    /// The body slides past any other obstacle. Detours there would only do harm, because agents
    /// that take them from both sides of a door meet head-on and block it.
    #[inline]
    fn may_need_detour(&self, cell: Cell) -> bool {
        // With a radius above these limits, a wall can end only near a corner of the cell.
        let radius = self.radius / self.graph.layout.cell_size();
        let has_free_middle = self.graph.data(cell.index).points() & MIDDLE_LINES == MIDDLE_LINES;
        !self.is_tiled && radius < if has_free_middle { 0.35 } else { 0.5 }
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

    /// Returns whether the body can pass over the corner between a side on x and a side on y, into
    /// a lower cell. A higher one would send it back.
    #[inline]
    fn has_open_corner(&self, index: usize, [on_x, on_y]: [Side; 2]) -> bool {
        let own_row = 3 * u32::from(on_y.is_positive);
        let beyond = self.graph.beside(index, on_y);
        let is_lower = self.value(self.graph.beside(beyond, on_x)) < self.value(index);
        let crossings = [index, beyond].map(|index| self.graph.crossings(index, on_x));
        is_lower & (crossings[0] >> own_row & crossings[1] >> (3 - own_row) & 1 != 0)
    }
}
