//! Chooses the side of a detour, and the speed at which to take it.

use core::f32::consts::PI;

use super::avoidance::WallAvoidance;
use super::detour::{Detour, DetourSearch};
use super::plane::first_side;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, min};
use crate::walls::query::context::WallHit;

/// The weight of lateral speed against turn angle in the choice of a side. It keeps a body on the
/// side that it has already taken, without any stored state. At this weight, a lateral speed of a
/// fifth of the desired speed outweighs a half turn.
const LATERAL_SPEED_WEIGHT: f32 = 16.0;
/// A detour keeps the wall within this fraction of the look-ahead distance. At a wider gap, the
/// body would lose sight of the wall and turn back toward it.
pub(super) const HUGGING_FRACTION: f32 = 0.5;

impl<V: Vector<N>, const N: usize> WallAvoidance<'_, V, N> {
    /// Returns the velocity of the better detour around `hit`, and of the left one in a tie.
    /// Returns `None` if neither side has a detour.
    pub(super) fn detour_velocity(
        &self,
        desired: &Polar<N>,
        look_ahead: f32,
        hit: &WallHit<N>,
    ) -> Option<VecN<N>> {
        let (context, clearance) = (self.context, self.clearance);
        let Polar { direction: forward, length: speed } = *desired;
        let left = first_side(context, forward, self.velocity, &hit.wall);
        let visible_gap = look_ahead * forward.dot(hit.contact.plane.normal);
        let gap = min(clearance.margin(), HUGGING_FRACTION * visible_gap);
        let search =
            |lateral| DetourSearch { context, clearance, forward, lateral, gap }.detour(hit);
        let (Detour { angle, distance, .. }, lateral) = match (search(left), search(-left)) {
            (Some(to_left), Some(to_right)) => {
                // A body that sees a wall only from close by compares sidesteps. From there, the
                // turn toward the far end is the smaller one.
                let excess = if look_ahead < clearance.radius() + clearance.margin() {
                    PI * (to_left.sidestep - to_right.sidestep)
                        / (to_left.sidestep + to_right.sidestep)
                } else {
                    to_left.angle - to_right.angle
                };
                let is_right = LATERAL_SPEED_WEIGHT * self.velocity.dot(left) < speed * excess;
                if is_right { (to_right, -left) } else { (to_left, left) }
            }
            (Some(to_left), None) => (to_left, left),
            (None, to_right) => (to_right?, -left),
        };
        // Past the end, the body turns back by at least `angle`, and must shed this much speed.
        let [cos, sin] = cos_sin(angle);
        let shed_fraction = if cos < 0.0 { 1.0 } else { sin };
        let limit = self.approach_speed(distance + clearance.radius() + clearance.margin());
        let speed = if speed * shed_fraction > limit { limit / shed_fraction } else { speed };
        Some((forward * cos + lateral * sin) * speed)
    }
}
