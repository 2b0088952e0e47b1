//! One body's straight move against one wall.

use crate::math::{HalfPlane, Polar, VecN, max, min, power_of_two};
use crate::walls::wall::Capsule;

/// The skin's share of the scene's size: some 30 roundings of its largest coordinate.
const SKIN: f32 = power_of_two(-18);
/// A smaller scene counts as this large, which keeps its skin a normal number.
const LEAST_SIZE: f32 = 1e-30;
/// After this many sizes of the scene, a straight move has left every wall behind.
const HORIZON: f32 = 8.0;
/// A graze that is still undecided after this many advances counts as a hit.
const ADVANCES: usize = 12;

/// Where a move stops, in the caller's units.
#[derive(Clone, Copy)]
pub(crate) struct Contact<const N: usize> {
    pub(crate) distance: f32,
    /// The moves that stay on this side of the wall. Its normal points at the wall.
    pub(crate) plane: HalfPlane<N>,
}

/// A body among walls, in units in which the scene's size is near 1, so that nothing overflows.
pub(in crate::walls) struct Body<const N: usize> {
    /// A power of two, so the change of units is exact.
    zoom: f32,
    center: VecN<N>,
    radius: f32,
    size: f32,
}

impl<const N: usize> Body<N> {
    /// `extent` is how far the walls reach from the origin along any axis.
    pub(in crate::walls) fn new(center: VecN<N>, radius: f32, extent: f32) -> Self {
        let size = max(max(extent, center.max_abs()) + radius, LEAST_SIZE);
        let size = min(size, f32::MAX);
        let exponent = (size.to_bits() >> 23) as i32 - 127;
        let zoom = power_of_two(-exponent.min(126));
        Self { zoom, center: center * zoom, radius: radius * zoom, size: size * zoom }
    }

    /// The clearance that pays for rounding. All walls share it, so that their seams are flush.
    pub(in crate::walls) fn skin(&self) -> f32 {
        self.size * SKIN / self.zoom
    }

    pub(in crate::walls) fn with_half_skin(&self) -> Self {
        Self { size: self.size / 2.0, ..*self }
    }

    /// The wall in the body's units and grown by its radius, so that the body is a point.
    #[inline]
    fn zoomed(&self, wall: &Capsule<N>) -> Capsule<N> {
        let radius = wall.radius * self.zoom + self.radius;
        Capsule { from: wall.from * self.zoom, to: wall.to * self.zoom, radius }
    }

    /// Where `step` first meets the wall. From inside, only a move that goes deeper meets it.
    pub(in crate::walls) fn sweep(&self, step: &Polar<N>, wall: &Capsule<N>) -> Option<Contact<N>> {
        let length = min(step.length * self.zoom, HORIZON * self.size);
        self.advance_to(self.zoomed(wall), step.direction, length)
    }

    /// A wall is convex, so it lies behind the tangent plane at its nearest point, and the body can
    /// safely advance to that plane. A plane from the start alone would stall it at every seam.
    fn advance_to(&self, wall: Capsule<N>, direction: VecN<N>, length: f32) -> Option<Contact<N>> {
        let wall = Capsule { from: wall.from - self.center, to: wall.to - self.center, ..wall };
        let skin = self.size * SKIN;
        let mut nearest = wall.toward(VecN::ZERO).polar();
        let closest = min(wall.radius + skin / 2.0, nearest.length);
        let resting = closest + skin / 2.0;
        let mut travelled = 0.0;
        for advance in 1..=ADVANCES {
            let closing = direction.dot(nearest.direction);
            if closing * (length - travelled) <= max(nearest.length - closest, 0.0) {
                return None;
            }
            if nearest.length <= resting || advance == ADVANCES {
                break;
            }
            let further = travelled + (nearest.length - closest - skin / 4.0) / closing;
            let next = wall.toward(direction * further).polar();
            if next.length == 0.0 {
                break;
            }
            (travelled, nearest) = (further, next);
        }
        let bound = direction.dot(nearest.direction) * travelled + (nearest.length - resting);
        Some(Contact {
            distance: travelled / self.zoom,
            plane: HalfPlane { normal: nearest.direction, bound: bound / self.zoom },
        })
    }

    /// The moves that lead off the wall, if the rounded end of a move is in it, and deeper than its
    /// start. Rounding does that to a body that slides along inside a wall.
    pub(in crate::walls) fn refusal(
        &self,
        landing: VecN<N>,
        wall: &Capsule<N>,
    ) -> Option<HalfPlane<N>> {
        let (wall, skin) = (self.zoomed(wall), self.size * SKIN);
        let landing = landing * self.zoom;
        // No wall is that far off, and the distance to one could overflow.
        if landing.max_abs() > HORIZON * self.size {
            return None;
        }
        let distance = wall.toward(landing).polar().length;
        if distance >= wall.radius + skin / 4.0 {
            return None;
        }
        let start = wall.toward(self.center).polar();
        let bound = max(start.length - wall.radius - skin, -skin / 2.0) / self.zoom;
        (distance < start.length).then_some(HalfPlane { normal: start.direction, bound })
    }
}
