use super::range::power_of_two;
use super::{Lanes, Polar, VecN};

/// Orders distances of any size without a root: the bits of the square, with a wider exponent.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct DistanceRank(i64);

impl DistanceRank {
    /// A bad point ranks behind every distance.
    #[inline(always)]
    pub(crate) fn between<const N: usize>(from: VecN<N>, to: VecN<N>) -> Self {
        let square = (to - from).dot(to - from);
        if square.within(power_of_two(-100), power_of_two(100)) {
            Self(square.to_bits().into())
        } else {
            Self::extreme(from, to)
        }
    }

    /// `+inf` ranks with a bad point.
    #[inline]
    pub(crate) fn of_limit(limit: f32) -> Self {
        Self::between(VecN([0.0]), VecN([limit]))
    }

    #[cold]
    #[inline(never)]
    fn extreme<const N: usize>(from: VecN<N>, to: VecN<N>) -> Self {
        if !from.is_finite() || !to.is_finite() {
            return Self(i64::MAX);
        }
        let length = Polar::rescaled(from, to).length;
        let exponent = if length < 1.0 { 90 } else { -90 };
        let scaled = length * power_of_two(exponent);
        Self(i64::from((scaled * scaled).to_bits()) - (i64::from(2 * exponent) << 23))
    }
}
