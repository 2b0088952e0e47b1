//! Reads a field: finds an agent's cell, and the cost to go from there.

use super::goals::{StoredGoal, destination};
use super::graph::{Graph, Location, Side};
use super::layout::Cell;
use super::value::Value;
use crate::math::{Polar, VecN, max};

/// The data of a field and its terrain, without their storage types.
pub(super) struct Lookup<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) values: &'a [u32],
    pub(super) goals: &'a [StoredGoal],
}

/// An agent on a settled cell.
pub(super) struct Sample {
    /// The agent's position in ground coordinates and in grid coordinates.
    pub(super) ground: VecN<2>,
    pub(super) position: VecN<2>,
    pub(super) location: Location,
    pub(super) value: Value,
}

/// A side of a cell, and how far the cost to go falls across it. That is 0 unless the neighbor is
/// linked and lower.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) side: Side,
    pub(super) fall: f32,
}

impl Lookup<'_> {
    #[inline(always)]
    pub(super) fn value(&self, index: usize) -> Value {
        Value::at(self.values, index)
    }

    /// Finds the cell that serves a position in ground coordinates, if that cell is settled.
    #[inline]
    pub(super) fn sample(&self, ground: VecN<2>) -> Option<Sample> {
        let position = self.graph.layout.to_grid(ground);
        let location =
            self.graph.locate_nearby(position).or_else(|| self.graph.locate_by_search(position))?;
        let value = self.value(location.cell.index);
        value.is_settled().then_some(Sample { ground, position, location, value })
    }

    /// Returns the cost of the route from the agent's own position, in cells.
    pub(super) fn cost_to_go(&self, sample: &Sample) -> f32 {
        let (layout, Location { cell, point }) = (self.graph.layout, sample.location);
        let cost = self.graph.data(cell.index).total_cost();
        // An agent that is well outside the cell first goes to its free point, at a cost of 1.
        let is_inside = (sample.position - cell.center()).max_abs() <= 0.75;
        let entry = if is_inside { sample.position } else { point };
        let rest = if sample.value.is_source() {
            let to_end = self.offset_to_end(sample, cell) / layout.cell_size();
            cost * (to_end + (sample.position - entry)).polar().length
        } else {
            let downhill = slope(self.exits(cell.index)).finite_or_zero().polar().direction;
            max(sample.value.cost_to_go() - cost * downhill.dot(entry - cell.center()), 0.0)
        };
        Polar::between(sample.position, entry).length + rest
    }

    /// Returns the offset from the agent to the end of the routes in a source, in ground coordinates.
    #[inline]
    pub(super) fn offset_to_end(&self, sample: &Sample, source: Cell) -> VecN<2> {
        destination(self.graph.layout, self.goals, source, self.value(source.index)) - sample.ground
    }

    /// Returns the sides on x and on y across which the cost to go of a settled cell falls most.
    #[inline(always)]
    pub(super) fn exits(&self, index: usize) -> [Exit; 2] {
        let (own, [left, right, below, above]) = (self.value(index), self.graph.neighbors(index));
        let exit = |is_y: bool, before: Value, after: Value| Exit {
            side: Side { is_y, is_positive: after < before },
            fall: own.cost_to_go() - before.min(after).min(own).cost_to_go(),
        };
        [
            exit(false, self.value(left), self.value(right)),
            exit(true, self.value(below), self.value(above)),
        ]
    }
}

/// Returns the direction in which the cost to go falls. The sizes of its components add up to 1, or
/// it is NaN if there is no fall.
#[inline(always)]
pub(super) fn slope([on_x, on_y]: [Exit; 2]) -> VecN<2> {
    (on_x.side.normal() * on_x.fall + on_y.side.normal() * on_y.fall) / (on_x.fall + on_y.fall)
}
