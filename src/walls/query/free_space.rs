//! The 2D wall queries of a vehicle, which tests disks of many sizes around itself.

use super::context::{Candidate, QueryContext};
use super::sweep::ScaledBall;
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::set::Walls;
use crate::walls::wall::Capsule;

/// A wall, as seen from the center of a disk.
pub(crate) struct NearWall {
    /// The direction toward the wall's nearest point.
    pub(crate) direction: VecN<2>,
    /// The distance to the wall's surface.
    pub(crate) distance: f32,
    from: VecN<2>,
    wall: Capsule<2>,
}

impl NearWall {
    /// Returns how wrong `direction` may be if the center is off by `error`, as the sine of an
    /// angle. It is exact beside the flat part of a wall.
    pub(crate) fn direction_error(&self, error: f32) -> f32 {
        let Self { from, wall, .. } = *self;
        let to_ends = [wall.from, wall.to].map(|end| Polar::between(from, end));
        if wall.is_ring() {
            return min(1.0, error / to_ends[0].length);
        }
        let span = Polar::between(wall.from, wall.to).direction;
        let [start, end] = to_ends.map(|it| it.length * it.direction.dot(span));
        if min(-start, end) > error { 0.0 } else { min(1.0, error / wall.offset_from(from).length) }
    }
}

/// Measures the free space around a circular body. A disk that is non-finite counts as blocked.
pub(crate) struct FreeSpace<'a, V>(QueryContext<'a, V, 2>);

impl<'a, V: Vector<2>> FreeSpace<'a, V> {
    /// Returns `None` for a non-finite center or a radius of `+inf`.
    pub(crate) fn new(walls: &'a Walls<'a, V>, center: VecN<2>, radius: f32) -> Option<Self> {
        QueryContext::new(walls, center.out(), radius, None).map(Self)
    }

    pub(crate) fn walls(&self) -> &'a Walls<'a, V> {
        self.0.walls
    }

    /// Returns the context of another disk, which stays in the body's own enclosure.
    fn disk(&self, center: VecN<2>, radius: f32) -> Option<QueryContext<'a, V, 2>> {
        let center = center.finite().filter(|_| radius.is_finite())?.flattened(self.0.up);
        let radius = sanitize::limit(radius);
        Some(QueryContext { center, radius, ball: ScaledBall::new(center, radius), ..self.0 })
    }

    /// Returns how far a disk moves along `path` before it hits a wall, or `None` if the whole move
    /// is clear. A disk that starts in a wall hits it only by moving deeper.
    #[inline(never)]
    pub(crate) fn cast(&self, from: VecN<2>, path: Polar<2>, radius: f32) -> Option<f32> {
        let ends_finite = (from + path.direction * path.length).is_finite();
        let Some(disk) = self.disk(from, radius).filter(|_| ends_finite) else { return Some(0.0) };
        disk.cast(&path).map(|hit| hit.contact.distance)
    }

    /// Returns whether a disk overlaps a wall that `counts` accepts. It ignores a fence that the
    /// body is on the forbidden side of, wherever the disk is.
    pub(crate) fn has_wall_within(
        &self,
        center: VecN<2>,
        radius: f32,
        counts: &dyn Fn(&NearWall) -> bool,
    ) -> bool {
        self.deepest_overlap(center, radius, counts).is_some()
    }

    pub(crate) fn is_disk_free(&self, center: VecN<2>, radius: f32) -> bool {
        !self.has_wall_within(center, radius, &|_| true)
    }

    /// Returns a distance that a disk must at least move to be clear of the walls and on the
    /// allowed side of the fences, or `None` if it is so already.
    pub(crate) fn penetration(&self, center: VecN<2>, radius: f32) -> Option<f32> {
        let forbidding = self.0.fences().filter(|fence| !fence.allows(center.0));
        let distances = forbidding.filter_map(|fence| fence.nearest_wall(center.finite()?));
        let outside = distances.map(|(wall, offset)| (offset.length - wall.radius).abs() + radius);
        let overlap = self.deepest_overlap(center, radius, &|_| true);
        outside.chain(overlap.map(|it| it.length)).reduce(max)
    }

    /// Moves a disk straight out of the walls that it overlaps. Two moves clear a corner.
    pub(crate) fn pushed_out(&self, center: VecN<2>, radius: f32) -> VecN<2> {
        (0..2).fold(center, |center, _| {
            // A disk whose center is in a wall may be nearest to the wall's far side.
            let overlap = self.deepest_overlap(center, radius, &|it| it.distance > 0.0);
            let margin = self.0.ball.skin_width() + radius / 1024.0;
            overlap.map_or(center, |it| {
                (center - it.direction * saturate(it.length + margin)).saturated()
            })
        })
    }

    /// Returns the direction toward the wall that a disk overlaps most, and the depth. Like a cast,
    /// it keeps half a skin width from each wall.
    #[inline(never)]
    fn deepest_overlap(
        &self,
        center: VecN<2>,
        radius: f32,
        counts: &dyn Fn(&NearWall) -> bool,
    ) -> Option<Polar<2>> {
        let mut deepest = Polar { direction: VecN::ZERO, length: 0.0 };
        let Some(disk) = self.disk(center, radius) else {
            return Some(Polar { length: f32::MAX, ..deepest });
        };
        let (mut aabb, mut deepest_id) = (disk.aabb_at(disk.center, 0.0), 0);
        self.0.for_each_candidate(&mut aabb, &mut |&Candidate { id, wall, .. }, _| {
            let offset = wall.offset_from(disk.center);
            let distance = offset.length - wall.radius - 0.5 * disk.ball.skin_width_at(&wall);
            let depth = saturate(disk.radius - distance);
            // The IDs are swapped between the tuples, so that the lower ID wins a tie.
            if (depth, deepest_id) > (deepest.length, id)
                && counts(&NearWall {
                    direction: offset.direction,
                    distance,
                    from: disk.center,
                    wall,
                })
            {
                (deepest, deepest_id) = (Polar { length: depth, ..offset }, id);
            }
        });
        (deepest.length > 0.0).then_some(deepest)
    }

    pub(crate) fn fences_allow(&self, point: VecN<2>) -> bool {
        self.0.fences_allow(point)
    }

    /// Returns the position nearest to `center` where a disk fits within the fences, or `None` if
    /// it fits nowhere.
    pub(crate) fn nearest_allowed_position(&self, center: VecN<2>, radius: f32) -> Option<VecN<2>> {
        let disk = self.disk(center, radius)?;
        if disk.fits_at(disk.center) { Some(center) } else { disk.nearest_allowed_position() }
    }
}
