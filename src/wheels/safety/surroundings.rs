//! One vehicle's view of the walls and the other vehicles, and the tests of a region against them.

use super::body::{Body, Tracking};
use super::region::Region;
use crate::math::{Polar, VecN, Vector, min, positive_part, sqrt};
use crate::walls::query::free_space::{FreeSpace, NearWall};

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
        let error = self.body.position_error;
        let blocks = |wall: &NearWall| {
            // A whole disk has no edges.
            let is_between_edges = cos < 0.0 || wall.direction.dot(axis) >= cos;
            let is_too_near = error > 0.0 && wall.distance < radius;
            is_between_edges
                || is_too_near && sector.may_approach(wall.direction, wall.direction_error(error))
        };
        length == 0.0
            || !self.space.has_wall_within(apex, length + radius, &blocks)
                && (cos < 0.0 || is_edge_clear(1.0) && is_edge_clear(-1.0))
    }

    /// Returns whether a region stays on this vehicle's half of the gap to every other's claim.
    /// `skin` gives the distance to keep from the middle of the gap, for a normal toward the other.
    pub(super) fn clears_others(&self, region: &Region, skin: &dyn Fn(VecN<2>) -> f32) -> bool {
        let (claim, position) = (self.body.claim(), self.body.position());
        self.others().all(|other| {
            let (normal, gap) = claim.separation(&other.claim());
            let growth = region.extent(normal, position) - claim.extent(normal, position);
            growth <= positive_part(0.5 * gap - skin(normal))
                && (gap >= 0.0 || self.moves_apart(region, other))
        })
    }

    /// Claims that overlap make both vehicles brake, but bodies that overlap may move apart. This
    /// returns whether they overlap, and position errors cannot make the region lead closer.
    fn moves_apart(&self, region: &Region, other: &Body) -> bool {
        let Polar { direction, length } = Polar::between(self.body.position(), other.position());
        let error = self.body.position_error + other.position_error;
        length < self.body.outer_radius() + other.outer_radius()
            && (error == 0.0
                || region.length == 0.0
                || !region.may_approach(direction, min(1.0, error / length)))
    }

    /// Casts a disk against the walls, and against the other vehicles where they are and where they
    /// can stop.
    pub(in crate::wheels) fn cast_among_all(
        &self,
        from: VecN<2>,
        path: Polar<2>,
        radius: f32,
    ) -> Option<f32> {
        if path.length == 0.0 {
            return None;
        }
        let mut first = self.space.cast(from, path, radius);
        let disks = |other: &'a Body| [(other, other.position()), (other, other.stopping_point())];
        for (other, center) in self.others().flat_map(disks) {
            let (offset, reach) = (center - from, radius + other.outer_radius());
            let along = offset.dot(path.direction);
            let aside = offset.dot(path.direction.perpendicular());
            if along > 0.0 && aside.abs() < reach {
                let distance = positive_part(along - sqrt((reach - aside) * (reach + aside)));
                if distance < first.unwrap_or(path.length) {
                    first = Some(distance);
                }
            }
        }
        first
    }

    pub(in crate::wheels) fn distance_to(&self, other: &Body) -> f32 {
        Polar::between(self.body.position(), other.position()).length
    }
}
