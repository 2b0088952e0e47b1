use super::flee::flee_velocity;
use crate::math::{VecN, Vector, sanitize};
use crate::world::bounds::Bounds;

/// [`flee_velocity`] that runs along a wall at full speed, where the edge rule alone would slow
/// the prey or stop it dead.
///
/// With the threat square to the wall, it runs whichever way has the most room. On the ground in
/// 3D, give the bounds no height, so that it is never upward. A prey driven into a corner stays
/// there. The result obeys the edge rule for this `dt`.
///
/// # Examples
/// ```
/// let field = steermath::checked!(steermath::Bounds::new([-10.0, -10.0], [10.0, 10.0]));
/// let run = steermath::flee_along_wall_velocity([10.0, 2.0], [8.0, 2.0], 3.0, 6.0, &field, 0.1);
/// assert_eq!(run, [0.0, -6.0]);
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
    let slid = slide(away);
    if slid == away {
        return away.out();
    }
    let along = if slid == VecN::ZERO { roomiest(VecN::of(position), away, bounds) } else { slid };
    // At full speed, the way along one wall may meet the next.
    (1..N).fold(along, |along, _| slide(along.polar().direction * sanitize::speed(speed))).out()
}

/// The way with the most room, along an axis on which the threat has no side. Zero if there is none.
fn roomiest<const N: usize>(position: VecN<N>, away: VecN<N>, bounds: &Bounds<N>) -> VecN<N> {
    let (mut way, mut most) = (VecN::ZERO, 0.0);
    for axis in 0..N {
        let at = position.0[axis];
        for (sign, room) in [(1.0, bounds.max()[axis] - at), (-1.0, at - bounds.min()[axis])] {
            if away.0[axis] == 0.0 && room > most {
                (way, most) = (VecN::ZERO, room);
                way.0[axis] = sign;
            }
        }
    }
    way
}
