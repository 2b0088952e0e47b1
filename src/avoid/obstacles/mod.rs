//! Avoidance of static circles and spheres. The agent steers along the tangent of an obstacle in
//! its path, and `cluster.rs` takes over where obstacles overlap.

mod blocked_cone;
mod cluster;
mod obstacle;

use self::obstacle::Obstacle;
use crate::math::{Polar, VecN, Vector, max, sanitize};

/// The maximum number of successive detours. A detour may lead into a nearer obstacle.
const MAX_DETOURS: usize = 3;

/// Turns a desired velocity onto the tangent of the nearest circle or sphere that blocks it, and
/// keeps its speed.
///
/// Each obstacle is `(center, radius)`. Add the agent's own radius and a margin to that radius. An
/// obstacle is considered once its surface is strictly within the distance `look_ahead`. Pass no
/// more than the distance to the goal, or an obstacle behind the goal also deflects the agent.
///
/// The iterator is cloned and traversed several times, and more often where obstacles overlap. So
/// borrow the list with `iter().copied()`, and pass only the nearby part of a large level.
///
/// The tangent is at the angle `asin(radius / distance)` from the direction to the center. It is on
/// the side that the agent already heads for, or on a fixed side if the center is directly ahead.
///
/// Obstacles that touch or overlap are avoided as one cluster. If the tangent leads toward a
/// cluster, the agent turns by the angle `θ` that clears all obstacles within `look_ahead`, on the
/// side with the shorter detour, and its speed is scaled by `cos θ`. In 3D it stays in the plane of
/// `desired` and that tangent. If no such turn is below 84°, the agent slows down and then stops.
///
/// An agent inside an obstacle leaves at `exit_speed` or faster, even if it is at rest or at the
/// center. If two obstacles are equally near, the first in the list is used. The function keeps no
/// state, so it cannot lead the agent out of a dead end.
///
/// An obstacle with a non-finite center is skipped, and a negative or NaN radius is treated as
/// zero. A non-finite position or `desired` gives zero.
///
/// For a ground agent in 3D, [flatten the input](crate::guide::behaviors#ground-agents-in-3d).
///
/// # Examples
/// ```
/// let obstacles = vec![([5.0, -0.1], 3.0)];
/// let nearby = obstacles.iter().copied();
/// let [x, y] = steermath::avoid_obstacles_velocity([0.0, 0.0], [5.0, 0.0], nearby, 9.0, 1.0);
/// assert!((x - 4.06).abs() < 0.01 && (y - 2.92).abs() < 0.01);
/// ```
#[doc(alias = "obstacle_avoidance")]
#[must_use]
pub fn avoid_obstacles_velocity<V: Vector<N>, const N: usize>(
    position: V,
    desired: V,
    obstacles: impl IntoIterator<Item = (V, f32), IntoIter: Clone>,
    look_ahead: f32,
    exit_speed: f32,
) -> V {
    sanitize::or_zero(|| {
        let (position, desired) = (sanitize::vector(position)?, sanitize::vector(desired)?);
        let (look_ahead, exit_speed) = (sanitize::limit(look_ahead), sanitize::speed(exit_speed));
        let in_range = obstacles.into_iter().filter_map(move |(center, radius)| {
            let obstacle = Obstacle::new(position, sanitize::vector(center)?, radius);
            (obstacle.gap() < look_ahead).then_some(obstacle)
        });

        let desired_polar = desired.polar();
        if !in_range.clone().any(|obstacle| obstacle.is_touched_by(desired_polar.direction)) {
            return Some(desired);
        }
        let turned = steer_around_each(in_range.clone(), desired_polar, exit_speed);
        let heading = turned.unwrap_or(desired_polar).direction;
        if cluster::blocks(in_range.clone(), heading) {
            return Some(cluster::steer_around_all(in_range, desired_polar, heading, exit_speed));
        }
        Some(turned.map_or(desired, |turned| (turned.direction * turned.length).saturated()))
    })
}

/// Turns `velocity` around the nearest obstacle that blocks it, and then around any nearer obstacle
/// that blocks the result. Returns `None` if no obstacle blocks it.
#[inline(always)]
fn steer_around_each<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    mut velocity: Polar<N>,
    exit_speed: f32,
) -> Option<Polar<N>> {
    let mut turned = None;
    let mut max_gap = f32::INFINITY;
    for _ in 0..MAX_DETOURS {
        let Some(detour) = nearest_detour(obstacles.clone(), velocity.direction, max_gap) else {
            break;
        };
        velocity = detour.redirect(velocity, exit_speed);
        max_gap = detour.gap;
        turned = Some(velocity);
    }
    turned
}

/// Returns the detour around the nearest obstacle that blocks `heading` and whose surface is
/// strictly within `max_gap`, if there is one.
#[inline(always)]
fn nearest_detour<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>>,
    heading: VecN<N>,
    mut max_gap: f32,
) -> Option<Detour<N>> {
    let mut nearest = None;
    for obstacle in obstacles {
        let gap = obstacle.gap();
        if gap < max_gap
            && let Some(direction) = obstacle.detour_direction(heading)
        {
            nearest = Some(Detour { direction, gap });
            max_gap = gap;
        }
    }
    nearest
}

/// A direction that passes or leaves one obstacle.
struct Detour<const N: usize> {
    direction: VecN<N>,
    /// The distance to the obstacle's surface, which is negative inside it.
    gap: f32,
}

impl<const N: usize> Detour<N> {
    /// Turns `velocity` onto this detour. The speed is unchanged, except that it is at least
    /// `exit_speed` inside the obstacle.
    #[inline]
    fn redirect(&self, velocity: Polar<N>, exit_speed: f32) -> Polar<N> {
        let min_speed = if self.gap < 0.0 { exit_speed } else { 0.0 };
        Polar { direction: self.direction, length: max(velocity.length, min_speed) }
    }
}
