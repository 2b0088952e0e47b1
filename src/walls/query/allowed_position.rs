//! Finds the nearest position where a body fits on the allowed side of all its fences.

use core::f32::consts::PI;

use super::context::QueryContext;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, power_of_two};
use crate::walls::fence::Fence;
use crate::walls::swept_aabb::SweptAabb;
use crate::walls::wall::Capsule;

/// The offset of the samples along a wall doubles this many times, ending at the wall's length.
const DOUBLINGS: i32 = 10;

/// The nearest allowed position so far, and its distance from the body.
struct BestPosition {
    position: Option<VecN<2>>,
    distance: f32,
}

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns whether the whole body, centered at `point`, is on the allowed side of every fence.
    pub(in crate::walls) fn fits_at(&self, point: VecN<2>) -> bool {
        let aabb = SweptAabb::stationary(point, self.radius + self.ball.skin_width(), None);
        let is_clear = |wall: Capsule<2>| {
            aabb.entry_distance(&wall).is_none()
                || wall.offset_from(point).length - wall.radius >= self.radius
        };
        self.walls
            .fences
            .iter()
            .all(|fence| fence.capsules().all(is_clear) && !fence.is_violated_at(point))
    }

    /// Samples positions beside the fences' walls, and returns the nearest one where the body fits.
    /// Returns `None` if it fits at none of them.
    ///
    /// Projecting onto the nearest edge is not enough, because another fence may forbid the far
    /// side of that edge or leave too little space there.
    pub(in crate::walls) fn nearest_allowed_position(&self) -> Option<VecN<2>> {
        let mut best = BestPosition { position: None, distance: f32::INFINITY };
        // Each fence's nearest wall goes first, so that most other samples fail on distance alone.
        for fence in self.walls.fences {
            self.sample_beside(&fence.nearest_wall(self.ground_position())?.0, &mut best);
        }
        for wall in self.walls.fences.iter().flat_map(Fence::capsules) {
            self.sample_beside(&wall, &mut best);
        }
        best.position
    }

    /// Updates `best` with samples on both sides of `wall`. They start at the wall's nearest point
    /// and spread in both directions, until none is nearer than `best`.
    fn sample_beside(&self, wall: &Capsule<2>, best: &mut BestPosition) {
        let start = self.ground_position();
        let standoff = wall.radius + self.radius + 2.0 * self.ball.skin_width();
        let nearest = wall.offset_from(start);
        for doubling in -1..=DOUBLINGS {
            let spread = if doubling < 0 { 0.0 } else { power_of_two(doubling - DOUBLINGS) };
            let mut any_nearer = false;
            for fraction in [spread, -spread].into_iter().take(if spread == 0.0 { 1 } else { 2 }) {
                let (point, normal) = point_and_normal(wall, start, &nearest, fraction);
                for sample in [point + normal * standoff, point - normal * standoff] {
                    let Some(sample) = sample.finite() else { continue };
                    let distance = Polar::between(start, sample).length;
                    any_nearer |= distance < best.distance;
                    if distance < best.distance && self.fits_at(sample) {
                        *best = BestPosition { position: Some(sample), distance };
                    }
                }
            }
            if !any_nearer {
                break;
            }
        }
    }
}

/// Returns a point on a wall's segment, and a unit normal there that may face either side.
///
/// `nearest` is the offset from `start` to the segment. The point is `fraction` of the wall's
/// length away from that nearest point, clamped to the segment. The segment of a circular wall is a
/// single point, so its normal is rotated by `fraction` of a quarter turn instead.
fn point_and_normal(
    wall: &Capsule<2>,
    start: VecN<2>,
    nearest: &Polar<2>,
    fraction: f32,
) -> (VecN<2>, VecN<2>) {
    let nearest_point = start + nearest.direction * nearest.length;
    let segment = Polar::between(wall.from, wall.to);
    if fraction == 0.0 && nearest.length > 0.0 {
        (nearest_point, nearest.direction)
    } else if segment.length > 0.0 {
        let along = (nearest_point - wall.from).dot(segment.direction) + fraction * segment.length;
        (
            wall.from + segment.direction * min(max(along, 0.0), segment.length),
            segment.direction.perpendicular(),
        )
    } else {
        let inward = if nearest.length > 0.0 { nearest.direction } else { VecN([1.0, 0.0]) };
        let [cos, sin] = cos_sin(fraction * PI / 2.0);
        (wall.from, inward * cos + inward.perpendicular() * sin)
    }
}
