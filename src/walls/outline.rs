//! The shape of a fence, and exact point-in-polygon and point-in-circle tests.

use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::f32::consts::TAU;

use crate::math::angle::cos_sin;
use crate::math::{VecN, max, min, sign_of_products};

/// The corners of a regular polygon inscribed in the unit circle. A circular fence takes its edges
/// from this polygon.
const INSCRIBED_POLYGON: [[f32; 2]; 32] = {
    let mut corners = [[0.0; 2]; 32];
    let mut corner = 0;
    while corner < corners.len() {
        corners[corner] = cos_sin(TAU * corner as f32 / corners.len() as f32);
        corner += 1;
    }
    corners
};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Outline<'a> {
    Polygon(&'a [[f32; 2]]),
    Circle { center: [f32; 2], radius: f32 },
}

impl<'a> Outline<'a> {
    /// Returns the number of edges. A circle has the edges of its inscribed polygon.
    pub(super) fn edge_count(&self) -> usize {
        self.corners().len()
    }

    /// Returns the endpoints of the edge from corner `index` to the next corner, or `None` if there
    /// is no such edge.
    #[inline]
    pub(super) fn edge(&self, index: usize) -> Option<[VecN<2>; 2]> {
        let corners = self.corners();
        let from = VecN(*corners.get(index)?);
        let to = VecN(*corners.get(index + 1).or(corners.first())?);
        Some(match *self {
            Self::Polygon(_) => [from, to],
            Self::Circle { center, radius } => {
                [VecN(center) + from * radius, VecN(center) + to * radius]
            }
        })
    }

    /// Returns the polygon's corners. For a circle, they are not yet scaled or translated.
    fn corners(&self) -> &'a [[f32; 2]] {
        match *self {
            Self::Polygon(corners) => corners,
            Self::Circle { .. } => &INSCRIBED_POLYGON,
        }
    }

    /// Returns whether a finite point is inside the outline (`Less`), on it (`Equal`) or outside it
    /// (`Greater`). The result is exact.
    pub(super) fn locate(&self, point: VecN<2>) -> Ordering {
        let Self::Circle { center: [a, b], radius } = *self else {
            return self.locate_in_polygon(point);
        };
        let [x, y] = point.0;
        // This is (x - a)² + (y - b)² - radius², expanded because a subtraction would round.
        sign_of_products(&[
            [x, x],
            [-x, a],
            [-x, a],
            [a, a],
            [y, y],
            [-y, b],
            [-y, b],
            [b, b],
            [-radius, radius],
        ])
    }

    /// Does the same as [`Self::locate`], but treats a circle as its inscribed polygon. A point is
    /// inside if a ray from it along +x crosses an odd number of edges.
    pub(super) fn locate_in_polygon(&self, VecN([x, y]): VecN<2>) -> Ordering {
        let mut inside = false;
        for index in 0..self.edge_count() {
            let Some([VecN([ax, ay]), VecN([bx, by])]) = self.edge(index) else { break };
            if y < min(ay, by) || y > max(ay, by) || x > max(ax, bx) {
                continue;
            }
            let straddles = (ay > y) != (by > y);
            if x < min(ax, bx) {
                inside ^= straddles;
                continue;
            }
            // The sign of (b - a) × (point - a) tells which side of the edge the point is on.
            match sign_of_products(&[[bx, y], [-bx, ay], [-ax, y], [-by, x], [by, ax], [ay, x]]) {
                Equal => return Equal,
                side => inside ^= straddles && (side == Greater) == (by > ay),
            }
        }
        if inside { Less } else { Greater }
    }
}
