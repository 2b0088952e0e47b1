//! The velocity that walls and fences leave to a body for one step.

use super::sweep::Contact;
use super::view::{Near, View};
use crate::math::{HalfPlane, VecN, Vector};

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
}
