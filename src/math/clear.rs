//! Two cheap proofs that `start + rate * time` is finite and passes no edge, fused or not.
//! Either may fail to prove what is true.

use super::Lanes;

/// The step would fit twice, which leaves more room than any rounding takes.
#[inline(always)]
pub(crate) fn by_floats<L: Lanes>(start: L, rate: L, time: L, [min, max]: [L; 2]) -> L::Mask {
    let step = rate * time;
    let twice = start + step + step;
    min.less_than(twice) & twice.less_than(max)
}

/// The room ahead, in fixed point, against a power of two that is longer than the step.
/// Without an FPU this takes a tenth of the instructions.
#[inline(always)]
pub(super) fn by_exponents(start: f32, rate: f32, time: f32, [min, max]: [f32; 2]) -> bool {
    const SIGN: u32 = 1 << 31;
    let exponent = |bits: u32| bits << 1 >> 24;
    let (rate, time) = (rate.to_bits(), time.to_bits());
    // Mirrored, so that the step is forward. An infinite edge reads as 2¹²⁸, where floats end.
    let mirror = (rate ^ time) & SIGN;
    let (start, edge) = (start.to_bits() ^ mirror, if mirror == 0 { max } else { min });
    let edge = edge.to_bits() ^ mirror;
    // The unit is the last bit of the larger, and so large that a subnormal is zero.
    let top = exponent(start).max(exponent(edge)).max(32);
    let fixed = |bits: u32| {
        let size = (bits & 0x7f_ffff | 0x80_0000).unbounded_shr(top - exponent(bits)) as i32;
        if bits & SIGN == 0 { size } else { -size }
    };
    // Each of the two loses less than a unit.
    let room = fixed(edge) - fixed(start) - 2;
    // |rate| < 2^(exponent - 126), and so is |time|. A unit is 2^(top - 150).
    let step_bits = (exponent(rate) + exponent(time)).saturating_sub(top + 102);
    let finite = exponent(start) < 255 && exponent(rate) < 255 && exponent(time) < 255;
    finite && room.unbounded_shr(step_bits) > 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{by_exponents, by_floats};

    fn proofs(start: f32, rate: f32, time: f32, edges: [f32; 2]) -> [bool; 2] {
        [by_floats(start, rate, time, edges), by_exponents(start, rate, time, edges)]
    }

    fn number() -> impl Strategy<Value = f32> {
        let odd =
            [0.0, -0.0, 1e-45, f32::MIN_POSITIVE, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
        let any = any::<u32>().prop_map(f32::from_bits);
        prop_oneof![3 => any, 3 => -4.0_f32..4.0, 1 => prop::sample::select(odd.to_vec())]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100_000))]

        #[test]
        fn a_proved_step_passes_no_edge(
            [start, rate, time, far] in prop::array::uniform(number()),
            share in 0.0_f32..5.0,
            nudge in -3..4,
        ) {
            let step = rate * time;
            let aimed = f32::from_bits((start + step * share).to_bits().wrapping_add_signed(nudge));
            let back = step.is_sign_negative();
            for edge in [aimed, far, f32::INFINITY.copysign(step)] {
                let edges = if back { [edge, f32::INFINITY] } else { [f32::NEG_INFINITY, edge] };
                if edges[0] < edges[1] && proofs(start, rate, time, edges).contains(&true) {
                    for end in [start + step, rate.mul_add(time, start)] {
                        prop_assert!(end.is_finite() && edges[0] <= end && end <= edges[1]);
                    }
                }
            }
        }

        #[test]
        fn a_step_that_is_well_clear_is_proved(
            start in -9.0_f32..9.0,
            rate in -12.0_f32..12.0,
            scale in prop::sample::select(&[1e-20_f32, 1.0, 1e30][..]),
        ) {
            for edges in [[-10.0 * scale, 10.0 * scale], [f32::NEG_INFINITY, f32::INFINITY]] {
                prop_assert_eq!(proofs(start * scale, rate * scale, 0.02, edges), [true; 2]);
            }
        }
    }
}
