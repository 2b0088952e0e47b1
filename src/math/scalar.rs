//! Implements [`Lanes`] for `f32`, which is a single lane.

use super::{Lanes, max, step_clearance};

const SIGN_BIT: u32 = 1 << 31;

/// Whether floating-point arithmetic is likely to be emulated in software on this target. A wrong
/// guess affects only speed.
const SOFT_FLOAT: bool = cfg!(all(
    target_os = "none",
    not(any(target_abi = "eabihf", target_feature = "neon", target_feature = "sse2"))
));

// The predicates compare bit patterns where they can, because without an FPU a floating-point
// comparison is a function call.
impl Lanes for f32 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn mask_from_bits(self, bits: u32) -> bool {
        bits & 1 != 0
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f32 {
        *self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f32) {
        *self = value;
    }

    #[inline(always)]
    fn reduce_max(self) -> f32 {
        self
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        super::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn or_bits(self, other: Self) -> Self {
        f32::from_bits(self.to_bits() | other.to_bits())
    }

    #[inline(always)]
    fn and_bits(self, other: Self) -> Self {
        f32::from_bits(self.to_bits() & other.to_bits())
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        max(other, self)
    }

    // These two are the same as the defaults, but take less stack in an unoptimized build.
    #[inline(always)]
    fn minimum(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn maximum(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.to_bits() & !SIGN_BIT == 0
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.to_bits() & !SIGN_BIT < f32::INFINITY.to_bits()
    }

    #[inline(always)]
    fn has_sign_bit(self) -> bool {
        self.is_sign_negative()
    }

    #[inline(always)]
    fn within(self, low: f32, high: f32) -> bool {
        self.to_bits().wrapping_sub(low.to_bits()) <= high.to_bits().wrapping_sub(low.to_bits())
    }

    #[inline(always)]
    fn select(mask: bool, if_true: Self, if_false: Self) -> Self {
        if mask { if_true } else { if_false }
    }

    #[inline(always)]
    fn all(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        u32::from(mask)
    }

    #[inline(always)]
    fn exits_early(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn step_is_clear(self, rate: Self, time: Self, edges: [Self; 2]) -> bool {
        if SOFT_FLOAT {
            step_clearance::by_exponents(self, rate, time, edges)
        } else {
            step_clearance::by_floats(self, rate, time, edges)
        }
    }
}
