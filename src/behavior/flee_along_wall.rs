//! Fleeing inside rectangular bounds, without losing speed at their edges.

use super::flee::flee_velocity;
use crate::math::{Polar, VecN, Vector, sanitize};
use crate::world::bounds::Bounds;

/// Returns [`flee_velocity`], redirected to run at full speed along an edge of the bounds, where
/// the edge rule alone would slow or stop the agent.
///
/// If the flee direction is perpendicular to the edge, the agent runs in the direction with the
/// most free space. For a ground agent in 3D, give the bounds zero height, so that this direction
/// is never vertical. The result obeys the edge rule of [`Bounds`] for this `dt`.
///
/// A corner within `notice_radius` of the threat is a trap. The agent breaks out along an edge,
/// past the threat, if the threat's bearing is at least 45° from that edge and the edge's other end
/// is farther from the threat. So it stays only in the corner that is farthest from the threat.
///
/// # Examples
/// ```
/// use steermath::{Bounds, checked, flee_along_wall_velocity};
///
/// let bounds = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let desired = flee_along_wall_velocity([10.0, 2.0], [8.0, 2.0], 3.0, 6.0, &bounds, 0.1);
/// assert_eq!(desired, [0.0, -6.0]);
/// ```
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
    let (at, threat) = (VecN::of(position), VecN::of(threat));
    let tangent =
        if allowed == VecN::ZERO { most_open_direction(at, away, bounds) } else { allowed };
    let at_full_speed =
        |tangent: VecN<N>| slide(tangent.polar().direction * sanitize::speed(speed));
    // Restoring full speed along one edge may take the agent into another, so slide again.
    let run = (1..N).fold(tangent, |tangent, _| at_full_speed(tangent));
    corner_exit(at, threat, run, notice_radius, bounds).map_or(run, at_full_speed).out()
}

/// Returns the direction along an edge in which to break out of a corner, or `None` if the agent is
/// not being cornered. `run` is the velocity at which it would otherwise flee.
fn corner_exit<const N: usize>(
    position: VecN<N>,
    threat: VecN<N>,
    run: VecN<N>,
    notice_radius: f32,
    bounds: &Bounds<N>,
) -> Option<VecN<N>> {
    let (min, max) = (bounds.min(), bounds.max());
    let mut to_threat = Polar::between(position, threat).direction;
    for axis in (0..N).filter(|&axis| min[axis] == max[axis]) {
        to_threat.0[axis] = 0.0;
    }
    let (mut exit, mut smallest_cosine) = (None, f32::INFINITY);
    for axis in 0..N {
        let along = to_threat.0[axis];
        let (sign, dead_end, open_end) =
            if along > 0.0 { (1.0, min[axis], max[axis]) } else { (-1.0, max[axis], min[axis]) };
        let (mut corner, mut direction) = (position, VecN::ZERO);
        (corner.0[axis], direction.0[axis]) = (dead_end, sign);

        let is_on_edge = (0..N).all(|other| other == axis || run.0[other] == 0.0);
        // Running past the threat only makes its bearing steeper, so the agent does not turn back.
        let can_pass = along != 0.0 && 2.0 * along * along <= to_threat.dot(to_threat);
        if is_on_edge
            && can_pass
            && along.abs() < smallest_cosine
            && (dead_end - threat.0[axis]).abs() < (open_end - threat.0[axis]).abs()
            && Polar::between(threat, corner).length < notice_radius
        {
            (exit, smallest_cosine) = (Some(direction), along.abs());
        }
    }
    exit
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
