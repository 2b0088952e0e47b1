//! Checks that an outline can work as a fence. The code is `const`, so it has no iterators.

use super::outline::Outline;
use super::wall::SKIN_FRACTION;
use crate::error::{Error, require};
use crate::math::power_of_two;

/// The least width of a fence, as a fraction of its largest coordinate.
const MIN_WIDTH: f32 = 16.0 * SKIN_FRACTION;
/// The fraction of a polygon's area that loops in its outline may have.
const MAX_LOOP_FRACTION: f32 = 0.01;
/// The number of horizontal lines along which a polygon's area is measured.
const ROWS: u32 = 32;
/// The number of cells into which each of those lines is divided.
const CELLS: usize = 16;

const TOO_SMALL: &str = "Fence: it is under 1/16,384 of its largest coordinate across. \
    Subtract a nearby origin and use meters instead of GPS degrees, or make it wider";
const NO_AREA: &str =
    "Fence: `corners` must enclose an area, but they lie on one line. For a barrier, use a `Wall`";

pub(super) const fn checked_circle<'a>(
    center: [f32; 2],
    radius: f32,
) -> Result<Outline<'a>, Error> {
    require!(center[0].is_finite() && center[1].is_finite(), "Fence: `center` must be finite");
    let extent = max_abs(center) + radius;
    require!(radius > 0.0 && extent.is_finite(), "Fence: `radius` must be finite and over 0");
    require!(radius >= MIN_WIDTH / 2.0 * extent, TOO_SMALL);
    Ok(Outline::Circle { center, radius })
}

pub(super) const fn checked_polygon(corners: &[[f32; 2]]) -> Result<Outline<'_>, Error> {
    let &[first, _, .., last] = corners else {
        return Err(Error::new("Fence: `corners` must be at least three points"));
    };
    let (mut low, mut high, mut remaining) = (first, first, corners);
    while let &[[x, y], ref tail @ ..] = remaining {
        require!(x.is_finite() && y.is_finite(), "Fence: `corners` must be finite");
        (low, high) = ([min(low[0], x), min(low[1], y)], [max(high[0], x), max(high[1], y)]);
        remaining = tail;
    }
    let extent = max(max_abs(low), max_abs(high));
    let exponent = (extent.to_bits() >> 23) as i32 - 127;
    let scale = power_of_two(if exponent < 126 { -exponent } else { -126 });
    let polygon = ScaledPolygon { corners, last, scale };
    let ([left, bottom], [right, top]) = (polygon.scaled(low), polygon.scaled(high));
    let (length, extent) = (max(right - left, top - bottom), extent * scale);
    require!(length > 0.0, NO_AREA);
    require!(length >= MIN_WIDTH * extent, TOO_SMALL);

    // Areas are compared with that of a strip which is as long as the fence and one skin wide.
    let skin_area = SKIN_FRACTION * extent * length;
    let loops = polygon.loop_area(bottom, top);
    let area = polygon.signed_area();
    require!(
        loops <= max(MAX_LOOP_FRACTION * area.abs(), skin_area),
        "Fence: `corners` must be in order around the outline, but its edges cross. Smooth a noisy \
        recording, and make a hole with a `keep_out` fence"
    );
    require!(area.abs() > skin_area / 16.0, NO_AREA);
    require!(area.abs() >= MIN_WIDTH * extent * length, TOO_SMALL);
    Ok(Outline::Polygon { corners, bounds: [low, high], is_clockwise: area < 0.0 })
}

const fn max_abs([x, y]: [f32; 2]) -> f32 {
    max(x.abs(), y.abs())
}

/// A polygon whose coordinates are scaled to about 1, so that areas cannot overflow or underflow.
struct ScaledPolygon<'a> {
    corners: &'a [[f32; 2]],
    last: [f32; 2],
    scale: f32,
}

impl ScaledPolygon<'_> {
    const fn scaled(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.scale, y * self.scale]
    }

    /// Returns the area by the shoelace formula. It is negative if the corners run clockwise.
    const fn signed_area(&self) -> f32 {
        let origin = self.scaled(self.last);
        let (mut sum, mut previous, mut remaining) = (0.0, [0.0; 2], self.corners);
        while let &[corner, ref tail @ ..] = remaining {
            let [x, y] = self.scaled(corner);
            let next = [x - origin[0], y - origin[1]];
            sum += previous[0] * next[1] - previous[1] * next[0];
            (previous, remaining) = (next, tail);
        }
        sum / 2.0
    }

    /// Estimates the area that the outline encloses twice, or in the opposite sense to the rest. It
    /// is zero if no edges cross. Testing all pairs of edges would take quadratic time.
    const fn loop_area(&self, bottom: f32, top: f32) -> f32 {
        let row_height = (top - bottom) / ROWS as f32;
        let (mut positive, mut negative, mut repeated) = (0.0, 0.0, 0.0);
        let mut row = 0;
        while row < ROWS {
            let y = bottom + (row as f32 + 0.5) * row_height;
            let (cells, cell_width, changes) = self.scan(y);
            let (mut winding, mut cell) = (0.0, 0);
            while cell < cells && cell < CELLS {
                winding += changes[cell];
                positive += cell_width * clamp01(winding);
                negative += cell_width * clamp01(-winding);
                repeated += cell_width * max(winding.abs() - 1.0, 0.0);
                cell += 1;
            }
            row += 1;
        }
        (min(positive, negative) + repeated) * row_height
    }

    /// Divides the line at `y` into cells, between its first and last crossing of the outline.
    /// Returns their number, their width, and how much the mean winding number changes from cell to
    /// cell.
    const fn scan(&self, y: f32) -> (usize, f32, [f32; CELLS + 1]) {
        let (mut left, mut right, mut left_sign, mut count) = (f32::MAX, -f32::MAX, 0.0, 0_usize);
        let mut edges = (self.last, self.corners);
        while let Some((x, sign)) = self.next_crossing(&mut edges, y) {
            left_sign = if x < left { sign } else { left_sign };
            (left, right, count) = (min(left, x), max(right, x), count + 1);
        }
        let mut changes = [0.0; CELLS + 1];
        if count <= 2 || right <= left {
            changes[0] = left_sign;
            return (1, max(right - left, 0.0), changes);
        }
        edges = (self.last, self.corners);
        while let Some((x, sign)) = self.next_crossing(&mut edges, y) {
            let position = (x - left) / (right - left) * CELLS as f32;
            let cell = position as usize;
            if cell < CELLS {
                let fraction = position - cell as f32;
                changes[cell] += sign * (1.0 - fraction);
                changes[cell + 1] += sign * fraction;
            }
        }
        (CELLS, (right - left) / CELLS as f32, changes)
    }

    /// Advances `edges`, which is a corner and those after it, to the next edge that crosses the
    /// line at `y`. Returns the x of the crossing, and 1 if the edge rises or -1 if it falls.
    const fn next_crossing(
        &self,
        edges: &mut ([f32; 2], &[[f32; 2]]),
        y: f32,
    ) -> Option<(f32, f32)> {
        while let (from, &[to, ref tail @ ..]) = *edges {
            *edges = (to, tail);
            let rises = to[1] * self.scale > y;
            if rises != (from[1] * self.scale > y) {
                let ([ax, ay], [bx, by]) = (self.scaled(from), self.scaled(to));
                let x = ax + (bx - ax) * ((y - ay) / (by - ay));
                return Some((x, if rises { 1.0 } else { -1.0 }));
            }
        }
        None
    }
}

// These three work like the ones in `math`, which are generic over lanes and so cannot be `const`.
const fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

const fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

const fn clamp01(value: f32) -> f32 {
    max(0.0, min(value, 1.0))
}
