//! The velocity that walls and fences leave to a body for one step.

use super::context::{Near, View};
use super::sweep::Contact;
use crate::math::{HalfPlane, VecN, Vector};

/// How many times one step may be turned by a wall before it is cut short.
pub(crate) const MAX_SLIDES: usize = 8;

impl<V: Vector<N>, const N: usize> View<'_, V, N> {
    /// The level velocity nearest `wanted` whose whole move is free, if one is found.
    pub(super) fn slide(&self, wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let velocity = self.slide_along_walls(self.within_tethers(wanted, dt), dt)?;
        self.fences_let(velocity, dt).then_some(velocity)
    }

    fn slide_along_walls(&self, wanted: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let mut planes = [HalfPlane::UNSET; MAX_SLIDES];
        let mut velocity = wanted;
        for slides in 0..=MAX_SLIDES + 1 {
            let step = (velocity * dt).finite()?;
            let Some(Contact { distance, plane: limit }) = self.blocking_contact(step, step) else {
                return Some(velocity);
            };
            velocity = if let Some((earlier, [plane, ..])) = planes.split_at_mut_checked(slides) {
                *plane = HalfPlane { bound: limit.bound / dt, ..limit };
                // Two planes of a sliver may meet far away, and a slide must not add speed.
                let top_speed = wanted.polar().length + self.body.skin() / dt;
                plane.nearest_on(wanted, earlier, None)?.finite()?.truncated(top_speed)
            } else {
                velocity.truncated(distance / dt)
            };
        }
        None
    }

    /// Whether every wall lets a step land, whatever lies on its way.
    pub(super) fn walls_let(&self, step: VecN<N>) -> bool {
        let (landing, mut lands) = ((self.center + step).saturated(), true);
        self.search(&mut self.probe(landing, 0.0), &mut |near, _| {
            lands &= self.body.refusal(landing, &near.wall).is_none();
        });
        lands
    }

    /// The first wall in the way of `course`, or else the first that does not let `step` land.
    /// The step is the start of the course.
    pub(super) fn blocking_contact(&self, course: VecN<N>, step: VecN<N>) -> Option<Contact<N>> {
        let landing = (self.center + step).saturated();
        let mut refusal: Option<(usize, HalfPlane<N>)> = None;
        let met = self.sweep(&course.polar(), |Near { number, wall, .. }| {
            if refusal.is_none_or(|(earlier, _)| *number < earlier)
                && let Some(plane) = self.body.refusal(landing, wall)
            {
                refusal = Some((*number, plane));
            }
        });
        met.map(|met| met.contact).or(refusal.map(|(_, plane)| Contact { distance: 0.0, plane }))
    }
}
