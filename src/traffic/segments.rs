//! The direction that parts two line segments.

use crate::math::{VecN, clamp01, cross, max};

/// The unit vector between the nearest points of `0..own` and `offset..offset + other`, or `None`
/// if they meet or are out of range.
///
/// With the roles swapped it is exactly the opposite vector. That is all that safety needs of it.
#[inline]
pub(super) fn parting<const N: usize>(
    own: VecN<N>,
    offset: VecN<N>,
    other: VecN<N>,
) -> Option<VecN<N>> {
    // Fourth powers follow, so all are brought near 1.
    let size = max(offset.max_abs(), max(own.max_abs(), other.max_abs()));
    let [own, offset, other] = [own * (1.0 / size), offset * (1.0 / size), other * (1.0 / size)];
    // Both of a pair must round alike, so both work from the same one's side.
    let leads = offset.0.into_iter().find(|&component| component != 0.0)? > 0.0;
    let gap = if leads { between(own, offset, other) } else { -between(other, -offset, own) };
    Some(gap.finite()?.polar().direction).filter(|direction| !direction.is_zero())
}

/// From the nearest point of `0..a` to that of `p..p + b`.
///
/// If it leans, a long segment seems nearer than it is, and an agent stops short for nothing.
#[inline]
fn between<const N: usize>(a: VecN<N>, p: VecN<N>, b: VecN<N>) -> VecN<N> {
    // Dot products could not tell lines under a thousandth of a radian apart from parallel ones.
    let across_b = |vector: VecN<N>| cross(vector.resized::<3>(), b.resized());
    let on_a = clamp01(across_b(p).dot(across_b(a)) / across_b(a).dot(across_b(a)));
    let (aa, ab, bb) = (a.dot(a), a.dot(b), b.dot(b));
    let on_b = clamp01((on_a * ab - b.dot(p)) / bb);
    let on_a = clamp01((on_b * ab + a.dot(p)) / aa);
    let mut gap = p + b * on_b - a * on_a;
    for (along, square, at) in [(a, aa, on_a), (b, bb, on_b)] {
        if at > 0.0 && at < 1.0 {
            gap = gap - along * (gap.dot(along) / square);
        }
    }
    gap
}
