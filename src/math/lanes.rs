use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// One `f32`, or several side by side. A kernel written on this trait serves scalar and batch
/// calls alike, and every operation rounds the same way in both.
///
/// All of it is `#[inline(always)]`: code left out of line is compiled without AVX2.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// One `bool` a lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` in every lane. `self` only proves that the instruction set is there.
    fn splat(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// The bitwise or, which is zero only if both are.
    fn or_bits(self, other: Self) -> Self;
    fn and_bits(self, other: Self) -> Self;
    /// The larger of two values. Targets differ on NaN, and on the sign of a zero.
    fn at_least(self, other: Self) -> Self;

    fn less_than(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn is_zero(self) -> Self::Mask;
    fn is_finite(self) -> Self::Mask;
    fn has_sign_bit(self) -> Self::Mask;
    /// `low <= self <= high`, for bounds without the sign bit. It is false for -0.
    fn within(self, low: f32, high: f32) -> Self::Mask;

    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn all(mask: Self::Mask) -> bool;

    /// Whether `mask` is true and later tests are worth skipping. With one lane they are; with many,
    /// the branch would be mispredicted.
    #[inline(always)]
    fn shortcut(_mask: Self::Mask) -> bool {
        false
    }

    /// If true, `self + rate * time` is finite and not past the edge ahead, fused or not.
    fn step_is_clear(self, rate: Self, time: Self, edges: [Self; 2]) -> Self::Mask;

    /// This value in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    fn masked(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0.0))
    }
}

/// A kernel's fast result, which is right in the lanes of `valid`. The others need the cold path.
pub(crate) struct FastResult<T, L: Lanes> {
    pub(crate) value: T,
    pub(crate) valid: L::Mask,
}

impl<T, L: Lanes> FastResult<T, L> {
    #[inline(always)]
    pub(crate) fn if_valid(self) -> Option<T> {
        if L::all(self.valid) { Some(self.value) } else { None }
    }
}
