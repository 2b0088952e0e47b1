//! Implements [`Lanes`] for the SIMD types of fearless_simd. The code uses `bitcast`, because their
//! `to_bits` and `from_bits` are inlined only with link-time optimization.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x8, i32x16, mask32x8, mask32x16, u32x8, u32x16};

use crate::math::{Lanes, step_clearance};

macro_rules! lanes {
    ($width:literal, $lanes:ident, $mask:ident, $signed:ident, $unsigned:ident) => {
        impl<S: Simd> Lanes for $lanes<S> {
            const WIDTH: usize = $width;
            type Mask = $mask<S>;

            #[inline(always)]
            fn splat(self, value: f32) -> Self {
                SimdBase::splat(self.simd, value)
            }

            #[inline(always)]
            fn mask_from_bits(self, bits: u32) -> Self::Mask {
                $mask::from_bitmask(self.simd, bits.into())
            }

            #[inline(always)]
            fn splat_mask(self, value: bool) -> Self::Mask {
                $mask::splat(self.simd, value)
            }

            #[inline(always)]
            fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
                self.simd.vectorize(work)
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> f32 {
                self[lane % $width]
            }

            #[inline(always)]
            fn set_lane(&mut self, lane: usize, value: f32) {
                self[lane % $width] = value;
            }

            #[inline(always)]
            fn reduce_max(self) -> f32 {
                SimdBase::reduce_max(self)
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                SimdFloat::sqrt(self)
            }

            #[inline(always)]
            fn abs(self) -> Self {
                SimdBase::abs(self)
            }

            #[inline(always)]
            fn or_bits(self, other: Self) -> Self {
                (self.bitcast::<$unsigned<S>>() | other.bitcast::<$unsigned<S>>()).bitcast()
            }

            #[inline(always)]
            fn and_bits(self, other: Self) -> Self {
                (self.bitcast::<$unsigned<S>>() & other.bitcast::<$unsigned<S>>()).bitcast()
            }

            #[inline(always)]
            fn at_least(self, other: Self) -> Self {
                self.max(other)
            }

            /// For NaN and for equal values, the x86 instruction returns its second operand.
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn minimum(self, other: Self) -> Self {
                other.min(self)
            }

            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn maximum(self, other: Self) -> Self {
                other.max(self)
            }

            #[inline(always)]
            fn step_is_clear(self, rate: Self, time: Self, edges: [Self; 2]) -> Self::Mask {
                step_clearance::by_floats(self, rate, time, edges)
            }

            #[inline(always)]
            fn less_than(self, other: Self) -> Self::Mask {
                self.simd_lt(other)
            }

            #[inline(always)]
            fn at_most(self, other: Self) -> Self::Mask {
                self.simd_le(other)
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self::Mask {
                self.simd_eq(other)
            }

            #[inline(always)]
            fn is_zero(self) -> Self::Mask {
                self.simd_eq(0.0)
            }

            #[inline(always)]
            fn is_finite(self) -> Self::Mask {
                SimdBase::abs(self).simd_le(f32::MAX)
            }

            #[inline(always)]
            fn has_sign_bit(self) -> Self::Mask {
                self.bitcast::<$signed<S>>().simd_lt(0)
            }

            #[inline(always)]
            fn within(self, low: f32, high: f32) -> Self::Mask {
                let above_low = self.bitcast::<$unsigned<S>>() - low.to_bits();
                above_low.simd_le(high.to_bits() - low.to_bits())
            }

            #[inline(always)]
            fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self {
                mask.select(if_true, if_false)
            }

            /// Uses a bitwise AND, because a select would first test the sign bits of the mask.
            #[inline(always)]
            fn masked(self, mask: Self::Mask) -> Self {
                self.and_bits(mask.to_vector().bitcast())
            }

            #[inline(always)]
            fn all(mask: Self::Mask) -> bool {
                mask.all_true()
            }

            #[inline(always)]
            fn bits(mask: Self::Mask) -> u32 {
                mask.to_bitmask() as u32
            }
        }
    };
}

lanes!(8, f32x8, mask32x8, i32x8, u32x8);
lanes!(16, f32x16, mask32x16, i32x16, u32x16);
