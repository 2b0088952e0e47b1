//! Flees from a threat without running into a corner.

use core::f32::consts::TAU;

use super::clearance::Clearance;
use crate::behavior::flee::flee_velocity;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::query::context::QueryContext;
use crate::walls::set::Walls;

/// The number of directions that are sampled. With half as many, a pursuer corners the body.
const DIRECTIONS: u8 = 16;
/// The look-ahead distance, as a fraction of the notice radius.
const LOOK_AHEAD_FRACTION: f32 = 2.0 / 3.0;
/// The weight of heading straight away from the threat.
const AWAY_WEIGHT: f32 = 1.0 / 8.0;
/// The weight of keeping the current direction, which prevents oscillation in a corner.
const VELOCITY_WEIGHT: f32 = 1.0 / 4.0;

/// Returns a desired velocity that flees like [`flee_velocity`], but stays out of corners. It has
/// length `speed`, in a direction that has much free space and stays far from the threat.
///
/// Pass the result through [`avoid_walls_velocity`](crate::walls::avoid_walls_velocity). This
/// function samples 16 evenly spaced directions `u`, starting with `away`, the direction from the
/// threat to the body. It picks the one with the highest score:
///
/// ```text
/// free × miss × (1 + u · (away / 8 + velocity / (4 speed)))
/// ```
///
/// Here `free` is how far the body can move along `u`, up to ⅔ of `notice_radius`, and `miss` is
/// the closest that this move comes to the threat. A body at rest in open space flees straight
/// away. Keep `notice_radius` smaller than the width of the field, or the longest free path wins
/// even if it leads toward the threat.
///
/// In 3D, the result is horizontal if the walls are [upright](Walls::upright). Otherwise the
/// sampled directions lie in the plane of `away` and the velocity.
///
/// The result is zero whenever that of `flee_velocity` is. A non-finite velocity is treated as
/// zero.
///
/// # Examples
///
/// ```
/// use steermath::walls::{Clearance, Wall, Walls, flee_among_walls_velocity};
///
/// let corner = [Wall::line([0.0, 0.0], [20.0, 0.0]), Wall::line([0.0, 0.0], [0.0, 20.0])];
/// let (walls, clearance) = (Walls::new(&corner), Clearance::new(0.5, 0.2, 6.0)?);
/// let (deer, wolf) = ([1.0, 1.0], [3.0, 5.0]);
/// let desired = flee_among_walls_velocity(deer, [0.0; 2], wolf, 9.0, 7.0, &walls, &clearance);
/// // The deer escapes along the wall that is further from the wolf.
/// assert!(desired[0] > 6.9);
/// # Ok::<(), steermath::Error>(())
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../../docs/img/paddock.svg"))]
#[must_use]
pub fn flee_among_walls_velocity<V: Vector<N>, const N: usize>(
    position: V,
    velocity: V,
    threat: V,
    notice_radius: f32,
    speed: f32,
    walls: &Walls<'_, V>,
    clearance: &Clearance,
) -> V {
    sanitize::or_zero(|| {
        let context = QueryContext::new(walls, position, clearance.radius(), None)?;
        if VecN::of(flee_velocity(position, threat, notice_radius, speed)).is_zero() {
            return None;
        }
        let from_threat = Polar::between(VecN::of(threat).flattened(context.up), context.center);
        let (away, speed) = (from_threat.direction, sanitize::speed(speed));
        let velocity_fraction =
            VecN::of(velocity).finite_or_zero().flattened(context.up).truncated(speed) / speed;
        let lateral = context
            .left_of(away)
            .unwrap_or_else(|| away.perpendicular_toward(velocity_fraction.polar().direction));
        let bias = away * AWAY_WEIGHT + velocity_fraction * VELOCITY_WEIGHT;
        let look_ahead = saturate(LOOK_AHEAD_FRACTION * notice_radius);

        let (mut best_direction, mut best_score) = (away, 0.0);
        for sample in 0..DIRECTIONS {
            let [cos, sin] = cos_sin(TAU * f32::from(sample) / f32::from(DIRECTIONS));
            let direction = away * cos + lateral * sin;
            let path = Polar { direction, length: look_ahead };
            let free = context.cast(&path).map_or(look_ahead, |hit| hit.contact.distance);
            // These two lengths are fractions of the distance to the threat, and `free` is scored
            // as a fraction of the look-ahead, so that the score cannot overflow.
            let travel_to_closest = min(max(-cos, 0.0), free / from_threat.length);
            let miss = (away + direction * travel_to_closest).polar().length;
            let score = free / look_ahead * miss * (1.0 + direction.dot(bias));
            if score > best_score {
                (best_direction, best_score) = (direction, score);
            }
        }
        Some((best_direction * speed).saturated())
    })
}
