mod dodge;
mod neighbor;

use self::dodge::Soonest;
use self::neighbor::Neighbor;
use crate::math::{Polar, VecN, Vector, VectorSum, sanitize, saturate};

/// A desired velocity, turned so that it keeps `clearance` from other agents, centre to centre.
///
/// Another agent is `(position, velocity)`. It is a threat if `desired` would come within its
/// clearance sooner than `horizon`, a time. The result is
/// `truncate(desired + share * urgency * dodge + push, max_speed)`:
///
/// - `dodge` turns the relative velocity onto a tangent of one agent's clearance. Among the six
///   soonest, it is the least change that does not head into another. A head-on or mirrored pair
///   parts to a fixed side.
/// - `share` is `max(0.8, 1 - 0.4 * its speed / relative speed)`, since one that moves may dodge too.
/// - `urgency` is `min(1, 2 * (1 - time / horizon))`, for the soonest threat.
/// - `push` is `2 * max_speed * (1 - distance / clearance)`, away from each that is too near already.
///
/// It takes `desired` to hold for the whole horizon. Near a goal, pass no more than the time to it,
/// `distance / length(desired)`, or agents behind the goal keep it away.
///
/// An agent with a bad velocity counts as standing. One with a bad position is skipped, and so is
/// any at this agent's own, so the list may include it. A bad `position`, `desired` or `max_speed`
/// gives zero.
///
/// The clearance is an aim, not a guarantee: in a dense crowd agents touch. One whose goal is
/// within another's clearance does not come to rest. In 3D it may dodge up or down, so a walker
/// calls it [in 2D](crate::guide::behaviors#walkers-in-3d).
///
/// # Examples
/// ```
/// use steermath::{avoid_agents_velocity, distance};
///
/// let standing = [([5.0, 0.0], [0.0, 0.0])];
/// let dodge = avoid_agents_velocity([0.0, 0.0], [5.0, 0.0], standing, 3.0, 2.0, 5.0);
/// assert!(distance(dodge, [4.0, 3.0]) < 1e-5);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../../docs/img/avoid-agents.svg"))]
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
        let others = others.into_iter().filter_map(|(other, velocity)| {
            let offset = Polar::between(position, sanitize::vector(other)?);
            (offset.length > 0.0 && horizon > 0.0)
                .then(|| (offset, VecN::of(velocity).finite_or_zero()))
        });

        let (mut sum, mut soonest) = (VectorSum::ZERO, Soonest::NONE);
        sum.add(desired, 1.0);
        for (offset, velocity) in others {
            if offset.length < clearance {
                let depth = 1.0 - offset.length / clearance;
                sum.add(-offset.direction, saturate(2.0 * (max_speed * depth)));
            }
            if let Some(neighbor) = Neighbor::new(offset, velocity, desired, clearance, horizon) {
                soonest.keep(neighbor);
            }
        }
        if let Some((dodge, speed)) = soonest.dodge() {
            sum.add(dodge, speed);
        }
        Some(sum.truncated(max_speed))
    })
}
