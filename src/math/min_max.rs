//! Minimum, maximum and clamp, with the same result on every target.

/// Held to 0..=1. NaN gives 0.
#[inline(always)]
pub(crate) fn clamp01(value: f32) -> f32 {
    max(0.0, min(value, 1.0))
}

/// `f32::min` with one answer on every target: `a` on a tie or a NaN.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// `f32::max` with one answer on every target: `a` on a tie or a NaN.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_of_two_zeros_wins() {
        for pick in [super::min, super::max] {
            assert!(pick(0.0, -0.0).is_sign_positive() && pick(-0.0, 0.0).is_sign_negative());
        }
    }
}
