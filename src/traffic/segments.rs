//! Finds the separating axis of two line segments.

use crate::math::{VecN, clamp01, cross, max};

/// Returns the unit vector between the nearest points of the segments `0..own` and
/// `offset..offset + other`. Returns `None` if the segments intersect or the numbers are out of
/// range.
///
/// Swapping the two segments gives exactly the opposite vector. The collision guarantee relies on
/// no other property of the result.
#[inline]
pub(super) fn separating_axis<const N: usize>(
    own: VecN<N>,
    offset: VecN<N>,
    other: VecN<N>,
) -> Option<VecN<N>> {
    // The computation involves fourth powers, so all vectors are scaled to a magnitude near 1.
    let size = max(offset.max_abs(), max(own.max_abs(), other.max_abs()));
    let [own, offset, other] = [own * (1.0 / size), offset * (1.0 / size), other * (1.0 / size)];
    // Both agents must round identically, so both compute from the same agent's point of view.
    let is_first = offset.0.into_iter().find(|&component| component != 0.0)? > 0.0;
    let gap = if is_first {
        shortest_vector(own, offset, other)
    } else {
        -shortest_vector(other, -offset, own)
    };
    Some(gap.finite()?.polar().direction).filter(|direction| !direction.is_zero())
}

/// Returns the shortest vector from the segment `0..a` to the segment `p..p + b`.
///
/// The direction must be accurate. If it is tilted, a long segment seems nearer than it is, and an
/// agent stops needlessly.
#[inline]
fn shortest_vector<const N: usize>(a: VecN<N>, p: VecN<N>, b: VecN<N>) -> VecN<N> {
    // Cross products are used because dot products cannot distinguish parallel lines from lines
    // that differ by less than a thousandth of a radian.
    let across_b = |vector: VecN<N>| cross(vector.resized::<3>(), b.resized());
    let on_a = clamp01(across_b(p).dot(across_b(a)) / across_b(a).dot(across_b(a)));
    let (aa, ab, bb) = (a.dot(a), a.dot(b), b.dot(b));
    let on_b = clamp01((on_a * ab - b.dot(p)) / bb);
    let on_a = clamp01((on_b * ab + a.dot(p)) / aa);
    let mut gap = p + b * on_b - a * on_a;
    for (along, square, fraction) in [(a, aa, on_a), (b, bb, on_b)] {
        if fraction > 0.0 && fraction < 1.0 {
            gap = gap - along * (gap.dot(along) / square);
        }
    }
    gap
}
