//! A sort key for comparing distances of any magnitude.

use super::range::power_of_two;
use super::{Lanes, Polar, VecN};

/// A key that orders distances, and needs no square root unless they are extreme or zero.
///
/// It holds the bits of the squared distance as an `f32`, with an exponent field that is widened so
/// that the square cannot overflow or underflow.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct DistanceRank(i64);

impl DistanceRank {
    /// Returns the key of the distance between two points. If either point is non-finite, the key
    /// is greater than that of every finite distance.
    #[inline(always)]
    pub(crate) fn between<const N: usize>(from: VecN<N>, to: VecN<N>) -> Self {
        let square = (to - from).dot(to - from);
        if square.within(power_of_two(-100), power_of_two(100)) {
            Self(square.to_bits().into())
        } else {
            Self::between_cold(from, to)
        }
    }

    /// Returns the key of a maximum distance. `+inf` gets the same key as a non-finite point.
    #[inline]
    pub(crate) fn of_limit(limit: f32) -> Self {
        Self::between(VecN([0.0]), VecN([limit]))
    }

    /// Handles non-finite points, and distances whose square is very large or very small. It scales
    /// the distance by a power of two before squaring, then corrects the exponent in the key.
    #[cold]
    #[inline(never)]
    fn between_cold<const N: usize>(from: VecN<N>, to: VecN<N>) -> Self {
        if !from.is_finite() || !to.is_finite() {
            return Self(i64::MAX);
        }
        let length = Polar::rescaled(from, to).length;
        let exponent = if length < 1.0 { 90 } else { -90 };
        let scaled = length * power_of_two(exponent);
        Self(i64::from((scaled * scaled).to_bits()) - (i64::from(2 * exponent) << 23))
    }
}
