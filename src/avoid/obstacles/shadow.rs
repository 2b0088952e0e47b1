//! The directions that obstacles hide. A direction is a slope: aside over ahead.

use super::obstacle::TOUCHING;
use crate::math::{max, min, sqrt};

/// The sharpest turn, 84°. Up to a right angle, an agent would shudder at a wall for ever.
const STEEPEST: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shadow {
    pub(super) low: Edge,
    pub(super) high: Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    /// Infinite past a right angle.
    pub(super) slope: f32,
    /// The distance to the farthest centre on this side.
    pub(super) reach: f32,
}

impl Shadow {
    /// The unbroken shadow that covers straight ahead.
    #[inline(always)]
    pub(super) fn ahead(shadows: impl Iterator<Item = Self> + Clone) -> Self {
        let straight = Edge { slope: 0.0, reach: 0.0 };
        let mut whole = Self { low: straight, high: straight };
        loop {
            // A run of neighbours joins at once, so a wall in order takes few passes either way.
            let (before, mut run) = (whole, whole);
            for shadow in shadows.clone() {
                run = run.joined(shadow).unwrap_or(shadow);
                whole = whole.joined(run).unwrap_or(whole);
            }
            if whole == before {
                return whole;
            }
        }
    }

    fn joined(self, other: Self) -> Option<Self> {
        (self.low.slope <= other.high.slope && other.low.slope <= self.high.slope).then(|| Self {
            low: Edge {
                slope: min(self.low.slope, other.low.slope),
                reach: max(self.low.reach, other.low.reach),
            },
            high: Edge {
                slope: max(self.high.slope, other.high.slope),
                reach: max(self.high.reach, other.high.reach),
            },
        })
    }

    pub(super) fn is_all_ahead(self) -> bool {
        self.low.slope.is_finite() && self.high.slope.is_finite()
    }

    /// The slope of the edge with the lesser detour, if either can be taken. By the lesser turn
    /// alone, an agent would turn back just short of a wall's end.
    pub(super) fn way_round(self) -> Option<f32> {
        let (low, high) = (self.low.detour(), self.high.detour());
        // Rounding does not break a tie.
        let take_low = low.is_some_and(|low| high.is_none_or(|high| low * TOUCHING < high));
        if take_low { Some(self.low.slope) } else { high.map(|_| self.high.slope) }
    }
}

impl Edge {
    /// The ground that is lost on the way to it, `reach * (1 - cos θ)`, unless it is too steep.
    fn detour(self) -> Option<f32> {
        (self.slope.abs() < STEEPEST).then(|| {
            let square = self.slope * self.slope;
            self.reach * (square / (1.0 + square + sqrt(1.0 + square)))
        })
    }
}
