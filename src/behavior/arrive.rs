use crate::body::motor::Motor;
use crate::math::{Polar, Vector, sanitize};

/// The desired velocity that stops on `target`, braking by the motor's own limits.
///
/// With distance `d`, acceleration `a`, response time `τ` and `h = dt + 2τ`, the speed is the least
/// of `max_speed`, `d / (dt + 4τ)` and `2d / (h + √(h² + 2d/a))`. The second keeps the approach
/// from ringing, and the third leaves room to brake. There is no radius to tune.
///
/// It trails a target that moves, and [`slot_velocity`](crate::wheels::slot_velocity) does not.
///
/// A motor on the ground ignores height. It is zero on the target, with a bad position or target,
/// and unless `dt` is positive and finite.
///
/// # Examples
/// ```
/// use steermath::*;
///
/// let (legs, target, dt) = (checked!(Motor::new(5.0, 8.0, 0.1)), [10.0, 0.0], 0.05);
/// let (mut position, mut velocity) = ([0.0, 0.0], [0.0, 0.0]);
/// while !has_arrived(position, velocity, target, 0.01, &legs) {
///     velocity = legs.drive(velocity, arrive_velocity(position, target, &legs, dt), dt);
///     position = advance(position, velocity, dt);
///     assert!(position[0] <= 10.0);
/// }
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/arrive.svg"))]
#[inline]
#[must_use]
pub fn arrive_velocity<V: Vector<N>, const N: usize>(
    position: V,
    target: V,
    motor: &Motor,
    dt: f32,
) -> V {
    sanitize::or_zero(|| {
        let offset = level_offset(position, target, motor)?;
        Some(offset.direction * motor.approach_speed(offset.length, sanitize::time_step(dt)?))
    })
}

/// Whether an agent is on its target, and slow enough to stop there:
/// `distance + stopping distance < tolerance`.
///
/// A motor on the ground ignores height. Bad data never looks like arrival.
///
/// # Examples
/// ```
/// use steermath::{Motor, checked, has_arrived};
///
/// let legs = checked!(Motor::new(5.0, 8.0, 0.1));
/// assert!(has_arrived([9.95, 0.0], [0.1, 0.0], [10.0, 0.0], 0.1, &legs));
/// assert!(!has_arrived([10.0, 0.0], [5.0, 0.0], [10.0, 0.0], 0.1, &legs));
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
    let state = level_offset(position, target, motor).zip(sanitize::vector(velocity));
    state.is_some_and(|(offset, velocity)| motor.stops_within(tolerance, offset.length, velocity))
}

#[inline]
fn level_offset<V: Vector<N>, const N: usize>(from: V, to: V, motor: &Motor) -> Option<Polar<N>> {
    Some(Polar::between(
        motor.horizontal(sanitize::vector(from)?),
        motor.horizontal(sanitize::vector(to)?),
    ))
}
