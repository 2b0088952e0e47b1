//! Conversions between angles and 2D vectors, and the trigonometry behind them.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::arithmetic::or_nan;
use super::{VecN, Vector, sanitize, sqrt};

/// Returns the angle of a 2D vector in radians, from +x toward +y, in `-π..=π`: `atan2(y, x)`.
///
/// If x points north and y points east, the angle is a compass bearing. The zero vector gives 0,
/// and a non-finite vector gives NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::heading([0.0, 2.0]), core::f32::consts::FRAC_PI_2);
/// ```
#[doc(alias = "atan2", alias = "to_angle", alias = "bearing", alias = "yaw")]
#[inline]
#[must_use]
pub fn heading<V: Vector<2>>(v: V) -> f32 {
    heading_with(v, |VecN([x, y])| libm::atan2f(y, x))
}

/// Returns the 2D unit vector at `angle` radians, from +x toward +y: `(cos(angle), sin(angle))`.
///
/// The angle may have any finite value. A non-finite angle gives NaN in both components.
///
/// # Examples
/// ```
/// let [x, y] = steermath::from_heading(30_f32.to_radians());
/// assert!((x - 0.866).abs() < 1e-3 && (y - 0.5).abs() < 1e-6);
/// ```
#[doc(alias = "from_angle", alias = "sin_cos")]
#[inline]
#[must_use]
pub fn from_heading<V: Vector<2>>(angle: f32) -> V {
    or_nan(|| angle.is_finite().then(|| VecN(cos_sin(angle))))
}

/// Computes [`heading`] with the given `atan2`, which is called only for a finite, nonzero vector.
#[inline(always)]
pub(crate) fn heading_with(v: impl Vector<2>, atan2: impl FnOnce(VecN<2>) -> f32) -> f32 {
    sanitize::vector(v).map_or(f32::NAN, |v| if v.is_zero() { 0.0 } else { atan2(v) })
}

/// Returns the cosine that belongs to a sine, or the sine that belongs to a cosine:
/// `√(1 - value²)`. The result is zero if `|value|` exceeds 1.
#[inline]
pub(crate) fn complementary_sine(value: f32) -> f32 {
    sqrt(sanitize::limit((1.0 - value) * (1.0 + value)))
}

/// Returns `[cos(angle), sin(angle)]` for a finite angle in radians.
///
/// It replaces libm's functions, which are not `const` and take 10 kB of flash.
pub(crate) const fn cos_sin(angle: f32) -> [f32; 2] {
    let (quarters, x) = quarter_turns(angle);
    // These Taylor series are accurate to 3e-8 for |x| <= π/4.
    let x2 = x * x;
    let cos = 1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 * (1.0 / 40_320.0))));
    let high_terms = 1.0 / 120.0 + x2 * (-1.0 / 5040.0 + x2 * (1.0 / 362_880.0));
    let sin = x + x * x2 * (-1.0 / 6.0 + x2 * high_terms);
    match quarters {
        0 => [cos, sin],
        1 => [-sin, cos],
        2 => [-cos, -sin],
        _ => [sin, -cos],
    }
}

/// Wraps a finite angle into `-π..=π` by removing whole turns.
pub(crate) fn wrapped(angle: f32) -> f32 {
    if angle.abs() <= PI {
        return angle;
    }
    match quarter_turns(angle) {
        (0, remainder) => remainder,
        (1, remainder) => remainder + FRAC_PI_2,
        (2, remainder) => remainder - PI.copysign(remainder),
        (_, remainder) => remainder - FRAC_PI_2,
    }
}

/// Splits a finite angle into a number of quarter turns (0 to 3) and a remainder in radians within
/// ±π/4. Whole turns are discarded.
const fn quarter_turns(angle: f32) -> (u32, f32) {
    /// One radian in fixed point, where a whole turn is 2⁶⁴: `2⁶⁴ / 2π`. In these units, integer
    /// overflow discards whole turns.
    const RADIAN: u64 = 0x28be_60db_9391_054a;
    let abs_bits = angle.abs().to_bits();
    if abs_bits <= FRAC_PI_4.to_bits() {
        return (0, angle);
    }
    let (mantissa, exponent) = (abs_bits & 0x7f_ffff | 0x80_0000, (abs_bits >> 23) as i32 - 150);
    let mantissa_unit = match exponent {
        ..0 => RADIAN.unbounded_shr(exponent.unsigned_abs()),
        _ => RADIAN.unbounded_shl(exponent.unsigned_abs()),
    };
    // The top 32 bits hold the angle as a fraction of a turn.
    let turn = (mantissa_unit.wrapping_mul(mantissa as u64) >> 32) as u32;
    let turn = if angle.is_sign_negative() { turn.wrapping_neg() } else { turn };
    let remainder = (turn << 2) as i32 >> 2;
    (turn.wrapping_sub(remainder as u32) >> 30, remainder as f32 * (TAU / 4_294_967_296.0))
}
