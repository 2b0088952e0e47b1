//! [`Polar`](super::Polar)'s direction and cut, on lanes and with the same bits.

use super::range::{POLAR_SQUARES, power_of_two};
use super::{FastResult, Lanes, VecN, min};

/// A limit on length.
#[derive(Clone, Copy)]
pub(crate) struct LengthLimit {
    limit: f32,
    /// A vector whose square is below this needs no cut, and so no root.
    short_square: f32,
}

impl LengthLimit {
    /// `limit` is at least zero.
    #[inline(always)]
    pub(crate) fn new(limit: f32) -> Self {
        // The root of a rounded square is the number again, unless the square leaves the range.
        let squarable = limit.within(power_of_two(-49), f32::INFINITY);
        Self { limit, short_square: min(limit * limit, POLAR_SQUARES[1]).masked(squarable) }
    }

    /// [`VecN::truncated`]. It does not vouch for a bad vector.
    #[inline(always)]
    pub(crate) fn truncate<const N: usize, L: Lanes>(
        self,
        vector: VecN<N, L>,
    ) -> FastResult<VecN<N, L>, L> {
        let square = vector.dot(vector);
        let short = square.less_than(square.splat(self.short_square));
        if L::shortcut(short) {
            return FastResult { value: vector, valid: short };
        }
        let (length, limit) = (square.sqrt(), square.splat(self.limit));
        FastResult {
            value: VecN::select(limit.less_than(length), vector / length * limit, vector),
            valid: short | square.within(POLAR_SQUARES[0], POLAR_SQUARES[1]) | vector.is_zero(),
        }
    }
}

/// The unit vector along another, or zero for zero. It does not vouch for a bad vector.
#[inline(always)]
pub(crate) fn direction_kernel<const N: usize, L: Lanes>(
    vector: VecN<N, L>,
) -> FastResult<VecN<N, L>, L> {
    let square = vector.dot(vector);
    let ordinary = square.within(POLAR_SQUARES[0], POLAR_SQUARES[1]);
    FastResult {
        value: (vector / square.sqrt()).masked(ordinary),
        valid: ordinary | vector.is_zero(),
    }
}
