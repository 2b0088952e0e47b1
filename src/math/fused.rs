//! Exact products of floats, computed in integers. This takes a fraction of the flash that
//! `libm::fmaf` or `f64` arithmetic would take.

use core::cmp::Ordering;

use super::power_of_two;

/// A dyadic rational: the exact value `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
struct Dyadic {
    mantissa: i64,
    exponent: i32,
}

/// The exponent of the smallest positive `f32`, which is the last mantissa bit of any subnormal.
const MIN_EXPONENT: i32 = -149;

impl Dyadic {
    /// Returns the exact product of two finite floats.
    #[inline]
    fn product(a: f32, b: f32) -> Self {
        let (a, b) = (Self::of(a), Self::of(b));
        Self { mantissa: a.mantissa * b.mantissa, exponent: a.exponent + b.exponent }
    }

    /// Converts a finite float exactly.
    #[inline]
    fn of(value: f32) -> Self {
        let biased = (value.to_bits() >> 23 & 0xff) as i32;
        let fraction = i64::from(value.to_bits() & 0x7f_ffff);
        let magnitude = if biased == 0 { fraction } else { fraction + (1 << 23) };
        Self {
            mantissa: if value.is_sign_negative() { -magnitude } else { magnitude },
            exponent: MIN_EXPONENT + (biased - 1).max(0),
        }
    }

    /// Returns the exponent just above the leading bit, so that `|self| < 2^result`. For zero, it
    /// returns an exponent below that of any product.
    fn upper_exponent(self) -> i32 {
        match self.mantissa.unsigned_abs().checked_ilog2() {
            Some(leading) => self.exponent + leading as i32 + 1,
            None => 4 * MIN_EXPONENT,
        }
    }

    /// Returns the value as an integer multiple of `2^unit_exponent`. If nonzero bits are shifted
    /// out, the lowest bit is set (a sticky bit), so that later rounding accounts for them.
    fn in_units(self, unit_exponent: i32) -> i64 {
        let shift = self.exponent.abs_diff(unit_exponent).min(63);
        if self.exponent >= unit_exponent {
            return self.mantissa << shift;
        }
        let kept = self.mantissa >> shift;
        kept | i64::from(kept << shift != self.mantissa)
    }

    /// Returns the sum to 60 bits, which is enough for [`Self::rounded`] to round it correctly.
    #[inline]
    fn plus(self, other: Self) -> Self {
        let exponent = self.upper_exponent().max(other.upper_exponent()) - 60;
        Self { mantissa: self.in_units(exponent) + other.in_units(exponent), exponent }
    }

    /// Rounds to the nearest `f32`, with ties to even. Overflow gives infinity.
    fn rounded(self) -> f32 {
        let last_bit = (self.upper_exponent() - 24).max(MIN_EXPONENT);
        // Keep two bits below the last mantissa bit to decide the rounding.
        let quarters = self.in_units(last_bit - 2).unsigned_abs();
        let significand = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
        // The leading bit of `significand` carries into the exponent field.
        let bits = (((last_bit - MIN_EXPONENT) as u64) << 23) + significand;
        let magnitude = f32::from_bits(bits.min(f32::INFINITY.to_bits().into()) as u32);
        if self.mantissa < 0 { -magnitude } else { magnitude }
    }
}

/// Returns `start + rate * time` with a single rounding, as a fused multiply-add does. The inputs
/// must be finite. An exact result of zero is `+0.0`.
pub(crate) fn fused_sum(start: f32, rate: f32, time: f32) -> f32 {
    Dyadic::of(start).plus(Dyadic::product(rate, time)).rounded()
}

/// Returns `(a * d - b * c) / divisor` with two roundings, however much the products cancel. The
/// inputs must be finite, and the divisor must not be zero.
pub(crate) fn determinant_over([a, b]: [f32; 2], [c, d]: [f32; 2], divisor: f32) -> f32 {
    let determinant = Dyadic::product(a, d).plus(Dyadic::product(-b, c));
    let divisor = Dyadic::of(divisor);
    // Both are scaled so that the divisor is near 1, because the determinant may not fit an `f32`.
    let scaled = |value: Dyadic| {
        Dyadic { exponent: value.exponent - divisor.upper_exponent(), ..value }.rounded()
    };
    scaled(determinant) / scaled(divisor)
}

/// Returns the exact sign of the sum of `a * b` over all pairs `[a, b]`, as a comparison with zero.
/// There may be at most 16 pairs, and every factor must be finite.
pub(crate) fn sign_of_products(factors: &[[f32; 2]]) -> Ordering {
    let (mut sum, mut abs_sum) = (0.0, 0.0);
    for [a, b] in factors {
        sum += a * b;
        abs_sum += (a * b).abs();
    }
    // The threshold is twice the largest error that rounding and underflow can cause. A sum that
    // overflowed fails this test.
    if f32::abs(sum) > abs_sum * power_of_two(-19) + f32::MIN_POSITIVE {
        if sum > 0.0 { Ordering::Greater } else { Ordering::Less }
    } else {
        sign_in_integers(factors)
    }
}

/// Computes [`sign_of_products`] in integers, for a sum whose sign is uncertain in `f32`.
#[cold]
#[inline(never)]
fn sign_in_integers(factors: &[[f32; 2]]) -> Ordering {
    // Add the terms in order of decreasing exponent, until the remaining terms are too small to
    // change the sign of the sum.
    let mut sum = Dyadic { mantissa: 0, exponent: i32::MAX };
    loop {
        let mut next = Dyadic { mantissa: 0, exponent: i32::MIN };
        for term in factors.iter().map(|&[a, b]| Dyadic::product(a, b)) {
            if term.exponent == next.exponent {
                next.mantissa += term.mantissa;
            } else if next.exponent < term.exponent && term.exponent < sum.exponent {
                next = term;
            }
        }
        if sum.upper_exponent() > next.exponent + 53 {
            return sum.mantissa.cmp(&0);
        }
        sum = Dyadic { mantissa: sum.in_units(next.exponent) + next.mantissa, ..next };
    }
}

/// Returns the low 32 bits of the exact `floor(a * b)`. The inputs must be finite.
#[inline]
pub(crate) fn floor_of_product(a: f32, b: f32) -> u32 {
    let Dyadic { mantissa, exponent } = Dyadic::product(a, b);
    let shift = exponent.unsigned_abs().min(63);
    (if exponent < 0 { mantissa >> shift } else { mantissa << shift }) as u32
}

#[cfg(test)]
mod tests {
    use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    use proptest::prelude::*;

    use super::{floor_of_product, fused_sum};

    /// Generates finite floats. Their mantissas are shortened, which makes ties and exact
    /// cancellation common.
    fn finite() -> impl Strategy<Value = f32> {
        let any = prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -4.0_f32..4.0];
        (any, 0..24).prop_map(|(value, dropped_bits)| {
            f32::from_bits(value.to_bits() >> dropped_bits << dropped_bits)
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(crate::testing::sweep(50_000)))]

        #[test]
        fn equals_the_fused_multiply_add(start in finite(), rate in finite(), time in finite()) {
            for start in [start, -(rate * time), rate * time * 16_777_216.0] {
                if start.is_finite() {
                    prop_assert_eq!(fused_sum(start, rate, time), rate.mul_add(time, start));
                }
            }
        }

        #[test]
        fn floor_of_product_matches_f64(a in finite(), b in finite()) {
            let low_bits = (f64::from(a) * f64::from(b)).floor().rem_euclid(2_f64.powi(32));
            prop_assert_eq!(floor_of_product(a, b), low_bits as u32);
        }
    }

    #[test]
    fn a_tie_rounds_to_even_and_an_exact_zero_is_positive() {
        assert_eq!(
            [1.0, 3.0].map(|odd| fused_sum(16_777_216.0, odd, 1.0)),
            [16_777_216.0, 16_777_220.0]
        );
        assert!(fused_sum(-6.0, 2.0, 3.0).is_sign_positive());
    }
}
