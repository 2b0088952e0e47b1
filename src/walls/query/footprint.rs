//! The queries with which a flow field's terrain draws walls and fences on the ground.

use super::context::{Candidate, QueryContext};
use crate::math::{Axis, VecN, Vector};
use crate::walls::set::Walls;
use crate::walls::wall::Capsule;

impl<V> Walls<'_, V> {
    /// Returns the set with this up axis in place of its own.
    pub(crate) fn on_plane(&self, up: Option<Axis>) -> Self {
        Self { up, ..*self }
    }

    pub(crate) fn has_fences(&self) -> bool {
        !self.fences.is_empty()
    }

    /// Calls `visit` with the shape on the ground of every wall within `range` of `center`, and of
    /// every fence's walls. It may also visit more distant walls.
    pub(crate) fn for_each_footprint<const N: usize>(
        &self,
        center: V,
        range: f32,
        visit: &mut dyn FnMut(&Capsule<2>),
    ) where
        V: Vector<N>,
    {
        // The broad phase would skip the fences that a body at `center` violates.
        let unfenced = Self { fences: &[], ..*self };
        let Some(context) = QueryContext::new(&unfenced, center, 0.0, None) else { return };
        let mut aabb = context.aabb_at(context.center, range);
        context.for_each_candidate(&mut aabb, &mut |Candidate { wall, .. }, _| {
            let (from, to) = (wall.from.on_ground(context.up), wall.to.on_ground(context.up));
            visit(&Capsule::new(from, to, wall.radius));
        });
        self.fences.iter().flat_map(|fence| fence.capsules()).for_each(|wall| visit(&wall));
    }

    /// Returns a test of whether a point on the ground is on the allowed side of the fences.
    /// Whether they are separate enclosures is decided once, for a body at `center`.
    pub(crate) fn fence_test<const N: usize>(
        &self,
        center: V,
        radius: f32,
    ) -> impl Fn(VecN<2>) -> bool
    where
        V: Vector<N>,
    {
        let context = QueryContext::new(self, center, radius, None);
        let are_separate = context.is_some_and(|context| context.enclosure.is_some());
        move |VecN(point)| {
            let mut enclosures = self.fences.iter().filter(|fence| !fence.keeps_out());
            let mut obeyed = self.fences.iter().filter(|fence| fence.keeps_out() || !are_separate);
            obeyed.all(|fence| fence.allows(point))
                && (!are_separate || enclosures.any(|fence| fence.allows(point)))
        }
    }
}
