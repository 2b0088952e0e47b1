//! The goals of a field. They are sorted by x, so that a search for the nearest reads few of them.

use super::cell::offset_of;
use super::layout::{Cell, Layout};
use super::value::Value;
use crate::math::{Polar, VecN};

/// How far a stored goal can be from the center of the grid, in widths of the grid.
const MAX_GRIDS_AWAY: f32 = 16.0;

/// The bits of a goal's ground coordinates. In grid coordinates, agents would stop less exactly.
pub(super) type StoredGoal = [u32; 2];

/// Returns a goal as it is stored. One that is far off the grid is moved closer in the same
/// direction, because rounding would make all points of the grid equally near to it.
pub(super) fn stored(layout: &Layout, goal: VecN<2>) -> StoredGoal {
    let center = layout.to_ground(layout.size() * 0.5);
    let limit = MAX_GRIDS_AWAY * layout.size().max_abs() * layout.cell_size();
    let Polar { direction, length } = Polar::between(center, goal);
    let VecN([x, y]) = if length > limit { center + direction * limit } else { goal };
    [x.to_bits(), y.to_bits()]
}

#[inline]
pub(super) fn position_of(&[x, y]: &StoredGoal) -> VecN<2> {
    VecN([f32::from_bits(x), f32::from_bits(y)])
}

/// Returns the point at which routes end in a source, in ground coordinates.
#[inline]
pub(super) fn destination(
    layout: &Layout,
    goals: &[StoredGoal],
    cell: Cell,
    source: Value,
) -> VecN<2> {
    match goals.get(source.source_number() as usize) {
        Some(goal) if !source.is_cut_off() => position_of(goal),
        _ => layout.to_ground(cell.corner + offset_of(source.source_number())),
    }
}

/// Returns the goal that is nearest to a point, if any is within `range`. Both are in ground
/// coordinates.
pub(super) fn nearest_goal(goals: &[StoredGoal], point: VecN<2>, range: f32) -> Option<VecN<2>> {
    let middle = goals.partition_point(|goal| position_of(goal).0[0] < point.0[0]);
    let (before, after) = goals.split_at_checked(middle)?;
    let mut nearest = (range * range, None);
    let mut is_in_strip = |goal: &StoredGoal| {
        let offset = position_of(goal) - point;
        if offset.dot(offset) < nearest.0 {
            nearest = (offset.dot(offset), Some(position_of(goal)));
        }
        offset.0[0] * offset.0[0] < nearest.0
    };
    _ = (before.iter().rev().all(&mut is_in_strip), after.iter().all(&mut is_in_strip));
    nearest.1
}

/// Sorts the goals by x, and then by y. This is heapsort, because the sorts in `core` contain a
/// panic.
pub(super) fn sort(goals: &mut [StoredGoal]) {
    for root in (0..goals.len() / 2).rev() {
        sift_down(goals, root);
    }
    let mut heap = goals;
    while let [first, .., last] = heap {
        core::mem::swap(first, last);
        let Some((_, rest)) = heap.split_last_mut() else { return };
        sift_down(rest, 0);
        heap = rest;
    }
}

fn sift_down(heap: &mut [StoredGoal], mut parent: usize) {
    let key = |goal: &StoredGoal| position_of(goal).0;
    loop {
        let left = 2 * parent + 1;
        let child = left + usize::from(heap.get(left + 1).map(key) > heap.get(left).map(key));
        match heap.get_disjoint_mut([parent, child]) {
            Ok([above, below]) if key(above) < key(below) => core::mem::swap(above, below),
            _ => return,
        }
        parent = child;
    }
}
