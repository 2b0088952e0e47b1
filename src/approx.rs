//! Faster, less accurate versions of the core functions, built on micromath's square root and
//! trigonometry.
//!
//! They are meant for microcontrollers without a floating-point unit (FPU). With an FPU, the exact
//! square root is a single instruction. Each function has the same signature as its exact version,
//! and gives the same result for non-finite input. Results are bit-identical on every target.
//!
//! | result | error |
//! |---|---|
//! | [`length`] | up to 6.1% too long, and never too short |
//! | [`direction`], [`truncate`], desired velocities | exact angle; up to 5.8% short, never long |
//! | steering vectors | within 7% of `max_speed`, and never longer than `max_speed` |
//! | [`heading`] | within 0.003 rad |

// This module avoids the `F32Ext` methods, because the exact methods of `f32` take precedence over
// them whenever `std` is linked.
use micromath::F32;

use crate::behavior::flee::flee_velocity_with;
use crate::behavior::seek::{seek_capped_with, seek_velocity_with};
use crate::math::angle::heading_with;
use crate::math::arithmetic::{direction_with, length_with, truncate_with};
use crate::math::{Polar, Root, VecN, Vector, ordinary_square};

/// micromath's approximate square root, which halves the exponent. It is 0 to 6.1% too large.
struct Approximate;

impl Root<f32> for Approximate {
    #[inline(always)]
    fn of(square: f32) -> f32 {
        F32(square).sqrt().0
    }

    /// Shifts the error to within ±3.5%. A steering vector takes two square roots, and if both were
    /// too large, their errors would add up to more than 7%.
    #[inline(always)]
    fn centered(square: f32) -> f32 {
        f32::from_bits(Self::of(square).to_bits().wrapping_sub(0x4_b0d2))
    }
}

/// Approximates [`length`](crate::length). The result is up to 6.1% too long.
///
/// # Examples
/// ```
/// assert!((5.0..5.31).contains(&steermath::approx::length([3.0, 4.0])));
/// ```
#[inline]
#[must_use]
pub fn length<V: Vector<N>, const N: usize>(v: V) -> f32 {
    length_with::<Approximate, N>(VecN::of(v))
}

/// Approximates [`direction`](crate::direction). The result is up to 5.8% too short.
///
/// # Examples
/// ```
/// let [x, y] = steermath::approx::direction([0.0, 7.0]);
/// assert!(x == 0.0 && (0.94..=1.0).contains(&y));
/// ```
#[inline]
#[must_use]
pub fn direction<V: Vector<N>, const N: usize>(v: V) -> V {
    direction_with::<Approximate, V, N>(v)
}

/// Approximates [`truncate`](crate::truncate). For a vector near or beyond the limit, the result is
/// up to 5.8% too short.
///
/// # Examples
/// ```
/// assert!((4.7..=5.0).contains(&steermath::approx::truncate([7.0, 0.0], 5.0)[0]));
/// ```
#[inline]
#[must_use]
pub fn truncate<V: Vector<N>, const N: usize>(v: V, limit: f32) -> V {
    truncate_with::<Approximate, V, N>(v, limit)
}

/// Approximates [`seek_capped`](crate::seek_capped). The error is within 7% of `max_speed`.
///
/// # Examples
/// ```
/// let steering = steermath::approx::seek_capped([0.0, 0.0], [3.0, 4.0], 10.0);
/// assert!(steermath::distance(steering, [6.0, 8.0]) < 0.7);
/// ```
#[inline]
#[must_use]
pub fn seek_capped<V: Vector<N>, const N: usize>(velocity: V, to_target: V, max_speed: f32) -> V {
    seek_capped_with::<Approximate, N>(VecN::of(velocity), VecN::of(to_target), max_speed).out()
}

/// Approximates [`flee_capped`](crate::flee_capped). The error is within 7% of `max_speed`.
///
/// # Examples
/// ```
/// let steering = steermath::approx::flee_capped([0.0, 0.0], [3.0, 4.0], 10.0);
/// assert!(steermath::distance(steering, [-6.0, -8.0]) < 0.7);
/// ```
#[inline]
#[must_use]
pub fn flee_capped<V: Vector<N>, const N: usize>(velocity: V, to_threat: V, max_speed: f32) -> V {
    seek_capped_with::<Approximate, N>(VecN::of(velocity), -VecN::of(to_threat), max_speed).out()
}

/// Approximates [`seek_velocity`](crate::seek_velocity). The speed is up to 5.8% too low.
///
/// # Examples
/// ```
/// let [x, y] = steermath::approx::seek_velocity([0.0, 0.0], [7.0, 0.0], 10.0);
/// assert!((9.4..=10.0).contains(&x) && y == 0.0);
/// ```
#[inline]
#[must_use]
pub fn seek_velocity<V: Vector<N>, const N: usize>(position: V, target: V, speed: f32) -> V {
    seek_velocity_with::<Approximate, N>(VecN::of(position), VecN::of(target), speed).out()
}

/// Approximates [`flee_velocity`](crate::flee_velocity). The speed is up to 5.8% too low, but the
/// test against `notice_radius` is not approximated.
///
/// # Examples
/// ```
/// let [x, y] = steermath::approx::flee_velocity([2.99, 0.0], [0.0, 0.0], 3.0, 10.0);
/// assert!((9.4..=10.0).contains(&x) && y == 0.0);
/// ```
#[inline]
#[must_use]
pub fn flee_velocity<V: Vector<N>, const N: usize>(
    position: V,
    threat: V,
    notice_radius: f32,
    speed: f32,
) -> V {
    flee_velocity_with::<Approximate, N>(VecN::of(position), VecN::of(threat), notice_radius, speed)
        .out()
}

/// Approximates [`heading`](crate::heading) to within 0.003 rad. A vector that points exactly along
/// -x may give either π or -π.
///
/// # Examples
/// ```
/// assert!((steermath::approx::heading([3.0, 4.0]) - 0.927).abs() < 0.003);
/// ```
#[inline]
#[must_use]
pub fn heading<V: Vector<2>>(v: V) -> f32 {
    heading_with(v, |v| {
        // micromath squares the components, so a very long or very short vector is normalized first
        // to avoid overflow and underflow.
        let ordinary = ordinary_square(v).valid;
        let VecN([x, y]) = if ordinary { v } else { Polar::rescaled(VecN::ZERO, v).direction };
        F32(y).atan2(F32(x)).0
    })
}
