//! Tells keep-in fences that overlap from separate enclosures.

use core::cmp::Ordering::Less;

use super::fence::Fence;
use super::outline::{Outline, crossing, edge};
use crate::math::{VecN, max, min, sqrt};

/// The number of horizontal lines on which a common point is sought.
const ROWS: u32 = 32;
/// The number of points on each line. Each has one bit of a mask.
const COLUMNS: u32 = u64::BITS;

/// Returns an upper bound on the width of the area that all keep-in fences share. It is zero if
/// they share none, and `+inf` if there are fewer than two.
///
/// It samples the overlap of their bounding boxes, so a mere sliver may count as none.
pub(super) fn overlap_width(fences: &[Fence<'_>]) -> f32 {
    let outlines = fences.iter().filter(|fence| !fence.keeps_out()).map(|fence| fence.outline);
    if outlines.clone().nth(1).is_none() {
        return f32::INFINITY;
    }
    // All coordinates are halved, so that their differences cannot overflow.
    let (mut low, mut high) = ([-f32::MAX; 2], [f32::MAX; 2]);
    for [[left, bottom], [right, top]] in outlines.clone().map(|outline| outline.bounds()) {
        low = [max(low[0], left / 2.0), max(low[1], bottom / 2.0)];
        high = [min(high[0], right / 2.0), min(high[1], top / 2.0)];
    }
    let [width, height] = [high[0] - low[0], high[1] - low[1]];
    let has_common_points = |turn: u32| {
        // The rows are taken from all over the box, so that a large overlap is found at once.
        let row = (ROWS / 2 + 13 * turn) % ROWS;
        let y = low[1] + height * ((row as f32 + 0.5) / ROWS as f32);
        let common = outlines.clone().fold(!0, |mask, it| mask & inside(it, y, low[0], width));
        // A single point may be on an edge that two fences share, so it takes two neighbors.
        common & common >> 1 != 0
    };
    let overlaps = width > 0.0 && height > 0.0 && (0..ROWS).any(has_common_points);
    if overlaps { 2.0 * min(width, height) } else { 0.0 }
}

/// Returns the mask of the points inside an outline, of those from `left` to `left + width` on the
/// line at `y`. The arguments are in halved coordinates.
fn inside(outline: Outline<'_>, y: f32, left: f32, width: f32) -> u64 {
    let right_of = |x: f32| u64::MAX.unbounded_shl(((x - left) / width * COLUMNS as f32) as u32);
    match outline {
        Outline::Polygon { corners, .. } => (0..corners.len())
            .filter_map(|index| Some(edge(corners, index)?.map(|corner| (corner / 2.0).0)))
            .filter(|[from, to]| (from[1] > y) != (to[1] > y))
            .fold(0, |mask, [from, to]| mask ^ right_of(crossing(from, to, y))),
        Outline::Circle { center, radius } => {
            let (x, offset, radius) = (center[0] / 2.0, (y - center[1] / 2.0).abs(), radius / 2.0);
            let half_chord = sqrt(max(radius - offset, 0.0)) * sqrt(radius + offset);
            right_of(x - half_chord) ^ right_of(x + half_chord)
        }
    }
}

/// Returns the index of the first keep-in fence that surrounds a point, or else of the nearest.
#[cold]
pub(super) fn nearest_enclosure(fences: &[Fence<'_>], point: VecN<2>) -> Option<usize> {
    let enclosures = fences.iter().enumerate().filter(|(_, fence)| !fence.keeps_out());
    let surrounding = enclosures.clone().find(|(_, fence)| fence.outline.locate(point) == Less);
    surrounding.map(|(index, _)| index).or_else(|| {
        let distances = enclosures
            .filter_map(|(index, fence)| Some((index, fence.nearest_wall(point)?.1.length)));
        Some(distances.reduce(|nearest, next| if next.1 < nearest.1 { next } else { nearest })?.0)
    })
}
