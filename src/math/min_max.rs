//! Minimum, maximum and clamp functions that give the same result on every target. `f32::min` and
//! `f32::max` do not, because targets disagree on zeros of opposite sign.

use super::Lanes;

/// Clamps a value to `0..=1`. NaN gives 0.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn clamp01<L: Lanes>(value: L) -> L {
    positive_part(min(value, value.splat(1.0)))
}

/// Returns `max(0, value)`. NaN gives 0.
#[inline(always)]
pub(crate) fn positive_part<L: Lanes>(value: L) -> L {
    max(value.splat(0.0), value)
}

/// Returns the smaller value. If the values are equal or either is NaN, it returns `a`.
#[inline(always)]
pub(crate) fn min<L: Lanes>(a: L, b: L) -> L {
    a.minimum(b)
}

/// Returns the larger value. If the values are equal or either is NaN, it returns `a`.
#[inline(always)]
pub(crate) fn max<L: Lanes>(a: L, b: L) -> L {
    a.maximum(b)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_of_two_zeros_is_returned() {
        for pick in [super::min::<f32>, super::max] {
            assert!(pick(0.0, -0.0).is_sign_positive() && pick(-0.0, 0.0).is_sign_negative());
        }
    }
}
