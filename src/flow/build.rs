//! The phases of a build, which can stop after any cell and continue later.
//!
//! It marches outward from the goals. Then it finds each region that the march did not reach, and
//! marches through that from the region's point that is nearest to a goal.

use super::cell::{ALL_POINTS, CellData, nearest_point};
use super::goals::{nearest_goal, position_of};
use super::layout::Cell;
use super::march::Search;
use super::value::Value;
use crate::math::{VecN, sqrt};

/// The scan for cut-off regions reads this many cells for one unit of the budget.
const CELLS_PER_SCAN: usize = 64;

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
    /// Settles a cell from the queue. Every cell with a lower index than `scanned` has been
    /// scanned.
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

impl Search<'_> {
    /// Takes up to `budget` steps, and returns the phase to continue with. `locate` returns the
    /// cell from which the body can reach a goal in grid coordinates.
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

    /// Replaces the cell on top of the flood fill's stack with its unseen neighbors, and returns
    /// the new top.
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
