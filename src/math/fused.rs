//! Exact products in integers, at a fraction of the flash that `libm::fmaf` or `f64` take.

use core::cmp::Ordering;

use super::power_of_two;

/// `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
struct Dyadic {
    mantissa: i64,
    exponent: i32,
}

/// The exponent of the last bit of the smallest floats.
const LEAST_EXPONENT: i32 = -149;

impl Dyadic {
    #[inline]
    fn product(a: f32, b: f32) -> Self {
        let (a, b) = (Self::of(a), Self::of(b));
        Self { mantissa: a.mantissa * b.mantissa, exponent: a.exponent + b.exponent }
    }

    #[inline]
    fn of(value: f32) -> Self {
        let biased = (value.to_bits() >> 23 & 0xff) as i32;
        let fraction = i64::from(value.to_bits() & 0x7f_ffff);
        let size = if biased == 0 { fraction } else { fraction + (1 << 23) };
        Self {
            mantissa: if value.is_sign_negative() { -size } else { size },
            exponent: LEAST_EXPONENT + (biased - 1).max(0),
        }
    }

    /// The exponent just above the leading bit.
    fn top(self) -> i32 {
        match self.mantissa.unsigned_abs().checked_ilog2() {
            Some(leading) => self.exponent + leading as i32 + 1,
            None => 4 * LEAST_EXPONENT,
        }
    }

    /// The value in units of `2^unit`. Lost bits make it odd, so a later rounding still sees them.
    fn in_units(self, unit: i32) -> i64 {
        let shift = self.exponent.abs_diff(unit).min(63);
        if self.exponent >= unit {
            return self.mantissa << shift;
        }
        let kept = self.mantissa >> shift;
        kept | i64::from(kept << shift != self.mantissa)
    }

    /// The nearest float, ties to even.
    fn rounded(self) -> f32 {
        let last_bit = (self.top() - 24).max(LEAST_EXPONENT);
        let quarters = self.in_units(last_bit - 2).unsigned_abs();
        let size = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
        // The leading bit of `size` carries into the exponent field.
        let bits = (((last_bit - LEAST_EXPONENT) as u64) << 23) + size;
        let size = f32::from_bits(bits.min(f32::INFINITY.to_bits().into()) as u32);
        if self.mantissa < 0 { -size } else { size }
    }
}

/// `start + rate * time` with a single rounding, for finite input. An exact zero is positive.
pub(crate) fn fused_sum(start: f32, rate: f32, time: f32) -> f32 {
    let (start, product) = (Dyadic::of(start), Dyadic::product(rate, time));
    let unit = start.top().max(product.top()) - 60;
    Dyadic { mantissa: start.in_units(unit) + product.in_units(unit), exponent: unit }.rounded()
}

/// The exact sign of a sum of at most 16 products of finite numbers.
pub(crate) fn sign_of_products(factors: &[[f32; 2]]) -> Ordering {
    let (mut sum, mut size) = (0.0, 0.0);
    for [a, b] in factors {
        (sum, size) = (sum + a * b, size + (a * b).abs());
    }
    // Twice the most that rounding and underflow can add. An overflow fails the test.
    if f32::abs(sum) > size * power_of_two(-19) + f32::MIN_POSITIVE {
        if sum > 0.0 { Ordering::Greater } else { Ordering::Less }
    } else {
        sign_in_integers(factors)
    }
}

#[cold]
#[inline(never)]
fn sign_in_integers(factors: &[[f32; 2]]) -> Ordering {
    // Terms are added from the coarsest unit down, until the rest cannot outweigh the sum.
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
        if sum.top() > next.exponent + 53 {
            return sum.mantissa.cmp(&0);
        }
        sum = Dyadic { mantissa: sum.in_units(next.exponent) + next.mantissa, ..next };
    }
}

/// The low 32 bits of `floor(a * b)`, exactly, for finite input.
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

    /// Short mantissas make ties and exact cancellation common.
    fn finite() -> impl Strategy<Value = f32> {
        let any = prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -4.0_f32..4.0];
        (any, 0..24).prop_map(|(value, cut)| f32::from_bits(value.to_bits() >> cut << cut))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(50_000))]

        #[test]
        fn equals_the_fused_multiply_add(start in finite(), rate in finite(), time in finite()) {
            for start in [start, -(rate * time), rate * time * 16_777_216.0] {
                if start.is_finite() {
                    prop_assert_eq!(fused_sum(start, rate, time), rate.mul_add(time, start));
                }
            }
        }

        #[test]
        fn floors_as_f64_does(a in finite(), b in finite()) {
            let low_bits = (f64::from(a) * f64::from(b)).floor().rem_euclid(2_f64.powi(32));
            prop_assert_eq!(floor_of_product(a, b), low_bits as u32);
        }
    }

    #[test]
    fn a_tie_goes_to_even_and_an_exact_zero_is_positive() {
        assert_eq!(
            [1.0, 3.0].map(|odd| fused_sum(16_777_216.0, odd, 1.0)),
            [16_777_216.0, 16_777_220.0]
        );
        assert!(fused_sum(-6.0, 2.0, 3.0).is_sign_positive());
    }
}
