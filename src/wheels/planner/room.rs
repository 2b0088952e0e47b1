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
    pub(super) fn stopped_vehicles(&self) -> impl Iterator<Item = &'a Body> + use<'a, V> {
        self.surroundings.others().filter(|it| it.state.in_force.twist.speed == 0.0)
    }

    /// Returns how far a disk must at least move to be clear of walls, fences and parked vehicles,
    /// or `None` if it is so already. A vehicle that waits for its own goal is not parked, or two
    /// that swap places would wait for each other.
    pub(super) fn penetration(&self, center: VecN<2>, radius: f32) -> Option<f32> {
        let parked = self.stopped_vehicles().filter(|it| !it.state.is_waiting);
        let depths = parked
            .map(|it| radius + it.outer_radius() - Polar::between(center, it.position()).length);
        depths
            .filter(|&depth| depth > 0.0)
            .chain(self.surroundings.space.penetration(center, radius))
            .reduce(max)
    }

    /// Returns the [`Self::penetration`] of a disk, or its radius if it is walled in apart from the
    /// vehicle. Returns `None` if it has room.
    #[inline(never)]
    pub(super) fn lack_of_room(&self, center: VecN<2>, radius: f32) -> Option<f32> {
        let space = &self.surroundings.space;
        self.penetration(center, radius).or_else(|| {
            let toward_vehicle = Polar::between(center, self.body.position());
            let obstacle =
                Obstacle::on_line(space.walls(), center, toward_vehicle, self.clearance(0.0)?)?;
            obstacle.encloses_start().then_some(radius)
        })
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
