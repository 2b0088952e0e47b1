//! Walls, for a solver that has limits of its own to keep.

use super::context::View;
use super::sweep::Contact;
use crate::math::{Axis, HalfPlane, VecN, Vector};
use crate::walls::set::Walls;

/// A body that is about to take a step. Its centre is good, and its radius finite.
pub(crate) struct Footing {
    pub(crate) center: VecN<3>,
    pub(crate) radius: f32,
    pub(crate) up: Option<Axis>,
    pub(crate) dt: f32,
}

/// Why a velocity cannot be taken.
pub(crate) enum Objection {
    /// In units of velocity: the speed that gets to the wall, and the plane that stays behind it.
    Wall(Contact<3>),
    /// There is no plane to follow.
    Refused,
}

/// Vectors are padded to 3D, so that the solver has no type parameter; see `simd/dispatch.rs`.
pub(crate) trait Scenery {
    /// The velocity nearest `wanted` that strays no further from any fence.
    fn tethered(&self, body: &Footing, wanted: VecN<3>) -> VecN<3>;

    /// What is wrong with keeping `velocity` for the time `horizon`, which is at least one step.
    fn objection(&self, body: &Footing, velocity: VecN<3>, horizon: f32) -> Option<Objection>;

    /// `velocity`, cut so that one step ends at the first wall, or zero if it cannot land.
    fn cut_short(&self, body: &Footing, velocity: VecN<3>) -> VecN<3>;
}

/// The caller's walls, and the number of dimensions that their vectors are read in.
pub(crate) struct Surround<'a, V, const N: usize>(pub(crate) &'a Walls<'a, V>);

impl<'a, V: Vector<N>, const N: usize> Surround<'a, V, N> {
    /// `None` in an open field.
    pub(crate) fn scenery(&self) -> Option<&dyn Scenery> {
        let Walls { standing, changing, fences, .. } = self.0;
        let open = standing.is_empty() && changing.is_empty() && fences.is_empty();
        (!open).then_some(self)
    }

    fn view(&self, body: &Footing) -> Option<View<'a, V, N>> {
        View::new(self.0, body.center.resized().out(), body.radius, body.up)
    }
}

impl<V: Vector<N>, const N: usize> Scenery for Surround<'_, V, N> {
    fn tethered(&self, body: &Footing, wanted: VecN<3>) -> VecN<3> {
        if self.0.fences.is_empty() {
            return wanted;
        }
        let tethered = |view: View<V, N>| view.within_tethers(wanted.resized(), body.dt).resized();
        self.view(body).map_or(wanted, tethered)
    }

    fn objection(&self, body: &Footing, velocity: VecN<3>, horizon: f32) -> Option<Objection> {
        let view = self.view(body)?;
        let level = velocity.resized().flattened(view.up);
        let Some(course) = (level * horizon).good() else { return Some(Objection::Refused) };
        let Some(Contact { distance, plane }) = view.objection(course, level * body.dt) else {
            return (!view.fences_let(level, body.dt)).then_some(Objection::Refused);
        };
        let plane = HalfPlane { normal: plane.normal.resized(), bound: plane.bound / horizon };
        Some(Objection::Wall(Contact { distance: distance / horizon, plane }))
    }

    fn cut_short(&self, body: &Footing, velocity: VecN<3>) -> VecN<3> {
        let cut = |view: View<V, N>| {
            // This line was passed with a whole skin, so rounding cannot make it meet half of one.
            let thin = View { body: view.body.with_half_skin(), ..view };
            let level = velocity.resized().flattened(view.up);
            let step = (level * body.dt).good()?.polar();
            let share = thin.first_met(&step).map_or(1.0, |met| met.contact.distance / step.length);
            let level = (level * share).good()?;
            let lands = view.walls_let(level * body.dt) && view.fences_let(level, body.dt);
            lands.then(|| velocity * share)
        };
        self.view(body).and_then(cut).unwrap_or(VecN::ZERO)
    }
}
