//! Exponential decay that is independent of the frame rate.

use super::Lanes;

/// Returns the fraction of a difference that decays away in a positive `time`:
/// `1 - exp(-time / time_constant)`.
///
/// The result is bit-identical to one from libm's `expm1f`. The compiler cannot hoist a call to
/// that function out of a loop over agents, so the two common cases use plain arithmetic: a time
/// constant of zero, and a time of up to about a third of the time constant.
#[inline(always)]
pub(crate) fn decay_fraction(time: f32, time_constant: f32) -> f32 {
    let x = time / time_constant;
    if x.within(1e-7, 0.3465) {
        // `fit` is a minimax approximation of `6 / x * (coth(x / 2) - 2 / x)`. The last two lines
        // solve that expression for the exponential.
        let half_square = x * (0.5 * x);
        let fit = 1.0 + half_square * (-3.333_321_2e-2 + half_square * 1.580_717e-3);
        let t = 3.0 + fit * (0.5 * x);
        x - (half_square + x * (half_square * ((fit - t) / (6.0 + x * t))))
    } else if time_constant.is_zero() {
        1.0
    } else {
        -libm::expm1f(-x)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn is_bit_identical_to_libm() {
        let ratios = (1e-9_f32.to_bits()..100_f32.to_bits()).step_by(101).map(f32::from_bits);
        for (time, constant) in ratios.map(|x| (x, 1.0)).chain([(0.1, 0.0), (1e-30, 1e30)]) {
            let expected = -libm::expm1f(-time / constant);
            assert_eq!(
                super::decay_fraction(time, constant).to_bits(),
                expected.to_bits(),
                "{time}"
            );
        }
    }
}
