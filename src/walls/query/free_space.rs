//! The 2D wall queries that a vehicle needs to check its own trajectory.

use super::context::{Candidate, QueryContext};
use crate::math::{Polar, VecN, Vector, min};
use crate::walls::set::Walls;

/// Measures the free space around a circular body. All points and displacements must be finite.
pub(crate) struct FreeSpace<'a, V>(QueryContext<'a, V, 2>);

impl<'a, V: Vector<2>> FreeSpace<'a, V> {
    /// Returns `None` for a non-finite center or a radius of `+inf`.
    pub(crate) fn new(walls: &'a Walls<'a, V>, center: VecN<2>, radius: f32) -> Option<Self> {
        QueryContext::new(walls, center.out(), radius, None).map(Self)
    }

    /// Returns the query for the same body at another position.
    pub(crate) fn moved_to(&self, center: VecN<2>) -> Option<Self> {
        Self::new(self.0.walls, center, self.0.radius)
    }

    /// Returns how far the body moves along `displacement` before it hits a wall, or `None` if the
    /// whole move is clear.
    pub(crate) fn cast(&self, displacement: &Polar<2>) -> Option<f32> {
        self.0.cast(displacement).map(|hit| hit.contact.distance)
    }

    /// Returns the distance from `point` to the surface of the nearest wall, up to `max_distance`.
    pub(crate) fn distance_to_walls(&self, point: VecN<2>, max_distance: f32) -> f32 {
        let point = point.flattened(self.0.up);
        let mut distance = max_distance;
        let mut aabb = self.0.aabb_at(point, max_distance);
        self.0.for_each_candidate(&mut aabb, &mut |Candidate { wall, .. }, _| {
            distance = min(distance, wall.offset_from(point).length - wall.radius);
        });
        distance
    }
}
