//! The range of directions that obstacles block, within the plane in which the agent turns.
//!
//! A direction is stored as a slope: its lateral component divided by its forward component, where
//! forward is the desired direction.

use super::obstacle::TOLERANCE_FACTOR;
use crate::math::{max, min, sqrt};

/// The slope of the sharpest allowed turn, 84°. If turns up to a right angle were allowed, an agent
/// would oscillate in front of a wall forever.
const MAX_SLOPE: f32 = 10.0;

/// The blocked directions between two tangents.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BlockedCone {
    /// The tangent with the lower slope.
    pub(super) low: Tangent,
    /// The tangent with the higher slope.
    pub(super) high: Tangent,
}

/// One boundary of a blocked cone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tangent {
    /// The direction as a slope, which is infinite at a right angle or beyond.
    pub(super) slope: f32,
    /// The distance to the farthest obstacle center on this side of the forward direction.
    pub(super) distance: f32,
}

impl BlockedCone {
    /// Merges overlapping cones, and returns the merged cone that contains the forward direction.
    /// The result has zero width if no cone contains that direction.
    #[inline(always)]
    pub(super) fn merge_ahead(cones: impl Iterator<Item = Self> + Clone) -> Self {
        let forward = Tangent { slope: 0.0, distance: 0.0 };
        let mut merged = Self { low: forward, high: forward };
        loop {
            // Consecutive cones that overlap are merged into a run first. A row of obstacles that
            // is listed in order, from either end, therefore needs only a few passes.
            let previous = merged;
            let mut run = merged;
            for cone in cones.clone() {
                run = run.union(cone).unwrap_or(cone);
                merged = merged.union(run).unwrap_or(merged);
            }
            if merged == previous {
                return merged;
            }
        }
    }

    /// Returns the union of two cones, or `None` if there is a gap between them.
    fn union(self, other: Self) -> Option<Self> {
        (self.low.slope <= other.high.slope && other.low.slope <= self.high.slope).then(|| Self {
            low: Tangent {
                slope: min(self.low.slope, other.low.slope),
                distance: max(self.low.distance, other.low.distance),
            },
            high: Tangent {
                slope: max(self.high.slope, other.high.slope),
                distance: max(self.high.distance, other.high.distance),
            },
        })
    }

    /// Returns whether both tangents are less than a right angle from the forward direction.
    pub(super) fn is_entirely_ahead(self) -> bool {
        self.low.slope.is_finite() && self.high.slope.is_finite()
    }

    /// Returns the slope of the tangent with the shorter detour, or `None` if both are too steep.
    ///
    /// Choosing the smaller turn instead would make an agent turn back just before a wall's end.
    pub(super) fn detour_slope(self) -> Option<f32> {
        let (low, high) = (self.low.detour_cost(), self.high.detour_cost());
        // The tolerance gives a tie to the high side, so that rounding does not decide it.
        let take_low = low.is_some_and(|low| high.is_none_or(|high| low * TOLERANCE_FACTOR < high));
        if take_low { Some(self.low.slope) } else { high.map(|_| self.high.slope) }
    }
}

impl Tangent {
    /// Returns the forward progress that is lost by following this tangent at the angle `θ`:
    /// `distance * (1 - cos θ)`. Returns `None` if the tangent is too steep to follow.
    fn detour_cost(self) -> Option<f32> {
        (self.slope.abs() < MAX_SLOPE).then(|| {
            let square = self.slope * self.slope;
            self.distance * (square / (1.0 + square + sqrt(1.0 + square)))
        })
    }
}
