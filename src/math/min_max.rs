//! Minimum, maximum and clamp functions that give the same result on every target. `f32::min` and
//! `f32::max` do not, because targets disagree on zeros of opposite sign.

/// Clamps a value to `0..=1`. NaN gives 0.
#[inline(always)]
pub(crate) const fn clamp01(value: f32) -> f32 {
    max(0.0, min(value, 1.0))
}

/// Returns the smaller value. If the values are equal or either is NaN, it returns `a`.
#[inline(always)]
pub(crate) const fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// Returns the larger value. If the values are equal or either is NaN, it returns `a`.
#[inline(always)]
pub(crate) const fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_of_two_zeros_is_returned() {
        for pick in [super::min, super::max] {
            assert!(pick(0.0, -0.0).is_sign_positive() && pick(-0.0, 0.0).is_sign_negative());
        }
    }
}
