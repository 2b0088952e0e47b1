//! Wall queries for the velocity solver of `traffic`, which combines the walls' half-planes with
//! constraints of its own.

use super::context::{Candidate, QueryContext};
use super::sweep::Contact;
use crate::math::{Axis, HalfPlane, VecN, Vector};
use crate::walls::set::Walls;
use crate::walls::swept_aabb::SweptAabb;
use crate::walls::wall::Capsule;

/// A body that is about to take a step. Its center and radius are finite.
#[derive(Clone, Copy)]
pub(crate) struct QueryBody {
    pub(crate) center: VecN<3>,
    pub(crate) radius: f32,
    /// The up axis of the body's motor.
    pub(crate) up: Option<Axis>,
    pub(crate) dt: f32,
}

/// The reason why a velocity is not allowed.
pub(crate) enum Blocked {
    /// A wall is in the way. The contact is in units of velocity: `distance` is the speed that just
    /// reaches the wall, and `plane` holds the velocities that stay on this side of it.
    ByWall(Contact<3>),
    /// The move overflows or a fence rejects its end, so there is no plane to slide along.
    NoNormal,
}

/// A wall that [`WallQuery::for_each_wall`] found.
pub(crate) struct NearWall {
    /// The wall, projected onto the ground plane if there is an up axis.
    pub(crate) wall: Capsule<3>,
    /// The axis along which the wall is extruded.
    pub(crate) up: Option<Axis>,
}

/// Wall queries with the vector type erased. Vectors are padded to 3D, so that the solver needs no
/// type parameter; see `simd/dispatch.rs`.
pub(crate) trait WallQuery {
    /// Returns the velocity nearest to `desired` that takes the body no further onto the forbidden
    /// side of any fence.
    fn limit_fence_violations(&self, body: &QueryBody, desired: VecN<3>) -> VecN<3>;

    /// Returns what keeps the body from holding `velocity` for the time `horizon`, or `None` if
    /// nothing does. The horizon is at least one time step.
    fn blocking_contact(
        &self,
        body: &QueryBody,
        velocity: VecN<3>,
        horizon: f32,
    ) -> Option<Blocked>;

    /// Scales `velocity` down so that one step ends at the first wall in its way. Returns zero if a
    /// wall or a fence rejects the end position.
    fn stop_at_first_wall(&self, body: &QueryBody, velocity: VecN<3>) -> VecN<3>;

    /// Calls `visit` for each wall that overlaps the box with these finite corners, and for some
    /// others, in no fixed order. That includes the walls of every fence. `up` is the up axis of
    /// the motors that ask.
    fn for_each_wall(
        &self,
        corners: [VecN<3>; 2],
        up: Option<Axis>,
        visit: &mut dyn FnMut(&NearWall),
    );

    fn has_fences(&self) -> bool;

    /// Returns whether the body's center is on the allowed side of every fence.
    fn fences_allow(&self, body: &QueryBody) -> bool;

    /// Returns whether a wall lies between the body's center and the point at `offset` from it.
    fn hides(&self, body: &QueryBody, offset: VecN<3>) -> bool {
        let center = QueryBody { radius: 0.0, dt: 1.0, ..*body };
        self.blocking_contact(&center, offset, 1.0).is_some()
    }
}

/// Implements [`WallQuery`] for the caller's walls, whose vectors have `N` dimensions.
pub(crate) struct WallQueryAdapter<'a, V, const N: usize>(pub(crate) &'a Walls<'a, V>);

impl<'a, V: Vector<N>, const N: usize> WallQueryAdapter<'a, V, N> {
    /// Returns the adapter as a trait object, or `None` if the set has no walls and no fences.
    pub(crate) fn as_query(&self) -> Option<&dyn WallQuery> {
        let Walls { static_walls, dynamic_walls, fences, .. } = self.0;
        let is_empty = static_walls.is_empty() && dynamic_walls.is_empty() && fences.is_empty();
        (!is_empty).then_some(self)
    }

    fn context(&self, body: &QueryBody) -> Option<QueryContext<'a, V, N>> {
        QueryContext::new(self.0, body.center.resized().out(), body.radius, body.up)
    }
}

impl<V: Vector<N>, const N: usize> WallQuery for WallQueryAdapter<'_, V, N> {
    fn limit_fence_violations(&self, body: &QueryBody, desired: VecN<3>) -> VecN<3> {
        if self.0.fences.is_empty() {
            return desired;
        }
        let limit = |context: QueryContext<V, N>| {
            context.limit_fence_violations(desired.resized(), body.dt).resized()
        };
        self.context(body).map_or(desired, limit)
    }

    fn blocking_contact(
        &self,
        body: &QueryBody,
        velocity: VecN<3>,
        horizon: f32,
    ) -> Option<Blocked> {
        let context = self.context(body)?;
        let horizontal = velocity.resized().flattened(context.up);
        let Some(path) = (horizontal * horizon).finite() else { return Some(Blocked::NoNormal) };
        let step = horizontal * body.dt;
        let mut contact = context.blocking_contact(path, step);
        if contact.is_some()
            && let Some(squeezed) = context.squeezed()
        {
            contact = squeezed.blocking_contact(path, step);
        }
        let Some(Contact { distance, plane }) = contact else {
            return (!context.fences_allow_step(horizontal, body.dt)).then_some(Blocked::NoNormal);
        };
        let plane = HalfPlane { normal: plane.normal.resized(), bound: plane.bound / horizon };
        Some(Blocked::ByWall(Contact { distance: distance / horizon, plane }))
    }

    fn stop_at_first_wall(&self, body: &QueryBody, velocity: VecN<3>) -> VecN<3> {
        let shorten = |context: QueryContext<V, N>| {
            let context = context.squeezed().unwrap_or(context);
            // An earlier cast cleared this line with the full skin width. With half of it, rounding
            // cannot produce a false hit.
            let half_skin = QueryContext { ball: context.ball.with_half_skin(0.0), ..context };
            let horizontal = velocity.resized().flattened(context.up);
            let step = (horizontal * body.dt).finite()?.polar();
            let fraction =
                half_skin.cast(&step).map_or(1.0, |hit| hit.contact.distance / step.length);
            let shortened = (horizontal * fraction).finite()?;
            let is_allowed = context.walls_allow_end_of(shortened * body.dt)
                && context.fences_allow_step(shortened, body.dt);
            is_allowed.then(|| velocity * fraction)
        };
        self.context(body).and_then(shorten).unwrap_or(VecN::ZERO)
    }

    fn for_each_wall(
        &self,
        corners: [VecN<3>; 2],
        up: Option<Axis>,
        visit: &mut dyn FnMut(&NearWall),
    ) {
        // The broad phase would skip the fences that the context's body violates.
        let unfenced = Walls { fences: &[], up: self.0.up_axis_for::<N>(up), ..*self.0 };
        let Some(context) = QueryContext::new(&unfenced, VecN::ZERO.out(), 0.0, None) else {
            return;
        };
        let (up, [low, high]) = (context.up, corners);
        let mut aabb = SweptAabb::between([low.resized(), high.resized()], up);
        context.for_each_candidate(&mut aabb, &mut |Candidate { wall, .. }, _| {
            visit(&NearWall { wall: wall.map(VecN::resized), up });
        });
        for fence in self.0.fences {
            for wall in fence.capsules() {
                let wall = wall.map(|point| VecN::from_ground(point, up));
                if wall.is_ring() || !aabb.is_far_from(&wall) {
                    visit(&NearWall { wall: wall.map(VecN::resized), up });
                }
            }
        }
    }

    fn has_fences(&self) -> bool {
        self.0.has_fences()
    }

    fn fences_allow(&self, body: &QueryBody) -> bool {
        let position = body.center.on_ground(self.0.up_axis_for::<N>(body.up));
        self.0.fences.iter().all(|fence| fence.allows(position.0))
    }
}
