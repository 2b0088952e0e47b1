//! The narrow phase: tests one body's straight move against one wall.
//!
//! The gap between a body and a wall is measured in skin widths:
//!
//! | gap | meaning |
//! |---|---|
//! | 1 | The body is in contact. A contact's half-plane aims to restore this gap. |
//! | 3/4 | Each iteration of a sweep advances to this gap. |
//! | 1/2 | A sweep lets the body come no closer, unless it started closer. |
//! | 1/4 | A smaller gap counts as penetration. |
//! | 1/8 | A center this close to a fence's edge is on it (`QueryContext::is_on_edge`). |

use crate::math::{HalfPlane, Polar, VecN, max, min, power_of_two};
use crate::walls::wall::Capsule;

/// The skin width as a fraction of the scene size. It is about 30 times the rounding error of the
/// largest coordinate.
const SKIN_FRACTION: f32 = power_of_two(-18);
/// A smaller scene is treated as this large, so that its skin width is not subnormal.
const MIN_SCENE_SIZE: f32 = 1e-30;
/// A straight move of this many scene sizes has left every wall behind.
const MAX_TRAVEL: f32 = 8.0;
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

/// The body's circle or sphere, rescaled so that the scene size is near 1 and nothing overflows.
pub(in crate::walls) struct ScaledBall<const N: usize> {
    /// The factor from the caller's units to those of the other fields. It is a power of two, so
    /// the conversion is exact.
    scale: f32,
    center: VecN<N>,
    radius: f32,
    /// The largest coordinate of the walls or the body's center, plus the body's radius.
    scene_size: f32,
}

impl<const N: usize> ScaledBall<N> {
    /// Rescales a body. `extent` is how far the walls extend from the origin along any axis.
    pub(in crate::walls) fn new(center: VecN<N>, radius: f32, extent: f32) -> Self {
        let size = max(max(extent, center.max_abs()) + radius, MIN_SCENE_SIZE);
        let size = min(size, f32::MAX);
        let exponent = (size.to_bits() >> 23) as i32 - 127;
        let scale = power_of_two(-exponent.min(126));
        Self { scale, center: center * scale, radius: radius * scale, scene_size: size * scale }
    }

    /// Returns the gap that absorbs rounding error, in the caller's units. It is the same for all
    /// walls, so that a body does not catch on the seams between them.
    pub(in crate::walls) fn skin_width(&self) -> f32 {
        self.scene_size * SKIN_FRACTION / self.scale
    }

    pub(in crate::walls) fn with_half_skin(&self) -> Self {
        Self { scene_size: self.scene_size / 2.0, ..*self }
    }

    /// Rescales a wall and inflates it by the body's radius, so that the body becomes a point.
    #[inline]
    fn inflate(&self, wall: &Capsule<N>) -> Capsule<N> {
        let radius = wall.radius * self.scale + self.radius;
        Capsule { from: wall.from * self.scale, to: wall.to * self.scale, radius }
    }

    /// Returns where the body first hits `wall` along `displacement`, or `None` if it misses. A
    /// body that starts inside the wall hits it only by moving deeper.
    pub(in crate::walls) fn sweep(
        &self,
        displacement: &Polar<N>,
        wall: &Capsule<N>,
    ) -> Option<Contact<N>> {
        let length = min(displacement.length * self.scale, MAX_TRAVEL * self.scene_size);
        self.advance_to(self.inflate(wall), displacement.direction, length)
    }

    /// Finds the contact with an inflated wall by conservative advancement.
    ///
    /// A wall is convex, so it lies behind the tangent plane at its nearest point. The body can
    /// safely advance to that plane, find the new nearest point and repeat. With only the first
    /// plane, the body would stall at every seam between walls.
    fn advance_to(&self, wall: Capsule<N>, direction: VecN<N>, length: f32) -> Option<Contact<N>> {
        let wall = Capsule { from: wall.from - self.center, to: wall.to - self.center, ..wall };
        let skin = self.scene_size * SKIN_FRACTION;
        let mut nearest = wall.raw_offset_from(VecN::ZERO).polar();
        // Both distances are from the wall's segment. The body may come as close as `min_distance`,
        // and is in contact within `contact_distance`. Each advance aims halfway between them.
        let min_distance = min(wall.radius + skin / 2.0, nearest.length);
        let contact_distance = min_distance + skin / 2.0;
        let mut traveled = 0.0;
        for iteration in 1..=MAX_ITERATIONS {
            let closing_rate = direction.dot(nearest.direction);
            if closing_rate * (length - traveled) <= max(nearest.length - min_distance, 0.0) {
                // The remaining move does not cross the tangent plane.
                return None;
            }
            if nearest.length <= contact_distance || iteration == MAX_ITERATIONS {
                break;
            }
            let advanced = traveled + (nearest.length - min_distance - skin / 4.0) / closing_rate;
            let next = wall.raw_offset_from(direction * advanced).polar();
            if next.length == 0.0 {
                // A point on the segment has no normal, so keep the previous one.
                break;
            }
            (traveled, nearest) = (advanced, next);
        }
        // The bound is negative for a body that starts in contact, which pushes it back out by at
        // most half a skin width.
        let bound =
            direction.dot(nearest.direction) * traveled + (nearest.length - contact_distance);
        Some(Contact {
            distance: traveled / self.scale,
            plane: HalfPlane { normal: nearest.direction, bound: bound / self.scale },
        })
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
        let wall = self.inflate(wall);
        let skin = self.scene_size * SKIN_FRACTION;
        let end = end * self.scale;
        // No wall is this far from the origin, and the distance to one could overflow.
        if end.max_abs() > MAX_TRAVEL * self.scene_size {
            return None;
        }
        let end_distance = wall.raw_offset_from(end).polar().length;
        if end_distance >= wall.radius + skin / 4.0 {
            return None;
        }
        let start = wall.raw_offset_from(self.center).polar();
        // The plane restores a gap of one skin width, but pushes outward by at most half of one.
        let bound = max(start.length - wall.radius - skin, -skin / 2.0) / self.scale;
        (end_distance < start.length).then_some(HalfPlane { normal: start.direction, bound })
    }
}
