//! Cheaper, rougher twins of the core calls, on micromath's roots and trigonometry.
//!
//! They are for chips without an FPU; with one, the exact root is a single instruction. Signatures
//! and the results for bad data are those of the exact calls, and the bits are the same on every
//! target.
//!
//! | result | error |
//! |---|---|
//! | [`length`] | long by up to 6.1%, never short |
//! | [`direction`], [`truncate`], desired velocities | points exactly; short by up to 5.8%, never long |
//! | steerings | within 7% of `max_speed`, and never longer than it |
//! | [`heading`] | within 0.003 rad |

// Not the `F32Ext` methods: those lose to the exact ones whenever `std` is linked.
use micromath::F32;

use crate::behavior::flee::flee_velocity_with;
use crate::behavior::seek::{seek_capped_with, seek_velocity_with};
use crate::math::angle::heading_with;
use crate::math::arithmetic::{direction_with, length_with, truncate_with};
use crate::math::{Polar, Root, VecN, Vector, ordinary_square};

/// micromath's root, which halves the exponent. It is long by 0 to 6.1%.
struct Rough;

impl Root<f32> for Rough {
    #[inline(always)]
    fn of(square: f32) -> f32 {
        F32(square).sqrt().0
    }

    /// Within ±3.5%. Two long roots in one steering would add up to more than 7%.
    #[inline(always)]
    fn centered(square: f32) -> f32 {
        f32::from_bits(Self::of(square).to_bits().wrapping_sub(0x4_b0d2))
    }
}

/// [`length`](crate::length), long by up to 6.1%.
///
/// # Examples
/// ```
/// assert!((5.0..5.31).contains(&steermath::approx::length([3.0, 4.0])));
/// ```
#[inline]
#[must_use]
pub fn length<V: Vector<N>, const N: usize>(v: V) -> f32 {
    length_with::<Rough, N>(VecN::of(v))
}

/// [`direction`](crate::direction), short by up to 5.8%.
///
/// # Examples
/// ```
/// let [x, y] = steermath::approx::direction([0.0, 7.0]);
/// assert!(x == 0.0 && (0.94..=1.0).contains(&y));
/// ```
#[inline]
#[must_use]
pub fn direction<V: Vector<N>, const N: usize>(v: V) -> V {
    direction_with::<Rough, V, N>(v)
}

/// [`truncate`](crate::truncate), short by up to 5.8% near or past the limit.
///
/// # Examples
/// ```
/// assert!((4.7..=5.0).contains(&steermath::approx::truncate([7.0, 0.0], 5.0)[0]));
/// ```
#[inline]
#[must_use]
pub fn truncate<V: Vector<N>, const N: usize>(v: V, limit: f32) -> V {
    truncate_with::<Rough, V, N>(v, limit)
}

/// [`seek_capped`](crate::seek_capped), within 7% of `max_speed`.
///
/// # Examples
/// ```
/// let steering = steermath::approx::seek_capped([0.0, 0.0], [3.0, 4.0], 10.0);
/// assert!(steermath::distance(steering, [6.0, 8.0]) < 0.7);
/// ```
#[inline]
#[must_use]
pub fn seek_capped<V: Vector<N>, const N: usize>(velocity: V, to_target: V, max_speed: f32) -> V {
    seek_capped_with::<Rough, N>(VecN::of(velocity), VecN::of(to_target), max_speed).out()
}

/// [`flee_capped`](crate::flee_capped), within 7% of `max_speed`.
///
/// # Examples
/// ```
/// let steering = steermath::approx::flee_capped([0.0, 0.0], [3.0, 4.0], 10.0);
/// assert!(steermath::distance(steering, [-6.0, -8.0]) < 0.7);
/// ```
#[inline]
#[must_use]
pub fn flee_capped<V: Vector<N>, const N: usize>(velocity: V, to_threat: V, max_speed: f32) -> V {
    seek_capped_with::<Rough, N>(VecN::of(velocity), -VecN::of(to_threat), max_speed).out()
}

/// [`seek_velocity`](crate::seek_velocity), slow by up to 5.8%.
///
/// # Examples
/// ```
/// let [x, y] = steermath::approx::seek_velocity([0.0, 0.0], [7.0, 0.0], 10.0);
/// assert!((9.4..=10.0).contains(&x) && y == 0.0);
/// ```
#[inline]
#[must_use]
pub fn seek_velocity<V: Vector<N>, const N: usize>(position: V, target: V, speed: f32) -> V {
    seek_velocity_with::<Rough, N>(VecN::of(position), VecN::of(target), speed).out()
}

/// [`flee_velocity`](crate::flee_velocity), slow by up to 5.8%. The radius is exact.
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
    flee_velocity_with::<Rough, N>(VecN::of(position), VecN::of(threat), notice_radius, speed).out()
}

/// [`heading`](crate::heading), within 0.003 rad. Straight along -x it may give either of ±π.
///
/// # Examples
/// ```
/// assert!((steermath::approx::heading([3.0, 4.0]) - 0.927).abs() < 0.003);
/// ```
#[inline]
#[must_use]
pub fn heading<V: Vector<2>>(v: V) -> f32 {
    heading_with(v, |v| {
        // micromath squares the components.
        let ordinary = ordinary_square(v).valid;
        let VecN([x, y]) = if ordinary { v } else { Polar::rescaled(VecN::ZERO, v).direction };
        F32(y).atan2(F32(x)).0
    })
}
