//! Reads a field: finds an agent's cell, and the cost to go from there.

use super::draw::distance_across_wall;
use super::goals::{StoredGoal, destination};
use super::graph::{Graph, SamplePoint};
use super::layout::Cell;
use super::slopes::Slopes;
use super::value::Value;
use crate::math::{Polar, VecN};

/// The data of a field and its terrain, without their storage types.
pub(super) struct Lookup<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) values: &'a [u32],
    pub(super) goals: &'a [StoredGoal],
    /// The radius of the terrain's body.
    pub(super) radius: f32,
    pub(super) is_tiled: bool,
}

/// An agent on a settled cell.
pub(super) struct Sample {
    /// The agent's position in ground coordinates and in grid coordinates.
    pub(super) ground: VecN<2>,
    pub(super) position: VecN<2>,
    /// The free point that stands for the agent, in grid coordinates, and that point's cell.
    pub(super) point: VecN<2>,
    pub(super) cell: Cell,
    pub(super) value: Value,
}

impl Lookup<'_> {
    #[inline(always)]
    pub(super) fn value(&self, index: usize) -> Value {
        Value::at(self.values, index)
    }

    /// Finds the cell that serves a position in ground coordinates, if that cell is settled.
    #[inline]
    pub(super) fn sample(&self, ground: VecN<2>) -> Option<Sample> {
        let layout = self.graph.layout;
        let (ground, position) = (layout.limit_distance(ground), layout.to_grid(ground));
        let anywhere = || self.graph.locate_by_search(position, f32::INFINITY, &|_| true);
        self.sample_at(ground, position, self.graph.locate_nearby(position).or_else(anywhere)?)
    }

    /// If an agent is in a crevice, and no wall stands between it and a larger region, returns its
    /// sample there. Momentum or a push can carry a body where the sample points do not connect.
    #[cold]
    pub(super) fn out_of_crevice(&self, sample: Sample) -> Sample {
        let range = distance_across_wall(self.graph.layout, self.radius);
        let is_outside = |index| !self.value(index).is_crevice();
        let point = self.graph.locate_by_search(sample.position, range, &is_outside);
        point
            .and_then(|point| self.sample_at(sample.ground, sample.position, point))
            .unwrap_or(sample)
    }

    #[inline]
    fn sample_at(&self, ground: VecN<2>, position: VecN<2>, point: SamplePoint) -> Option<Sample> {
        let (point, cell) = (point.position(), point.cell(self.graph.layout));
        let value = self.value(cell.index);
        value.is_settled().then_some(Sample { ground, position, point, cell, value })
    }

    /// Returns the cost of the route from the agent's own position, in cells.
    pub(super) fn cost_to_go(&self, sample: &Sample) -> f32 {
        let (layout, &Sample { cell, point, .. }) = (self.graph.layout, sample);
        let cost = self.graph.data(cell.index).total_cost();
        // An agent that is well outside the cell first goes to its free point, at a cost of 1.
        let is_inside = (sample.position - cell.center()).max_abs() <= 0.75;
        let entry = if is_inside { sample.position } else { point };
        let rest = if sample.value.is_source() {
            let to_end = self.offset_to_end(sample, cell) / layout.cell_size();
            cost * (to_end + (sample.position - entry)).polar().length
        } else {
            Slopes::around(self.graph, self.values, cell, entry).cost_to_go(cost)
        };
        Polar::between(sample.position, entry).length + rest
    }

    /// Returns the offset from the agent to the end of the routes in a source, in ground
    /// coordinates.
    #[inline]
    pub(super) fn offset_to_end(&self, sample: &Sample, source: Cell) -> VecN<2> {
        destination(self.graph.layout, self.goals, source, self.value(source.index)) - sample.ground
    }
}
