//! The shape of a fence, and exact tests of a point against it.

use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::f32::consts::TAU;

use crate::math::angle::cos_sin;
use crate::math::{VecN, max, min, sign_of_products};

/// The corners of the polygon that stands in for the inside of a circle of radius 1.
const RING: [[f32; 2]; 32] = {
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
    /// How many edges it has. A circle has those of the ring inside it.
    pub(super) fn sides(&self) -> usize {
        self.shape().len()
    }

    /// Edge `n` runs from corner `n` to the next.
    #[inline]
    pub(super) fn edge(&self, side: usize) -> Option<[VecN<2>; 2]> {
        let shape = self.shape();
        let (from, to) = (VecN(*shape.get(side)?), VecN(*shape.get(side + 1).or(shape.first())?));
        Some(match *self {
            Self::Polygon(_) => [from, to],
            Self::Circle { center, radius } => {
                [VecN(center) + from * radius, VecN(center) + to * radius]
            }
        })
    }

    fn shape(&self) -> &'a [[f32; 2]] {
        match *self {
            Self::Polygon(corners) => corners,
            Self::Circle { .. } => &RING,
        }
    }

    /// Whether a finite point is inside (`Less`), on the outline (`Equal`) or outside. It is exact.
    pub(super) fn locate(&self, point: VecN<2>) -> Ordering {
        let Self::Circle { center: [a, b], radius } = *self else {
            return self.locate_in_edges(point);
        };
        let [x, y] = point.0;
        // (x - a)² + (y - b)² - radius², multiplied out, because a difference would round.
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

    /// The same for the polygon of its edges: inside, a ray along +x crosses an odd number.
    pub(super) fn locate_in_edges(&self, VecN([x, y]): VecN<2>) -> Ordering {
        let mut inside = false;
        for side in 0..self.sides() {
            let Some([VecN([ax, ay]), VecN([bx, by])]) = self.edge(side) else { break };
            if y < min(ay, by) || y > max(ay, by) || x > max(ax, bx) {
                continue;
            }
            let straddles = (ay > y) != (by > y);
            if x < min(ax, bx) {
                inside ^= straddles;
                continue;
            }
            // (b - a) × (point - a)
            match sign_of_products(&[[bx, y], [-bx, ay], [-ax, y], [-by, x], [by, ax], [ay, x]]) {
                Equal => return Equal,
                turn => inside ^= straddles && (turn == Greater) == (by > ay),
            }
        }
        if inside { Less } else { Greater }
    }
}
