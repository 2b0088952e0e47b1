//! The seek behavior. A public function `f` is implemented by up to three private ones:
//!
//! - `f_kernel` is the fast path, for input of ordinary magnitude. It is generic over SIMD lanes,
//!   so `batch` runs it too.
//! - `f_cold` handles any input, and is kept out of line.
//! - `f_with` tries the kernel and falls back on the cold path. Its type parameter selects the
//!   exact square root or the approximate one of `approx`.

use crate::math::{
    Exact, FastResult, Lanes, Polar, Root, VecN, Vector, ordinary_factor, ordinary_square, sanitize,
};

/// Returns the steering vector that turns `velocity` into `desired`: `desired - velocity`.
///
/// A non-finite `desired` is treated as zero, so the agent brakes. A non-finite `velocity` gives
/// zero.
///
/// # Examples
/// ```
/// assert_eq!(steermath::seek([1.0, 2.0], [4.0, 6.0]), [3.0, 4.0]);
/// ```
#[inline]
#[must_use]
pub fn seek<V: Vector<N>, const N: usize>(velocity: V, desired: V) -> V {
    let desired = VecN::of(desired).finite_or_zero();
    sanitize::or_zero(|| Some((desired - sanitize::vector(velocity)?).saturated()))
}

/// Returns the steering vector toward a target at `max_speed`, with its length capped at
/// `max_speed`: `truncate(direction(to_target) * max_speed - velocity, max_speed)`.
///
/// `to_target` is an offset from the agent, not a position. If it is zero or non-finite, the agent
/// brakes. A non-finite `velocity` or `max_speed` gives zero.
///
/// The cap limits the steering vector, not the speed, so an agent with a `max_speed` of zero
/// coasts. To stun an agent, [drive](crate::Motor::drive) it toward a velocity of zero.
///
/// # Examples
/// ```
/// use steermath::seek_capped;
///
/// assert_eq!(seek_capped([0.0, 0.0], [3.0, 4.0], 10.0), [6.0, 8.0]);
/// assert_eq!(seek_capped([6.0, 8.0], [3.0, 4.0], 10.0), [0.0, 0.0]);
/// ```
#[inline]
#[must_use]
pub fn seek_capped<V: Vector<N>, const N: usize>(velocity: V, to_target: V, max_speed: f32) -> V {
    seek_capped_with::<Exact, N>(VecN::of(velocity), VecN::of(to_target), max_speed).out()
}

/// Returns the desired velocity directly toward `target`: `direction(target - position) * speed`.
///
/// The result is zero at the target, and if the position, target or speed is non-finite.
///
/// # Examples
/// ```
/// assert_eq!(steermath::seek_velocity([1.0, 1.0], [4.0, 5.0], 10.0), [6.0, 8.0]);
/// ```
#[doc(alias = "chase")]
#[inline]
#[must_use]
pub fn seek_velocity<V: Vector<N>, const N: usize>(position: V, target: V, speed: f32) -> V {
    seek_velocity_with::<Exact, N>(VecN::of(position), VecN::of(target), speed).out()
}

#[inline(always)]
pub(crate) fn seek_capped_with<R: Root<f32>, const N: usize>(
    velocity: VecN<N>,
    to_target: VecN<N>,
    max_speed: f32,
) -> VecN<N> {
    let scaled = scaled_direction_kernel::<R, N, f32>(velocity, to_target, max_speed);
    let steering = capped_kernel::<R, N, f32>(scaled.value, max_speed);
    match steering.if_valid() {
        Some(steering) if scaled.valid => steering,
        _ => seek_capped_cold(velocity, to_target, max_speed),
    }
}

/// Computes the first half of [`seek_capped`]: the uncapped steering vector and its cap. Both are
/// scaled by the distance to the target, which saves a division.
#[inline(always)]
pub(crate) fn scaled_direction_kernel<R: Root<L>, const N: usize, L: Lanes>(
    velocity: VecN<N, L>,
    to_target: VecN<N, L>,
    max_speed: L,
) -> FastResult<(VecN<N, L>, L), L> {
    let square = ordinary_square(to_target);
    let distance = R::centered(square.value);
    FastResult {
        value: (to_target * max_speed - velocity * distance, max_speed * distance),
        valid: square.valid & ordinary_factor(max_speed),
    }
}

/// Computes the second half of [`seek_capped`], from the result of [`scaled_direction_kernel`].
#[inline(always)]
pub(crate) fn capped_kernel<R: Root<L>, const N: usize, L: Lanes>(
    (scaled, scaled_cap): (VecN<N, L>, L),
    max_speed: L,
) -> FastResult<VecN<N, L>, L> {
    let square = scaled.dot(scaled);
    let value = scaled * (max_speed / R::of(square).at_least(scaled_cap));
    FastResult { value, valid: square.is_finite() }
}

#[cold]
#[inline(never)]
fn seek_capped_cold<const N: usize>(
    velocity: VecN<N>,
    to_target: VecN<N>,
    max_speed: f32,
) -> VecN<N> {
    let Some(velocity) = velocity.finite() else { return VecN::ZERO };
    let max_speed = sanitize::speed(max_speed);
    let desired = seek_velocity_cold(VecN::ZERO, to_target, f32::INFINITY, max_speed);
    Polar::rescaled(velocity, desired).truncated_to(max_speed).unwrap_or(desired - velocity)
}

#[inline(always)]
pub(crate) fn seek_velocity_with<R: Root<f32>, const N: usize>(
    from: VecN<N>,
    to: VecN<N>,
    speed: f32,
) -> VecN<N> {
    match seek_velocity_kernel::<R, N, f32>(to - from, speed).if_valid() {
        Some(velocity) => velocity,
        None => seek_velocity_cold(from, to, f32::INFINITY, speed),
    }
}

/// Computes `direction(offset) * speed`.
#[inline(always)]
pub(crate) fn seek_velocity_kernel<R: Root<L>, const N: usize, L: Lanes>(
    offset: VecN<N, L>,
    speed: L,
) -> FastResult<VecN<N, L>, L> {
    let square = ordinary_square(offset);
    FastResult {
        value: offset * (speed / R::of(square.value)),
        valid: square.valid & (ordinary_factor(speed) | speed.is_zero()),
    }
}

/// Computes [`seek_velocity`] for any input. It returns zero unless `to` is strictly within `range`
/// of `from`, so that `flee_velocity` can use it too.
#[cold]
#[inline(never)]
pub(super) fn seek_velocity_cold<const N: usize>(
    from: VecN<N>,
    to: VecN<N>,
    range: f32,
    speed: f32,
) -> VecN<N> {
    if !from.is_finite() || !to.is_finite() {
        return VecN::ZERO;
    }
    let offset = Polar::rescaled(from, to);
    if offset.length < range { offset.direction * sanitize::speed(speed) } else { VecN::ZERO }
}
