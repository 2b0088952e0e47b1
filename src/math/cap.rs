//! [`Polar`](super::Polar)'s direction and cut, on lanes and with the same bits.

use super::range::{POLAR_SQUARES, power_of_two};
use super::{Lanes, VecN, Vouched, smaller};

/// A limit on length.
#[derive(Clone, Copy)]
pub(crate) struct Cap {
    limit: f32,
    /// A vector whose square is below this needs no cut, and so no root.
    short_square: f32,
}

impl Cap {
    /// `limit` is at least zero.
    #[inline(always)]
    pub(crate) fn new(limit: f32) -> Self {
        // The root of a rounded square is the number again, unless the square leaves the range.
        let squarable = limit.within(power_of_two(-49), f32::INFINITY);
        Self { limit, short_square: smaller(limit * limit, POLAR_SQUARES[1]).only(squarable) }
    }

    /// [`VecN::truncated`]. It does not vouch for a bad vector.
    #[inline(always)]
    pub(crate) fn cut<const N: usize, L: Lanes>(
        self,
        vector: VecN<N, L>,
    ) -> Vouched<VecN<N, L>, L> {
        let square = vector.dot(vector);
        let short = square.below(square.splat(self.short_square));
        if L::shortcut(short) {
            return Vouched { value: vector, sure: short };
        }
        let (length, limit) = (square.sqrt(), square.splat(self.limit));
        Vouched {
            value: VecN::select(limit.below(length), vector / length * limit, vector),
            sure: short | square.within(POLAR_SQUARES[0], POLAR_SQUARES[1]) | vector.is_zero(),
        }
    }
}

/// The unit vector along another, or zero for zero. It does not vouch for a bad vector.
#[inline(always)]
pub(crate) fn direction_kernel<const N: usize, L: Lanes>(
    vector: VecN<N, L>,
) -> Vouched<VecN<N, L>, L> {
    let square = vector.dot(vector);
    let ordinary = square.within(POLAR_SQUARES[0], POLAR_SQUARES[1]);
    Vouched { value: (vector / square.sqrt()).only(ordinary), sure: ordinary | vector.is_zero() }
}
