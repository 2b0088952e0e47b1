//! Keeps a few very large or fast agents, the *outliers*, out of the grid, whose cells would
//! otherwise have to fit them. Each outlier is tested against every agent instead. The choice of
//! outliers affects the results only through rounding.

use super::snapshot::{PACKED_NAN, PackedVec3, unpack};
use crate::error::Error;
use crate::math::{VecN, max};
use crate::sense::grid::{Grid, RADIUS_RANGE};
use crate::threads::SingleThread;

/// The number of histogram bins for interaction radii. Each bin spans half an octave, and the first
/// begins at the typical radius.
const BINS: usize = 24;
const BIN_BITS: u32 = 22;
/// The cost per agent of searching the surrounding cells in a dense crowd of typical agents. The
/// unit is one SIMD test of a candidate.
const CELLS_COST: f32 = 64.0;
/// The cost per agent of one outlier, in the same unit.
const OUTLIER_COST: f32 = 16.0;

/// Builds a grid without the outliers, whose positions it overwrites with NaN. `horizontal` is zero
/// on each up axis.
pub(super) fn build_grid_without_outliers<'a>(
    positions: &mut [PackedVec3],
    interaction_radii: &[u32],
    horizontal: VecN<3>,
    storage: &'a mut [u32],
) -> Result<Grid<'a, 3>, Error> {
    let largest = largest_radius_in_grid(interaction_radii);
    for (position, _) in positions
        .iter_mut()
        .zip(interaction_radii)
        .filter(|(_, interaction_radius)| **interaction_radius > largest.to_bits())
    {
        *position = PACKED_NAN;
    }
    let to_array = |position| unpack(position).mul_components(horizontal).0;
    Grid::build(
        positions,
        to_array,
        max(RADIUS_RANGE[0], 2.0 * largest),
        None,
        storage,
        SingleThread,
    )
}

/// Returns the largest interaction radius that stays in the grid, chosen to minimize the estimated
/// cost. A radius of zero marks an invalid agent, and is ignored.
fn largest_radius_in_grid(interaction_radii: &[u32]) -> f32 {
    let fitting = || {
        let limit = (RADIUS_RANGE[1] / 2.0).to_bits();
        interaction_radii.iter().copied().filter(move |&interaction_radius| {
            interaction_radius != 0 && interaction_radius <= limit
        })
    };
    // The bits of a float approximate its logarithm, so a few huge radii barely move their mean.
    let (sum, count) =
        fitting().fold((0, 0), |(sum, count), bits| (sum + u64::from(bits), count + 1));
    let Some(typical) = sum.checked_div(count) else { return 0.0 };
    let mut bins = [(0_u32, 0_u32); BINS];
    for interaction_radius in fitting() {
        let bin = interaction_radius.saturating_sub(typical as u32) >> BIN_BITS;
        if let Some((members, largest)) = bins.get_mut(bin as usize) {
            (*members, *largest) = (*members + 1, interaction_radius.max(*largest));
        }
    }
    let (mut outlier_count, mut best) = (count as u32, (f32::INFINITY, 0.0));
    for (members, largest) in bins.into_iter().filter(|&(members, _)| members > 0) {
        outlier_count -= members;
        let width = f32::from_bits(largest) / f32::from_bits(typical as u32);
        let cost = CELLS_COST * width * width + OUTLIER_COST * outlier_count as f32;
        if cost < best.0 {
            best = (cost, f32::from_bits(largest));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    /// Returns the largest radius that is kept. Each kind is a number of agents and their
    /// interaction radius.
    fn largest(kinds: &[(usize, f32)]) -> f32 {
        let each = |&(count, interaction_radius): &(usize, f32)| {
            core::iter::repeat_n(interaction_radius.to_bits(), count)
        };
        super::largest_radius_in_grid(&Vec::from_iter(kinds.iter().flat_map(each)))
    }

    #[test]
    fn a_few_large_agents_stay_out_of_the_grid_and_many_stay_in() {
        for unit in [0.01, 3.0, 500.0] {
            let [small, large, giant] = [unit, 4.0 * unit, 60.0 * unit];
            assert_eq!(
                largest(&[(9000, small), (3, giant), (1, f32::INFINITY), (9000, 0.0)]),
                small
            );
            assert_eq!(largest(&[(9000, small), (20, large)]), small);
            assert_eq!(largest(&[(9000, small), (200, large), (3, giant)]), large);
        }
    }
}
