//! Flees from a threat without running into a corner.

use core::f32::consts::TAU;

use super::clearance::Clearance;
use crate::behavior::flee::flee_velocity;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, min, sanitize, saturate};
use crate::walls::query::context::QueryContext;
use crate::walls::set::Walls;

/// The number of directions that are sampled. With half as many, a pursuer corners the body.
const DIRECTIONS: u8 = 16;
/// The look-ahead distance, as a fraction of the notice radius.
const LOOK_AHEAD_FRACTION: f32 = 2.0 / 3.0;
/// The longest look-ahead, in distances to the threat. Without this limit, the longest free path
/// would win wherever it leads.
const MAX_LOOK_AHEAD: f32 = 3.0;
/// A direction is sideways, and neither toward the threat nor away from it, within this cosine.
const SIDEWAYS_COSINE: f32 = 0.1;
/// A body that moves in a direction at this fraction of its speed is committed to it. If it turned
/// back whenever space opened behind it, it would never get out of a corner.
const COMMITTED_FRACTION: f32 = 0.5;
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
/// Here `free` is how far the body can move along `u`, and `miss` is the closest that this move
/// comes to the threat. The look-ahead, which limits `free`, is ⅔ of `notice_radius` or three times
/// the distance to the threat, whichever is less. A body at rest in open space flees straight away.
///
/// The body heads toward the threat only to break out of a corner, along a path that is free until
/// it has passed the threat. It starts no such run while a direction away is open, which means free
/// for the distance to the threat or for the whole look-ahead.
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
        let distance = from_threat.length;
        let look_ahead =
            saturate(min(LOOK_AHEAD_FRACTION * notice_radius, MAX_LOOK_AHEAD * distance));

        // Each holds a direction and its score. A breakout is a new run toward the threat.
        let (mut best, mut best_breakout) = ((away, 0.0), (away, 0.0));
        let mut is_cornered = true;
        for sample in 0..DIRECTIONS {
            let [cos, sin] = cos_sin(TAU * f32::from(sample) / f32::from(DIRECTIONS));
            let direction = away * cos + lateral * sin;
            let path = Polar { direction, length: look_ahead };
            let free = context.cast(&path).map_or(look_ahead, |hit| hit.contact.distance);
            is_cornered &= cos < SIDEWAYS_COSINE || free < min(look_ahead, distance);
            let is_toward = cos < -SIDEWAYS_COSINE;
            if is_toward && free < -cos * distance {
                continue;
            }
            // `miss` is a fraction of the distance to the threat, and `free` is scored as a
            // fraction of the look-ahead, so that the score cannot overflow.
            let miss = if is_toward { sin.abs() } else { 1.0 };
            let score = free / look_ahead * miss * (1.0 + direction.dot(bias));
            let is_breakout = is_toward && direction.dot(velocity_fraction) < COMMITTED_FRACTION;
            let rival = if is_breakout { &mut best_breakout } else { &mut best };
            if score > rival.1 {
                *rival = (direction, score);
            }
        }
        let (direction, _) =
            if is_cornered && best_breakout.1 > best.1 { best_breakout } else { best };
        Some((direction * speed).saturated())
    })
}
