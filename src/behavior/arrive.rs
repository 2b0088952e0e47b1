//! The arrive behavior, which approaches a target and stops on it.

use crate::body::motor::Motor;
use crate::math::{Polar, Vector, sanitize};

/// Returns the desired velocity that stops the agent on `target`, braking within the motor's
/// limits. There is no slowing radius to tune.
///
/// With the distance `d`, the motor's acceleration `a`, its response time `τ` and `h = dt + 2τ`,
/// the speed is the minimum of `max_speed`, `d / (dt + 4τ)` and `2d / (h + √(h² + 2d/a))`. The
/// second term prevents oscillation around the target, and the third leaves enough distance to
/// brake.
///
/// The agent lags behind a moving target. To keep up with one, use
/// [`slot_velocity`](crate::wheels::slot_velocity).
///
/// Height is ignored if the motor is [on the ground](Motor::on_ground). The result is zero at the
/// target, if the position or target is non-finite, and if `dt` is not positive and finite.
///
/// # Examples
/// ```
/// use steermath::*;
///
/// let motor = checked!(Motor::new(5.0, 8.0, 0.1));
/// let (target, dt) = ([10.0, 0.0], 0.05);
/// let (mut position, mut velocity) = ([0.0, 0.0], [0.0, 0.0]);
/// for _ in 0..100 {
///     velocity = motor.drive(velocity, arrive_velocity(position, target, &motor, dt), dt);
///     position = advance(position, velocity, dt);
///     assert!(position[0] <= 10.0);
/// }
/// assert!(has_arrived(position, velocity, target, 0.01, &motor));
/// ```
#[inline]
#[must_use]
pub fn arrive_velocity<V: Vector<N>, const N: usize>(
    position: V,
    target: V,
    motor: &Motor,
    dt: f32,
) -> V {
    sanitize::or_zero(|| {
        let offset = horizontal_offset(position, target, motor)?;
        Some(offset.direction * motor.approach_speed(offset.length, sanitize::time_step(dt)?))
    })
}

/// Returns whether an agent is at its target and slow enough to stop there:
/// `distance + stopping distance < tolerance`.
///
/// Height is ignored if the motor is [on the ground](Motor::on_ground). A non-finite position,
/// velocity or target gives `false`.
///
/// # Examples
/// ```
/// use steermath::{Motor, checked, has_arrived};
///
/// let motor = checked!(Motor::new(5.0, 8.0, 0.1));
/// assert!(has_arrived([9.95, 0.0], [0.1, 0.0], [10.0, 0.0], 0.1, &motor));
/// assert!(!has_arrived([10.0, 0.0], [5.0, 0.0], [10.0, 0.0], 0.1, &motor));
/// ```
#[inline]
#[must_use]
pub fn has_arrived<V: Vector<N>, const N: usize>(
    position: V,
    velocity: V,
    target: V,
    tolerance: f32,
    motor: &Motor,
) -> bool {
    let state = horizontal_offset(position, target, motor).zip(sanitize::vector(velocity));
    state.is_some_and(|(offset, velocity)| motor.stops_within(tolerance, offset.length, velocity))
}

/// Returns the offset between two points, without its vertical part if the motor is on the ground.
/// Returns `None` if either point is non-finite.
#[inline]
fn horizontal_offset<V: Vector<N>, const N: usize>(
    from: V,
    to: V,
    motor: &Motor,
) -> Option<Polar<N>> {
    Some(Polar::between(
        motor.horizontal(sanitize::vector(from)?),
        motor.horizontal(sanitize::vector(to)?),
    ))
}
