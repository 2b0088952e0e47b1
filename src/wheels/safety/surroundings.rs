//! One vehicle's view of the walls and the other vehicles, and the tests of a region against them.

use super::body::{Body, Tracking};
use super::region::Region;
use crate::math::{Polar, VecN, Vector, positive_part};
use crate::walls::query::free_space::FreeSpace;

/// The checked inputs of one command. The vehicle is located, and `dt` is positive and finite.
pub(in crate::wheels) struct Surroundings<'a, V> {
    pub(in crate::wheels) body: &'a Body,
    pub(in crate::wheels) space: FreeSpace<'a, V>,
    /// Returns the vehicle at an index of the caller's slice.
    pub(in crate::wheels) fleet: &'a dyn Fn(usize) -> Option<&'a Body>,
    pub(in crate::wheels) dt: f32,
}

impl<'a, V: Vector<2>> Surroundings<'a, V> {
    /// Returns the other vehicles. One at exactly this vehicle's position is this vehicle.
    pub(in crate::wheels) fn others(&self) -> impl Iterator<Item = &'a Body> {
        (0..usize::MAX).map_while(self.fleet).filter(|other| {
            other.state.tracking != Tracking::NeverLocated
                && other.position() != self.body.position()
        })
    }

    /// Returns whether a sector stays `skin` away from every wall. If its apex is already nearer to
    /// a wall, every direction in the sector must lead away from that wall.
    ///
    /// The point of a sector that is nearest to a wall is on one of its edges, unless the wall's
    /// nearest point lies between the edges. So two casts and one search make an exact test.
    pub(super) fn sector_clears_walls(&self, sector: &Region, skin: f32) -> bool {
        let Region { apex, axis, length, .. } = *sector;
        let (radius, [cos, sin]) = (sector.radius + skin, sector.spread());
        let is_edge_clear = |side: f32| {
            let direction = axis * cos + axis.perpendicular() * (side * sin);
            self.space.cast(apex, Polar { direction, length }, radius).is_none()
        };
        // A whole disk has no edges.
        let is_between_edges = |direction: VecN<2>| cos < 0.0 || direction.dot(axis) >= cos;
        length == 0.0
            || !self.space.has_wall_within(apex, length + radius, &is_between_edges)
                && (cos < 0.0 || is_edge_clear(1.0) && is_edge_clear(-1.0))
    }

    /// Returns whether a region stays on this vehicle's half of the gap to every other's claim.
    /// `skin` gives the distance to keep from the middle of the gap, for a normal toward the other.
    pub(super) fn clears_others(&self, region: &Region, skin: &dyn Fn(VecN<2>) -> f32) -> bool {
        let (claim, position) = (self.body.claim(), self.body.position());
        self.others().all(|other| {
            let (normal, gap) = claim.separation(&other.claim());
            let growth = region.extent(normal, position) - claim.extent(normal, position);
            // Claims that overlap make both vehicles brake, but bodies that overlap may move apart.
            let overlaps = || self.distance_to(other) < self.body.size() + other.size();
            growth <= positive_part(0.5 * gap - skin(normal)) && (gap >= 0.0 || overlaps())
        })
    }

    pub(in crate::wheels) fn distance_to(&self, other: &Body) -> f32 {
        Polar::between(self.body.position(), other.position()).length
    }
}
