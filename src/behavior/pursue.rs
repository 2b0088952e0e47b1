use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, Vector, headroom, sanitize};

/// The desired velocity that meets a moving quarry soonest: along the true intercept, the first
/// time `t` at which `|quarry + quarry_velocity * t - position| = speed * t`.
///
/// If the quarry cannot be caught, it aims ahead by `distance / (speed + quarry speed)`, which
/// never leads by more than the distance. It is zero on the quarry, and with bad input.
///
/// It leads a weaving quarry too far, unless you
/// [smooth its velocity](crate::guide::behaviors#pursue-and-evade).
///
/// # Examples
/// ```
/// let cut_off = steermath::pursue_velocity([0.0, 0.0], [10.0, 0.0], [0.0, 3.0], 5.0);
/// assert!(steermath::distance(cut_off, [4.0, 3.0]) < 1e-5);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/pursue.svg"))]
#[doc(alias = "intercept", alias = "pursuit", alias = "lead")]
#[inline]
#[must_use]
pub fn pursue_velocity<V: Vector<N>, const N: usize>(
    position: V,
    quarry: V,
    quarry_velocity: V,
    speed: f32,
) -> V {
    sanitize::or_zero(|| {
        intercept(sanitize::offset(position, quarry)?, sanitize::vector(quarry_velocity)?, speed)
    })
}

/// The desired velocity away from where a pursuer is going to be: the reverse of
/// [`pursue_velocity`], while the pursuer is strictly inside `notice_radius`.
///
/// So the agent dodges against the pursuer's drift, and never runs toward it. It is zero outside
/// the radius, on the pursuer, and with bad input.
///
/// # Examples
/// ```
/// let dodge = steermath::evade_velocity([0.0, 0.0], [10.0, 0.0], [-9.0, 3.0], 20.0, 5.0);
/// assert!(steermath::distance(dodge, [-4.0, -3.0]) < 1e-5);
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/evade.svg"))]
#[doc(alias = "evasion", alias = "dodge")]
#[inline]
#[must_use]
pub fn evade_velocity<V: Vector<N>, const N: usize>(
    position: V,
    pursuer: V,
    pursuer_velocity: V,
    notice_radius: f32,
    speed: f32,
) -> V {
    sanitize::or_zero(|| {
        let offset = sanitize::offset(position, pursuer).filter(|to| to.length < notice_radius)?;
        Some(-intercept(offset, sanitize::vector(pursuer_velocity)?, speed)?)
    })
}

/// Solves the quadratic as a triangle: match the other's drift across the line of sight, and spend
/// the rest of the speed along it.
fn intercept<const N: usize>(offset: Polar<N>, velocity: VecN<N>, speed: f32) -> Option<VecN<N>> {
    let (sight, speed) = (offset.direction, sanitize::speed(speed));
    (offset.length > 0.0 && speed > 0.0).then_some(())?;
    // As shares of the two speeds together, so that nothing depends on their size.
    let unit = headroom(&[velocity]) * headroom(&[VecN([speed])]);
    let together = speed * unit + (velocity * unit).polar().length;
    let (mine, theirs) = (speed * unit / together, velocity * unit / together);

    let drift = sight.reject(theirs);
    let sine = drift.polar().length / mine;
    let cosine = complementary_sine(sine);
    let catches = sine <= 1.0 && cosine * mine > sight.dot(theirs);
    let aim = if catches { drift / mine + sight * cosine } else { sight + theirs };
    // Head on, a far faster quarry cancels the aim.
    let aim = aim.polar();
    Some(if aim.length > 0.0 { aim.direction } else { sight } * speed)
}
