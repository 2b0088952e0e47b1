//! The time and distance of closest approach between two agents at constant velocities.

use crate::math::{Polar, VecN, Vector, sanitize, saturate};

/// The time and distance at which two agents with constant velocities are closest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Approach {
    /// The time until the closest approach. It is zero if the agents are not approaching.
    pub time: f32,
    /// The distance between the agents' centers at that time.
    pub distance: f32,
}

/// Returns the closest approach of another agent, given its offset and velocity relative to this
/// agent.
///
/// Agents that are not approaching each other, such as two with equal velocities, are closest at
/// time zero. Non-finite input gives NaN for both the time and the distance.
///
/// # Examples
/// ```
/// let approach = steermath::closest_approach([10.0, 3.0], [-1.0, 0.0]);
/// assert!((approach.time - 10.0).abs() < 1e-5 && (approach.distance - 3.0).abs() < 1e-5);
/// ```
#[doc(alias = "time_to_collision")]
#[inline]
#[must_use]
pub fn closest_approach<V: Vector<N>, const N: usize>(offset: V, relative_velocity: V) -> Approach {
    let input = sanitize::vector(offset).zip(sanitize::vector(relative_velocity));
    input.map_or(Approach { time: f32::NAN, distance: f32::NAN }, |(offset, velocity)| {
        approach(offset.polar(), velocity.polar())
    })
}

fn approach<const N: usize>(offset: Polar<N>, velocity: Polar<N>) -> Approach {
    let closing_cosine = -offset.direction.dot(velocity.direction);
    if closing_cosine <= 0.0 {
        return Approach { time: 0.0, distance: offset.length };
    }
    let lateral: VecN<N> = velocity.direction.reject(offset.direction);
    Approach {
        time: saturate(offset.length * closing_cosine / velocity.length),
        distance: saturate(offset.length * lateral.polar().length),
    }
}
