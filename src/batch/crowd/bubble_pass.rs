//! Divides the radii of `Crowd::bubbles` among passes, each of which has its own grid.
//!
//! Cells that suit one wide bubble hold many agents, and testing all of their pairs would take
//! quadratic time. So on a crowded grid, a pass takes only the radii above half of the grid's
//! radius, and skips the kinds that have none. It leaves the rest to a finer grid. Most calls need
//! only one pass.

use crate::math::{Lanes, max};

/// Skipping kinds pays if an agent can skip more than this many agents per slot. The rounding of
/// results depends on this value.
const MIN_SKIPPED: f32 = 32.0;

/// Returns the largest radius. Negative and NaN radii are treated as zero.
pub(super) fn largest_radius(radii: &[f32]) -> f32 {
    radii.iter().copied().fold(0.0, max)
}

/// A pass, which adds the bubbles whose radii are above `next_reach` and at most `reach`.
#[derive(Clone, Copy)]
pub(super) struct BubblePass {
    pub(super) reach: f32,
    /// The reach of the next pass. It is zero in the last pass.
    pub(super) next_reach: f32,
    /// Whether the grid is grouped by kind, so that a block can skip the kinds that it ignores.
    pub(super) skips_kinds: bool,
    /// Whether the pass can be left out, because its radii all belong to kinds that are absent.
    pub(super) is_idle: bool,
}

impl BubblePass {
    /// Plans the pass on a grid for `reach`, in which an agent's slot holds `occupancy` agents on
    /// average.
    #[inline(never)]
    pub(super) fn plan<const KINDS: usize>(
        radii: &[[f32; KINDS]; KINDS],
        kinds: &[u8],
        reach: f32,
        occupancy: f32,
    ) -> Self {
        let single = Self { reach, next_reach: 0.0, skips_kinds: false, is_idle: false };
        if occupancy <= MIN_SKIPPED {
            return single;
        }
        let mut counts = [0_u32; KINDS];
        for &kind in kinds {
            if let Some(count) = counts.get_mut(usize::from(kind)) {
                *count += 1;
            }
        }
        // These count the pairs of agents that the pass would take and skip.
        let (mut taken, mut skipped, mut next_reach) = (0, 0, 0.0);
        for (row, &observers) in radii.iter().zip(&counts) {
            for (&radius, &others) in row.iter().zip(&counts) {
                let pairs = u64::from(observers) * u64::from(others);
                if 0.5 * reach < radius && radius <= reach {
                    taken += pairs;
                } else if pairs > 0 {
                    skipped += pairs;
                    next_reach = if radius < reach { max(next_reach, radius) } else { next_reach };
                }
            }
        }
        if occupancy * skipped as f32 <= MIN_SKIPPED * (taken + skipped) as f32 {
            return single;
        }
        Self { reach, next_reach, skips_kinds: true, is_idle: taken == 0 && next_reach > 0.0 }
    }

    #[inline(always)]
    pub(super) fn is_last(&self) -> bool {
        self.next_reach == 0.0
    }

    #[inline(always)]
    pub(super) fn includes<L: Lanes>(&self, radius: L) -> L::Mask {
        radius.splat(self.next_reach).less_than(radius)
            & !radius.splat(self.reach).less_than(radius)
    }
}

#[cfg(test)]
mod tests {
    use super::BubblePass;

    #[test]
    fn only_a_crowded_grid_with_much_to_skip_is_divided() {
        let radii = &[[3.0, 100.0, 1e9], [60.0, f32::NAN, 1e9], [1e9; 3]];
        let plan = |second_kind: usize, reach, occupancy| {
            let kinds: [u8; 100] = core::array::from_fn(|index| u8::from(index < second_kind));
            let pass = BubblePass::plan(radii, &kinds, reach, occupancy);
            (pass.next_reach, pass.skips_kinds, pass.is_idle)
        };
        assert_eq!(plan(1, 1e9, 100.0), (100.0, true, true));
        assert_eq!(plan(1, 100.0, 40.0), (3.0, true, false));
        assert_eq!(plan(1, 3.0, 100.0), (0.0, false, false));
        assert_eq!(plan(1, 100.0, 30.0), (0.0, false, false));
        assert_eq!(plan(50, 100.0, 60.0), (0.0, false, false));
        assert_eq!(plan(50, 100.0, 70.0), (3.0, true, false));
    }
}
