//! Builds the bounding volume hierarchy that `bvh.rs` describes.

use super::bvh::{
    FANOUT, NODE_LEN, Node, axis_wall, group_len, node_count, nodes_on_level, root_level,
};
use super::cylinder::{Line, slant};
use super::wall::{Capsule, Wall};
use crate::math::{VecN, Vector, max, min};

/// Builds the hierarchy in `storage`, which has `bvh::storage_len` elements. Returns the number of
/// nodes, and how many rows of cylinder radii are in use.
pub(super) fn build<V: Vector<N>, const N: usize>(
    walls: &[Wall<V>],
    mut storage: &mut [u32],
) -> [usize; 2] {
    let node_count = node_count(walls.len());
    let mut take = |length| storage.split_off_mut(..length).unwrap_or_default();
    let (ids, nodes) = (take(walls.len()), take(node_count * NODE_LEN));
    let nodes: &mut [Node] = nodes.as_chunks_mut::<FANOUT>().0.as_chunks_mut().0;
    let radii = storage.as_chunks_mut::<FANOUT>().0;
    let unchecked = |id: u32| walls.get(id as usize).map(Capsule::unchecked);
    let capsule = |id: u32| Capsule::of(walls.get(id as usize)?);
    for (id, slot) in ids.iter_mut().enumerate() {
        *slot = id as u32;
    }
    sort_spatially(ids, unchecked);

    let (mut level_start, mut rows_used) = (node_count, 0);
    for level in 0..=root_level(walls.len()) {
        let children_start = level_start;
        level_start -= nodes_on_level(level, walls.len());
        let mut groups = ids.chunks(group_len(level));
        for slot in 0..(children_start - level_start) * FANOUT {
            let members = groups.next().unwrap_or_default();
            let bounds = match members {
                // The box keeps any infinite ends, as it does when walls with no index are scanned.
                &[id] => capsule(id).and(unchecked(id)).map(|wall| wall.aabb()),
                [] => None,
                _ => nodes.get(children_start + slot).map(bounds_of),
            };
            let (index, child) = (level_start + slot / FANOUT, slot % FANOUT);
            let bounds = bounds.unwrap_or(empty_box());
            if let Some(node) = nodes.get_mut(index) {
                store_child(node, child, bounds);
            }
            if let Some(radii) = radii.get_mut(index) {
                let radius = cylinder_radius(members, bounds, capsule);
                radii[child] = radius.unwrap_or(f32::INFINITY).to_bits();
                rows_used = rows_used.max(radius.map_or(0, |_| index + 1));
            }
        }
    }
    [node_count, rows_used]
}

/// Returns an inverted box, which only an infinite query box can enter.
fn empty_box<const N: usize>() -> [VecN<N>; 2] {
    [VecN([f32::MAX; N]), VecN([-f32::MAX; N])]
}

/// Returns the smallest box around two boxes.
#[inline]
fn union<const N: usize>([mut low, mut high]: [VecN<N>; 2], other: [VecN<N>; 2]) -> [VecN<N>; 2] {
    for axis in 0..N {
        low.0[axis] = min(low.0[axis], other[0].0[axis]);
        high.0[axis] = max(high.0[axis], other[1].0[axis]);
    }
    [low, high]
}

/// Returns the box around all children of a node.
fn bounds_of<const N: usize>(node: &Node) -> [VecN<N>; 2] {
    let corner = |child: usize, high: usize| {
        VecN(core::array::from_fn(|axis| f32::from_bits(node[(2 * axis + high) % 6][child])))
    };
    (0..FANOUT).map(|child| [corner(child, 0), corner(child, 1)]).fold(empty_box(), union)
}

fn store_child<const N: usize>(node: &mut Node, child: usize, [low, high]: [VecN<N>; 2]) {
    for (([lows, highs], low), high) in node.as_chunks_mut().0.iter_mut().zip(low.0).zip(high.0) {
        lows[child % FANOUT] = low.to_bits();
        highs[child % FANOUT] = high.to_bits();
    }
}

/// Returns the radius of a group's bounding cylinder, or `None` if it would not be much thinner
/// than the group's box.
fn cylinder_radius<const N: usize>(
    members: &[u32],
    [low, high]: [VecN<N>; 2],
    capsule: impl Fn(u32) -> Option<Capsule<N>>,
) -> Option<f32> {
    let (axis, limit) = (capsule(axis_wall(members)?)?, slant(high - low) / 4.0);
    // A cylinder pays only around walls that are about as long as the group.
    if slant(axis.to - axis.from) < 2.0 * limit {
        return None;
    }
    let axis = Line::along(&axis);
    members.iter().filter_map(|&id| capsule(id)).try_fold(0.0, |radius, wall| {
        let needed = axis.radius_around(&wall);
        (needed < limit).then_some(max(radius, needed))
    })
}

/// Orders the IDs as a k-d tree would, so that the walls of one node are close together.
///
/// Each pass cuts the list into chunks whose length is a power of two, and splits each chunk in
/// two. The passes go from the whole list down to halves of four walls.
fn sort_spatially<const N: usize>(ids: &mut [u32], capsule: impl Fn(u32) -> Option<Capsule<N>>) {
    // The order affects only speed, so the walls are not checked.
    let midpoint = |id| capsule(id).map_or(VecN::ZERO, |wall| wall.midpoint().finite_or_zero());
    let most_slanted = |ids: &[u32]| {
        let walls = ids.iter().filter_map(|&id| capsule(id));
        let slants = walls.map(|wall| (slant((wall.to - wall.from).finite_or_zero()), wall));
        slants.reduce(|most, next| if next.0 > most.0 { next } else { most })
    };
    let max_slant = most_slanted(ids).map_or(0.0, |(slant, _)| slant);
    let mut half = 1_usize << ids.len().checked_ilog2().unwrap_or(0);
    while half >= FANOUT {
        for chunk in ids.chunks_mut(half.saturating_mul(2).max(FANOUT)) {
            let spread = Spread::of(chunk, midpoint);
            let is_long = |slant: f32| slant > spread.width() / 2.0;
            // Walls that are long and slanted for their chunk are split by how far their ends are
            // to the side of one of them. That makes thin bundles, which suit a cylinder.
            if is_long(max_slant)
                && let Some((_, wall)) = most_slanted(chunk).filter(|&(slant, _)| is_long(slant))
            {
                let line = Line::along(&wall);
                let offset =
                    |id, end| capsule(id).map_or(VecN::ZERO, |it| line.offset_of(&it, end));
                let [first, last] =
                    [false, true].map(|end| Spread::of(chunk, |id| offset(id, end)));
                let end = last.width() > first.width();
                if end { last } else { first }.split(chunk, half, |id| offset(id, end));
            } else {
                spread.split(chunk, half, midpoint);
            }
        }
        half /= 2;
    }
}

/// The axis on which some points are spread most widely, and their range on it.
struct Spread {
    axis: usize,
    range: [f32; 2],
}

impl Spread {
    fn of<const N: usize>(ids: &[u32], point: impl Fn(u32) -> VecN<N>) -> Self {
        let [low, high] = ids.iter().map(|&id| [point(id); 2]).fold(empty_box(), union);
        let on_axis = |axis: usize| Self { axis, range: [low.0[axis], high.0[axis]] };
        (1..N).map(on_axis).fold(on_axis(0), |widest, next| {
            if next.width() > widest.width() { next } else { widest }
        })
    }

    fn width(&self) -> f32 {
        self.range[1] - self.range[0]
    }

    /// Moves the `count` IDs whose points are lowest on the axis to the front.
    fn split<const N: usize>(&self, ids: &mut [u32], count: usize, point: impl Fn(u32) -> VecN<N>) {
        let key = |id| sort_key(point(id).0[self.axis % N]);
        select_smallest(ids, count, self.range.map(sort_key), key);
    }
}

/// Returns an integer that sorts in the same order as the float.
fn sort_key(value: f32) -> u32 {
    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | 1 << 31 }
}

/// Moves the `count` IDs with the smallest keys to the front. All keys are in `low..=high`.
///
/// This is quickselect with the middle of the key range as its pivot, so no input takes more than
/// 32 passes. It replaces `select_nth_unstable` from `core`, which contains a panic.
fn select_smallest(
    mut ids: &mut [u32],
    mut count: usize,
    [mut low, mut high]: [u32; 2],
    key: impl Fn(u32) -> u32,
) {
    while low < high && 0 < count && count < ids.len() {
        let pivot = low.midpoint(high);
        let mut below = 0;
        for next in 0..ids.len() {
            if key(ids[next]) <= pivot {
                if let Ok([earlier, current]) = ids.get_disjoint_mut([below, next]) {
                    core::mem::swap(earlier, current);
                }
                below += 1;
            }
        }
        let Some((smaller, larger)) = ids.split_at_mut_checked(below) else { return };
        if count <= below {
            (ids, high) = (smaller, pivot);
        } else {
            (ids, count, low) = (larger, count - below, pivot + 1);
        }
    }
}
