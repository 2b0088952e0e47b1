//! Finds the smallest turn to one side that clears a wall and all the walls joined to it.
//!
//! Two walls count as *joined* if the gap between them is too narrow for the body. The search
//! starts at the wall that was hit, and moves outward from wall to wall until it finds a free end.

use core::f32::consts::{PI, TAU};

use super::clearance::Clearance;
use crate::math::angle::{complementary_sine, cos_sin};
use crate::math::{Polar, VecN, Vector, max, min, sanitize};
use crate::walls::query::context::{Candidate, QueryContext, WallHit};
use crate::walls::wall::Capsule;

/// The search gives up on a side beyond this turn. It exceeds a half turn, because a body beside a
/// wall must aim slightly outward to pass the end that is behind it.
const MAX_TURN: f32 = 1.1 * PI;
/// The search gives up on a side after this many walls. It only bounds the time of a call, since
/// [`Clearance::detour`] ends the search far sooner in any ordinary level.
const MAX_JOINED_WALLS: usize = 1024;
/// The next wall must add this much angle (in radians) or lateral extent (in body radii), so that
/// rounding cannot make the search loop.
const MIN_PROGRESS: f32 = 0.001;
/// A wall within this sine (about 14.5°) of straight ahead lies on both sides of the body. If it is
/// joined to an obstacle in front of it, neither side has a detour and the body stops. Otherwise a
/// body whose goal is behind that wall would keep switching sides around the obstacle.
const HEAD_ON_SINE: f32 = 0.25;

/// The search for a detour on one side of the desired velocity.
pub(super) struct DetourSearch<'a, V, const N: usize> {
    pub(super) context: &'a QueryContext<'a, V, N>,
    pub(super) clearance: &'a Clearance,
    /// The direction of the desired velocity.
    pub(super) forward: VecN<N>,
    /// The unit vector that is perpendicular to `forward` and points to this side.
    pub(super) lateral: VecN<N>,
    /// The gap that the detour leaves, which may be less than the margin of `clearance`.
    pub(super) gap: f32,
}

/// A way past one end of an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    /// The turn from the desired direction, in radians.
    pub(super) angle: f32,
    /// The distance from the body's center to that end.
    pub(super) distance: f32,
    /// How far to the side the body must move to clear the obstacle.
    pub(super) sidestep: f32,
}

/// A wall, measured by how far it extends to the side that is being searched.
#[derive(Clone, Copy)]
struct Obstacle<const N: usize> {
    id: usize,
    radius: f32,
    /// The endpoint to steer around, where the search looks for the next wall. It is the one that
    /// needs the largest turn. If neither endpoint adds to the turn, it is the one furthest to the
    /// side. The turn takes priority so that the search follows a room's wall to its far end.
    endpoint: VecN<N>,
    /// The lateral distance from the body's center to the outermost point of the wall.
    lateral_extent: f32,
    /// The angle from `forward` at which the body passes the wall with its gap.
    angle: f32,
}

impl<V: Vector<N>, const N: usize> DetourSearch<'_, V, N> {
    /// Returns the detour that clears `hit` and the walls joined to it.
    ///
    /// Returns `None` if that takes more than [`MAX_TURN`] or [`MAX_JOINED_WALLS`], or if an
    /// endpoint is further from the hit than [`Clearance::detour`].
    pub(super) fn detour(&self, hit: &WallHit<N>) -> Option<Detour> {
        let Obstacle { angle, endpoint, lateral_extent, .. } =
            self.follow(hit, MAX_TURN, self.clearance.detour())?;
        let distance = Polar::between(self.context.center, endpoint).length;
        let sidestep = lateral_extent + self.clearance.radius() + self.gap;
        (angle <= MAX_TURN).then_some(Detour { angle, distance, sidestep })
    }

    /// Returns whether `hit` and the walls joined to it wind all the way around the body.
    pub(super) fn is_enclosed(&self, hit: &WallHit<N>) -> bool {
        self.follow(hit, TAU, 2.0 * self.clearance.detour()).is_some_and(|last| last.angle > TAU)
    }

    /// Follows the walls from `hit`, and returns the first that has a free end or needs a turn over
    /// `max_turn`. Returns `None` if they lead further than `range` from the hit.
    fn follow(&self, hit: &WallHit<N>, max_turn: f32, range: f32) -> Option<Obstacle<N>> {
        let hit_position = self.context.center + self.forward * hit.contact.distance;
        let mut current = self.measure(hit.id, &hit.wall, 0.0);
        for _ in 0..MAX_JOINED_WALLS {
            if (current.endpoint - hit_position).finite()?.polar().length - current.radius > range {
                return None;
            }
            let next = if current.angle <= max_turn { self.next_obstacle(&current) } else { None };
            let Some(next) = next else { return Some(current) };
            let angle = max(current.angle, next.angle);
            let lateral_extent = max(current.lateral_extent, next.lateral_extent);
            current = Obstacle { angle, lateral_extent, ..next };
        }
        None
    }

    /// Returns `forward`, rotated toward this side by `angle`.
    fn direction_at(&self, angle: f32) -> VecN<N> {
        let [cos, sin] = cos_sin(angle);
        self.forward * cos + self.lateral * sin
    }

    /// Of the walls that keep the body from passing `current`, returns the one that extends
    /// furthest to the side. Returns `None` if none of them adds to the angle or the extent.
    fn next_obstacle(&self, current: &Obstacle<N>) -> Option<Obstacle<N>> {
        let (context, radius) = (self.context, self.clearance.radius());
        let mut outermost: Option<Obstacle<N>> = None;
        let mut consider = |id: usize, wall: &Capsule<N>| {
            let next = self.measure(id, wall, current.angle);
            let makes_progress = next.angle > current.angle + MIN_PROGRESS
                || next.lateral_extent > current.lateral_extent + MIN_PROGRESS * radius;
            // The IDs are swapped between the tuples, so that the lower ID wins a tie.
            let beats =
                |best: Obstacle<N>| (next.lateral_extent, best.id) > (best.lateral_extent, id);
            if makes_progress && outermost.is_none_or(beats) {
                outermost = Some(next);
            }
        };
        // Consider the walls that are joined to the endpoint.
        let mut aabb = context.aabb_at(current.endpoint, current.radius + self.min_opening());
        context.for_each_candidate(&mut aabb, &mut |Candidate { id, wall, .. }, _| {
            if *id != current.id && self.blocks_this_side(current, wall) {
                consider(*id, wall);
            }
        });
        // Also consider the first wall that the body would hit on its way past the endpoint.
        // An endpoint behind the body gives a length of zero.
        let direction = self.direction_at(current.angle);
        let length = sanitize::speed((current.endpoint - context.center).dot(direction));
        if let Some(hit) = context.cast(&Polar { direction, length }) {
            consider(hit.id, &hit.wall);
        }
        outermost
    }

    /// Returns the width of the narrowest opening that the body is steered through.
    pub(super) fn min_opening(&self) -> f32 {
        2.0 * self.clearance.radius() + self.clearance.margin()
    }

    /// Returns whether `wall` is joined to the endpoint of `current` and blocks this side of it.
    ///
    /// A wall that touches a rock may block only one side of that rock. So a joined wall is ignored
    /// if it lies clearly on the other side of the body, and leaves an opening on this side.
    fn blocks_this_side(&self, current: &Obstacle<N>, wall: &Capsule<N>) -> bool {
        let distance_to_wall = |point| wall.offset_from(point).length - wall.radius;
        let is_on_other_side =
            || wall.offset_from(self.context.center).direction.dot(self.lateral) < -HEAD_ON_SINE;
        let outer_point = (current.endpoint + self.lateral * current.radius).saturated();
        let is_joined = distance_to_wall(current.endpoint) - current.radius < self.min_opening();
        is_joined && (distance_to_wall(outer_point) < self.min_opening() || !is_on_other_side())
    }

    /// Measures a wall from the body's position. Angles are accumulated from `angle_so_far`, so
    /// that they do not wrap at π.
    fn measure(&self, id: usize, wall: &Capsule<N>, angle_so_far: f32) -> Obstacle<N> {
        if wall.is_ring() {
            // A ring has no end, so it gets one that is out of any range.
            let endpoint = VecN([f32::MAX; N]);
            return Obstacle { id, radius: 0.0, endpoint, lateral_extent: f32::MAX, angle: TAU };
        }
        let center = self.context.center;
        let inflated_radius = wall.radius + self.clearance.radius() + self.gap;
        let nearest = wall.offset_from(center);
        let bearing =
            angle_so_far + self.signed_angle(self.direction_at(angle_so_far), nearest.direction);
        let [from_offset, to_offset] =
            [wall.from, wall.to].map(|end| (end - center).dot(self.lateral));
        let mut endpoint = if to_offset > from_offset { wall.to } else { wall.from };
        // The body must clear the inflated circles around the nearest point and both endpoints.
        let mut angle = bearing + angular_radius(inflated_radius, nearest.length);
        if wall.from != wall.to {
            for end in [wall.from, wall.to] {
                let Polar { direction, length } = Polar::between(center, end);
                let angle_past_end = bearing
                    + self.signed_angle(nearest.direction, direction)
                    + angular_radius(inflated_radius, length);
                if angle_past_end > max(angle, angle_so_far) {
                    endpoint = end;
                }
                angle = max(angle, angle_past_end);
            }
        }
        let lateral_extent = max(from_offset, to_offset) + wall.radius;
        Obstacle { id, radius: wall.radius, endpoint, lateral_extent, angle }
    }

    /// Returns the angle from one direction to another, which is positive toward this side.
    fn signed_angle(&self, from: VecN<N>, to: VecN<N>) -> f32 {
        let [from_forward, from_lateral] = [from.dot(self.forward), from.dot(self.lateral)];
        libm::atan2f(
            from_forward * to.dot(self.lateral) - from_lateral * to.dot(self.forward),
            from.dot(to),
        )
    }
}

/// Returns half the angle that a circle subtends from `distance`, or a right angle from inside it.
fn angular_radius(radius: f32, distance: f32) -> f32 {
    let sine = min(1.0, radius / distance);
    libm::atan2f(sine, complementary_sine(sine))
}
