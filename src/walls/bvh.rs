//! The bounding volume hierarchy (BVH) behind a `WallIndex`: a tree of axis-aligned boxes that is
//! stored in a `u32` slice.
//!
//! The slice holds the walls' IDs in spatial order, and then the nodes level by level, root first.
//! A wall's ID is its position in the slice of walls. A node on level 0 holds the boxes of four
//! walls, and a higher node holds the boxes of four nodes of the level below. Only the last node of
//! a level can have fewer children, so the layout follows from the wall count, with no pointers.

use super::swept_aabb::SweptAabb;
use super::wall::{Capsule, Wall};
use crate::math::{VecN, Vector, max, min};

/// The number of children of a full node.
const FANOUT: usize = 4;
/// The boxes of a node's children, as `f32` bits. Each of three axes has a row of lower bounds and
/// then a row of upper bounds.
type Node = [[u32; FANOUT]; 6];
/// The number of `u32` elements in a node.
const NODE_LEN: usize = 6 * FANOUT;
/// A mask with one bit for each child of a node.
const ALL_CHILDREN: u64 = 0b1111;

/// Returns the number of `u32` elements that the hierarchy needs.
pub(super) const fn storage_len(wall_count: usize) -> usize {
    let (mut nodes, mut level) = (0, 0);
    while level <= root_level(wall_count) {
        nodes += nodes_on_level(level, wall_count);
        level += 1;
    }
    wall_count.saturating_add(nodes.saturating_mul(NODE_LEN))
}

/// Returns `wall_count / 4^(level + 1)`, rounded up, and at least 1.
const fn nodes_on_level(level: u32, wall_count: usize) -> usize {
    wall_count.saturating_sub(1).unbounded_shr(2 * level + 2) + 1
}

/// Returns the lowest level that has a single node.
const fn root_level(wall_count: usize) -> u32 {
    let bits = usize::BITS - wall_count.saturating_sub(1).leading_zeros();
    bits.div_ceil(2).saturating_sub(1)
}

/// Builds the hierarchy in `storage`, which has [`storage_len`] elements.
pub(super) fn build<V: Vector<N>, const N: usize>(walls: &[Wall<V>], storage: &mut [u32]) {
    let Some((ids, nodes)) = storage.split_at_mut_checked(walls.len()) else { return };
    let capsule = |id: u32| Capsule::of(walls.get(id as usize)?);
    for (id, slot) in ids.iter_mut().enumerate() {
        *slot = id as u32;
    }
    sort_spatially(ids, |id| capsule(id).map_or(VecN::ZERO, |wall| wall.midpoint()));

    let mut nodes = nodes.as_chunks_mut::<FANOUT>().0.as_chunks_mut::<6>().0.iter_mut();
    for level in (0..=root_level(walls.len())).rev() {
        // Each child of a node on this level covers 4^level consecutive IDs.
        let mut children = ids.chunks(1_usize.unbounded_shl(2 * level).max(1));
        for node in nodes.by_ref().take(nodes_on_level(level, walls.len())) {
            for child in 0..FANOUT {
                let members = children.next().unwrap_or_default();
                write_child_aabb(node, child, members.iter().filter_map(|&id| capsule(id)));
            }
        }
    }
}

/// Stores the bounding box of `walls` as one child of `node`.
///
/// A child with no finite wall gets an inverted box, which only an infinite query box can enter.
fn write_child_aabb<const N: usize>(
    node: &mut Node,
    child: usize,
    walls: impl Iterator<Item = Capsule<N>>,
) {
    let (mut low, mut high) = ([f32::MAX; N], [-f32::MAX; N]);
    for wall in walls {
        let corners = wall.aabb();
        for axis in 0..N {
            low[axis] = min(low[axis], corners[0].0[axis]);
            high[axis] = max(high[axis], corners[1].0[axis]);
        }
    }
    for (([lows, highs], low), high) in node.as_chunks_mut().0.iter_mut().zip(low).zip(high) {
        lows[child % FANOUT] = low.to_bits();
        highs[child % FANOUT] = high.to_bits();
    }
}

/// Orders the IDs as a k-d tree would, so that the walls of one node are close together.
///
/// Each pass cuts the list into chunks whose length is a power of two, and splits each chunk along
/// its widest axis. The passes go from the whole list down to halves of four walls.
fn sort_spatially<const N: usize>(ids: &mut [u32], midpoint: impl Fn(u32) -> VecN<N>) {
    let mut half = 1_usize << ids.len().checked_ilog2().unwrap_or(0);
    while half >= FANOUT {
        for chunk in ids.chunks_mut(half.saturating_mul(2).max(FANOUT)) {
            let (mut low, mut high) = ([f32::MAX; N], [-f32::MAX; N]);
            for point in chunk.iter().map(|&id| midpoint(id)) {
                for axis in 0..N {
                    low[axis] = min(low[axis], point.0[axis]);
                    high[axis] = max(high[axis], point.0[axis]);
                }
            }
            let (mut widest, mut width) = (0, 0.0);
            for axis in 0..N {
                if high[axis] - low[axis] > width {
                    (widest, width) = (axis, high[axis] - low[axis]);
                }
            }
            let key_range = [low, high].map(|corner| sort_key(corner[widest % N]));
            select_smallest(chunk, half, key_range, |id| sort_key(midpoint(id).0[widest % N]));
        }
        half /= 2;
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

/// A depth-first traversal that yields the walls whose boxes a [`SweptAabb`] enters. It visits the
/// nearest child first, and keeps a bit mask in place of a stack.
pub(super) struct Traversal<'a> {
    ids: &'a [u32],
    nodes: &'a [Node],
    /// The level of the current node.
    level: u32,
    /// The index in `nodes` at which that level starts.
    level_start: usize,
    /// The index of the current node within its level.
    node: usize,
    /// The children that are still to be tested. The lowest four bits belong to the current node,
    /// the next four to its parent, and so on.
    untried: u64,
}

impl<'a> Traversal<'a> {
    /// Starts at the root. Returns `None` if `storage` is too short to hold the walls' IDs, as it
    /// is for walls that have no index.
    #[inline]
    pub(super) fn new(storage: &'a [u32], wall_count: usize) -> Option<Self> {
        let (ids, nodes) = storage.split_at_checked(wall_count)?;
        let nodes = nodes.as_chunks::<FANOUT>().0.as_chunks().0;
        let level = root_level(wall_count);
        Some(Self { ids, nodes, level, level_start: 0, node: 0, untried: ALL_CHILDREN })
    }

    /// Returns the ID of the next wall. The caller may shorten `aabb` between calls.
    #[inline]
    pub(super) fn next<const N: usize>(&mut self, aabb: &SweptAabb<N>) -> Option<usize> {
        while self.untried != 0 {
            if self.untried & ALL_CHILDREN == 0 {
                // This node is finished, so return to its parent.
                self.level += 1;
                self.level_start -= nodes_on_level(self.level, self.ids.len());
                self.node /= FANOUT;
                self.untried >>= FANOUT;
            } else if let Some(child) = self.take_nearest_child(aabb) {
                let child = self.node * FANOUT + child;
                if self.level > 0 {
                    // Descend into the child.
                    self.level_start += nodes_on_level(self.level, self.ids.len());
                    self.level -= 1;
                    let exists = child < nodes_on_level(self.level, self.ids.len());
                    self.untried = self.untried << FANOUT | if exists { ALL_CHILDREN } else { 0 };
                    self.node = child;
                } else if let Some(&id) = self.ids.get(child) {
                    return Some(id as usize);
                }
            }
        }
        None
    }

    /// Returns the untried child of the current node that `aabb` enters first. That child and the
    /// children that `aabb` misses are removed from `untried`.
    #[inline(always)]
    fn take_nearest_child<const N: usize>(&mut self, aabb: &SweptAabb<N>) -> Option<usize> {
        let untried = self.untried;
        self.untried &= !ALL_CHILDREN;
        let node = self.nodes.get(self.level_start + self.node)?;
        let (distances, enters) = aabb
            .entry_distances(|axis, high| node[2 * axis + usize::from(high)].map(f32::from_bits));
        let mut entered = 0;
        for (child, enters) in enters.into_iter().enumerate() {
            entered |= u64::from(enters) << child;
        }
        entered &= untried;
        if entered == 0 {
            return None;
        }
        let mut child = entered.trailing_zeros() as usize;
        if !entered.is_power_of_two() {
            // The distances are not negative, so their bits sort as integers. The lowest two bits
            // are replaced by the child's index, and a missed child gets the largest key.
            let key = |child: usize| {
                let missed = u32::from(entered >> child & 1 == 0).wrapping_neg();
                distances[child].to_bits() & !3 | child as u32 | missed
            };
            child = key(0).min(key(1)).min(key(2).min(key(3))) as usize % FANOUT;
            self.untried |= entered & !(1 << child);
        }
        Some(child)
    }
}
