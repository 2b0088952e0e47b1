use super::Lanes;

/// The share of a gap that closes in `time`: `1 - exp(-time / time_constant)`, for a positive time.
///
/// It has the bits of libm's `expm1f`. A loop over agents cannot hoist a call to that, so the
/// usual cases are plain arithmetic: no lag, and a step of under a third of the time constant.
#[inline(always)]
pub(crate) fn decay_fraction(time: f32, time_constant: f32) -> f32 {
    let x = time / time_constant;
    if x.within(1e-7, 0.3465) {
        // A minimax fit of `6 / x * (coth(x / 2) - 2 / x)`, then that solved for the exponential.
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
    fn it_has_the_bits_of_libm() {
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
