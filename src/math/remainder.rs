//! A floating-point remainder that cannot panic.

/// Returns `value % divisor` by binary long division, for a finite value and a positive divisor.
/// The result has the sign of `value`.
///
/// It replaces `libm::fmodf`, which would link panic code into the program.
pub(crate) fn remainder(value: f32, divisor: f32) -> f32 {
    let (mut remaining, mut multiple) = (value.abs(), divisor);
    while multiple + multiple <= remaining {
        multiple += multiple;
    }
    while remaining >= divisor {
        if remaining >= multiple {
            remaining -= multiple;
        }
        multiple *= 0.5;
    }
    remaining.copysign(value)
}
