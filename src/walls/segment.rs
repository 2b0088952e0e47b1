//! The nearest point of a line segment.

use crate::math::{Lanes, Polar, VecN, determinant_over};

/// A line segment. Its coordinates must be small enough for their differences to be finite.
pub(super) struct Segment<const N: usize> {
    from: VecN<N>,
    to: VecN<N>,
    /// The direction and distance from `from` to `to`.
    span: Polar<N>,
}

impl<const N: usize> Segment<N> {
    #[inline]
    pub(super) fn new(from: VecN<N>, to: VecN<N>) -> Self {
        let point = Polar { direction: VecN::ZERO, length: 0.0 };
        Self { from, to, span: if from == to { point } else { (to - from).polar() } }
    }

    /// Returns the direction and distance from `point` to the nearest point of the segment.
    ///
    /// The rounding error is relative to the point and the distance, however far away the segment's
    /// endpoints are.
    // On a microcontroller, flash matters more than the few percent that inlining gains.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn offset_from(&self, point: VecN<N>) -> Polar<N> {
        self.offset_from_each(point)
    }

    /// Computes [`Self::offset_from`] on lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn offset_from_each<L: Lanes>(&self, point: VecN<N, L>) -> Polar<N, L> {
        let (from, to) = (VecN::splat(point.0[0], self.from), VecN::splat(point.0[0], self.to));
        let tangent = VecN::splat(point.0[0], self.span.direction);
        let (to_start, to_end) = (from - point, to - point);
        let (past_start, before_end) = (-to_start.dot(tangent), to_end.dot(tangent));
        let is_before_start = (-past_start).reaches(0.0);
        let is_beside = !(is_before_start | (-before_end).reaches(0.0));
        let mut offset = VecN::select(is_before_start, to_start, to_end);
        // With several lanes, the branch would be unpredictable.
        if L::WIDTH > 1 || L::any(is_beside) {
            // The offset to the nearer endpoint has less rounding error.
            let endpoint = VecN::select(past_start.less_than(before_end), from, to);
            let across = (endpoint - point).perpendicular_part(tangent);
            offset = VecN::select(is_beside, across, offset);
            let size = point.max_abs() + across.max_abs();
            let is_inexact = is_beside & !endpoint.max_abs().at_most(size * 2.0);
            if L::any(is_inexact) {
                let foot = VecN::splat(size, self.nearest_to_origin());
                offset =
                    VecN::select(is_inexact, (foot - point).perpendicular_part(tangent), offset);
            }
        }
        offset.polar()
    }

    /// Returns the point of the segment's line that is nearest to the origin.
    ///
    /// It is `tangent × (from × to) / length`. The cross product of the endpoints is computed
    /// exactly, because its terms nearly cancel for a long segment.
    #[inline(never)]
    fn nearest_to_origin(&self) -> VecN<N> {
        let (VecN(from), VecN(to), VecN(tangent)) = (self.from, self.to, self.span.direction);
        let mut nearest = VecN::ZERO;
        for i in 0..N {
            for j in i + 1..N {
                let moment = determinant_over([from[i], from[j]], [to[i], to[j]], self.span.length);
                nearest.0[i] += moment * tangent[j];
                nearest.0[j] -= moment * tangent[i];
            }
        }
        nearest
    }
}
