//! Constrains the step of a body that is on the forbidden side of a fence, or exactly on its edge.
//! The fence's walls do not block such a body, so these rules keep it from getting further away.

use super::context::QueryContext;
use crate::math::{Polar, VecN, Vector, max, min};
use crate::walls::fence::Fence;
use crate::walls::wall::SKIN_FRACTION;

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns the velocity nearest to `desired` that takes the body no further onto the forbidden
    /// side. It corrects for each fence in turn.
    #[inline]
    pub(in crate::walls) fn limit_fence_violations(&self, desired: VecN<N>, dt: f32) -> VecN<N> {
        self.fences().fold(desired, |velocity, fence| {
            self.limit_violation(fence, velocity, dt).unwrap_or(velocity)
        })
    }

    /// If the body overlaps a fence that blocks it, returns a context in which it may overlap all
    /// fences as deeply.
    ///
    /// An outline of short edges would otherwise hold the body in a corner, because every move
    /// takes it deeper into one of the many edges that it overlaps.
    pub(in crate::walls) fn allowing_fence_overlap(&self) -> Option<Self> {
        let depth = self.blocking_overlap_at(self.ground_position())?;
        Some(Self { fence_allowance: min(depth, self.radius), ..*self })
    }

    /// Returns whether a step clearly reduces the overlap of [`Self::allowing_fence_overlap`].
    pub(super) fn leaves_fence_overlap(&self, step: VecN<N>) -> bool {
        let Some(end) = (self.center + step).finite() else { return false };
        let gain = min(step.polar().length / 64.0, self.fence_allowance);
        let depth = self.blocking_overlap_at(end.on_ground(self.up));
        depth.is_none_or(|depth| depth < self.fence_allowance - gain)
    }

    /// Returns how deeply the body would overlap the fences that block it, if it were at `point`.
    fn blocking_overlap_at(&self, point: VecN<2>) -> Option<f32> {
        let blocks = |fence: &Fence<'_>| !fence.is_violated_at(self.ground_position());
        Some(self.overlap_at(point, &blocks)?.length)
    }

    /// Returns whether a step ends at a finite position that every fence accepts.
    #[inline]
    pub(in crate::walls) fn fences_allow_step(&self, velocity: VecN<N>, dt: f32) -> bool {
        let Some(end) = (self.center + velocity * dt).finite() else { return false };
        self.fences().all(|fence| self.fence_allows_step_to(fence, end.on_ground(self.up)))
    }

    /// Returns the velocity nearest to `desired` that ends no further from the fence's nearest edge
    /// than the body starts. It aims half a skin width closer, to absorb rounding error.
    ///
    /// Returns `None` if the step is already allowed, if the fence's walls will block it, or if the
    /// arithmetic overflows.
    fn limit_violation(&self, fence: &Fence<'_>, desired: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let start = self.ground_position();
        let end = (self.center + desired * dt).finite()?.on_ground(self.up);
        if self.fence_allows_step_to(fence, end) {
            return None;
        }
        let (edge, start_to_edge) = fence.nearest_wall(start)?;
        let end_to_edge = if self.is_on_edge(start_to_edge.length) {
            // At a corner the body is on two edges, so follow the one that is nearest to the end.
            fence.nearest_wall(end)?.1
        } else {
            fence.is_violated_at(start).then(|| edge.offset_from(end))?
        };
        // A large circle or a long step has more rounding error than the body's own position.
        let skin =
            max(self.ball.skin_width(), SKIN_FRACTION * max(edge.ring_radius, end.max_abs()));
        let excess = max(end_to_edge.length - start_to_edge.length + skin / 2.0, 0.0);
        let correction = end_to_edge.direction * excess;
        let corrected = (desired + VecN::from_ground(correction, self.up) / dt).finite()?;
        Some(corrected.truncated(desired.polar().length))
    }

    /// Returns whether a step may finish at `end`. It must be no further onto the forbidden side
    /// than the start, unless the body is [crossing a keep-out zone](Self::is_crossing_to_exit).
    pub(in crate::walls) fn fence_allows_step_to(&self, fence: &Fence<'_>, end: VecN<2>) -> bool {
        let start = self.ground_position();
        if fence.allows(end.0) {
            return true;
        } else if fence.allows(start.0) {
            return false;
        }
        let distance = |point| fence.nearest_wall(point).map_or(0.0, |(_, offset)| offset.length);
        // A distance that saturated at `f32::MAX` may really be longer, so it never passes.
        let no_further = || distance(end) <= min(distance(start), f32::MAX.next_down());
        !fence.is_violated_at(end) || no_further() || self.is_crossing_to_exit(fence, end)
    }

    /// Returns whether a step inside a keep-out zone gets closer to the nearest allowed position.
    ///
    /// Another fence may block the nearest exit from the zone. The body may then cross the zone,
    /// even though that first takes it deeper.
    fn is_crossing_to_exit(&self, fence: &Fence<'_>, end: VecN<2>) -> bool {
        let gets_closer = |allowed| {
            Polar::between(end, allowed).length
                < Polar::between(self.ground_position(), allowed).length
        };
        fence.keeps_out()
            && self.walls.fences.len() > 1
            && self.nearest_allowed_position().is_some_and(gets_closer)
    }
}
