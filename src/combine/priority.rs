use crate::math::{Vector, VectorSum, sanitize};

/// The sum of the links, where earlier ones spend a budget of length first.
///
/// The link that overspends is cut to what is left. Later ones are not taken from the iterator, so
/// a lazy one never computes them. Bad links are skipped. A negative or NaN budget counts as zero,
/// and `+inf` as none.
///
/// # Examples
/// ```
/// let (dodge, travel) = ([0.0, 3.0], [9.0, 0.0]);
/// assert_eq!(steermath::prioritize([dodge, travel], 5.0), [2.0, 3.0]);
///
/// // Closures run only while there is budget left.
/// let urges: [&dyn Fn() -> [f32; 2]; 2] = [&|| dodge, &|| unreachable!()];
/// assert_eq!(steermath::prioritize(urges.iter().map(|urge| urge()), 2.0), [0.0, 2.0]);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/prioritize.svg"))]
#[doc(alias = "priority", alias = "budget")]
#[inline]
#[must_use]
pub fn prioritize<V: Vector<N>, const N: usize>(
    links: impl IntoIterator<Item = V>,
    budget: f32,
) -> V {
    let (mut sum, mut left) = (VectorSum::ZERO, budget);
    let mut links = links.into_iter().filter_map(sanitize::vector);
    while left > 0.0
        && let Some(link) = links.next()
    {
        let polar = link.polar();
        sum.add(polar.truncated_to(left).unwrap_or(link), 1.0);
        left -= polar.length;
    }
    sum.total().out()
}
