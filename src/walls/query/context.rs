//! The context that every query shares, with the broad phase and the shape cast built on it.

use super::sweep::{Contact, ScaledBall, Sweep};
use crate::math::{Axis, Polar, VecN, Vector, max, sanitize};
use crate::walls::bvh::Traversal;
use crate::walls::cylinder::Line;
use crate::walls::fence::Fence;
use crate::walls::set::Walls;
use crate::walls::swept_aabb::SweptAabb;
use crate::walls::wall::{Capsule, Wall};

/// A wall that passed the broad phase.
pub(in crate::walls) struct Candidate<const N: usize> {
    /// The wall's position in the sequence of static walls, dynamic walls and fence walls.
    pub(in crate::walls) id: usize,
    /// The wall, projected onto the ground plane if there is an up axis.
    pub(in crate::walls) wall: Capsule<N>,
    /// How far the query's box moves before it touches the wall's bounding box.
    entry_distance: f32,
}

/// The first wall that a cast hits. `id` and `wall` are those of its [`Candidate`].
#[derive(Clone, Copy)]
pub(in crate::walls) struct WallHit<const N: usize> {
    pub(in crate::walls) id: usize,
    pub(in crate::walls) wall: Capsule<N>,
    pub(in crate::walls) contact: Contact<N>,
}

/// A set of walls, together with the body that queries it.
///
/// Candidates arrive in no fixed order, so any code that picks one must break ties by wall ID. That
/// is why an index never changes a result.
pub(in crate::walls) struct QueryContext<'a, V, const N: usize> {
    pub(in crate::walls) walls: &'a Walls<'a, V>,
    /// The axis along which the walls are extruded, if any.
    pub(in crate::walls) up: Option<Axis>,
    /// The body's center. Its height is 0 if there is an up axis.
    pub(in crate::walls) center: VecN<N>,
    pub(in crate::walls) radius: f32,
    /// The same body, rescaled for the narrow phase.
    pub(in crate::walls) ball: ScaledBall<N>,
    /// If the keep-in fences are separate enclosures, the index of the body's own.
    pub(super) enclosure: Option<usize>,
    /// How far the body may overlap the walls of fences. It is at most the body's radius.
    pub(super) fence_allowance: f32,
}

impl<'a, V: Vector<N>, const N: usize> QueryContext<'a, V, N> {
    /// Returns `None` for a non-finite position or a radius of `+inf`. `up` is the up axis of the
    /// body's motor, which applies if the set has none.
    #[inline]
    pub(in crate::walls) fn new(
        walls: &'a Walls<'a, V>,
        position: V,
        radius: f32,
        up: Option<Axis>,
    ) -> Option<Self> {
        let up = walls.up_axis_for::<N>(up);
        let center = sanitize::vector(position)?.flattened(up);
        let radius = sanitize::limit(radius);
        if !radius.is_finite() {
            return None;
        }
        let ball = ScaledBall::new(center, radius);
        let with =
            |enclosure| Self { walls, up, center, radius, ball, enclosure, fence_allowance: 0.0 };
        Some(with(if walls.fences.len() > 1 { with(None).own_enclosure() } else { None }))
    }

    /// Returns the fences that the body must obey. Those are all of them, except for separate
    /// enclosures that it is not wholly in.
    #[inline]
    pub(in crate::walls) fn fences(&self) -> impl Iterator<Item = &'a Fence<'a>> {
        let fences = self.walls.fences.iter().enumerate();
        fences.filter(|&(index, fence)| self.obeys(index, fence)).map(|(_, fence)| fence)
    }

    #[inline]
    fn obeys(&self, index: usize, fence: &Fence<'_>) -> bool {
        let start = self.ground_position();
        self.enclosure.is_none_or(|own| {
            index == own
                || fence.keeps_out()
                || fence.allows(start.0) && fence.depth_of(start) > self.radius
        })
    }

    /// Returns a stationary box around the body at `center`, grown by `padding` and by two skin
    /// widths. It overlaps every wall that the body would touch there.
    #[inline]
    pub(in crate::walls) fn aabb_at(&self, center: VecN<N>, padding: f32) -> SweptAabb<N> {
        SweptAabb::stationary(center, self.radius + padding + 2.0 * self.ball.skin_width(), self.up)
    }

    /// Casts the body along `displacement`, and returns the first wall that it hits.
    pub(in crate::walls) fn cast(&self, displacement: &Polar<N>) -> Option<WallHit<N>> {
        self.cast_with(displacement, |_| {})
    }

    /// Runs [`Self::cast`], and calls `on_touch` for each wall that the body starts within half a
    /// skin width of, but does not hit. If the result is `None`, `on_touch` has seen all of them.
    #[inline]
    pub(in crate::walls) fn cast_with(
        &self,
        displacement: &Polar<N>,
        mut on_touch: impl FnMut(&Candidate<N>),
    ) -> Option<WallHit<N>> {
        let mut first: Option<WallHit<N>> = None;
        let mut aabb =
            self.aabb_at(self.center, 0.0).swept(displacement.direction, displacement.length);
        self.for_each_candidate(&mut aabb, &mut |candidate, aabb| {
            let &Candidate { id, wall, entry_distance } = candidate;
            let mut contact = match self.ball.sweep(displacement, &wall) {
                // A scan has made this test, but an index has not. They must give the same hits.
                Sweep::Hit(_) if !wall.is_ring() && aabb.is_far_from(&wall) => return,
                Sweep::Hit(contact) => contact,
                Sweep::Clear => return,
                Sweep::Touching => return on_touch(candidate),
            };
            // The broad phase relies on no hit coming before the wall's bounding box. A grazing
            // sweep that ran out of iterations could otherwise report one.
            contact.distance = max(contact.distance, entry_distance);
            if first.is_none_or(|hit| (contact.distance, id) < (hit.contact.distance, hit.id)) {
                // Walls beyond this hit cannot come first, so the broad phase may skip them.
                aabb.length = contact.distance;
                first = Some(WallHit { id, wall, contact });
            }
        });
        first
    }

    /// Runs the broad phase: calls `visit` for each finite wall that the ball inside `aabb`
    /// touches. It also visits some more distant walls, and an index may skip those, so they must
    /// not affect the result.
    ///
    /// The visitor is a trait object, so that firmware holds only one copy of this function.
    pub(in crate::walls) fn for_each_candidate(
        &self,
        aabb: &mut SweptAabb<N>,
        visit: &mut Visitor<'_, N>,
    ) {
        let Walls { static_walls, ref bvh, dynamic_walls, .. } = *self.walls;
        let mut visit_wall =
            |id: usize, wall: &Wall<V>, entry_distance, aabb: &mut SweptAabb<N>| {
                if let Some(wall) = Capsule::of(wall) {
                    visit(&Candidate { id, wall: wall.flattened(self.up), entry_distance }, aabb);
                }
            };
        let mut unindexed = static_walls;
        if let Some(mut traversal) = Traversal::new(bvh, aabb.length == 0.0) {
            unindexed = &[];
            let cylinder_entry = |id: u32, radius: f32, aabb: &SweptAabb<N>| {
                let axis = static_walls.get(id as usize).and_then(Capsule::of);
                axis.map_or(0.0, |axis| {
                    Line::along(&axis.flattened(self.up)).entry_distance(radius, aabb)
                })
            };
            while let Some((id, entry_distance)) = traversal.next(aabb, &cylinder_entry) {
                if let Some(wall) = static_walls.get(id) {
                    visit_wall(id, wall, entry_distance, aabb);
                }
            }
        }
        for (first_id, walls) in [(0, unindexed), (static_walls.len(), dynamic_walls)] {
            for (index, wall) in walls.iter().enumerate() {
                if let Some(entry_distance) = aabb.entry_distance(&Capsule::unchecked(wall)) {
                    visit_wall(first_id + index, wall, entry_distance, aabb);
                }
            }
        }
        if !self.walls.fences.is_empty() {
            self.for_each_fence_candidate(aabb, visit);
        }
    }

    /// Runs the broad phase on the walls of the fences.
    ///
    /// It skips a fence that the body violates, so that the body can return, and an edge that the
    /// body's center is on. `fence_recovery.rs` constrains the body in both cases.
    fn for_each_fence_candidate(&self, aabb: &mut SweptAabb<N>, visit: &mut Visitor<'_, N>) {
        let lifted = |point| VecN::from_ground(point, self.up);
        let mut next_id = self.walls.static_walls.len() + self.walls.dynamic_walls.len();
        for (fence_index, fence) in self.walls.fences.iter().enumerate() {
            let first_id = next_id;
            next_id = next_id.wrapping_add(fence.wall_count());
            let mut blocks = None;
            for (index, Capsule { from, to, radius, ring_radius }) in fence.capsules().enumerate() {
                let is_edge = radius + ring_radius == 0.0;
                let radius = radius - self.fence_allowance;
                let wall = Capsule { from: lifted(from), to: lifted(to), radius, ring_radius };
                // A ring surrounds the body, so a bounding box would exclude nothing.
                let entry = if wall.is_ring() { Some(0.0) } else { aabb.entry_distance(&wall) };
                let Some(entry_distance) = entry else { continue };
                if !*blocks.get_or_insert_with(|| {
                    self.obeys(fence_index, fence) && !fence.is_violated_at(self.ground_position())
                }) {
                    break;
                }
                if !(is_edge && self.is_on_edge(wall.offset_from(self.center).length)) {
                    visit(
                        &Candidate { id: first_id.wrapping_add(index), wall, entry_distance },
                        aabb,
                    );
                }
            }
        }
    }

    /// Returns whether a center at `distance` from a fence's edge counts as being on it. That close
    /// to an edge, a sweep cannot tell which side the center is on, and only the exact test can.
    pub(in crate::walls) fn is_on_edge(&self, distance: f32) -> bool {
        distance <= self.ball.skin_width() / 8.0
    }

    /// Rotates a horizontal direction a quarter turn to the left. Returns `None` in 3D with no up
    /// axis, where left is undefined.
    pub(in crate::walls) fn left_of(&self, direction: VecN<N>) -> Option<VecN<N>> {
        let left = direction.on_ground(self.up).perpendicular();
        (N == 2 || self.up.is_some()).then(|| VecN::from_ground(left, self.up))
    }

    /// Returns the body's center in the 2D coordinates that fences use.
    pub(in crate::walls) fn ground_position(&self) -> VecN<2> {
        self.center.on_ground(self.up)
    }
}

/// A callback of the broad phase. It may shorten the box's move, to skip more distant walls.
type Visitor<'a, const N: usize> = dyn FnMut(&Candidate<N>, &mut SweptAabb<N>) + 'a;
