//! The shape of a fence, and exact point-in-polygon and point-in-circle tests.

use core::cmp::Ordering::{self, Equal, Greater, Less};

use crate::math::{VecN, max, min, sign_of_products};

/// The lower and upper corners of an axis-aligned box on the ground.
pub(super) type Rectangle = [[f32; 2]; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Outline<'a> {
    Polygon { corners: &'a [[f32; 2]], bounds: Rectangle, is_clockwise: bool },
    Circle { center: [f32; 2], radius: f32 },
}

/// Returns the endpoints of the edge from corner `index` to the next corner, or `None` if there is
/// no such edge.
#[inline]
pub(super) fn edge(corners: &[[f32; 2]], index: usize) -> Option<[VecN<2>; 2]> {
    let from = VecN(*corners.get(index)?);
    Some([from, VecN(*corners.get(index + 1).or(corners.first())?)])
}

impl Outline<'_> {
    /// Returns the bounding box. That of a circle is rounded.
    #[inline]
    pub(super) fn bounds(&self) -> Rectangle {
        match *self {
            Self::Polygon { bounds, .. } => bounds,
            Self::Circle { center: [x, y], radius } => {
                [[x - radius, y - radius], [x + radius, y + radius]]
            }
        }
    }

    /// Returns whether a finite point is inside the outline (`Less`), on it (`Equal`) or outside it
    /// (`Greater`). The result is exact.
    pub(super) fn locate(&self, VecN([x, y]): VecN<2>) -> Ordering {
        match *self {
            Self::Polygon { corners, bounds: [[left, bottom], [right, top]], .. } => {
                let is_in_bounds = (left..=right).contains(&x) && (bottom..=top).contains(&y);
                if is_in_bounds { locate_in_polygon(corners, [x, y]) } else { Greater }
            }
            // This is (x - a)² + (y - b)² - radius², expanded because a subtraction would round.
            Self::Circle { center: [a, b], radius } => sign_of_products(&[
                [x, x],
                [-x, a],
                [-x, a],
                [a, a],
                [y, y],
                [-y, b],
                [-y, b],
                [b, b],
                [-radius, radius],
            ]),
        }
    }
}

/// A point is inside if a ray from it along +x crosses an odd number of edges.
fn locate_in_polygon(corners: &[[f32; 2]], [x, y]: [f32; 2]) -> Ordering {
    let mut inside = false;
    for index in 0..corners.len() {
        let Some([VecN([ax, ay]), VecN([bx, by])]) = edge(corners, index) else { break };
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
