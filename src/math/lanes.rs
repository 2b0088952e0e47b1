//! The [`Lanes`] trait, which lets one formula run on a single `f32` or on a SIMD register, and
//! [`FastResult`], which such a formula returns.
//!
//! A *lane* is one `f32` slot of a register, and it holds the data of one agent. A *kernel* is a
//! function that is generic over [`Lanes`]. A kernel cannot branch for each lane, so it computes
//! both alternatives and chooses between them with a mask.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// One `f32`, or several in a SIMD register. Operations apply to each lane separately and round
/// identically for every implementation, so a kernel gives bit-identical results in scalar and
/// batch calls.
///
/// Every function that works on lanes must be `#[inline(always)]`, because a function that is not
/// inlined is compiled without the instruction set chosen at run time, such as AVX2.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// One `bool` per lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Returns `value` in every lane. The value of `self` is unused: it only proves that the
    /// instruction set is available.
    fn splat(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// Returns the bitwise OR, which is zero only if both operands are zero.
    fn or_bits(self, other: Self) -> Self;
    /// Returns the bitwise AND.
    fn and_bits(self, other: Self) -> Self;
    /// Returns the larger of two values. The result differs between targets if an operand is NaN,
    /// or if the operands are zeros of opposite sign.
    fn at_least(self, other: Self) -> Self;

    fn less_than(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    /// Tests for `0.0` or `-0.0`.
    fn is_zero(self) -> Self::Mask;
    fn is_finite(self) -> Self::Mask;
    fn has_sign_bit(self) -> Self::Mask;
    /// Tests `low <= self <= high` by comparing bit patterns. Neither bound may have its sign bit
    /// set. The result is false for `-0.0` and for NaN.
    fn within(self, low: f32, high: f32) -> Self::Mask;

    /// Returns `if_true` in the lanes where `mask` is true, and `if_false` in the others.
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
    /// Returns whether `mask` is true in every lane.
    fn all(mask: Self::Mask) -> bool;

    /// Returns whether a kernel should take an early exit whose condition is `mask`.
    ///
    /// For a single lane, it returns `mask`, because skipping the remaining work pays off. For SIMD
    /// lanes, it always returns `false`, because the branch would often be mispredicted.
    #[inline(always)]
    fn exits_early(_mask: Self::Mask) -> bool {
        false
    }

    /// Tests whether `self + rate * time` is certain to be finite and not past the edge ahead, with
    /// or without a fused multiply-add. `edges` is `[min, max]`. The test is conservative, so it
    /// may be false for a step that is clear.
    fn step_is_clear(self, rate: Self, time: Self, edges: [Self; 2]) -> Self::Mask;

    /// Returns this value in the lanes where `mask` is true, and zero in the others.
    #[inline(always)]
    fn masked(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0.0))
    }
}

/// The result of a kernel, with a mask of the lanes in which it is correct.
///
/// A kernel is the *fast path*, and it handles only the common inputs. Where `valid` is false, for
/// example after non-finite input or an overflow, the caller must recompute the result on the *cold
/// path*: a slower scalar function that handles any input.
pub(crate) struct FastResult<T, L: Lanes> {
    pub(crate) value: T,
    pub(crate) valid: L::Mask,
}

impl<T, L: Lanes> FastResult<T, L> {
    /// Returns the value if it is valid in every lane, and `None` if the cold path is needed.
    #[inline(always)]
    pub(crate) fn if_valid(self) -> Option<T> {
        if L::all(self.valid) { Some(self.value) } else { None }
    }
}
