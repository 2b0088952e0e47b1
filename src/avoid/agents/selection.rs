//! Selects one change of velocity that avoids several neighbors. Changes that were computed for
//! each neighbor separately could cancel out.

use super::velocity_obstacle::VelocityObstacle;
use crate::math::perpendicular::PassingPlane;
use crate::math::{VecN, max};

/// The maximum number of neighbors that are considered together.
const MAX_NEIGHBORS: usize = 6;

/// The cost of being inside a velocity obstacle, relative to a velocity change of the same size.
const VIOLATION_PENALTY: f32 = 10.0;

/// The velocity obstacles of the neighbors that the agent would reach first, sorted by that time.
pub(super) struct EarliestObstacles<const N: usize>([Option<VelocityObstacle<N>>; MAX_NEIGHBORS]);

impl<const N: usize> EarliestObstacles<N> {
    pub(super) const EMPTY: Self = Self([None; MAX_NEIGHBORS]);

    /// Inserts an obstacle in order. If the list is full, the latest obstacle is dropped.
    pub(super) fn insert(&mut self, mut obstacle: VelocityObstacle<N>) {
        for slot in &mut self.0 {
            match slot {
                Some(kept) if obstacle.estimated_time < kept.estimated_time => {
                    core::mem::swap(kept, &mut obstacle)
                }
                Some(_) => {}
                None => return *slot = Some(obstacle),
            }
        }
    }

    /// Returns `(change, speed_scale)`, whose product is the velocity change to apply, already
    /// weighted by responsibility and urgency. Returns `None` if no neighbor is a threat.
    ///
    /// It divides the speeds of the stored obstacles by `speed_scale`, so call it only once.
    #[inline]
    pub(super) fn avoidance_change(&mut self) -> Option<(VecN<N>, f32)> {
        // Dividing by the largest relative speed keeps squared speeds within the range of `f32`.
        let speed_scale = self
            .iter()
            .fold(0.0, |fastest, obstacle| max(fastest, obstacle.relative_velocity.length));
        (speed_scale > 0.0).then_some(())?;
        for obstacle in self.0.iter_mut().flatten() {
            *obstacle = obstacle.in_units_of(speed_scale);
        }
        let threats = self.iter().filter_map(|obstacle| obstacle.threat(VecN::ZERO));
        let (urgency, violation) = threats.fold((0.0, 0.0), |(urgency, violation), threat| {
            (max(urgency, threat.urgency), violation + threat.violation)
        });
        (urgency > 0.0).then_some(())?;
        let plane = self.iter().next()?.passing_plane(self.iter().skip(1));
        Some((self.cheapest_change(&plane, violation) * urgency, speed_scale))
    }

    /// Returns the cheapest change onto a tangent of any obstacle, weighted by the responsibility
    /// for that neighbor. Returns zero if no change costs less than keeping the current violation.
    fn cheapest_change(&self, plane: &PassingPlane<N>, current_violation: f32) -> VecN<N> {
        let (mut best, mut best_cost) = (VecN::ZERO, VIOLATION_PENALTY * current_violation);
        for obstacle in self.iter() {
            for (change, base_cost) in obstacle.tangent_changes(plane) {
                if let Some(cost) = self.cost_below(best_cost, change, base_cost) {
                    (best, best_cost) = (change * obstacle.responsibility(), cost);
                }
            }
        }
        best
    }

    /// Returns the cost of a change, which is `base_cost` plus a penalty for each violation that
    /// remains. Returns `None` as soon as the cost reaches `limit`, which most changes do early.
    #[inline(never)]
    fn cost_below(&self, limit: f32, change: VecN<N>, base_cost: f32) -> Option<f32> {
        let below_limit = |cost: f32| (cost < limit).then_some(cost);
        let mut threats = self.iter().filter_map(|obstacle| obstacle.threat(change));
        threats.try_fold(below_limit(base_cost)?, |cost, threat| {
            below_limit(cost + VIOLATION_PENALTY * threat.violation)
        })
    }

    fn iter(&self) -> impl Iterator<Item = &VelocityObstacle<N>> {
        self.0.iter().map_while(Option::as_ref)
    }
}
