//! Collide and slide: finds a velocity that the walls and fences allow for one whole step.

use super::context::{Candidate, QueryContext};
use super::sweep::Contact;
use crate::math::{HalfPlane, VecN, Vector, max};

/// The number of times that walls can deflect one step. After that, the step is shortened instead.
pub(crate) const MAX_SLIDES: usize = 8;

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns the velocity nearest to `desired` whose whole move is clear, or `None` if none is
    /// found. Both velocities are horizontal if there is an up axis.
    #[inline]
    pub(super) fn slide(&self, desired: VecN<N>, dt: f32) -> Option<VecN<N>> {
        let desired = self.limit_fence_violations(desired, dt);
        let mut slides = 0;
        let mut velocity = self.slide_along_walls(desired, dt, &mut slides);
        // It takes two constraints to hold a body, so other steps need not look for these causes.
        if slides >= 2 || slides == 1 && velocity.is_none() {
            if let Some(squeezed) = self.squeezed() {
                velocity = squeezed.slide_along_walls(desired, dt, &mut 0);
            } else if let Some(relaxed) = self.allowing_fence_overlap() {
                let leaving = relaxed.slide_along_walls(desired, dt, &mut 0);
                velocity = leaving.filter(|&it| relaxed.leaves_fence_overlap(it * dt)).or(velocity);
            }
        }
        velocity
    }

    /// Casts the move, adds the half-plane of the wall that blocks it, and solves for the velocity
    /// nearest to `desired` within all the half-planes so far. Repeats until the move is clear, and
    /// counts the contacts in `slides`.
    fn slide_along_walls(&self, desired: VecN<N>, dt: f32, slides: &mut usize) -> Option<VecN<N>> {
        let mut planes = [HalfPlane::UNSET; MAX_SLIDES];
        let mut velocity = desired;
        // After the last slide, one pass shortens the move and one more checks the result.
        while *slides <= MAX_SLIDES + 1 {
            let displacement = (velocity * dt).finite()?;
            let Some(Contact { distance, plane }) =
                self.blocking_contact(displacement, displacement)
            else {
                return self.fences_allow_step(velocity, dt).then_some(velocity);
            };
            *slides += 1;
            velocity = if let Some([earlier @ .., newest]) = planes.get_mut(..*slides) {
                // Dividing by `dt` turns a limit on displacement into a limit on velocity.
                *newest = HalfPlane { bound: plane.bound / dt, ..plane };
                let nearest = newest.nearest_on(desired, earlier).or_else(|| {
                    // Walls on opposite sides cannot both push the body out, so neither does.
                    let planes = earlier.iter_mut().chain([&mut *newest]);
                    planes.for_each(|plane| plane.bound = max(plane.bound, 0.0));
                    newest.nearest_on(desired, earlier)
                });
                // The planes of a narrow wedge can meet far away, and a slide must not add speed.
                nearest?.finite()?.truncated(desired.polar().length)
            } else {
                // All `MAX_SLIDES` planes are in use, so stop at the contact.
                velocity.truncated(distance / dt)
            };
        }
        None
    }

    /// Returns whether the body ends `displacement` without penetrating any wall more deeply than
    /// at its start. It does not check the path to that position.
    pub(super) fn walls_allow_end_of(&self, displacement: VecN<N>) -> bool {
        let end = (self.center + displacement).saturated();
        let mut allowed = true;
        self.for_each_candidate(&mut self.aabb_at(end, 0.0), &mut |candidate, _| {
            allowed &= self.ball.penetration_plane(end, &candidate.wall).is_none();
        });
        allowed
    }

    /// Returns the contact that blocks a move, or `None` if the move is clear.
    ///
    /// `path` is the displacement to cast along, and `step` is the part of it that the body covers
    /// in this time step. The first hit along `path` takes priority. With no hit, a wall that the
    /// end of `step` penetrates gives a contact at distance zero, and the lowest wall ID wins.
    pub(super) fn blocking_contact(&self, path: VecN<N>, step: VecN<N>) -> Option<Contact<N>> {
        let end = (self.center + step).saturated();
        let mut penetration: Option<(usize, HalfPlane<N>)> = None;
        let hit = self.cast_with(&path.polar(), |Candidate { id, wall, .. }| {
            if penetration.is_none_or(|(lowest_id, _)| *id < lowest_id)
                && let Some(plane) = self.ball.penetration_plane(end, wall)
            {
                penetration = Some((*id, plane));
            }
        });
        let contact = hit
            .map(|hit| hit.contact)
            .or(penetration.map(|(_, plane)| Contact { distance: 0.0, plane }))?;
        Some(Contact { plane: self.ball.plane_for_slide(contact.plane, path), ..contact })
    }
}
