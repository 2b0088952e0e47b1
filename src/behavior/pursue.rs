//! The pursuit and evasion behaviors, which predict the motion of another agent.

use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, Vector, headroom, sanitize};

/// Returns the desired velocity that intercepts a moving target, the `quarry`, as early as
/// possible. It aims at the quarry's position at the first time `t` for which
/// `|quarry + quarry_velocity * t - position| = speed * t`.
///
/// If the quarry cannot be caught, the agent aims at its position after the time
/// `distance / (speed + quarry speed)`, so the lead never exceeds the distance. The result is zero
/// at the quarry's position, and for non-finite input.
///
/// The agent leads a weaving quarry too far, unless you
/// [smooth the quarry's velocity](crate::guide::behaviors#pursue-and-evade).
///
/// # Examples
/// ```
/// let desired = steermath::pursue_velocity([0.0, 0.0], [10.0, 0.0], [0.0, 3.0], 5.0);
/// assert!(steermath::distance(desired, [4.0, 3.0]) < 1e-5);
/// ```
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

/// Returns the desired velocity away from the predicted position of a pursuer that is strictly
/// inside `notice_radius`. It is the reverse of [`pursue_velocity`].
///
/// The agent therefore moves against the pursuer's lateral motion, and never toward the pursuer.
/// The result is zero if the pursuer is outside the radius or at the agent's position, and if a
/// position, the velocity or the speed is non-finite.
///
/// # Examples
/// ```
/// let desired = steermath::evade_velocity([0.0, 0.0], [10.0, 0.0], [-9.0, 3.0], 20.0, 5.0);
/// assert!(steermath::distance(desired, [-4.0, -3.0]) < 1e-5);
/// ```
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
        let offset =
            sanitize::offset(position, pursuer).filter(|offset| offset.length < notice_radius)?;
        Some(-intercept(offset, sanitize::vector(pursuer_velocity)?, speed)?)
    })
}

/// Returns the velocity that intercepts a target at `offset`, or `None` if the distance or `speed`
/// is zero.
///
/// It solves the intercept quadratic as a velocity triangle: the agent matches the target's
/// velocity across the line of sight, and uses its remaining speed along that line.
fn intercept<const N: usize>(offset: Polar<N>, velocity: VecN<N>, speed: f32) -> Option<VecN<N>> {
    let line_of_sight = offset.direction;
    let speed = sanitize::speed(speed);
    (offset.length > 0.0 && speed > 0.0).then_some(())?;
    // Dividing by the sum of the two speeds makes the formula independent of their magnitude.
    let scale = headroom(&[velocity]) * headroom(&[VecN([speed])]);
    let speed_sum = speed * scale + (velocity * scale).polar().length;
    let own_speed = speed * scale / speed_sum;
    let target_velocity = velocity * scale / speed_sum;

    // `sine` and `cosine` are those of the lead angle, measured from the line of sight.
    let lateral = line_of_sight.reject(target_velocity);
    let sine = lateral.polar().length / own_speed;
    let cosine = complementary_sine(sine);
    let can_intercept = sine <= 1.0 && cosine * own_speed > line_of_sight.dot(target_velocity);
    let aim = if can_intercept {
        lateral / own_speed + line_of_sight * cosine
    } else {
        line_of_sight + target_velocity
    };
    // A far faster target that approaches head-on cancels the aim to zero.
    let aim = aim.polar();
    Some(if aim.length > 0.0 { aim.direction } else { line_of_sight } * speed)
}
