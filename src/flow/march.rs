//! First-order fast marching: Dijkstra's algorithm, with a cell's cost to go computed from its
//! lowest neighbors on both axes, so that routes can run at any angle.
//!
//! A cell is queued when its first neighbor is settled, and is solved when it leaves the queue.

use core::hint::select_unpredictable;

use super::goals::{StoredGoal, destination};
use super::graph::Graph;
use super::queue::Queue;
use super::value::Value;
use crate::math::{min, sqrt};

pub(super) struct Search<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) values: &'a mut [u32],
    pub(super) goals: &'a [StoredGoal],
    pub(super) queue: Queue<'a>,
    pub(super) has_source: bool,
}

impl Search<'_> {
    #[inline(never)]
    pub(super) fn settle_source(&mut self, index: usize, value: Value) {
        let (neighbors, values) = self.around(index);
        value.store(self.values, index);
        self.has_source = true;
        self.queue_unseen(neighbors, values, 0, 0);
    }

    /// Settles up to `budget` cells. If that empties the queue, it returns the rest of the budget.
    #[inline(never)]
    pub(super) fn march(&mut self, budget: usize) -> Option<usize> {
        // The compiler keeps a local copy in registers.
        let queue = Queue { buckets: self.queue.buckets, cursor: self.queue.cursor };
        let (cells, values) = (self.graph.cells, &mut *self.values);
        // Slices of one length can share their bounds checks.
        let len = cells.len().min(values.len());
        let graph = Graph { cells: &cells[..len], layout: &{ *self.graph.layout } };
        let mut search = Search { graph, values: &mut values[..len], queue, ..*self };
        let mut left = budget;
        while left > 0 {
            let Some(index) = search.queue.pop(search.values) else {
                self.queue.cursor = search.queue.cursor;
                return Some(left - 1);
            };
            search.solve(index);
            left -= 1;
        }
        self.queue.cursor = search.queue.cursor;
        None
    }

    /// Computes a cell's cost to go, and queues its neighbors.
    ///
    /// With `a ≤ b` the lowest neighbors on the two axes, `c` the cell's cost and
    /// `g = min(b - a, c)`, the cost to go is `a + (g + √(2c² - g²)) / 2`.
    #[inline(always)]
    fn solve(&mut self, index: usize) {
        let (neighbors, values @ [left, right, below, above]) = self.around(index);
        let (along_x, along_y) = (left.min(right), below.min(above));
        let (low, high) = (along_x.min(along_y), along_x.max(along_y));
        if !low.is_settled() {
            // The terrain has changed since the cell was queued.
            return Value::UNSEEN.store(self.values, index);
        }
        let cost = self.graph.data(index).total_cost();
        let cost_to_go = if low.is_source() {
            cost * distance_to_source(self.graph, self.values, self.goals, index, low)
        } else {
            let high = high.min(Value(f32::MAX.to_bits()));
            let gap = min(cost, high.cost_to_go() - low.cost_to_go());
            low.cost_to_go() + 0.5 * (gap + sqrt(2.0 * cost * cost - gap * gap))
        };
        let delay = self.queue.delay_of(cost_to_go);
        if delay > 1 {
            return self.queue.push(self.values, index, delay);
        }
        Value::settled(cost_to_go, low).store(self.values, index);
        let [before_x, before_y] = [
            select_unpredictable(right < left, neighbors[1], neighbors[0]),
            select_unpredictable(above < below, neighbors[3], neighbors[2]),
        ];
        let back = select_unpredictable(along_y < along_x, before_y, before_x).wrapping_sub(index);
        self.queue_unseen(neighbors, values, delay, back);
    }

    /// Returns the indices and values of the neighbors toward -x, +x, -y and +y. One that is not
    /// linked has a value that is neither settled nor unseen.
    #[inline(always)]
    pub(super) fn around(&self, index: usize) -> ([usize; 4], [Value; 4]) {
        let neighbors @ [left, right, below, above] = self.graph.adjacent(index);
        let [has_left, has_right, has_below, has_above] = self.graph.links(index);
        let value = |is_linked, index| {
            select_unpredictable(is_linked, Value::at(self.values, index), Value::END)
        };
        (
            neighbors,
            [
                value(has_left, left),
                value(has_right, right),
                value(has_below, below),
                value(has_above, above),
            ],
        )
    }

    /// Queues the unseen neighbors of a cell, given the delay of that cell's own cost to go, and
    /// the step `back` from its index to that of its lowest neighbor.
    ///
    /// A neighbor's cost to go will be higher by between 1/√2 and 1 times its cost, and it is
    /// queued at the upper end. That can be far too late if it has another neighbor that is still
    /// queued. Cells that depend on it would be solved without it, and routes would weave.
    #[inline(always)]
    fn queue_unseen(&mut self, neighbors: [usize; 4], values: [Value; 4], delay: i32, back: usize) {
        let mut sides = 0_u32;
        for (side, value) in values.into_iter().enumerate() {
            sides |= u32::from(value >= Value::VISITED) << side;
        }
        while sides != 0 {
            let side = sides.trailing_zeros() as usize % 4;
            let rise = Queue::delay_across(self.graph.data(neighbors[side]));
            let is_early = Value::at(self.values, neighbors[side].wrapping_add(back)).is_in_list();
            let rise = select_unpredictable(is_early, rise - (rise >> 2), rise);
            self.queue.push(self.values, neighbors[side], delay.wrapping_add(rise));
            sides &= sides - 1;
        }
    }
}

/// Returns the distance in cells from the center of a cell to the end of the routes in the `source`
/// next to it. A goal can be anywhere in its cell, and this makes costs count from the goal itself.
#[cold]
fn distance_to_source(
    graph: Graph<'_>,
    values: &[u32],
    goals: &[StoredGoal],
    index: usize,
    source: Value,
) -> f32 {
    let layout = graph.layout;
    let next = graph.adjacent(index).into_iter().find(|&it| Value::at(values, it) == source);
    let end = destination(layout, goals, layout.cell_of_index(next.unwrap_or(index)), source);
    let offset = layout.to_grid(end) - layout.cell_of_index(index).center();
    sqrt(offset.dot(offset))
}
