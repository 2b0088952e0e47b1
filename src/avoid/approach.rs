use crate::math::{Polar, VecN, Vector, sanitize, saturate};

/// When two agents on straight courses are nearest, and how near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Approach {
    /// From now. It is zero if they are not closing.
    pub time: f32,
    /// Between their centres, at that time.
    pub distance: f32,
}

/// The closest approach of another agent, from its offset and its velocity relative to this one's.
///
/// Agents that are not closing, as at equal velocity, are nearest now. Bad input gives NaN for both.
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
    let closing = -offset.direction.dot(velocity.direction);
    if closing <= 0.0 {
        return Approach { time: 0.0, distance: offset.length };
    }
    let miss: VecN<N> = velocity.direction.reject(offset.direction);
    Approach {
        time: saturate(offset.length * closing / velocity.length),
        distance: saturate(offset.length * miss.polar().length),
    }
}
