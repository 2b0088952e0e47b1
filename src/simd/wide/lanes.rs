//! It uses `bitcast`, because `to_bits` and `from_bits` of lanes are inlined only with LTO.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x8, i32x16, mask32x8, mask32x16, u32x8, u32x16};

use crate::math::{Lanes, clear};

macro_rules! lanes {
    ($lanes:ident, $mask:ident, $integers:ident, $words:ident) => {
        impl<S: Simd> Lanes for $lanes<S> {
            type Mask = $mask<S>;

            #[inline(always)]
            fn splat(self, value: f32) -> Self {
                SimdBase::splat(self.simd, value)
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
                (self.bitcast::<$words<S>>() | other.bitcast::<$words<S>>()).bitcast()
            }

            #[inline(always)]
            fn and_bits(self, other: Self) -> Self {
                (self.bitcast::<$words<S>>() & other.bitcast::<$words<S>>()).bitcast()
            }

            #[inline(always)]
            fn at_least(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline(always)]
            fn step_is_clear(self, rate: Self, time: Self, edges: [Self; 2]) -> Self::Mask {
                clear::by_floats(self, rate, time, edges)
            }

            #[inline(always)]
            fn less_than(self, other: Self) -> Self::Mask {
                self.simd_lt(other)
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
                self.bitcast::<$integers<S>>().simd_lt(0)
            }

            #[inline(always)]
            fn within(self, low: f32, high: f32) -> Self::Mask {
                let above_low = self.bitcast::<$words<S>>() - low.to_bits();
                above_low.simd_le(high.to_bits() - low.to_bits())
            }

            #[inline(always)]
            fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                mask.select(yes, no)
            }

            /// A select would test the mask's signs first.
            #[inline(always)]
            fn masked(self, mask: Self::Mask) -> Self {
                self.and_bits(mask.to_vector().bitcast())
            }

            #[inline(always)]
            fn all(mask: Self::Mask) -> bool {
                mask.all_true()
            }
        }
    };
}

lanes!(f32x8, mask32x8, i32x8, u32x8);
lanes!(f32x16, mask32x16, i32x16, u32x16);
