use core::f32::consts::PI;

use crate::math::angle::cos_sin;
use crate::math::{Vector, sanitize};

/// A desired velocity, bent around a threat that is strictly inside `radius`, at the same speed.
///
/// It is kept at least `π * (1 - distance / radius)` away from the threat's direction. So it passes
/// at about half the radius, and still makes for its goal, where a flee in a [`chain`](crate::chain)
/// would cancel it. A goal within half the radius of the threat is not reached.
///
/// A threat dead ahead is passed on a fixed side: in 2D, toward +y when heading along +x. On the
/// threat it changes nothing. Bad input gives zero.
///
/// In 3D it may dodge up or down, even with level input. A walker calls it
/// [in 2D](crate::guide::behaviors#walkers-in-3d).
///
/// # Examples
/// ```
/// let bent = steermath::veer_velocity([0.0, 0.0], [3.0, 0.0], [2.0, 0.0], 4.0);
/// assert!(steermath::distance(bent, [0.0, 3.0]) < 1e-5);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/veer.svg"))]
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
        let (desired, threat) = (sanitize::vector(desired)?, sanitize::offset(position, threat)?);
        let wish = desired.polar();
        let cone = (threat.length < radius).then(|| cos_sin(PI * (1.0 - threat.length / radius)));
        let bent = cone.and_then(|cone| wish.direction.out_of_cone(threat.direction, cone));
        Some(bent.map_or(desired, |heading| (heading * wish.length).saturated()))
    })
}
