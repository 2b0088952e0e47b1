mod cluster;
mod obstacle;
mod shadow;

use self::obstacle::Obstacle;
use crate::math::{Polar, VecN, Vector, max, sanitize};

/// A way round one obstacle may lead into a nearer one. This many bends are tried.
const BENDS: usize = 3;

/// A desired velocity, bent onto the tangent of the nearest circle or sphere in its way, at the
/// same speed.
///
/// An obstacle is `(center, radius)`; add the agent's own radius and a margin to it. It counts once
/// its surface is strictly within `look_ahead`. Make that no more than the distance to the goal, or
/// an obstacle behind the goal deflects too.
///
/// The iterator is cloned and read several times, and more often where obstacles overlap. So lend
/// the list with `iter().copied()`, and pass only the near part of a large level.
///
/// The tangent is `asin(radius / distance)` from the centre, on the side that the agent already
/// heads for, or on a fixed side if the centre is dead ahead.
///
/// Obstacles that touch or overlap are passed as one. If that tangent leads toward such an
/// obstacle, it turns by the angle `θ` that clears all in sight, to the side with the lesser detour,
/// at `cos θ` of the speed. In 3D it keeps to the plane of the wish and that tangent. With no such
/// turn under 84° it slows, and then stops.
///
/// Inside an obstacle, even at rest or on its centre, it leaves at `exit_speed` or more. Bad
/// obstacles are skipped, and a bad position or `desired` gives zero. It has no memory, so it
/// cannot solve dead ends. Of two at one distance, it heeds the first.
///
/// In 3D it may dodge up or down, even with level input. A walker calls it
/// [in 2D](crate::guide::behaviors#walkers-in-3d).
///
/// # Examples
/// ```
/// let level = vec![([5.0, -0.1], 3.0)];
/// let rocks = level.iter().copied();
/// let [x, y] = steermath::avoid_obstacles_velocity([0.0, 0.0], [5.0, 0.0], rocks, 9.0, 1.0);
/// assert!((x - 4.06).abs() < 0.01 && (y - 2.92).abs() < 0.01);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../../docs/img/avoid-obstacles.svg"))]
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
        let in_sight = obstacles.into_iter().filter_map(move |(center, radius)| {
            let obstacle = Obstacle::new(position, sanitize::vector(center)?, radius);
            (obstacle.gap() < look_ahead).then_some(obstacle)
        });

        let wish = desired.polar();
        if !in_sight.clone().any(|obstacle| obstacle.meets(wish.direction)) {
            return Some(desired);
        }
        let bent = round_each(in_sight.clone(), wish, exit_speed);
        let course = bent.unwrap_or(wish).direction;
        if cluster::blocks(in_sight.clone(), course) {
            return Some(cluster::round_all(in_sight, wish, course, exit_speed));
        }
        Some(bent.map_or(desired, |bent| (bent.direction * bent.length).saturated()))
    })
}

/// The wish, bent round the nearest obstacle in its way and then round nearer ones, if any is.
#[inline(always)]
fn round_each<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>> + Clone,
    mut wish: Polar<N>,
    exit_speed: f32,
) -> Option<Polar<N>> {
    let (mut bent, mut horizon) = (None, f32::INFINITY);
    for _ in 0..BENDS {
        let Some(detour) = nearest_detour(obstacles.clone(), wish.direction, horizon) else {
            break;
        };
        (wish, horizon) = (detour.bend(wish, exit_speed), detour.gap);
        bent = Some(wish);
    }
    bent
}

/// The way past the nearest obstacle that is in the way, and strictly within the horizon.
#[inline(always)]
fn nearest_detour<const N: usize>(
    obstacles: impl Iterator<Item = Obstacle<N>>,
    course: VecN<N>,
    mut horizon: f32,
) -> Option<Detour<N>> {
    let mut nearest = None;
    for obstacle in obstacles {
        let gap = obstacle.gap();
        if gap < horizon
            && let Some(direction) = obstacle.way_past(course)
        {
            (nearest, horizon) = (Some(Detour { direction, gap }), gap);
        }
    }
    nearest
}

struct Detour<const N: usize> {
    direction: VecN<N>,
    /// To the obstacle that it passes.
    gap: f32,
}

impl<const N: usize> Detour<N> {
    /// The wish along this detour: as fast as it was, and from inside at least at the exit speed.
    #[inline]
    fn bend(&self, wish: Polar<N>, exit_speed: f32) -> Polar<N> {
        let least = if self.gap < 0.0 { exit_speed } else { 0.0 };
        Polar { direction: self.direction, length: max(wish.length, least) }
    }
}
