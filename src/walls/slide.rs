//! The velocity that walls and fences leave to a body for one step.

use super::fence::Fence;
use super::sweep::Contact;
use super::view::{Near, View};
use crate::math::{HalfPlane, VecN, Vector, larger, smaller};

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
        for slides in 0..=SLIDES + 1 {
            let Some(Contact { distance, plane: limit }) = self.objection((velocity * dt).good()?)
            else {
                return Some(velocity);
            };
            velocity = if let Some((earlier, [plane, ..])) = planes.split_at_mut_checked(slides) {
                *plane = HalfPlane { bound: limit.bound / dt, ..limit };
                // Two planes of a sliver may meet far away, and a slide must not add speed.
                let top_speed = wanted.polar().length + self.body.skin() / dt;
                plane.nearest_on(wanted, earlier)?.good()?.truncated(top_speed)
            } else {
                velocity.truncated(distance / dt)
            };
        }
        None
    }

    /// The first wall in the way of a step, or else the first that does not let it land.
    fn objection(&self, step: VecN<N>) -> Option<Contact<N>> {
        let landing = (self.center + step).saturated();
        let mut refusal: Option<(usize, HalfPlane<N>)> = None;
        let met = self.sweep(&step.polar(), |Near { number, wall, .. }| {
            if refusal.is_none_or(|(earlier, _)| *number < earlier)
                && let Some(plane) = self.body.refusal(landing, wall)
            {
                refusal = Some((*number, plane));
            }
        });
        met.map(|met| met.contact).or(refusal.map(|(_, plane)| Contact { distance: 0.0, plane }))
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
        let distance = |point| fence.nearest_wall(point).map_or(0.0, |(_, offset)| offset.length);
        // A saturated distance stands for a longer one.
        let no_further = || {
            fence.shuts_out(start)
                && distance(landing) <= smaller(distance(start), f32::MAX.next_down())
        };
        // The walls of a circle are not quite its outline, so both are asked.
        let leaves_circle = fence.is_round() && !fence.allows(landing.0) && fence.allows(start.0);
        !leaves_circle && (!fence.shuts_out(landing) || no_further())
    }
}
