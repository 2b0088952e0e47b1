use crate::Vector;
use crate::math::{Sum, VecN, screen};

/// The sum of the links, in order, then at most one clamp: `truncate(Σ links, limit)`.
///
/// Adding keeps the earlier links' pull, so an agent bends away from a threat and still makes for
/// its goal. Without a limit the sum may be longer than any link, on purpose. Clamping each link,
/// or the running sum, would give a different answer. A threat exactly in line with the goal
/// cancels it.
///
/// Bad links are skipped, and no links give zero. A negative or NaN limit counts as zero.
///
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
    let mut sum = Sum::ZERO;
    for link in links {
        sum.add(VecN::of(link), 1.0);
    }
    match limit {
        Some(limit) => sum.truncated(screen::limit(limit)).out(),
        None => sum.total().out(),
    }
}
