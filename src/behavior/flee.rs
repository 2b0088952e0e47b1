//! The flee behavior, which is seek with the desired velocity reversed. The private functions
//! follow the naming scheme of `seek.rs`.

use super::seek::{seek, seek_capped_with, seek_velocity_cold, seek_velocity_kernel};
use crate::math::{Exact, FastResult, Lanes, Root, VecN, Vector};

/// Returns the steering vector that turns `velocity` into the reverse of `desired`:
/// `-desired - velocity`.
///
/// `desired` points at the threat, and its length is the speed at which to flee. A non-finite
/// `desired` is treated as zero, so the agent brakes. A non-finite `velocity` gives zero.
///
/// Flee reverses the desired velocity, not the steering vector. A negated seek,
/// `velocity - desired`, feeds the velocity back with the wrong sign: the agent speeds up without
/// bound, and an agent that is already running at the threat runs through it.
///
/// # Examples
/// ```
/// assert_eq!(steermath::flee([1.0, 0.0], [1.0, 0.0]), [-2.0, 0.0]);
/// ```
#[inline]
#[must_use]
pub fn flee<V: Vector<N>, const N: usize>(velocity: V, desired: V) -> V {
    seek(velocity, (-VecN::of(desired)).out())
}

/// Returns the steering vector away from a threat at `max_speed`, with its length capped at
/// `max_speed`: [`seek_capped`](crate::seek_capped)`(velocity, -to_threat, max_speed)`.
///
/// `to_threat` is an offset from the agent, not a position. If it is zero or non-finite, the agent
/// brakes. A non-finite `velocity` or `max_speed` gives zero.
///
/// # Examples
/// ```
/// assert_eq!(steermath::flee_capped([0.0, 1.0], [0.0, -8.0], 5.0), [0.0, 4.0]);
/// ```
#[inline]
#[must_use]
pub fn flee_capped<V: Vector<N>, const N: usize>(velocity: V, to_threat: V, max_speed: f32) -> V {
    seek_capped_with::<Exact, N>(VecN::of(velocity), -VecN::of(to_threat), max_speed).out()
}

/// Returns the desired velocity directly away from a threat that is strictly inside
/// `notice_radius`: `direction(position - threat) * speed`.
///
/// The result is zero if the threat is outside the radius or at the agent's position, and if the
/// position, threat or speed is non-finite. With a radius of `+inf`, the agent flees at any
/// distance.
///
/// # Examples
/// ```
/// use steermath::flee_velocity;
///
/// assert_eq!(flee_velocity([1.5, 2.0], [0.0, 0.0], 3.0, 5.0), [3.0, 4.0]);
/// assert_eq!(flee_velocity([3.0, 0.0], [0.0, 0.0], 3.0, 5.0), [0.0, 0.0]);
/// ```
///
/// For a ground agent in 3D, flatten both positions, so that it flees horizontally:
///
/// ```
/// use steermath::{Axis, flatten, flee_velocity};
///
/// let prey = flatten([1.5, 9.0, 2.0], Axis::Y);
/// let threat = flatten([0.0, -4.0, 0.0], Axis::Y);
/// assert_eq!(flee_velocity(prey, threat, 3.0, 5.0), [3.0, 0.0, 4.0]);
/// ```
#[inline]
#[must_use]
pub fn flee_velocity<V: Vector<N>, const N: usize>(
    position: V,
    threat: V,
    notice_radius: f32,
    speed: f32,
) -> V {
    flee_velocity_with::<Exact, N>(VecN::of(position), VecN::of(threat), notice_radius, speed).out()
}

#[inline(always)]
pub(crate) fn flee_velocity_with<R: Root<f32>, const N: usize>(
    position: VecN<N>,
    threat: VecN<N>,
    notice_radius: f32,
    speed: f32,
) -> VecN<N> {
    match flee_velocity_kernel::<R, N, f32>(position - threat, notice_radius, speed).if_valid() {
        Some(velocity) => velocity,
        // Fleeing has the direction of seeking from the threat toward the agent.
        None => seek_velocity_cold(threat, position, notice_radius, speed),
    }
}

#[inline(always)]
pub(crate) fn flee_velocity_kernel<R: Root<L>, const N: usize, L: Lanes>(
    from_threat: VecN<N, L>,
    notice_radius: L,
    speed: L,
) -> FastResult<VecN<N, L>, L> {
    // The squared radius keeps its sign, so that nothing is inside a negative radius.
    let noticed = from_threat.dot(from_threat).less_than(notice_radius * notice_radius.abs());
    let FastResult { value, valid } = seek_velocity_kernel::<R, N, L>(from_threat, speed);
    // A single agent that has noticed the threat needs no mask.
    if L::exits_early(noticed) {
        return FastResult { value, valid };
    }
    FastResult { value: value.masked(noticed), valid }
}
