//! The nearest point of a line segment.

use crate::math::{Polar, VecN, determinant_over};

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
        let (to_start, to_end, tangent) = (self.from - point, self.to - point, self.span.direction);
        let (past_start, before_end) = (-to_start.dot(tangent), to_end.dot(tangent));
        let offset = if past_start <= 0.0 {
            to_start
        } else if before_end <= 0.0 {
            to_end
        } else {
            // The offset to the nearer endpoint has less rounding error.
            let endpoint = if past_start < before_end { self.from } else { self.to };
            let offset = (endpoint - point).perpendicular_part(tangent);
            if endpoint.max_abs() <= 2.0 * (point.max_abs() + offset.max_abs()) {
                offset
            } else {
                (self.nearest_to_origin() - point).perpendicular_part(tangent)
            }
        };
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
