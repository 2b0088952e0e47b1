//! Plain and weighted sums of vectors, with an optional limit on the length of the result.

use crate::math::{VecN, Vector, VectorSum, sanitize};

/// Adds the vectors in `links` in order, then truncates the sum to `limit` if there is one:
/// `truncate(Σ links, limit)`.
///
/// Every term contributes to the sum, so an agent can bend away from a threat and still head for
/// its goal. Without a limit, the sum is deliberately allowed to be longer than any term. The limit
/// applies once, at the end. Truncating each term or each partial sum would give a different
/// result. Fleeing from a threat exactly in line with the goal can cancel seeking the goal. Use
/// [`veer_velocity`](crate::veer_velocity) to steer around such a threat.
///
/// Non-finite terms are skipped, and an empty list gives zero. A negative or NaN limit is treated
/// as zero.
///
/// # Examples
/// ```
/// use steermath::chain;
///
/// assert_eq!(chain([[3.0, 4.0], [3.0, 4.0]], None), [6.0, 8.0]);
/// assert_eq!(chain([[3.0, 4.0], [3.0, 4.0]], Some(5.0)), [3.0, 4.0]);
/// ```
#[doc(alias = "sum", alias = "accumulate")]
#[inline]
#[must_use]
pub fn chain<V: Vector<N>, const N: usize>(
    links: impl IntoIterator<Item = V>,
    limit: Option<f32>,
) -> V {
    weighted_sum(links.into_iter().map(|term| (term, 1.0)), limit)
}

/// Adds `(term, weight)` pairs as [`chain`] adds vectors: `truncate(Σ term * weight, limit)`.
///
/// The weights need not add up to one, and a negative weight reverses its term. A pair is skipped
/// if its term or its weight is non-finite.
///
/// # Examples
/// ```
/// let sum = steermath::weighted_sum([([4.0, 0.0], 0.5), ([0.0, 1.0], 3.0)], None);
/// assert_eq!(sum, [2.0, 3.0]);
/// ```
#[inline]
#[must_use]
pub fn weighted_sum<V: Vector<N>, const N: usize>(
    links: impl IntoIterator<Item = (V, f32)>,
    limit: Option<f32>,
) -> V {
    let mut sum = VectorSum::ZERO;
    for (term, weight) in links {
        sum.add(VecN::of(term), weight);
    }
    match limit {
        Some(limit) => sum.truncated(sanitize::limit(limit)).out(),
        None => sum.total().out(),
    }
}
