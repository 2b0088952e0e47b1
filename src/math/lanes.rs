//! The [`Lanes`] trait, which lets one formula run on a single `f32` or on a SIMD register, and
//! [`FastResult`], which such a formula returns.
//!
//! A *lane* is one `f32` slot of a register, and it holds the data of one agent. A *kernel* is a
//! function that is generic over [`Lanes`]. A kernel cannot branch for each lane, so it computes
//! both alternatives and chooses between them with a mask.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

/// One `f32`, or several in a SIMD register. Operations apply to each lane separately and round
/// identically for every implementation, so a kernel gives bit-identical results in scalar and
/// batch calls.
///
/// Every function that works on lanes must be `#[inline(always)]`, because a function that is not
/// inlined is compiled without the instruction set chosen at run time, such as AVX2. A large
/// function wraps its body in [`vectorized!`] instead. A debug build uses only the baseline
/// instruction set, so there a function may be left out of line.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    /// The number of lanes.
    const WIDTH: usize;

    /// One `bool` per lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + BitXor<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Returns `value` in every lane. The value of `self` is unused: it only proves that the
    /// instruction set is available.
    fn splat(self, value: f32) -> Self;
    /// Returns a mask whose lane `i` is bit `i`. The value of `self` is unused.
    fn mask_from_bits(self, bits: u32) -> Self::Mask;
    /// Runs an `#[inline(always)]` closure with the instruction set of these lanes enabled.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;
    /// Returns the value in one lane.
    fn lane(&self, lane: usize) -> f32;
    fn set_lane(&mut self, lane: usize, value: f32);
    /// Returns the largest value in any lane. No lane may be NaN.
    fn reduce_max(self) -> f32;

    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// Returns the bitwise OR, which is zero only if both operands are zero.
    fn or_bits(self, other: Self) -> Self;
    /// Returns the bitwise AND.
    fn and_bits(self, other: Self) -> Self;
    /// Returns the larger of two values. The result differs between targets if an operand is NaN,
    /// or if the operands are zeros of opposite sign.
    fn at_least(self, other: Self) -> Self;
    /// Implements [`min`](super::min).
    #[inline(always)]
    fn minimum(self, other: Self) -> Self {
        Self::select(other.less_than(self), other, self)
    }
    /// Implements [`max`](super::max).
    #[inline(always)]
    fn maximum(self, other: Self) -> Self {
        Self::select(self.less_than(other), other, self)
    }

    fn less_than(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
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
    /// Returns the mask as an integer, in which bit `i` is lane `i`.
    fn bits(mask: Self::Mask) -> u32;

    /// Returns whether `mask` is true in any lane.
    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }

    /// Returns whether `mask` is true in one lane.
    #[inline(always)]
    fn is_set(mask: Self::Mask, lane: usize) -> bool {
        Self::bits(mask) >> (lane % Self::WIDTH) & 1 != 0
    }

    /// Returns the lanes in which `mask` is true.
    #[inline(always)]
    fn lanes_in(mask: Self::Mask) -> SetBits {
        SetBits(Self::bits(mask))
    }

    /// Returns `value` in every lane of a mask. The value of `self` is unused.
    #[inline(always)]
    fn splat_mask(self, value: bool) -> Self::Mask {
        self.mask_from_bits(u32::from(value).wrapping_neg())
    }

    #[inline(always)]
    fn is_below(self, limit: f32) -> Self::Mask {
        self.less_than(self.splat(limit))
    }

    #[inline(always)]
    fn is_above(self, limit: f32) -> Self::Mask {
        self.splat(limit).less_than(self)
    }

    /// Tests `self >= limit`.
    #[inline(always)]
    fn reaches(self, limit: f32) -> Self::Mask {
        self.splat(limit).at_most(self)
    }

    /// Returns `1 - self`.
    #[inline(always)]
    fn complement(self) -> Self {
        self.splat(1.0) - self
    }

    /// Returns `1 / self`.
    #[inline(always)]
    fn reciprocal(self) -> Self {
        self.splat(1.0) / self
    }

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

    /// Takes `value` in the lanes where `mask` is true. With [`Self::select`], the compiler would
    /// use a masked store, which takes ten times as long on AMD's CPUs.
    #[inline(always)]
    fn assign(&mut self, mask: Self::Mask, value: Self) {
        *self = if Self::WIDTH == 1 {
            Self::select(mask, value, *self)
        } else {
            value.masked(mask).or_bits(self.masked(!mask))
        };
    }

    /// Returns this value in the lanes where `mask` is true, and zero in the others.
    #[inline(always)]
    fn masked(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0.0))
    }
}

/// Runs a block of code with the instruction set of `$lanes` enabled, so that the function around it
/// need not be inlined. A `return` leaves only the block.
macro_rules! vectorized {
    ($lanes:expr, $body:expr) => {
        $lanes.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// The positions of the set bits of an integer, lowest first.
pub(crate) struct SetBits(pub(crate) u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let position = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(position as usize)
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
