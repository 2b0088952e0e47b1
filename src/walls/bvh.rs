//! The bounding volume hierarchy (BVH) behind a `WallIndex`: a tree of axis-aligned boxes that is
//! stored in a `u32` slice.
//!
//! The slice holds the walls' IDs in spatial order, and then the nodes level by level, root first.
//! A wall's ID is its position in the slice of walls. A node on level 0 holds the boxes of four
//! walls, and a higher node holds the boxes of four nodes of the level below. Only the last node of
//! a level can have fewer children, so the layout follows from the wall count, with no pointers.
//!
//! The box of long slanted walls is mostly empty. So the children of the higher nodes may also have
//! a bounding cylinder (`cylinder.rs`), whose radii come last in the slice.

use super::swept_aabb::SweptAabb;
use crate::math::max;

/// The number of children of a full node.
pub(super) const FANOUT: usize = 4;
/// The boxes of a node's children, as `f32` bits. Each of three axes has a row of lower bounds and
/// then a row of upper bounds.
pub(super) type Node = [[u32; FANOUT]; 6];
/// The radii of the cylinders of a node's children, as `f32` bits. `+inf` means no cylinder.
pub(super) type Radii = [u32; FANOUT];
/// The number of `u32` elements in a node.
pub(super) const NODE_LEN: usize = 6 * FANOUT;
/// A mask with one bit for each child of a node.
const ALL_CHILDREN: u64 = 0b1111;

/// Returns the number of `u32` elements that the hierarchy needs.
pub(super) const fn storage_len(wall_count: usize) -> usize {
    let nodes = node_count(wall_count);
    let radii = (nodes - nodes_on_level(0, wall_count)) * FANOUT;
    wall_count.saturating_add(nodes.saturating_mul(NODE_LEN)).saturating_add(radii)
}

pub(super) const fn node_count(wall_count: usize) -> usize {
    let (mut nodes, mut level) = (0, 0);
    while level <= root_level(wall_count) {
        nodes += nodes_on_level(level, wall_count);
        level += 1;
    }
    nodes
}

/// Returns `wall_count / 4^(level + 1)`, rounded up, and at least 1.
pub(super) const fn nodes_on_level(level: u32, wall_count: usize) -> usize {
    wall_count.saturating_sub(1).unbounded_shr(2 * level + 2) + 1
}

/// Returns the lowest level that has a single node.
pub(super) const fn root_level(wall_count: usize) -> u32 {
    let bits = usize::BITS - wall_count.saturating_sub(1).leading_zeros();
    bits.div_ceil(2).saturating_sub(1)
}

/// Returns how many consecutive IDs each child of a node on `level` covers, which is `4^level`.
pub(super) fn group_len(level: u32) -> usize {
    1_usize.unbounded_shl(2 * level).max(1)
}

/// Returns the ID of the wall whose line is the axis of a group's bounding cylinder.
pub(super) fn axis_wall(members: &[u32]) -> Option<u32> {
    members.get(members.len() / 2).copied()
}

/// The parts of a hierarchy in its storage.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Bvh<'a> {
    ids: &'a [u32],
    nodes: &'a [Node],
    /// It ends after the last node that has any cylinder, so for most levels it is empty.
    cylinder_radii: &'a [Radii],
}

impl<'a> Bvh<'a> {
    /// The hierarchy of walls that have no index.
    pub(super) const EMPTY: Self = Self { ids: &[], nodes: &[], cylinder_radii: &[] };

    /// Splits `storage`, given the numbers of nodes and of rows of radii that the build returned.
    #[inline]
    pub(super) fn new(
        mut storage: &'a [u32],
        wall_count: usize,
        [nodes, rows]: [usize; 2],
    ) -> Self {
        let mut take = |length| storage.split_off(..length).unwrap_or_default();
        Self {
            ids: take(wall_count),
            nodes: take(nodes * NODE_LEN).as_chunks::<FANOUT>().0.as_chunks().0,
            cylinder_radii: take(rows * FANOUT).as_chunks().0,
        }
    }
}

/// A function that takes a cylinder's [`axis_wall`] and radius, and returns how far the query moves
/// before it can touch that cylinder.
type CylinderEntry<'a, const N: usize> = &'a dyn Fn(u32, f32, &SweptAabb<N>) -> f32;

/// A depth-first traversal that yields the walls whose boxes a [`SweptAabb`] enters. It visits the
/// nearest child first, and keeps a bit mask in place of a stack.
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    bvh: &'a Bvh<'a>,
    /// The level of the current node.
    level: u32,
    /// The index in `nodes` at which that level starts.
    level_start: usize,
    /// The index of the current node within its level.
    node: usize,
    /// The children that are still to be visited. The lowest four bits belong to the current node,
    /// the next four to its parent, and so on.
    untried: u64,
    /// Whether the query does not move. It then enters every box at a distance of zero or not at all,
    /// so one test of each node is enough.
    is_stationary: bool,
    /// Whether the current node has been tested.
    is_tested: bool,
}

impl<'a> Traversal<'a> {
    /// Starts at the root. Returns `None` for walls that have no index.
    #[inline]
    pub(super) fn new(bvh: &'a Bvh<'a>, is_stationary: bool) -> Option<Self> {
        (!bvh.nodes.is_empty()).then_some(Self {
            bvh,
            level: root_level(bvh.ids.len()),
            level_start: 0,
            node: 0,
            untried: ALL_CHILDREN,
            is_stationary,
            is_tested: false,
        })
    }

    /// Returns the ID of the next wall, and how far `aabb` moves before it touches that wall's box.
    /// The caller may shorten `aabb` between calls.
    #[inline]
    pub(super) fn next<const N: usize>(
        &mut self,
        aabb: &SweptAabb<N>,
        cylinder_entry: CylinderEntry<'_, N>,
    ) -> Option<(usize, f32)> {
        while self.untried != 0 {
            if self.untried & ALL_CHILDREN == 0 {
                // This node is finished, so return to its parent.
                self.level += 1;
                self.level_start -= nodes_on_level(self.level, self.bvh.ids.len());
                self.node /= FANOUT;
                self.untried >>= FANOUT;
                self.is_tested = true;
            } else if let Some((child, distance)) = self.take_nearest_child(aabb, cylinder_entry) {
                let child = self.node * FANOUT + child;
                if self.level > 0 {
                    // Descend into the child.
                    self.level_start += nodes_on_level(self.level, self.bvh.ids.len());
                    self.level -= 1;
                    let exists = child < nodes_on_level(self.level, self.bvh.ids.len());
                    self.untried = self.untried << FANOUT | if exists { ALL_CHILDREN } else { 0 };
                    (self.node, self.is_tested) = (child, false);
                } else if let Some(&id) = self.bvh.ids.get(child) {
                    return Some((id as usize, distance));
                }
            }
        }
        None
    }

    /// Returns the untried child of the current node that `aabb` enters first, and its entry
    /// distance. That child and the children that `aabb` misses are removed from `untried`.
    /// A stationary query tests a node only once, and then takes the remaining children in order.
    #[inline(always)]
    fn take_nearest_child<const N: usize>(
        &mut self,
        aabb: &SweptAabb<N>,
        cylinder_entry: CylinderEntry<'_, N>,
    ) -> Option<(usize, f32)> {
        let untried = self.untried;
        if core::mem::replace(&mut self.is_tested, true) && self.is_stationary {
            self.untried &= untried.wrapping_sub(1);
            return Some((untried.trailing_zeros() as usize, 0.0));
        }
        self.untried &= !ALL_CHILDREN;
        let node = self.bvh.nodes.get(self.level_start + self.node)?;
        let (mut distances, enters) = aabb
            .entry_distances(|axis, high| node[2 * axis + usize::from(high)].map(f32::from_bits));
        let mut entered = 0;
        for (child, enters) in enters.into_iter().enumerate() {
            entered |= u64::from(enters) << child;
        }
        entered &= untried;
        if let Some(radii) = self.bvh.cylinder_radii.get(self.level_start + self.node) {
            // The traversal is copied, so that it can stay in registers.
            (distances, entered) =
                self.test_cylinders(radii, (distances, entered), aabb, cylinder_entry);
        }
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
        Some((child, distances[child % FANOUT]))
    }

    /// Raises the entry distances of the `entered` children to those of their cylinders, and
    /// removes the children that `aabb` then misses.
    #[cold]
    #[inline(never)]
    fn test_cylinders<const N: usize>(
        self,
        radii: &Radii,
        (mut distances, mut entered): ([f32; FANOUT], u64),
        aabb: &SweptAabb<N>,
        cylinder_entry: CylinderEntry<'_, N>,
    ) -> ([f32; FANOUT], u64) {
        let groups = self.bvh.ids.chunks(group_len(self.level)).skip(self.node * FANOUT);
        for (child, members) in (0..FANOUT).zip(groups) {
            let radius = radii.get(child).map_or(f32::INFINITY, |&bits| f32::from_bits(bits));
            if entered >> child & 1 == 1
                && radius.is_finite()
                && let Some(distance) = distances.get_mut(child)
                && let Some(id) = axis_wall(members)
            {
                *distance = max(*distance, cylinder_entry(id, radius, aabb));
                entered &= !(u64::from(*distance > aabb.length) << child);
            }
        }
        (distances, entered)
    }
}
