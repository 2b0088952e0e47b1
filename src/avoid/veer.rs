//! The veer behavior, which turns a desired velocity around a threat without slowing down.

use core::f32::consts::PI;

use crate::math::angle::cos_sin;
use crate::math::{Polar, Vector, sanitize};

/// Turns a desired velocity around a threat that is strictly inside `radius`, and keeps its speed.
///
/// The angle between the result and the direction to the threat is at least
/// `π * (1 - distance / radius)`. The agent therefore passes at about half the radius and still
/// heads for its goal, whereas adding a flee velocity in a [`chain`](crate::chain) would cancel the
/// motion toward the goal. A goal within half the radius of the threat is not reached.
///
/// A threat directly ahead is passed on a fixed side: in 2D, toward +y when heading along +x. A
/// threat at the agent's position leaves `desired` unchanged. A non-finite position, `desired` or
/// threat gives zero.
///
/// For a ground agent in 3D, [flatten the input](crate::guide::behaviors#ground-agents-in-3d).
///
/// # Examples
/// ```
/// let desired = steermath::veer_velocity([0.0, 0.0], [3.0, 0.0], [2.0, 0.0], 4.0);
/// assert!(steermath::distance(desired, [0.0, 3.0]) < 1e-5);
/// ```
#[doc(alias = "sidestep", alias = "swerve")]
#[inline]
#[must_use]
pub fn veer_velocity<V: Vector<N>, const N: usize>(
    position: V,
    desired: V,
    threat: V,
    radius: f32,
) -> V {
    sanitize::or_zero(|| {
        let desired = sanitize::vector(desired)?;
        let to_threat = sanitize::offset(position, threat)?;
        let Polar { direction, length: speed } = desired.polar();
        let blocked_cone =
            (to_threat.length < radius).then(|| cos_sin(PI * (1.0 - to_threat.length / radius)));
        let turned =
            blocked_cone.and_then(|cone| direction.clamp_outside_cone(to_threat.direction, cone));
        Some(turned.map_or(desired, |heading| (heading * speed).saturated()))
    })
}
