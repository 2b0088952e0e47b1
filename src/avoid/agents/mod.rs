//! Avoidance of moving agents with velocity obstacles. `velocity_obstacle.rs` models one neighbor,
//! and `selection.rs` chooses one change of velocity for several neighbors.

mod selection;
mod velocity_obstacle;

use self::selection::EarliestObstacles;
use self::velocity_obstacle::VelocityObstacle;
use crate::math::{Polar, VecN, Vector, VectorSum, sanitize, saturate};

/// Turns a desired velocity so that the agent keeps the distance `clearance` from other agents,
/// measured from center to center.
///
/// Each other agent is `(position, velocity)`. It is a threat if moving at `desired` would bring
/// this agent within `clearance` of it in less than the time `horizon`. The result is
/// `truncate(desired + responsibility * urgency * dodge + push, max_speed)`:
///
/// - `dodge` turns the relative velocity onto a tangent of the clearance circle or sphere around
///   one neighbor. It is the smallest such change that does not lead into another neighbor, among
///   the six that would be reached first. Two agents that meet head-on or in mirror symmetry pass
///   on a fixed side.
/// - `responsibility` is `max(0.8, 1 - 0.4 * neighbor's speed / relative speed)`. It is below 1 for
///   a moving neighbor, which may dodge too.
/// - `urgency` is `min(1, 2 * (1 - time / horizon))`, where `time` is that of the earliest threat.
/// - `push` is `2 * max_speed * (1 - distance / clearance)`, directed away from each neighbor that
///   is already too close.
///
/// The function assumes that the agent keeps moving at `desired` for the whole horizon. Near a
/// goal, pass a horizon of at most the time to reach it, `distance / length(desired)`. Otherwise
/// agents behind the goal keep this agent away from it. With a horizon of zero, only the neighbors
/// that are already too close have an effect.
///
/// A neighbor's non-finite velocity is treated as zero. A neighbor is skipped if its position is
/// non-finite or equals this agent's, so the list may include the agent itself. A non-finite
/// `position`, `desired` or `max_speed` gives zero.
///
/// The clearance is not guaranteed, and agents in a dense crowd do touch. An agent whose goal is
/// within the clearance of another does not come to rest. For a ground agent in 3D,
/// [flatten the input](crate::guide::behaviors#ground-agents-in-3d).
///
/// # Examples
/// ```
/// use steermath::{avoid_agents_velocity, distance};
///
/// let stationary = [([5.0, 0.0], [0.0, 0.0])];
/// let desired = avoid_agents_velocity([0.0, 0.0], [5.0, 0.0], stationary, 3.0, 2.0, 5.0);
/// assert!(distance(desired, [4.0, 3.0]) < 1e-5);
/// ```
#[doc(alias = "collision_avoidance")]
#[must_use]
pub fn avoid_agents_velocity<V: Vector<N>, const N: usize>(
    position: V,
    desired: V,
    others: impl IntoIterator<Item = (V, V)>,
    clearance: f32,
    horizon: f32,
    max_speed: f32,
) -> V {
    sanitize::or_zero(|| {
        let (position, desired) = (sanitize::vector(position)?, sanitize::vector(desired)?);
        let (clearance, horizon) = (sanitize::limit(clearance), sanitize::limit(horizon));
        let max_speed = sanitize::speed(max_speed);
        let neighbors = others.into_iter().filter_map(|(other, velocity)| {
            let offset = Polar::between(position, sanitize::vector(other)?);
            (offset.length > 0.0).then(|| (offset, VecN::of(velocity).finite_or_zero()))
        });

        let mut earliest = EarliestObstacles::EMPTY;
        let mut sum = VectorSum::ZERO;
        sum.add(desired, 1.0);
        for (offset, velocity) in neighbors {
            if offset.length < clearance {
                let depth = 1.0 - offset.length / clearance;
                sum.add(-offset.direction, saturate(2.0 * (max_speed * depth)));
            }
            if let Some(obstacle) =
                VelocityObstacle::new(offset, velocity, desired, clearance, horizon)
            {
                earliest.insert(obstacle);
            }
        }
        if let Some((change, speed_scale)) = earliest.avoidance_change() {
            sum.add(change, speed_scale);
        }
        Some(sum.truncated(max_speed))
    })
}
