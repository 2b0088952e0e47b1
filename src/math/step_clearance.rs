//! Two cheap tests that a step along one axis, `start + rate * time`, is finite and does not pass
//! the edge ahead of it, whether or not it is computed with a fused multiply-add.
//!
//! Both tests are conservative: `true` is a guarantee, but a step that is clear may give `false`.

use super::Lanes;

/// Tests whether a step of twice the length would end strictly between the edges. That margin is
/// larger than any rounding error.
#[inline(always)]
pub(crate) fn by_floats<L: Lanes>(start: L, rate: L, time: L, [min, max]: [L; 2]) -> L::Mask {
    let step = rate * time;
    let double_step_end = start + step + step;
    min.less_than(double_step_end) & double_step_end.less_than(max)
}

/// Tests whether the distance to the edge ahead, in fixed point, is at least a power of two that
/// exceeds the length of the step.
///
/// It uses only integer arithmetic. Without an FPU, it takes a tenth of the instructions of
/// [`by_floats`].
#[inline(always)]
pub(super) fn by_exponents(start: f32, rate: f32, time: f32, [min, max]: [f32; 2]) -> bool {
    const SIGN: u32 = 1 << 31;
    let exponent = |bits: u32| bits << 1 >> 24;
    let (rate, time) = (rate.to_bits(), time.to_bits());
    // Mirror the axis so that the step is in the positive direction. An infinite edge is read as
    // 2¹²⁸, which is just past the largest float.
    let mirror = (rate ^ time) & SIGN;
    let start = start.to_bits() ^ mirror;
    let edge_ahead = if mirror == 0 { max } else { min };
    let edge = edge_ahead.to_bits() ^ mirror;
    // The fixed-point unit is the last mantissa bit of `start` or `edge`, whichever is larger in
    // magnitude. The minimum of 32 makes the unit so large that a subnormal converts to zero.
    let max_exponent = exponent(start).max(exponent(edge)).max(32);
    let to_fixed = |bits: u32| {
        let magnitude =
            (bits & 0x7f_ffff | 0x80_0000).unbounded_shr(max_exponent - exponent(bits)) as i32;
        if bits & SIGN == 0 { magnitude } else { -magnitude }
    };
    // Each of the two conversions loses less than one unit.
    let clearance = to_fixed(edge) - to_fixed(start) - 2;
    // `|rate| < 2^(exponent(rate) - 126)`, and likewise for `time`. One unit is
    // `2^(max_exponent - 150)`, so the step is shorter than `2^step_bits` units.
    let step_bits = (exponent(rate) + exponent(time)).saturating_sub(max_exponent + 102);
    let finite = exponent(start) < 255 && exponent(rate) < 255 && exponent(time) < 255;
    finite && clearance.unbounded_shr(step_bits) > 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{by_exponents, by_floats};

    fn both_tests(start: f32, rate: f32, time: f32, edges: [f32; 2]) -> [bool; 2] {
        [by_floats(start, rate, time, edges), by_exponents(start, rate, time, edges)]
    }

    fn any_float() -> impl Strategy<Value = f32> {
        let special =
            [0.0, -0.0, 1e-45, f32::MIN_POSITIVE, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
        let any = any::<u32>().prop_map(f32::from_bits);
        prop_oneof![3 => any, 3 => -4.0_f32..4.0, 1 => prop::sample::select(special.to_vec())]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(crate::testing::sweep(100_000)))]

        #[test]
        fn an_accepted_step_passes_no_edge(
            [start, rate, time, arbitrary_edge] in prop::array::uniform(any_float()),
            step_fraction in 0.0_f32..5.0,
            ulps in -3..4,
        ) {
            let step = rate * time;
            let on_path = start + step * step_fraction;
            let near_edge = f32::from_bits(on_path.to_bits().wrapping_add_signed(ulps));
            let backward = step.is_sign_negative();
            for edge in [near_edge, arbitrary_edge, f32::INFINITY.copysign(step)] {
                let edges =
                    if backward { [edge, f32::INFINITY] } else { [f32::NEG_INFINITY, edge] };
                if edges[0] < edges[1] && both_tests(start, rate, time, edges).contains(&true) {
                    for end in [start + step, rate.mul_add(time, start)] {
                        prop_assert!(end.is_finite() && edges[0] <= end && end <= edges[1]);
                    }
                }
            }
        }

        #[test]
        fn a_step_far_from_the_edges_is_accepted(
            start in -9.0_f32..9.0,
            rate in -12.0_f32..12.0,
            scale in prop::sample::select(&[1e-20_f32, 1.0, 1e30][..]),
        ) {
            for edges in [[-10.0 * scale, 10.0 * scale], [f32::NEG_INFINITY, f32::INFINITY]] {
                prop_assert_eq!(both_tests(start * scale, rate * scale, 0.02, edges), [true; 2]);
            }
        }
    }
}
