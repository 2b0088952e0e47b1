//! The plane in which a body looks for a detour.

use crate::math::{Polar, VecN, Vector, cross, max, min};
use crate::walls::query::context::QueryContext;
use crate::walls::wall::Capsule;

/// Returns a unit vector that is perpendicular to `forward`, and spans the plane of a detour around
/// `wall` with it. It points left if there is a left.
///
/// For a flying agent it points toward the nearest edge of the wall's silhouette. If the wall is
/// dead ahead, it points across a capsule, or to the side of a sphere that `velocity` leans toward.
pub(super) fn first_side<V: Vector<N>, const N: usize>(
    context: &QueryContext<'_, V, N>,
    forward: VecN<N>,
    velocity: VecN<N>,
    wall: &Capsule<N>,
) -> VecN<N> {
    context.left_of(forward).unwrap_or_else(|| {
        let [from, to] =
            [wall.from, wall.to].map(|end| forward.reject(end - context.center).finite_or_zero());
        let nearest = Capsule { from, to, ..*wall }.offset_from(VecN::ZERO);
        let (axis, skin) = (Polar::between(from, to), context.ball.skin_width());
        forward.perpendicular_toward(if nearest.length > skin {
            -nearest.direction
        } else if axis.length > skin {
            cross(forward, axis.direction.resized())
        } else {
            velocity.polar().direction
        })
    })
}

/// Returns the part of `wall` that is within `reach` of a plane, projected onto that plane. Returns
/// `None` if there is no such part. The plane passes through `origin` and has the unit `normal`.
pub(super) fn section<const N: usize>(
    wall: &Capsule<N>,
    origin: VecN<N>,
    normal: VecN<N>,
    reach: f32,
) -> Option<Capsule<N>> {
    let reach = reach + wall.radius;
    let [start, end] = [wall.from, wall.to].map(|end| (end - origin).dot(normal));
    if min(start, end) > reach || max(start, end) < -reach {
        return None;
    }
    let clip = |point: VecN<N>, height: f32| {
        let clipped = max(-reach, min(height, reach));
        let fraction = if clipped == height { 0.0 } else { (clipped - height) / (end - start) };
        (point + (wall.to - wall.from) * fraction - normal * clipped).finite()
    };
    Some(Capsule { from: clip(wall.from, start)?, to: clip(wall.to, end)?, ..*wall })
}
