use crate::math::{VecN, Vector, VectorSum, sanitize};

/// The sum of the links, in order, then at most one clamp: `truncate(Σ links, limit)`.
///
/// Adding keeps the earlier links' pull, so an agent bends away from a threat and still makes for
/// its goal. Without a limit the sum may be longer than any link, on purpose. Clamping each link,
/// or the running sum, would give a different answer. A threat exactly in line with the goal
/// cancels it; [`veer_velocity`](crate::veer_velocity) gets past.
///
/// Bad links are skipped, and no links give zero. A negative or NaN limit counts as zero.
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
    weighted_sum(links.into_iter().map(|link| (link, 1.0)), limit)
}

/// A [`chain`] of `(link, weight)` pairs: `truncate(Σ link * weight, limit)`.
///
/// The weights need not add up to one, and a negative one reverses its link. A pair is skipped if
/// either part is bad.
///
/// # Examples
/// ```
/// let sum = steermath::weighted_sum([([4.0, 0.0], 0.5), ([0.0, 1.0], 3.0)], None);
/// assert_eq!(sum, [2.0, 3.0]);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/weighted-sum.svg"))]
#[inline]
#[must_use]
pub fn weighted_sum<V: Vector<N>, const N: usize>(
    links: impl IntoIterator<Item = (V, f32)>,
    limit: Option<f32>,
) -> V {
    let mut sum = VectorSum::ZERO;
    for (link, weight) in links {
        sum.add(VecN::of(link), weight);
    }
    match limit {
        Some(limit) => sum.truncated(sanitize::limit(limit)).out(),
        None => sum.total().out(),
    }
}
