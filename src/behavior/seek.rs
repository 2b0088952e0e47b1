use crate::Vector;
use crate::math::{
    Exact, Lanes, Polar, Root, VecN, Vouched, ordinary_factor, ordinary_square, screen,
};

/// The steering that turns `velocity` into `desired`: `desired - velocity`.
///
/// A bad `desired` counts as zero, so the agent brakes. A bad `velocity` gives zero.
///
/// ```
/// assert_eq!(steermath::seek([1.0, 2.0], [4.0, 6.0]), [3.0, 4.0]);
/// ```
#[inline]
#[must_use]
pub fn seek<V: Vector<N>, const N: usize>(velocity: V, desired: V) -> V {
    let desired = VecN::of(desired).good_or_zero();
    screen::or_zero(|| Some((desired - screen::vector(velocity)?).saturated()))
}

/// The steering toward a target at `max_speed`, itself no longer than `max_speed`:
/// `truncate(direction(to_target) * max_speed - velocity, max_speed)`.
///
/// `to_target` is an offset from the agent, not a position. A zero or bad one brakes. A bad
/// `velocity` or `max_speed` gives zero.
///
/// The cap bounds the steering, not the speed, so a `max_speed` of zero coasts. To stun an agent,
/// [drive](crate::Motor::drive) it toward zero.
///
/// ```
/// use steermath::seek_capped;
///
/// assert_eq!(seek_capped([0.0, 0.0], [3.0, 4.0], 10.0), [6.0, 8.0]);
/// assert_eq!(seek_capped([6.0, 8.0], [3.0, 4.0], 10.0), [0.0, 0.0]);
/// ```
#[inline]
#[must_use]
pub fn seek_capped<V: Vector<N>, const N: usize>(velocity: V, to_target: V, max_speed: f32) -> V {
    capped::<Exact, N>(VecN::of(velocity), VecN::of(to_target), max_speed).out()
}

/// The desired velocity straight at `target`: `direction(target - position) * speed`.
///
/// It is zero on the target, and with a bad position, target or speed.
///
/// ```
/// assert_eq!(steermath::seek_velocity([1.0, 1.0], [4.0, 5.0], 10.0), [6.0, 8.0]);
/// ```
#[doc(alias = "chase")]
#[inline]
#[must_use]
pub fn seek_velocity<V: Vector<N>, const N: usize>(position: V, target: V, speed: f32) -> V {
    straight::<Exact, N>(VecN::of(position), VecN::of(target), speed).out()
}

#[inline(always)]
pub(crate) fn capped<R: Root<f32>, const N: usize>(
    velocity: VecN<N>,
    to_target: VecN<N>,
    max_speed: f32,
) -> VecN<N> {
    match capped_kernel::<R, N, f32>(velocity, to_target, max_speed).if_sure() {
        Some(steering) => steering,
        None => capped_cold(velocity, to_target, max_speed),
    }
}

/// The formula multiplied through by the distance, which leaves one division of its two.
#[inline(always)]
pub(crate) fn capped_kernel<R: Root<L>, const N: usize, L: Lanes>(
    velocity: VecN<N, L>,
    to_target: VecN<N, L>,
    max_speed: L,
) -> Vouched<VecN<N, L>, L> {
    let square = ordinary_square(to_target);
    let distance = R::centred(square.value);
    let stretched = to_target * max_speed - velocity * distance;
    let stretched_square = stretched.dot(stretched);
    let divisor = R::of(stretched_square).larger_size(max_speed * distance);
    Vouched {
        value: stretched * (max_speed / divisor),
        sure: square.sure & ordinary_factor(max_speed) & stretched_square.is_finite(),
    }
}

#[cold]
#[inline(never)]
fn capped_cold<const N: usize>(velocity: VecN<N>, to_target: VecN<N>, max_speed: f32) -> VecN<N> {
    let Some(velocity) = velocity.good() else { return VecN::ZERO };
    let max_speed = screen::speed(max_speed);
    let desired = straight_cold(VecN::ZERO, to_target, f32::INFINITY, max_speed);
    Polar::rescaled(velocity, desired).cut_to(max_speed).unwrap_or(desired - velocity)
}

#[inline(always)]
pub(crate) fn straight<R: Root<f32>, const N: usize>(
    from: VecN<N>,
    to: VecN<N>,
    speed: f32,
) -> VecN<N> {
    match straight_kernel::<R, N, f32>(to - from, speed).if_sure() {
        Some(velocity) => velocity,
        None => straight_cold(from, to, f32::INFINITY, speed),
    }
}

/// `direction(offset) * speed`.
#[inline(always)]
pub(crate) fn straight_kernel<R: Root<L>, const N: usize, L: Lanes>(
    offset: VecN<N, L>,
    speed: L,
) -> Vouched<VecN<N, L>, L> {
    let square = ordinary_square(offset);
    Vouched {
        value: offset * (speed / R::of(square.value)),
        sure: square.sure & (ordinary_factor(speed) | speed.is_zero()),
    }
}

/// The velocity from one point toward another that is within `range`, for any input.
#[cold]
#[inline(never)]
pub(super) fn straight_cold<const N: usize>(
    from: VecN<N>,
    to: VecN<N>,
    range: f32,
    speed: f32,
) -> VecN<N> {
    if !from.is_finite() || !to.is_finite() {
        return VecN::ZERO;
    }
    let offset = Polar::rescaled(from, to);
    if offset.length < range { offset.direction * screen::speed(speed) } else { VecN::ZERO }
}
