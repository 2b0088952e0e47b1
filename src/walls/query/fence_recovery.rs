//! What a step may do on the wrong side of a fence, or on its very edge.

use super::context::View;
use crate::math::{Polar, VecN, Vector, max, min};
use crate::walls::fence::Fence;

impl<V: Vector<N>, const N: usize> View<'_, V, N> {
    /// The velocity nearest `wanted` that strays no further from any fence.
    #[inline]
    pub(in crate::walls) fn within_tethers(&self, wanted: VecN<N>, dt: f32) -> VecN<N> {
        let fences = self.walls.fences.iter();
        fences
            .fold(wanted, |wanted, fence| self.limit_violation(fence, wanted, dt).unwrap_or(wanted))
    }

    /// Whether a step ends in range, and where every fence lets it.
    #[inline]
    pub(in crate::walls) fn fences_let(&self, velocity: VecN<N>, dt: f32) -> bool {
        let Some(landing) = (self.center + velocity * dt).finite() else { return false };
        self.walls.fences.iter().all(|fence| self.fence_lets(fence, landing.on_ground(self.up)))
    }

    /// For a body that no wall of the fence holds, and that would stray further: the nearest velocity
    /// that ends no further from its nearest edge.
    fn limit_violation(&self, fence: &Fence<'_>, wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let (start, skin) = (self.ground(), self.body.skin());
        let landing = (self.center + wanted * dt).finite()?.on_ground(self.up);
        if self.fence_lets(fence, landing) {
            return None;
        }
        let (edge, astray) = fence.nearest_wall(start)?;
        let back = if self.is_on_edge(astray.length) {
            // At a corner, either edge may be the one to follow.
            fence.nearest_wall(landing)?.1
        } else {
            fence.shuts_out(start).then(|| edge.offset_from(landing))?
        };
        let pull = back.direction * max(back.length - astray.length + skin / 2.0, 0.0);
        (wanted + VecN::from_ground(pull, self.up) / dt).finite()
    }

    /// Whether a step may end here: no further on the wrong side than it began.
    pub(in crate::walls) fn fence_lets(&self, fence: &Fence<'_>, landing: VecN<2>) -> bool {
        let start = self.ground();
        // The walls of a circle are not quite its outline, so both are asked.
        if fence.is_round() && !fence.allows(landing.0) && fence.allows(start.0) {
            return false;
        }
        let distance = |point| fence.nearest_wall(point).map_or(0.0, |(_, offset)| offset.length);
        // A saturated distance stands for a longer one.
        let no_further = || distance(landing) <= min(distance(start), f32::MAX.next_down());
        !fence.shuts_out(landing)
            || fence.shuts_out(start) && (no_further() || self.is_crossing(fence, landing))
    }

    /// Another fence may shut the near edge of a bed. The way back then leads through its middle.
    fn is_crossing(&self, fence: &Fence<'_>, landing: VecN<2>) -> bool {
        let nears = |home| {
            Polar::between(landing, home).length < Polar::between(self.ground(), home).length
        };
        fence.keeps_out() && self.walls.fences.len() > 1 && self.home().is_some_and(nears)
    }
}
