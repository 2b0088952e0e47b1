use core::f32::consts::TAU;

use super::clearance::Clearance;
use crate::behavior::flee::flee_velocity;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::query::context::View;
use crate::walls::set::Walls;

/// How many directions it tries. With half as many, a pursuer corners it.
const WAYS: u8 = 16;
/// How far it looks, as a share of the notice radius.
const LOOK: f32 = 2.0 / 3.0;
/// What it is worth to head straight away from the threat.
const DIRECTNESS: f32 = 1.0 / 8.0;
/// What it is worth to keep going, which stops it dithering in a corner.
const PERSISTENCE: f32 = 1.0 / 4.0;

/// [`flee_velocity`] that keeps out of corners: `speed` along the way with the most room that stays
/// furthest from the threat.
///
/// Pass the result through [`avoid_walls_velocity`](crate::walls::avoid_walls_velocity). Of 16 directions
/// `u`, evenly spaced from `away`, the direction from the threat, it takes the best by
///
/// ```text
/// free × miss × (1 + u · (away / 8 + velocity / (4 speed)))
/// ```
///
/// where `free` is how far the body can run along `u`, up to ⅔ of `notice_radius`, and `miss` is how
/// near that run comes to the threat. From rest in the open, that is straight away. Keep
/// `notice_radius` under the width of the field, or the longest run wins even if it leads to the threat.
///
/// In 3D it stays level if the walls are [upright](Walls::upright). Otherwise the directions lie in
/// the plane of `away` and the velocity.
///
/// It is zero wherever `flee_velocity` is. A bad velocity counts as zero.
///
/// # Examples
///
/// ```
/// use steermath::walls::{Clearance, Wall, Walls, flee_among_walls_velocity};
///
/// let corner = [Wall::line([0.0, 0.0], [20.0, 0.0]), Wall::line([0.0, 0.0], [0.0, 20.0])];
/// let (walls, clearance) = (Walls::new(&corner), Clearance::new(0.5, 0.2, 6.0)?);
/// let (deer, wolf) = ([1.0, 1.0], [3.0, 5.0]);
/// let run = flee_among_walls_velocity(deer, [0.0; 2], wolf, 9.0, 7.0, &walls, &clearance);
/// // It breaks out along the wall that is further from the wolf.
/// assert!(run[0] > 6.9);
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
        let view = View::new(walls, position, clearance.radius(), None)?;
        if VecN::of(flee_velocity(position, threat, notice_radius, speed)).is_zero() {
            return None;
        }
        let from_threat = Polar::between(VecN::of(threat).flattened(view.up), view.center);
        let (away, speed) = (from_threat.direction, sanitize::speed(speed));
        let pace = VecN::of(velocity).finite_or_zero().flattened(view.up).truncated(speed) / speed;
        let aside =
            view.left_of(away).unwrap_or_else(|| away.perpendicular_toward(pace.polar().direction));
        let liking = away * DIRECTNESS + pace * PERSISTENCE;
        let look = saturate(LOOK * notice_radius);

        let (mut best, mut best_score) = (away, 0.0);
        for way in 0..WAYS {
            let [cos, sin] = cos_sin(TAU * f32::from(way) / f32::from(WAYS));
            let direction = away * cos + aside * sin;
            let run = Polar { direction, length: look };
            let free = view.first_met(&run).map_or(look, |met| met.contact.distance);
            // Both lengths are shares of their most, so that the score cannot overflow.
            let nearest = min(max(-cos, 0.0), free / from_threat.length);
            let miss = (away + direction * nearest).polar().length;
            let score = free / look * miss * (1.0 + direction.dot(liking));
            if score > best_score {
                (best, best_score) = (direction, score);
            }
        }
        Some((best * speed).saturated())
    })
}
