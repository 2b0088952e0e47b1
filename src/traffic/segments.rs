//! Finds the separating axis of two line segments, and the distance to one.

use crate::math::{Found, Lanes, VecN, clamp01, cross, max};

/// Returns the unit vector between the nearest points of the segments `0..own` and
/// `offset..offset + other`. It finds none if the segments intersect or the numbers are out of
/// range.
///
/// Swapping the two segments gives exactly the opposite vector. The collision guarantee relies on
/// no other property of the result.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn separating_axis<const N: usize, L: Lanes>(
    own: VecN<N, L>,
    offset: VecN<N, L>,
    other: VecN<N, L>,
) -> Found<N, L> {
    // The computation involves fourth powers, so all vectors are scaled to a magnitude near 1.
    let scale = max(offset.max_abs(), max(own.max_abs(), other.max_abs())).reciprocal();
    let (own, offset, other) = (own * scale, offset * scale, other * scale);
    // Both agents must round identically, so both compute from the same agent's point of view. The
    // sum picks the same agent for ground agents in 3D as in 2D.
    let mut leading = offset.dot(VecN([scale.splat(1.0); N]));
    for axis in 0..N {
        leading = L::select(leading.is_zero(), offset.0[axis], leading);
    }
    let is_first = leading.is_above(0.0);
    let gap = shortest_vector(
        VecN::select(is_first, own, other),
        VecN::select(is_first, offset, -offset),
        VecN::select(is_first, other, own),
    );
    let is_found = !leading.is_zero() & gap.is_finite() & !gap.is_zero();
    (VecN::select(is_first, gap, -gap).masked(is_found).polar().direction, is_found)
}

/// Returns the shortest vector from the segment `0..a` to the segment `p..p + b`.
///
/// The direction must be accurate. If it is tilted, a long segment seems nearer than it is, and an
/// agent stops needlessly.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shortest_vector<const N: usize, L: Lanes>(
    a: VecN<N, L>,
    p: VecN<N, L>,
    b: VecN<N, L>,
) -> VecN<N, L> {
    // Cross products are used because dot products cannot distinguish parallel lines from lines
    // that differ by less than a thousandth of a radian.
    let on_a = clamp01(if N == 2 {
        let (p, a) = (p.perpendicular_kernel().dot(b), a.perpendicular_kernel().dot(b));
        p * a / (a * a)
    } else {
        let (p, a) = (cross(p, b.resized()), cross(a, b.resized()));
        p.dot(a) / a.dot(a)
    });
    let (aa, ab, bb) = (a.dot(a), a.dot(b), b.dot(b));
    let on_b = clamp01((on_a * ab - b.dot(p)) / bb);
    let on_a = clamp01((on_b * ab + a.dot(p)) / aa);
    let gap = p + b * on_b - a * on_a;
    let gap = gap - (a * (gap.dot(a) / aa)).masked(on_a.is_above(0.0) & on_a.is_below(1.0));
    gap - (b * (gap.dot(b) / bb)).masked(on_b.is_above(0.0) & on_b.is_below(1.0))
}

/// Returns the square of the distance from `point` to the segment `0..end`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn square_distance<const N: usize, L: Lanes>(point: VecN<N, L>, end: VecN<N, L>) -> L {
    let offset = point - end * clamp01(point.dot(end) / end.dot(end));
    offset.dot(offset)
}
