//! Walls, for a solver that has limits of its own to keep.

use super::context::View;
use super::sweep::Contact;
use crate::math::{Axis, HalfPlane, VecN, Vector};
use crate::walls::set::Walls;

/// A body that is about to take a step. Its centre is good, and its radius finite.
pub(crate) struct QueryBody {
    pub(crate) center: VecN<3>,
    pub(crate) radius: f32,
    pub(crate) up: Option<Axis>,
    pub(crate) dt: f32,
}

/// Why a velocity cannot be taken.
pub(crate) enum Blocked {
    /// In units of velocity: the speed that gets to the wall, and the plane that stays behind it.
    ByWall(Contact<3>),
    /// There is no plane to follow.
    NoNormal,
}

/// Vectors are padded to 3D, so that the solver has no type parameter; see `simd/dispatch.rs`.
pub(crate) trait WallQuery {
    /// The velocity nearest `wanted` that strays no further from any fence.
    fn limit_violation(&self, body: &QueryBody, wanted: VecN<3>) -> VecN<3>;

    /// What is wrong with keeping `velocity` for the time `horizon`, which is at least one step.
    fn blocking_contact(
        &self,
        body: &QueryBody,
        velocity: VecN<3>,
        horizon: f32,
    ) -> Option<Blocked>;

    /// `velocity`, cut so that one step ends at the first wall, or zero if it cannot land.
    fn stop_at_first_wall(&self, body: &QueryBody, velocity: VecN<3>) -> VecN<3>;
}

/// The caller's walls, and the number of dimensions that their vectors are read in.
pub(crate) struct WallQueryAdapter<'a, V, const N: usize>(pub(crate) &'a Walls<'a, V>);

impl<'a, V: Vector<N>, const N: usize> WallQueryAdapter<'a, V, N> {
    /// `None` in an open field.
    pub(crate) fn as_query(&self) -> Option<&dyn WallQuery> {
        let Walls { standing, changing, fences, .. } = self.0;
        let open = standing.is_empty() && changing.is_empty() && fences.is_empty();
        (!open).then_some(self)
    }

    fn view(&self, body: &QueryBody) -> Option<View<'a, V, N>> {
        View::new(self.0, body.center.resized().out(), body.radius, body.up)
    }
}

impl<V: Vector<N>, const N: usize> WallQuery for WallQueryAdapter<'_, V, N> {
    fn limit_violation(&self, body: &QueryBody, wanted: VecN<3>) -> VecN<3> {
        if self.0.fences.is_empty() {
            return wanted;
        }
        let limit_violation =
            |view: View<V, N>| view.within_tethers(wanted.resized(), body.dt).resized();
        self.view(body).map_or(wanted, limit_violation)
    }

    fn blocking_contact(
        &self,
        body: &QueryBody,
        velocity: VecN<3>,
        horizon: f32,
    ) -> Option<Blocked> {
        let view = self.view(body)?;
        let level = velocity.resized().flattened(view.up);
        let Some(course) = (level * horizon).finite() else { return Some(Blocked::NoNormal) };
        let Some(Contact { distance, plane }) = view.blocking_contact(course, level * body.dt)
        else {
            return (!view.fences_let(level, body.dt)).then_some(Blocked::NoNormal);
        };
        let plane = HalfPlane { normal: plane.normal.resized(), bound: plane.bound / horizon };
        Some(Blocked::ByWall(Contact { distance: distance / horizon, plane }))
    }

    fn stop_at_first_wall(&self, body: &QueryBody, velocity: VecN<3>) -> VecN<3> {
        let cut = |view: View<V, N>| {
            // This line was passed with a whole skin, so rounding cannot make it meet half of one.
            let thin = View { body: view.body.with_half_skin(), ..view };
            let level = velocity.resized().flattened(view.up);
            let step = (level * body.dt).finite()?.polar();
            let share = thin.first_met(&step).map_or(1.0, |met| met.contact.distance / step.length);
            let level = (level * share).finite()?;
            let lands = view.walls_let(level * body.dt) && view.fences_let(level, body.dt);
            lands.then(|| velocity * share)
        };
        self.view(body).and_then(cut).unwrap_or(VecN::ZERO)
    }
}
