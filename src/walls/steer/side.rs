//! Chooses the side of a detour, and the speed at which to take it.

use core::f32::consts::PI;

use super::avoidance::WallAvoidance;
use super::detour::{Detour, DetourSearch};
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
/// A flying agent that is dead ahead of a wall is nudged by this fraction of its desired speed. The
/// nudge fades out where it slides at twice that.
const NUDGE_FRACTION: f32 = 0.1;
/// The nudge leans toward this unit vector, which lies in no plane of symmetry of a grid.
const NUDGE_DIRECTION: VecN<3> = VecN([0.48, 0.6, 0.64]);

impl<V: Vector<N>, const N: usize> WallAvoidance<'_, V, N> {
    /// Returns the velocity of the better detour around `hit`, and of the left one in a tie.
    /// Returns `None` if neither side has a detour, or in 3D with no up axis.
    pub(super) fn detour_velocity(
        &self,
        desired: &Polar<N>,
        look_ahead: f32,
        hit: &WallHit<N>,
    ) -> Option<VecN<N>> {
        let (context, clearance) = (self.context, self.clearance);
        let Polar { direction: forward, length: speed } = *desired;
        let left = context.left_of(forward)?;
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

    /// Returns a small lateral velocity for a flying agent that sliding would not carry to any side
    /// of `hit`. `slid` is its velocity after sliding.
    ///
    /// Sliding amplifies the nudge if the goal is behind the wall, and cancels it if the goal is
    /// inside. So unlike a detour, it lets the agent rest beside a goal that it cannot reach.
    pub(super) fn nudge(
        &self,
        desired: &Polar<N>,
        slid: VecN<N>,
        hit: &WallHit<N>,
    ) -> Option<VecN<N>> {
        let Polar { direction: forward, length: speed } = *desired;
        if self.context.left_of(forward).is_some() {
            return None;
        }
        let off_center = forward.reject(hit.contact.plane.normal).polar().length;
        let fraction = NUDGE_FRACTION - min(off_center, slid.polar().length / speed) / 2.0;
        (fraction > 0.0)
            .then(|| forward.perpendicular_toward(NUDGE_DIRECTION.resized()) * (fraction * speed))
    }
}
