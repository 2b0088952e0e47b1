//! The search that fills a field. It can stop after any cell, and continue later.
//!
//! It is first-order fast marching: Dijkstra's algorithm, with a cell's cost to go computed from its
//! lowest neighbors on both axes, so that routes can run at any angle. Each cell is queued when its
//! first neighbor is settled, and is solved when it leaves the queue.

use core::hint::select_unpredictable;

use super::cell::{ALL_POINTS, CellData, nearest_point};
use super::goals::{StoredGoal, destination, nearest_goal, position_of};
use super::graph::Graph;
use super::layout::Cell;
use super::queue::Queue;
use super::value::Value;
use crate::math::{VecN, min, sqrt};

/// The scan for cut-off regions reads this many cells for one unit of the budget.
const CELLS_PER_SCAN: usize = 32;

/// A cut-off region with at most this many free points is a crevice.
const CREVICE_POINTS: u32 = 8;

/// What the search does next.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Phase {
    /// Makes the cell of a goal a source. No cell is queued until all sources are known.
    MarkGoal(usize),
    /// Queues the neighbors of a goal's source.
    LeaveGoal(usize),
    /// Settles a cell from the queue. Every cell with a lower index than `scanned` has been scanned.
    March {
        scanned: usize,
    },
    /// Looks for a cell that has free points, but that the search has not reached.
    Scan {
        scanned: usize,
    },
    /// Visits a cell of a cut-off region, to find the region's point that is nearest to a goal.
    Flood {
        scanned: usize,
        stack: u32,
        points: u32,
        best: Candidate,
    },
    Finished,
}

/// A free point that may become the source of a cut-off region.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Candidate {
    /// The squared distance to the nearest goal, in cells.
    square: f32,
    index: usize,
    bit: u32,
}

pub(super) struct Search<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) values: &'a mut [u32],
    pub(super) goals: &'a [StoredGoal],
    pub(super) queue: Queue<'a>,
}

impl Search<'_> {
    /// Takes up to `budget` steps, and returns the phase to continue with. `locate` returns the cell
    /// from which the body can reach a goal in grid coordinates.
    pub(super) fn run(
        &mut self,
        mut phase: Phase,
        mut budget: usize,
        locate: &dyn Fn(VecN<2>) -> Option<Cell>,
    ) -> Phase {
        let (layout, goals) = (self.graph.layout, self.goals);
        let cell_of = |goal: usize| locate(layout.to_grid(position_of(goals.get(goal)?)));
        while budget > 0 {
            budget -= 1;
            phase = match phase {
                Phase::MarkGoal(goal) if goal == self.goals.len() => Phase::LeaveGoal(0),
                Phase::MarkGoal(goal) => {
                    if let Some(Cell { index, .. }) = cell_of(goal) {
                        Value::at(self.values, index)
                            .min(Value::goal(goal))
                            .store(self.values, index);
                    }
                    Phase::MarkGoal(goal + 1)
                }
                Phase::LeaveGoal(goal) if goal == self.goals.len() => Phase::March { scanned: 0 },
                Phase::LeaveGoal(goal) => {
                    if let Some(Cell { index, .. }) = cell_of(goal)
                        && Value::at(self.values, index) == Value::goal(goal)
                    {
                        self.settle_source(index, Value::goal(goal));
                    }
                    Phase::LeaveGoal(goal + 1)
                }
                Phase::March { scanned } => match self.march(budget + 1) {
                    Some(left) => {
                        budget = left;
                        Phase::Scan { scanned }
                    }
                    None => return phase,
                },
                Phase::Scan { scanned } => self.scan(scanned),
                Phase::Flood { scanned, stack, points, best } if Value(stack) == Value::END => {
                    self.settle_source(
                        best.index,
                        Value::dead_end(best.bit, points <= CREVICE_POINTS),
                    );
                    Phase::March { scanned }
                }
                Phase::Flood { scanned, stack, points, best } => {
                    let index = Value(stack).linked_index();
                    let points =
                        points.saturating_add(self.graph.data(index).points().count_ones());
                    let (stack, best) = (self.flood(index).0, self.better_of(best, index));
                    Phase::Flood { scanned, stack, points, best }
                }
                Phase::Finished => break,
            };
        }
        phase
    }

    #[inline(never)]
    fn settle_source(&mut self, index: usize, value: Value) {
        let (neighbors, values) = self.around(index);
        value.store(self.values, index);
        self.queue_unseen(neighbors, values, 0, 0);
    }

    /// Settles up to `budget` cells. If that empties the queue, it returns the rest of the budget.
    #[inline(never)]
    fn march(&mut self, budget: usize) -> Option<usize> {
        // The compiler keeps a local copy in registers.
        let queue = Queue { buckets: self.queue.buckets, cursor: self.queue.cursor };
        let (cells, values) = (self.graph.cells, &mut *self.values);
        // Slices of one length can share their bounds checks.
        let len = cells.len().min(values.len());
        let graph = Graph { cells: &cells[..len], layout: &{ *self.graph.layout } };
        let mut search = Search { graph, values: &mut values[..len], queue, goals: self.goals };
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
    fn around(&self, index: usize) -> ([usize; 4], [Value; 4]) {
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
    /// A neighbor's cost to go will be higher by between 1/√2 and 1 times its cost, and it is queued
    /// at the upper end. That can be far too late if it has another neighbor that is still queued.
    /// Cells that depend on it would be solved without it, and routes would weave.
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

    fn scan(&mut self, scanned: usize) -> Phase {
        let end = self.values.len().min(scanned.saturating_add(CELLS_PER_SCAN));
        let cells = self.graph.cells.get(scanned..end).unwrap_or_default();
        let mut missed = cells.iter().zip(self.values.get(scanned..end).unwrap_or_default()).map(
            |(&data, &value)| (CellData(data).points() != 0) & (Value(value) == Value::UNSEEN),
        );
        // Most scans find nothing, and a first pass with no early exit runs on SIMD.
        if missed.clone().fold(false, |any, is_missed| any | is_missed)
            && let Some(index) = missed.position(|is_missed| is_missed).map(|it| scanned + it)
        {
            Value::END.store(self.values, index);
            let bit = self.graph.data(index).points().trailing_zeros();
            let best = Candidate { square: f32::INFINITY, index, bit };
            Phase::Flood { scanned: index + 1, stack: Value::link(index).0, points: 0, best }
        } else if end < self.values.len() {
            Phase::Scan { scanned: end }
        } else {
            Phase::Finished
        }
    }

    /// Replaces the cell on top of the flood fill's stack with its unseen neighbors, and returns the
    /// new top.
    fn flood(&mut self, index: usize) -> Value {
        let mut stack = Value::at(self.values, index);
        Value::VISITED.store(self.values, index);
        let (neighbors, values) = self.around(index);
        for (neighbor, value) in neighbors.into_iter().zip(values) {
            if value == Value::UNSEEN {
                stack.store(self.values, neighbor);
                stack = Value::link(neighbor);
            }
        }
        stack
    }

    /// Returns the point of a cell that is nearest to a goal, if it is nearer than `best`.
    fn better_of(&self, best: Candidate, index: usize) -> Candidate {
        let (layout, points) = (self.graph.layout, self.graph.data(index).points());
        // The nearest point of a region is on its border.
        if points == ALL_POINTS && self.graph.links(index) == [true; 4] {
            return best;
        }
        let cell = layout.cell_of_index(index);
        let range = (sqrt(best.square) + 1.0) * layout.cell_size();
        let Some(goal) = nearest_goal(self.goals, layout.to_ground(cell.center()), range) else {
            return best;
        };
        let (square, bit) = nearest_point(points, layout.to_grid(goal) - cell.corner);
        let candidate = Candidate { square, index, bit };
        if candidate < best { candidate } else { best }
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
