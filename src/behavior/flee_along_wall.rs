//! Fleeing inside rectangular bounds, without losing speed at their edges.

use super::flee::flee_velocity;
use crate::math::{VecN, Vector, sanitize};
use crate::world::bounds::Bounds;

/// Returns [`flee_velocity`], redirected to run at full speed along an edge of the bounds, where
/// the edge rule alone would slow or stop the agent.
///
/// If the flee direction is perpendicular to the edge, the agent runs in the direction with the
/// most free space. For a ground agent in 3D, give the bounds zero height, so that this direction
/// is never vertical. An agent that is driven into a corner stays there. The result obeys the edge
/// rule of [`Bounds`] for this `dt`.
///
/// # Examples
/// ```
/// use steermath::{Bounds, checked, flee_along_wall_velocity};
///
/// let bounds = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let desired = flee_along_wall_velocity([10.0, 2.0], [8.0, 2.0], 3.0, 6.0, &bounds, 0.1);
/// assert_eq!(desired, [0.0, -6.0]);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/flee-along-wall.svg"))]
#[must_use]
pub fn flee_along_wall_velocity<V: Vector<N>, const N: usize>(
    position: V,
    threat: V,
    notice_radius: f32,
    speed: f32,
    bounds: &Bounds<N>,
    dt: f32,
) -> V {
    let slide = |velocity: VecN<N>| VecN::of(bounds.slide(position, velocity.out(), dt));
    let away = VecN::of(flee_velocity(position, threat, notice_radius, speed));
    let allowed = slide(away);
    if allowed == away {
        return away.out();
    }
    let tangent = if allowed == VecN::ZERO {
        most_open_direction(VecN::of(position), away, bounds)
    } else {
        allowed
    };
    // Restoring full speed along one edge may take the agent into another, so slide again.
    (1..N)
        .fold(tangent, |tangent, _| slide(tangent.polar().direction * sanitize::speed(speed)))
        .out()
}

/// Returns the axis-aligned unit vector with the longest distance to an edge, among the axes on
/// which `away` is zero. Returns zero if no such axis has free space.
fn most_open_direction<const N: usize>(
    position: VecN<N>,
    away: VecN<N>,
    bounds: &Bounds<N>,
) -> VecN<N> {
    let (mut direction, mut max_gap) = (VecN::ZERO, 0.0);
    for axis in 0..N {
        let coordinate = position.0[axis];
        let gap_to_max = bounds.max()[axis] - coordinate;
        let gap_to_min = coordinate - bounds.min()[axis];
        for (sign, gap) in [(1.0, gap_to_max), (-1.0, gap_to_min)] {
            if away.0[axis] == 0.0 && gap > max_gap {
                max_gap = gap;
                direction = VecN::ZERO;
                direction.0[axis] = sign;
            }
        }
    }
    direction
}
