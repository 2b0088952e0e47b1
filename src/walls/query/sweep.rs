//! The narrow phase: tests one body's straight move against one wall.
//!
//! The gap between a body and a wall is measured in skin widths:
//!
//! | gap | meaning |
//! |---|---|
//! | 1 | The body is in contact. A contact's half-plane aims to restore this gap. |
//! | 3/4 | Each iteration of a sweep advances to this gap. A grazing one advances to 5/8, and stops within 3/4. |
//! | 1/2 | A sweep lets the body come no closer, unless it started closer. |
//! | 1/4 | A smaller gap counts as penetration. |
//! | 1/8 | A center this close to a fence's edge is on it (`QueryContext::is_on_edge`). |
//!
//! The skin width follows the rounding error. It depends on the body's position, and grows along a
//! move that is longer than the body's distance from the origin. It does not depend on a wall's
//! position or length, so a body does not catch on the seams between walls.

use crate::math::{HalfPlane, Polar, VecN, max, min, power_of_two, sqrt};
use crate::walls::segment::Segment;
use crate::walls::wall::{Capsule, SKIN_FRACTION};

/// The factor from the caller's units to those of a sweep, in which sums cannot overflow. It is a
/// power of two, so the conversion is exact.
const SCALE: f32 = power_of_two(-6);
/// A smaller size is treated as this large, so that its skin width is not subnormal.
const MIN_SIZE: f32 = 1e-30 * SCALE;
/// A move is grazing if the sine of its angle to the wall is below this.
const GRAZING_SINE: f32 = 1.0 / 32.0;
/// A grazing sweep that is still undecided after this many iterations counts as a hit.
const MAX_ITERATIONS: usize = 12;

/// The place where a wall stops a move, in the caller's units.
#[derive(Clone, Copy)]
pub(crate) struct Contact<const N: usize> {
    /// How far the body can move before it stops.
    pub(crate) distance: f32,
    /// The displacements from the body's start that keep it on its own side of the wall. The normal
    /// points toward the wall.
    pub(crate) plane: HalfPlane<N>,
}

/// The result of a sweep.
pub(super) enum Sweep<const N: usize> {
    Hit(Contact<N>),
    /// The body keeps at least half a skin width from the wall.
    Clear,
    /// The body starts closer than that, and gets no closer before rounding.
    Touching,
}

impl<const N: usize> Sweep<N> {
    #[inline]
    fn scaled_hit(distance: f32, normal: VecN<N>, bound: f32) -> Self {
        let plane = HalfPlane { normal, bound: bound / SCALE };
        Self::Hit(Contact { distance: distance / SCALE, plane })
    }
}

/// The body's circle or sphere, scaled by [`SCALE`].
#[derive(Clone, Copy)]
pub(in crate::walls) struct ScaledBall<const N: usize> {
    center: VecN<N>,
    radius: f32,
    /// The largest coordinate of the center, plus the radius.
    size: f32,
    /// The skin width as a fraction of a size.
    skin_fraction: f32,
}

impl<const N: usize> ScaledBall<N> {
    #[inline]
    pub(in crate::walls) fn new(center: VecN<N>, radius: f32) -> Self {
        let (center, radius) = (center * SCALE, radius * SCALE);
        let size = max(center.max_abs() + radius, MIN_SIZE);
        Self { center, radius, size, skin_fraction: SKIN_FRACTION }
    }

    /// Returns the gap that absorbs rounding error near the body, in the caller's units.
    #[inline]
    pub(in crate::walls) fn skin_width(&self) -> f32 {
        self.size * self.skin_fraction / SCALE
    }

    /// Returns [`Self::skin_width`], or more if the radius of `wall` makes its errors larger.
    pub(in crate::walls) fn skin_width_at(&self, wall: &Capsule<N>) -> f32 {
        self.skin_at(wall) / SCALE
    }

    /// Returns the ball with half the skin width, and with `growth` added to its radius.
    pub(in crate::walls) fn with_half_skin(&self, growth: f32) -> Self {
        let radius = self.radius + growth * SCALE;
        Self { radius, skin_fraction: self.skin_fraction / 2.0, ..*self }
    }

    #[inline]
    fn skin_at(&self, wall: &Capsule<N>) -> f32 {
        max(self.size, (wall.radius + wall.ring_radius) * SCALE + self.radius) * self.skin_fraction
    }

    /// Returns a wall's segment, and the distance from it at which the body touches the wall.
    #[inline]
    fn inflate(&self, wall: &Capsule<N>) -> (Segment<N>, f32) {
        (Segment::new(wall.from * SCALE, wall.to * SCALE), wall.radius * SCALE + self.radius)
    }

    /// Returns the skin width that a move along `direction` needs for each unit of its length.
    ///
    /// Each axis is rounded separately, so only axes that both vectors have add error along the
    /// normal. A move along a wall that is parallel to an axis adds none.
    #[inline]
    fn skin_per_length(&self, direction: VecN<N>, normal: VecN<N>) -> f32 {
        let shared: f32 = direction.mul_components(normal).0.iter().map(|it| it.abs()).sum();
        shared * (self.skin_fraction / 2.0)
    }

    /// Tests the move by `displacement` against `wall`. A body that starts inside the wall hits it
    /// only by moving deeper.
    #[inline]
    pub(super) fn sweep(&self, displacement: &Polar<N>, wall: &Capsule<N>) -> Sweep<N> {
        let path = Polar { length: displacement.length * SCALE, ..*displacement };
        if wall.is_ring() { self.sweep_in_ring(path, wall) } else { self.advance_to(path, wall) }
    }

    /// Finds the contact with a capsule by conservative advancement.
    ///
    /// A capsule is convex, so it lies behind the tangent plane at its nearest point. The body can
    /// safely advance to that plane, find the new nearest point and repeat. With only the first
    /// plane, the body would stall at every seam between walls.
    #[inline]
    fn advance_to(&self, Polar { direction, length }: Polar<N>, wall: &Capsule<N>) -> Sweep<N> {
        let ((segment, touching_distance), skin) = (self.inflate(wall), self.skin_at(wall));
        let mut nearest = segment.offset_from(self.center);
        // This is how close the body may come to the segment, before the skin grows.
        let min_distance = min(touching_distance + skin / 2.0, nearest.length);
        let miss = if min_distance < nearest.length { Sweep::Clear } else { Sweep::Touching };
        // The skin is constant along most moves, which saves computing its growth.
        let can_grow = length > 2.0 * self.size;
        let (mut traveled, mut iteration) = (0.0, 1);
        loop {
            let closing_rate = direction.dot(nearest.direction);
            let room = nearest.length - min_distance;
            let growth_rate =
                if can_grow { self.skin_per_length(direction, nearest.direction) } else { 0.0 };
            let growth_at = |distance: f32| max(growth_rate * distance - skin, 0.0);
            if closing_rate * (length - traveled) + growth_at(length) / 2.0 <= max(room, 0.0) {
                // The remaining move does not cross the tangent plane.
                return miss;
            }
            let growth = growth_at(traveled);
            let to_contact = room - skin / 2.0 - growth;
            // A body that rests on one wall grazes the end of the next at a gap of one skin width.
            // That is no hit, so a grazing sweep goes closer before it stops.
            let [stop, aim] = if closing_rate < GRAZING_SINE { [0.25, 0.375] } else { [0.0, 0.25] };
            if to_contact + stop * (skin + growth) > 0.0 && iteration < MAX_ITERATIONS {
                let advanced = traveled
                    + (to_contact + aim * (skin + growth)) / (closing_rate + 0.75 * growth_rate);
                let next = segment.offset_from(self.center + direction * advanced);
                // A point on the segment has no normal, so the previous one is kept.
                if next.length > 0.0 {
                    (traveled, nearest, iteration) = (advanced, next, iteration + 1);
                    continue;
                }
            }
            if growth > 0.0 && self.passes_beside(wall, direction, nearest.direction, min_distance)
            {
                return miss;
            }
            // The bound is negative for a body that starts in contact, which pushes it back out.
            let bound = closing_rate * traveled + to_contact;
            return Sweep::scaled_hit(traveled, nearest.direction, bound);
        }
    }

    /// Returns whether a wall lies wholly to one side of the body's line of travel, by at least
    /// `min_distance`. `toward` points from that line to the wall.
    ///
    /// Far along a move, the skin ahead of the body is wider than the skin beside it. Without this
    /// test, a long cast along a floor would hit the end of a distant tile.
    #[cold]
    fn passes_beside(
        &self,
        wall: &Capsule<N>,
        direction: VecN<N>,
        toward: VecN<N>,
        min_distance: f32,
    ) -> bool {
        let Polar { direction: normal, length: sine } =
            toward.perpendicular_part(direction).polar();
        let is_beside = |end: VecN<N>| {
            let offset = end * SCALE - self.center;
            let growth = max(self.skin_per_length(offset, normal) - self.skin_at(wall), 0.0);
            offset.dot(normal) >= min_distance + growth / 2.0
        };
        sine > SKIN_FRACTION && is_beside(wall.from) && is_beside(wall.to)
    }

    /// Finds the contact with a ring, from inside it.
    ///
    /// The plane is the tangent that is nearest to the end of the move. A slide along the tangent
    /// at the contact would leave the circle again.
    #[inline(never)]
    fn sweep_in_ring(&self, Polar { direction, length }: Polar<N>, ring: &Capsule<N>) -> Sweep<N> {
        let (ring_radius, skin) = (ring.ring_radius * SCALE, self.skin_at(ring));
        let start = self.center - ring.from * SCALE;
        let (start_distance, end) = (start.polar().length, (start + direction * length).polar());
        // All distances are from the ring's center.
        let max_distance =
            max(ring_radius - ring.radius * SCALE - self.radius - skin / 2.0, start_distance);
        if end.length <= max_distance {
            return if start_distance < max_distance { Sweep::Clear } else { Sweep::Touching };
        }
        let stop_distance = max(max_distance - skin / 4.0, start_distance);
        let (along, aside) = (start.dot(direction), direction.reject(start).polar().length);
        let half_chord = sqrt(max(stop_distance - aside, 0.0)) * sqrt(stop_distance + aside);
        let is_leaving = along > 0.0 && stop_distance == start_distance;
        let distance = if is_leaving { 0.0 } else { min(max(half_chord - along, 0.0), length) };
        let bound = max(max_distance - skin / 2.0, 0.0) - start.dot(end.direction);
        Sweep::scaled_hit(distance, end.direction, bound)
    }

    /// Checks `end`, the end position of a move after rounding. If it penetrates `wall` and is
    /// deeper than the start, returns the half-plane of displacements that lead away from the wall.
    ///
    /// A gap of less than a quarter of the skin width counts as penetration. Rounding can cause it
    /// even though the sweep missed, when a body that is already inside a wall slides along it.
    pub(in crate::walls) fn penetration_plane(
        &self,
        end: VecN<N>,
        wall: &Capsule<N>,
    ) -> Option<HalfPlane<N>> {
        let ((segment, touching_distance), skin) = (self.inflate(wall), self.skin_at(wall));
        let offset_from = |point: VecN<N>| {
            let Polar { direction, length } = segment.offset_from(point);
            if wall.is_ring() {
                Polar { direction: -direction, length: wall.ring_radius * SCALE - length }
            } else {
                Polar { direction, length }
            }
        };
        let end_distance = offset_from(end * SCALE).length;
        if end_distance >= touching_distance + skin / 4.0 {
            return None;
        }
        let start = offset_from(self.center);
        // The plane restores a gap of one skin width, but pushes outward by at most half of one.
        let bound = max(start.length - touching_distance - skin, -skin / 2.0) / SCALE;
        (end_distance < start.length).then_some(HalfPlane { normal: start.direction, bound })
    }

    /// Adapts the plane of a contact to the slide that it will turn `displacement` into.
    #[inline]
    pub(super) fn plane_for_slide(
        &self,
        plane: HalfPlane<N>,
        displacement: VecN<N>,
    ) -> HalfPlane<N> {
        let slide = plane.normal.reject(displacement * SCALE);
        // The push away from the wall is no longer than the slide, so it throws no body backward.
        let bound = max(plane.bound, -slide.max_abs() / SCALE);
        if self.skin_per_length(slide, plane.normal) <= self.size * self.skin_fraction {
            return HalfPlane { bound, ..plane };
        }
        // The skin grows along so long a slide, so the plane is tilted away from the wall.
        let along = slide.polar().direction;
        HalfPlane {
            normal: plane.normal + along * self.skin_per_length(along, plane.normal),
            bound,
        }
    }
}
