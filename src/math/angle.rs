//! Angles to vectors and back.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::arithmetic::or_nan;
use super::{VecN, Vector, sanitize, sqrt};

/// The angle of a 2D vector in radians, from +x toward +y, in `-π..=π`: `atan2(y, x)`.
///
/// With x north and y east, that is a compass bearing. Zero gives 0, and bad input gives NaN.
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

/// The 2D unit vector at an angle in radians, from +x toward +y: `(cos(angle), sin(angle))`.
///
/// Any finite angle will do. A bad one gives all NaN.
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

/// `atan2` is given finite vectors that are not zero.
#[inline(always)]
pub(crate) fn heading_with(v: impl Vector<2>, atan2: impl FnOnce(VecN<2>) -> f32) -> f32 {
    sanitize::vector(v).map_or(f32::NAN, |v| if v.is_zero() { 0.0 } else { atan2(v) })
}

/// The cosine for a sine, or the sine for a cosine: `√(1 - leg²)`, and zero past one.
#[inline]
pub(crate) fn complementary_sine(leg: f32) -> f32 {
    sqrt(sanitize::limit((1.0 - leg) * (1.0 + leg)))
}

/// Cosine and sine of a finite angle. libm's are not `const`, and take 10 kB of flash.
pub(crate) const fn cos_sin(angle: f32) -> [f32; 2] {
    let (quarters, x) = quarter_turns(angle);
    // Taylor series, which are within 3e-8 for |x| <= π/4.
    let xx = x * x;
    let cos = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0))));
    let tail = 1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0));
    let sin = x + x * xx * (-1.0 / 6.0 + xx * tail);
    match quarters {
        0 => [cos, sin],
        1 => [-sin, cos],
        2 => [-cos, -sin],
        _ => [sin, -cos],
    }
}

/// A finite angle, less whole turns: in `-π..=π`.
pub(crate) fn wrapped(angle: f32) -> f32 {
    if angle.abs() <= PI {
        return angle;
    }
    match quarter_turns(angle) {
        (0, rest) => rest,
        (1, rest) => rest + FRAC_PI_2,
        (2, rest) => rest - PI.copysign(rest),
        (_, rest) => rest - FRAC_PI_2,
    }
}

/// A finite angle as 0 to 3 quarter turns, and a rest within ±π/4.
const fn quarter_turns(angle: f32) -> (u32, f32) {
    /// 2⁶⁴ / 2π. In these units whole turns drop out as integer overflow.
    const RADIAN: u64 = 0x28be_60db_9391_054a;
    let size = angle.abs().to_bits();
    if size <= FRAC_PI_4.to_bits() {
        return (0, angle);
    }
    let (mantissa, exponent) = (size & 0x7f_ffff | 0x80_0000, (size >> 23) as i32 - 150);
    let unit = match exponent {
        ..0 => RADIAN.unbounded_shr(exponent.unsigned_abs()),
        _ => RADIAN.unbounded_shl(exponent.unsigned_abs()),
    };
    let turn = (unit.wrapping_mul(mantissa as u64) >> 32) as u32;
    let turn = if angle.is_sign_negative() { turn.wrapping_neg() } else { turn };
    let rest = (turn << 2) as i32 >> 2;
    (turn.wrapping_sub(rest as u32) >> 30, rest as f32 * (TAU / 4_294_967_296.0))
}
