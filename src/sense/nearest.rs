//! A linear search for the nearest of several points.

use crate::math::{DistanceRank, VecN, Vector, sanitize};

/// Returns the index of the candidate nearest to `position`, or `None` if no candidate is strictly
/// within `range`. On a tie, it returns the first one.
///
/// Non-finite candidates are skipped, but still count in the numbering. A non-finite `position`
/// gives `None`. A `range` of `+inf` means no limit.
///
/// # Examples
/// ```
/// let prey = [[5.0, 0.0], [0.0, -2.0], [2.0, 0.0]];
/// assert_eq!(steermath::nearest([0.0, 0.0], prey, 10.0), Some(1));
/// assert_eq!(steermath::nearest([0.0, 0.0], prey, 2.0), None);
/// ```
#[doc(alias = "closest", alias = "pick_target")]
#[inline]
#[must_use]
pub fn nearest<V: Vector<N>, const N: usize>(
    position: V,
    candidates: impl IntoIterator<Item = V>,
    range: f32,
) -> Option<usize> {
    let position = VecN::of(position);
    let mut best_index = None;
    let mut best_rank = DistanceRank::of_limit(sanitize::limit(range));
    let mut index = 0_usize;
    for candidate in candidates {
        let rank = DistanceRank::between(position, VecN::of(candidate));
        if rank < best_rank {
            best_index = Some(index);
            best_rank = rank;
        }
        index = index.wrapping_add(1);
    }
    best_index
}
