//! Kernels that truncate and normalize vectors. Their valid results are bit-identical to those of
//! [`Polar`](super::Polar).

use super::range::{SAFE_SQUARE_RANGE, power_of_two};
use super::{FastResult, Lanes, VecN, min};

/// A maximum length, prepared for truncating vectors.
#[derive(Clone, Copy)]
pub(crate) struct LengthLimit<L = f32> {
    limit: L,
    /// A vector whose squared length is below this is within the limit, so it needs no square root.
    square_threshold: L,
}

impl LengthLimit {
    /// Returns this limit in every lane.
    #[inline(always)]
    pub(crate) fn splat<L: Lanes>(self, witness: L) -> LengthLimit<L> {
        let Self { limit, square_threshold } = self;
        LengthLimit {
            limit: witness.splat(limit),
            square_threshold: witness.splat(square_threshold),
        }
    }
}

impl<L: Lanes> LengthLimit<L> {
    /// Prepares a limit, which must be zero or positive.
    #[inline(always)]
    pub(crate) fn new(limit: L) -> Self {
        // `sqrt(limit * limit)` equals `limit` unless the square underflows or overflows, so
        // squares can be compared in place of lengths. A tiny limit gets a threshold of zero, and
        // the threshold of a huge limit is capped.
        let can_square = limit.within(power_of_two(-49), f32::INFINITY);
        Self {
            limit,
            square_threshold: min(limit * limit, limit.splat(SAFE_SQUARE_RANGE[1]))
                .masked(can_square),
        }
    }

    /// Shortens `vector` to the limit if it is longer, like [`VecN::truncated`]. The result is not
    /// valid for a non-finite vector, and may not be for an extremely long or short one.
    #[inline(always)]
    pub(crate) fn truncate<const N: usize>(self, vector: VecN<N, L>) -> FastResult<VecN<N, L>, L> {
        let square = vector.dot(vector);
        let within_limit = square.less_than(self.square_threshold);
        if L::exits_early(within_limit) {
            return FastResult { value: vector, valid: within_limit };
        }
        let (length, limit) = (square.sqrt(), self.limit);
        FastResult {
            value: VecN::select(limit.less_than(length), vector / length * limit, vector),
            valid: within_limit
                | square.within(SAFE_SQUARE_RANGE[0], SAFE_SQUARE_RANGE[1])
                | vector.is_zero(),
        }
    }
}

/// Returns the unit vector in the direction of `vector`, or zero for the zero vector. The result is
/// not valid for a non-finite vector, or for one whose squared length would need rescaling.
#[inline(always)]
pub(crate) fn direction_kernel<const N: usize, L: Lanes>(
    vector: VecN<N, L>,
) -> FastResult<VecN<N, L>, L> {
    let square = vector.dot(vector);
    let in_range = square.within(SAFE_SQUARE_RANGE[0], SAFE_SQUARE_RANGE[1]);
    FastResult {
        value: (vector / square.sqrt()).masked(in_range),
        valid: in_range | vector.is_zero(),
    }
}
