//! Keeps a few very large or fast bodies out of the grid, whose cells would otherwise have to fit
//! them. Each is tested against everyone instead. The choice changes only rounding.

use super::snapshot::{NOWHERE, Spot, vector};
use crate::error::Error;
use crate::math::{VecN, max};
use crate::sense::grid::{Grid, RADII};
use crate::threads::SingleThread;

/// Extents are counted in classes of half an octave, from the typical one up.
const CLASSES: usize = 24;
const CLASS_BITS: u32 = 22;
/// What each agent pays, in tests of one candidate on lanes: for the cells around it in a dense
/// crowd of typical agents, and for one outlier.
const CELLS_COST: f32 = 64.0;
const OUTLIER_COST: f32 = 16.0;

/// A grid of the agents that are cheapest to keep in it. `level` is zero on an up axis.
pub(super) fn sort_all_but<'a>(
    spots: &mut [Spot],
    extents: &[u32],
    level: VecN<3>,
    storage: &'a mut [u32],
) -> Result<Grid<'a, 3>, Error> {
    let widest = widest_kept(extents);
    for (spot, _) in spots.iter_mut().zip(extents).filter(|(_, extent)| **extent > widest.to_bits())
    {
        *spot = NOWHERE;
    }
    let read = |spot| vector(spot).times_each(level).0;
    Grid::build(spots, read, max(RADII[0], 2.0 * widest), None, storage, SingleThread)
}

/// The largest extent that stays in the grid. Those of zero are of agents that are skipped.
fn widest_kept(extents: &[u32]) -> f32 {
    let fitting = || {
        let most = (RADII[1] / 2.0).to_bits();
        extents.iter().copied().filter(move |&extent| extent != 0 && extent <= most)
    };
    // The bits of a float are near its logarithm, so their mean is hardly moved by a few giants.
    let (sum, count) =
        fitting().fold((0, 0), |(sum, count), bits| (sum + u64::from(bits), count + 1));
    let Some(typical) = sum.checked_div(count) else { return 0.0 };
    let mut classes = [(0_u32, 0_u32); CLASSES];
    for extent in fitting() {
        let class = extent.saturating_sub(typical as u32) >> CLASS_BITS;
        if let Some((members, widest)) = classes.get_mut(class as usize) {
            (*members, *widest) = (*members + 1, extent.max(*widest));
        }
    }
    let (mut left_out, mut best) = (count as u32, (f32::INFINITY, 0.0));
    for (members, widest) in classes.into_iter().filter(|&(members, _)| members > 0) {
        left_out -= members;
        let width = f32::from_bits(widest) / f32::from_bits(typical as u32);
        let cost = CELLS_COST * width * width + OUTLIER_COST * left_out as f32;
        if cost < best.0 {
            best = (cost, f32::from_bits(widest));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    /// Each kind is a number of agents and their extent.
    fn widest(kinds: &[(usize, f32)]) -> f32 {
        let each = |&(count, extent): &(usize, f32)| core::iter::repeat_n(extent.to_bits(), count);
        super::widest_kept(&Vec::from_iter(kinds.iter().flat_map(each)))
    }

    #[test]
    fn a_few_wide_bodies_stay_out_of_the_grid_and_many_stay_in() {
        for unit in [0.01, 3.0, 500.0] {
            let [small, large, giant] = [unit, 4.0 * unit, 60.0 * unit];
            assert_eq!(
                widest(&[(9000, small), (3, giant), (1, f32::INFINITY), (9000, 0.0)]),
                small
            );
            assert_eq!(widest(&[(9000, small), (20, large)]), small);
            assert_eq!(widest(&[(9000, small), (200, large), (3, giant)]), large);
        }
    }
}
