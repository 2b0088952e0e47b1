//! A sum of vectors in order of priority, within a budget of total length.

use crate::math::{Vector, VectorSum, sanitize};

/// Adds the vectors in `links` in order, until their lengths add up to `budget`. Earlier terms
/// therefore have priority.
///
/// The term that would exceed the budget is truncated to the length that remains. Later terms are
/// not taken from the iterator, so a lazy iterator never computes them.
///
/// Non-finite terms are skipped. A negative or NaN budget is treated as zero, and `+inf` means no
/// limit.
///
/// # Examples
/// ```
/// let (dodge, travel) = ([0.0, 3.0], [9.0, 0.0]);
/// assert_eq!(steermath::prioritize([dodge, travel], 5.0), [2.0, 3.0]);
///
/// // Closures run only while there is budget left.
/// let behaviors: [&dyn Fn() -> [f32; 2]; 2] = [&|| dodge, &|| unreachable!()];
/// let terms = behaviors.iter().map(|behavior| behavior());
/// assert_eq!(steermath::prioritize(terms, 2.0), [0.0, 2.0]);
/// ```
#[doc(alias = "priority", alias = "budget")]
#[inline]
#[must_use]
pub fn prioritize<V: Vector<N>, const N: usize>(
    links: impl IntoIterator<Item = V>,
    budget: f32,
) -> V {
    let mut sum = VectorSum::ZERO;
    let mut remaining = budget;
    let mut terms = links.into_iter().filter_map(sanitize::vector);
    while remaining > 0.0
        && let Some(term) = terms.next()
    {
        let polar = term.polar();
        sum.add(polar.truncated_to(remaining).unwrap_or(term), 1.0);
        remaining -= polar.length;
    }
    sum.total().out()
}
