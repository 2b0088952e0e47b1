//! The velocity that walls and fences leave to a body for one step.

use super::fence::Fence;
use super::view::{Near, View};
use crate::math::{HalfPlane, VecN, Vector, larger};

/// How many times one step may be turned by a wall before it is cut short.
const SLIDES: usize = 8;

impl<V: Vector<N>, const N: usize> View<'_, V, N> {
    /// The level velocity nearest `wanted` whose whole move is free, if one is found.
    pub(super) fn slide(&self, mut wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        for fence in self.walls.fences {
            wanted = self.tethered(fence, wanted, dt).unwrap_or(wanted);
        }
        let velocity = self.slide_along_walls(wanted, dt)?;
        let landing = (self.center + velocity * dt).good()?.on_ground(self.up);
        self.walls.fences.iter().all(|fence| self.fence_lets(fence, landing)).then_some(velocity)
    }

    fn slide_along_walls(&self, wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let mut planes = [HalfPlane::UNSET; SLIDES];
        let mut velocity = wanted;
        let mut slides = 0;
        loop {
            let step = (velocity * dt).good()?.polar();
            let limit = match self.sweep(&step) {
                (None, false) => None,
                (None, true) => self.objection((self.center + velocity * dt).good()?),
                (Some(met), _) if slides == SLIDES => {
                    let short = step.direction * (met.contact.distance / dt);
                    let landing = (self.center + short * dt).good()?;
                    return self.objection(landing).is_none().then_some(short);
                }
                (Some(met), _) => Some(met.contact.plane),
            };
            let Some(limit) = limit else { return Some(velocity) };
            let (earlier, [plane, ..]) = planes.split_at_mut_checked(slides)? else { return None };
            *plane = HalfPlane { bound: limit.bound / dt, ..limit };
            // Two planes of a sliver may meet far away, and a slide must not add speed.
            let top_speed = wanted.polar().length + self.body.skin() / dt;
            velocity = plane.nearest_on(wanted, earlier)?.good()?.truncated(top_speed);
            slides += 1;
        }
    }

    /// The limit set by the first wall that does not let the body land here.
    fn objection(&self, landing: VecN<N>) -> Option<HalfPlane<N>> {
        let mut first: Option<(usize, HalfPlane<N>)> = None;
        self.search(&mut self.probe(landing, 0.0), &mut |Near { number, wall, .. }, _| {
            if first.is_none_or(|(earlier, _)| *number < earlier)
                && let Some(limit) = self.body.objection(landing, wall)
            {
                first = Some((*number, limit));
            }
        });
        first.map(|(_, limit)| limit)
    }

    /// For a body that is shut out and would stray further: the nearest velocity that ends no
    /// further from its nearest edge.
    fn tethered(&self, fence: &Fence<'_>, wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let start = self.ground();
        let landing = (self.center + wanted * dt).good()?.on_ground(self.up);
        if !fence.shuts_out(start) || self.fence_lets(fence, landing) {
            return None;
        }
        let (edge, astray) = fence.nearest_wall(start)?;
        let (back, tether) = (edge.offset_from(landing), astray.length - self.body.skin() / 2.0);
        let pull = back.direction * larger(back.length - larger(tether, 0.0), 0.0);
        (wanted + VecN::from_ground(pull, self.up) / dt).good()
    }

    /// Whether a step may end here: no further on the wrong side than it began.
    fn fence_lets(&self, fence: &Fence<'_>, landing: VecN<2>) -> bool {
        let start = self.ground();
        let distance = |point| fence.nearest_wall(point).map(|(_, offset)| offset.length);
        let no_further = || fence.shuts_out(start) && distance(landing) <= distance(start);
        // The walls of a circle are not quite its outline, so both are asked.
        let leaves_circle = fence.is_round() && !fence.allows(landing.0) && fence.allows(start.0);
        !leaves_circle && (!fence.shuts_out(landing) || no_further())
    }
}
