//! Finds the first point along a line or a path where the vehicle has room to stand.

use super::context::Planner;
use crate::math::{Polar, VecN, Vector, max};
use crate::walls::steer::obstacle::Obstacle;
use crate::wheels::safety::body::Body;

/// Each step is at least this fraction of the distance so far. The time of a search then grows only
/// with the logarithm of the blocked length.
const STEP_GROWTH: f32 = 1.0 / 16.0;
/// This many steps cover more than a million times the vehicle's outer radius.
const MAX_STEPS: usize = 256;
const BISECTION_STEPS: usize = 6;

impl<'a, V: Vector<2>> Planner<'a, V> {
    /// Returns the stopped vehicles that a disk overlaps, each with the depth.
    pub(super) fn overlaps_with_stopped(
        &self,
        center: VecN<2>,
        radius: f32,
    ) -> impl Iterator<Item = (&'a Body, f32)> + use<'a, V> {
        let stopped = self.surroundings.others().filter(|it| it.state.in_force.twist.speed == 0.0);
        let depth = move |it: &Body| {
            radius + it.outer_radius() - Polar::between(center, it.position()).length
        };
        stopped.map(move |it| (it, depth(it))).filter(|&(_, depth)| depth > 0.0)
    }

    /// Returns how far a disk must at least move to be clear of walls, fences and stopped vehicles,
    /// or `None` if it is so already.
    pub(super) fn penetration(&self, center: VecN<2>, radius: f32) -> Option<f32> {
        let depths = self.overlaps_with_stopped(center, radius).map(|(_, depth)| depth);
        depths.chain(self.surroundings.space.penetration(center, radius)).reduce(max)
    }

    /// Returns whether walls enclose a point and keep the vehicle from it.
    #[inline(never)]
    pub(super) fn is_walled_in(&self, point: VecN<2>) -> bool {
        let (walls, line) =
            (self.surroundings.space.walls(), Polar::between(point, self.body.position()));
        let obstacle = self.clearance(0.0).and_then(|it| Obstacle::on_line(walls, point, line, it));
        obstacle.is_some_and(|it| it.encloses_start())
    }

    /// Returns a distance that a disk must move to have room, or `None` if it has room.
    fn lack_of_room(&self, center: VecN<2>, radius: f32) -> Option<f32> {
        self.penetration(center, radius).or_else(|| self.is_walled_in(center).then_some(radius))
    }

    /// Returns the first point with room for a disk of `radius`, or `None` if there is none.
    /// `advance` moves a point on by a distance, and returns `None` beyond the end.
    pub(super) fn first_room<P: Copy>(
        &self,
        start: P,
        radius: f32,
        position_of: impl Fn(P) -> VecN<2>,
        advance: impl Fn(P, f32) -> Option<P>,
    ) -> Option<P> {
        let Some(mut lack) = self.lack_of_room(position_of(start), radius) else {
            return Some(start);
        };
        let (mut blocked, mut covered) = (start, 0.0);
        for _ in 0..MAX_STEPS {
            let mut step = max(max(lack, 0.25 * radius), STEP_GROWTH * covered);
            let mut next = advance(blocked, step)?;
            if let Some(next_lack) = self.lack_of_room(position_of(next), radius) {
                (blocked, lack, covered) = (next, next_lack, covered + step);
                continue;
            }
            for _ in 0..BISECTION_STEPS {
                step *= 0.5;
                let middle = advance(blocked, step).unwrap_or(next);
                let is_blocked = self.lack_of_room(position_of(middle), radius).is_some();
                *if is_blocked { &mut blocked } else { &mut next } = middle;
            }
            return Some(next);
        }
        None
    }
}
