//! Reads a field: finds the direction in which an agent should move.
//!
//! The direction starts as a smooth blend of the slopes of the four cells around the agent. It is
//! then turned, if necessary, to aim through the opening into a lower cell. So the agent keeps
//! reaching lower cells, and the blend cannot lead it into a corner or back the way it came.

use super::cell::{SAMPLES, SPACING};
use super::goals::{StoredGoal, destination};
use super::graph::{Graph, Location, Side};
use super::layout::Cell;
use super::value::Value;
use crate::math::{VecN, max, min, sqrt};

/// An agent that is further than this from every free point first heads for the nearest, in cells.
const MAX_DRIFT: f32 = 0.5;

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

/// Where an agent should move.
pub(super) enum Heading {
    /// Straight to the end of its route, which is at this offset in ground coordinates.
    Arrive(VecN<2>),
    /// Back to the nearest free point, which is at this offset in grid coordinates.
    Return(VecN<2>),
    /// Along this vector, which has any length but zero.
    Along(VecN<2>),
}

/// A side of a cell, and how far the cost to go falls across it. That is 0 unless the neighbor is
/// linked and lower.
#[derive(Clone, Copy)]
struct Exit {
    side: Side,
    fall: f32,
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

    /// Returns `None` if the terrain has changed so that no lower cell is linked.
    #[inline]
    pub(super) fn heading(&self, sample: &Sample) -> Option<Heading> {
        let Location { cell, point } = sample.location;
        let drift = point - sample.position;
        if drift.dot(drift) > MAX_DRIFT * MAX_DRIFT {
            return Some(Heading::Return(drift));
        } else if sample.value.is_source() {
            return Some(Heading::Arrive(self.offset_to_end(sample, cell)));
        }
        let exits @ [on_x, on_y] = self.exits(cell.index);
        let steepest = if on_y.fall > on_x.fall { on_y } else { on_x };
        if steepest.fall == 0.0 {
            return None;
        }
        let next = self.step(cell, steepest.side);
        let has_open_corner = self.has_open_corner(cell.index, exits);
        let local = sample.position - cell.corner;
        if self.value(next.index).is_source() {
            let (side, offset) = (steepest.side, self.offset_to_end(sample, next));
            let direction = offset / self.graph.layout.cell_size();
            let ([low, high], VecN([_, aside])) =
                (self.opening(cell.index, side), side.along_first(local + direction));
            let is_clear = (low..=high).contains(&aside) || direction.max_abs() < SPACING;
            return Some(if is_clear {
                Heading::Arrive(offset)
            } else {
                Heading::Along(aim(side, [low, high], local, direction))
            });
        }
        if !has_open_corner {
            let (side, blend) = (steepest.side, self.blend(cell, exits, local));
            return Some(Heading::Along(aim(side, self.opening(cell.index, side), local, blend)));
        }
        let diagonal = self.step(self.step(cell, on_x.side), on_y.side);
        if self.value(diagonal.index).is_source() {
            return Some(Heading::Arrive(self.offset_to_end(sample, diagonal)));
        }
        // Both sides are exits, so the one that the blend reaches first sets the only limit.
        let blend = self.blend(cell, exits, local);
        let outward = on_x.side.normal() + on_y.side.normal();
        let VecN([gap_x, gap_y]) =
            VecN([0.5; 2]) - (local - VecN([0.5; 2])).mul_components(outward);
        let VecN([rate_x, rate_y]) = blend.mul_components(outward);
        let is_x_first = rate_y <= 0.0 || rate_x > 0.0 && rate_x * gap_y > rate_y * gap_x;
        let (side, other) =
            if is_x_first { (on_x.side, on_y.side) } else { (on_y.side, on_x.side) };
        let [low, high] = self.opening(cell.index, side);
        let opening = if other.is_positive { [low, 3.0] } else { [-2.0, high] };
        Some(Heading::Along(aim(side, opening, local, blend)))
    }

    /// Returns the cost of the route from the agent's own position, in cells.
    pub(super) fn cost_to_go(&self, sample: &Sample) -> Option<f32> {
        let Location { cell, point } = sample.location;
        let cost = self.graph.data(cell.index).total_cost();
        let (from, drift) = match self.heading(sample)? {
            Heading::Arrive(offset) => {
                return Some(cost * offset.polar().length / self.graph.layout.cell_size());
            }
            Heading::Return(drift) => (point, sqrt(drift.dot(drift))),
            Heading::Along(_) => (sample.position, 0.0),
        };
        let rest = if sample.value.is_source() {
            let end = destination(self.graph.layout, self.goals, cell, sample.value);
            cost * (self.graph.layout.to_grid(end) - from).polar().length
        } else {
            let downhill = slope(self.exits(cell.index)).polar().direction;
            max(sample.value.cost_to_go() - cost * downhill.dot(from - cell.center()), 0.0)
        };
        Some(drift + rest)
    }

    /// Returns the offset from the agent to the end of the routes in a source, in ground coordinates.
    #[inline]
    pub(super) fn offset_to_end(&self, sample: &Sample, source: Cell) -> VecN<2> {
        destination(self.graph.layout, self.goals, source, self.value(source.index)) - sample.ground
    }

    #[inline(always)]
    pub(super) fn step(&self, cell: Cell, side: Side) -> Cell {
        Cell { index: self.graph.beside(cell.index, side), corner: cell.corner + side.normal() }
    }

    /// Returns the sides on x and on y across which the cost to go of a settled cell falls most.
    #[inline(always)]
    fn exits(&self, index: usize) -> [Exit; 2] {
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

    /// Returns the range along a linked side in which the body can cross it, from 0 to 1.
    #[inline]
    fn opening(&self, index: usize, side: Side) -> [f32; 2] {
        // The far end of the side belongs to the next cell along it.
        let next = self.graph.beside(index, Side { is_y: !side.is_y, is_positive: true });
        let crossings =
            self.graph.crossings(index, side) | (self.graph.crossings(next, side) & 1) << SAMPLES;
        let first = crossings.trailing_zeros() % 8;
        let last = first + (crossings >> first).trailing_ones().saturating_sub(1);
        [f32::from(first as u8) * SPACING, f32::from(last as u8) * SPACING]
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

/// Returns the direction in which the cost to go falls. The sizes of its components add up to 1, or
/// it is NaN if there is no fall.
#[inline(always)]
fn slope([on_x, on_y]: [Exit; 2]) -> VecN<2> {
    (on_x.side.normal() * on_x.fall + on_y.side.normal() * on_y.fall) / (on_x.fall + on_y.fall)
}

/// Returns the vector nearest to `direction` that leads from `local` through the `opening` of a side.
///
/// It aims at the middle line of the next cell. Aiming at the side itself would make the agent
/// swerve as it gets there.
#[inline]
fn aim(side: Side, [low, high]: [f32; 2], local: VecN<2>, direction: VecN<2>) -> VecN<2> {
    let (VecN([position, aside]), VecN([forward, sideways])) =
        (side.along_first(local), side.along_first(direction));
    let depth = if side.is_positive { 1.5 } else { -0.5 } - position;
    let shift = if forward * depth > 0.0 { sideways * (depth / forward) } else { 0.0 };
    side.along_first(VecN([depth, max(low - aside, min(high - aside, shift))]))
}
