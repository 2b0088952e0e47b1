//! Aims an agent through the opening from its cell into the next. Positions count from the corner
//! of the agent's cell.

use core::hint::select_unpredictable;

use super::cell::{SAMPLES, SPACING};
use super::graph::{Graph, Side};
use crate::math::{VecN, max, min};

/// An agent may cross a side this far outside the opening. It then slides past the obstacle's edge.
const TOLERANCE: f32 = SPACING / 2.0;

/// The middle of a cell's sample points on either axis, and so of the positions that belong to it.
const MIDDLE: f32 = 1.5 * SPACING;

/// The part of a side where the body can cross it.
pub(super) struct Opening {
    side: Side,
    /// Its ends along the side, as offsets of sample points.
    low: f32,
    high: f32,
}

impl Opening {
    /// Returns the first opening in a side that has a link.
    #[inline]
    pub(super) fn of(graph: Graph<'_>, index: usize, side: Side) -> Self {
        let crossings = graph.crossings(index, side);
        let first = crossings.trailing_zeros() % SAMPLES;
        let last = first + (crossings >> first).trailing_ones().saturating_sub(1);
        Self { side, low: f32::from(first as u8) * SPACING, high: f32::from(last as u8) * SPACING }
    }

    /// Given two linked sides with an open corner between them, returns the opening in the one that
    /// `direction` reaches first. It has no limit toward that corner.
    #[inline]
    pub(super) fn of_two(
        graph: Graph<'_>,
        index: usize,
        [on_x, on_y]: [Side; 2],
        position: VecN<2>,
        direction: VecN<2>,
    ) -> Self {
        let (outward, center) = (on_x.normal() + on_y.normal(), VecN([MIDDLE; 2]));
        let VecN([gap_x, gap_y]) = VecN([0.5; 2]) - (position - center).mul_components(outward);
        let VecN([rate_x, rate_y]) = direction.mul_components(outward);
        let is_x_first = (rate_y <= 0.0) | (rate_x > 0.0) & (rate_x * gap_y > rate_y * gap_x);
        let (side, other) = select_unpredictable(is_x_first, (on_x, on_y), (on_y, on_x));
        let opening = Self::of(graph, index, side);
        let beyond = 2.0 * f32::from(u8::from(other.is_positive));
        Self { side, low: opening.low - (2.0 - beyond), high: opening.high + beyond }
    }

    /// Returns whether the straight move by `offset` goes through the opening.
    pub(super) fn admits(&self, position: VecN<2>, offset: VecN<2>) -> bool {
        let VecN([_, crossing]) =
            self.side.along_first(position + self.part_before(position, offset));
        (self.low - TOLERANCE..=self.high + TOLERANCE).contains(&crossing)
    }

    /// Returns the part of a move that comes before the first sample points beyond the side.
    #[inline]
    pub(super) fn part_before(&self, position: VecN<2>, offset: VecN<2>) -> VecN<2> {
        offset * min(1.0, self.gap_and_place(position).0 / self.side.along_first(offset).0[0].abs())
    }

    /// Returns the move nearest in direction to `direction` that leads through the opening. It ends
    /// at the first sample points beyond the side.
    #[inline]
    pub(super) fn aim(&self, position: VecN<2>, direction: VecN<2>) -> VecN<2> {
        let (gap, aside) = self.gap_and_place(position);
        let sign = self.side.sign();
        let VecN([forward, sideways]) = self.side.along_first(direction);
        let shift = gap * select_unpredictable(forward * sign > 0.0, sideways / forward.abs(), 0.0);
        let (low, high) = (self.low - aside, self.high - aside);
        // The first limit lines the agent up with the opening half a cell beyond it. An exact limit
        // at the opening itself would make the agent swerve as it gets there.
        let fraction = gap / (gap + 0.5);
        let shift = max(low * fraction, min(high * fraction, shift));
        self.side
            .along_first(VecN([sign * gap, max(low - TOLERANCE, min(high + TOLERANCE, shift))]))
    }

    /// Returns the distance to the first sample points beyond the side, and the position along it.
    #[inline]
    fn gap_and_place(&self, position: VecN<2>) -> (f32, f32) {
        let VecN([across, along]) = self.side.along_first(position);
        let sign = self.side.sign();
        (max(0.5 + SPACING / 2.0 + sign * (MIDDLE - across), TOLERANCE), along)
    }
}
