//! A bounding volume hierarchy over the sorted agents, which is rebuilt in every step.
//!
//! A *leaf* holds the boxes of eight consecutive agents, and a higher node those of eight
//! consecutive nodes of the level below. Each agent has a box of its own size, so a large or fast
//! one costs only its real neighbors. A search yields agents in sorted order, whatever it looks for.

use crate::math::{Lanes, VecN, max, min};
use crate::simd::Backend;
use crate::traffic::aabb::Aabb;

/// The number of children of a full node.
pub(super) const FANOUT: usize = 8;
/// The levels that 2²⁴ agents need.
const MAX_LEVELS: usize = 8;
const ALL_CHILDREN: u64 = 0xff;

/// For each of three axes, a row of the children's lower bounds and a row of their upper bounds.
/// The last element has a byte for each [`Filter`], with one bit for each child.
pub(super) type Node = [u32; NODE_LENGTH];
pub(super) const NODE_LENGTH: usize = 6 * FANOUT + 1;

/// Which agents a search finds. The value is the position of their bits in a node.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    All = 0,
    NotDormant = 8,
    /// Those that are neither kinematic nor waiting in a pile. Only leaves have these bits.
    ToSolve = 16,
}

/// Where a search looks: in one box, and seldom in more.
pub(super) struct Area<'a, const N: usize> {
    pub(super) first: Aabb<N>,
    pub(super) others: &'a [Aabb<N>],
}

/// Returns the number of nodes on all levels.
pub(super) const fn node_count(agents: usize) -> usize {
    let mut on_level = agents.saturating_sub(1) / FANOUT + 1;
    let mut total = on_level;
    while on_level > 1 {
        on_level = on_level.div_ceil(FANOUT);
        total += on_level;
    }
    total
}

/// Returns one bit for each child of a node that passes the filter.
#[inline(always)]
pub(super) fn children(node: &Node, filter: Filter) -> u32 {
    node[NODE_LENGTH - 1] >> filter as u32 & ALL_CHILDREN as u32
}

/// Removes all children from a node. Their boxes are left empty.
#[inline(always)]
pub(super) fn clear(node: &mut Node) {
    for (row, bounds) in node.as_chunks_mut::<FANOUT>().0.iter_mut().enumerate() {
        *bounds = [if row % 2 == 0 { f32::INFINITY } else { f32::NEG_INFINITY }.to_bits(); FANOUT];
    }
    node[NODE_LENGTH - 1] = 0;
}

/// Stores a child. The flags say whether it passes the filters after [`Filter::All`].
#[inline(always)]
pub(super) fn set_child<const N: usize>(
    node: &mut Node,
    child: usize,
    aabb: &Aabb<N>,
    [is_active, is_to_solve]: [bool; 2],
) {
    let (low, high) = (aabb.low.resized::<3>(), aabb.high.resized::<3>());
    for axis in 0..3 {
        node[2 * axis * FANOUT + child % FANOUT] = low.0[axis].to_bits();
        node[(2 * axis + 1) * FANOUT + child % FANOUT] = high.0[axis].to_bits();
    }
    let flags = 1
        | u32::from(is_active) << Filter::NotDormant as u32
        | u32::from(is_to_solve) << Filter::ToSolve as u32;
    node[NODE_LENGTH - 1] |= flags << (child % FANOUT);
}

/// Sets whether a child passes a filter.
#[inline(always)]
pub(super) fn set_passes(node: &mut Node, child: usize, filter: Filter, passes: bool) {
    let shift = filter as usize + child % FANOUT;
    node[NODE_LENGTH - 1] = node[NODE_LENGTH - 1] & !(1 << shift) | u32::from(passes) << shift;
}

/// Returns the box around a node's children.
#[inline(always)]
pub(super) fn bounds<const N: usize>(node: &Node) -> Aabb<N> {
    let (mut low, mut high) = (VecN::ZERO, VecN::ZERO);
    for axis in 0..N {
        low.0[axis] = reduce(node, 2 * axis, min);
        high.0[axis] = reduce(node, 2 * axis + 1, max);
    }
    Aabb { low, high }
}

/// Combines the bounds in one row of a node, in pairs so that the steps can overlap.
#[inline(always)]
fn reduce(node: &Node, row: usize, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let bound = |child: usize| f32::from_bits(node[row % 6 * FANOUT + child % FANOUT]);
    let of_two = |child: usize| pick(bound(child), bound(child + 4));
    pick(pick(of_two(0), of_two(2)), pick(of_two(1), of_two(3)))
}

/// Loads the boxes of a node's children, from the child `first` on.
#[inline(always)]
pub(super) fn child_boxes<B: Backend, const N: usize>(
    backend: B,
    node: &Node,
    first: usize,
) -> Aabb<N, B::Lanes> {
    let zero = backend.splat(0.0);
    let mut boxes = Aabb { low: VecN::zero(zero), high: VecN::zero(zero) };
    for axis in 0..N {
        boxes.low.0[axis] = backend.load_column(node, 2 * axis * FANOUT + first).unwrap_or(zero);
        boxes.high.0[axis] =
            backend.load_column(node, (2 * axis + 1) * FANOUT + first).unwrap_or(zero);
    }
    boxes
}

/// Returns one bit for each child of a node that passes the filter and overlaps `area`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn overlapping<B: Backend, const N: usize>(
    backend: B,
    node: &Node,
    filter: Filter,
    area: &Area<N>,
) -> u32 {
    let (wanted, mut bits) = (children(node, filter), 0);
    for first in (0..FANOUT).step_by(B::WIDTH) {
        if B::WIDTH == 1 && wanted >> first & 1 == 0 {
            continue;
        }
        let children = child_boxes(backend, node, first);
        let mut overlaps = children.overlaps(&area.first);
        for aabb in area.others {
            overlaps = overlaps | children.overlaps(aabb);
        }
        bits |= B::Lanes::bits(overlaps) << first;
    }
    bits & wanted
}

#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    /// The levels, one after another. The leaves come first.
    nodes: &'a [Node],
    level_starts: [u32; MAX_LEVELS],
    levels: usize,
}

/// Builds the higher levels, given `nodes` that begin with the leaves of this many agents.
pub(super) fn build(nodes: &mut [Node], agents: usize) {
    let mut level = 0..agents.div_ceil(FANOUT);
    while level.len() > 1
        && let Some((lower, higher)) = nodes.split_at_mut_checked(level.end)
    {
        let groups = lower.get(level.clone()).unwrap_or_default().chunks(FANOUT);
        level = level.end..level.end + groups.len();
        for (parent, group) in higher.iter_mut().zip(groups) {
            clear(parent);
            for (child, node) in group.iter().enumerate() {
                if children(node, Filter::All) != 0 {
                    let is_active = children(node, Filter::NotDormant) != 0;
                    set_child(parent, child, &bounds::<3>(node), [is_active, false]);
                }
            }
        }
    }
}

impl<'a> Tree<'a> {
    /// Takes the `nodes` that [`build`] has filled.
    pub(super) fn new(nodes: &'a [Node], agents: usize) -> Self {
        let (mut level_starts, mut levels) = ([0; MAX_LEVELS], 1);
        let (mut start, mut on_level) = (0, agents.div_ceil(FANOUT));
        while on_level > 1 {
            (start, on_level) = (start + on_level, on_level.div_ceil(FANOUT));
            (level_starts[levels % MAX_LEVELS], levels) = (start as u32, levels + 1);
        }
        Self { nodes, level_starts, levels }
    }

    #[inline(always)]
    pub(super) fn leaf(&self, index: usize) -> Option<&'a Node> {
        self.nodes.get(index)
    }

    /// Returns the box of the agent with this sorted index.
    #[inline(always)]
    pub(super) fn box_of<const N: usize>(&self, index: usize) -> Aabb<N> {
        let (leaf, child) = (self.leaf(index / FANOUT).unwrap_or(&[0; _]), index % FANOUT);
        let bound = |row: usize| f32::from_bits(leaf[row % 6 * FANOUT + child]);
        let corner = |side: usize| VecN(core::array::from_fn(|axis| bound(2 * axis + side)));
        Aabb { low: corner(0), high: corner(1) }
    }

    /// Starts a search above the root.
    #[inline(always)]
    pub(super) fn search(&self, filter: Filter) -> Search<'_> {
        Search { tree: self, filter, level: self.levels, node: 0, untried: 1 }
    }
}

/// A depth-first traversal, which keeps a bit mask in place of a stack.
pub(super) struct Search<'a> {
    tree: &'a Tree<'a>,
    filter: Filter,
    level: usize,
    /// The index of the current node within its level.
    node: usize,
    /// The children that are still to be visited. The lowest byte belongs to the current node, the
    /// next to its parent, and so on.
    untried: u64,
}

impl<'a> Search<'a> {
    /// Returns the next leaf that may overlap `area`, and its index.
    #[inline(always)]
    pub(super) fn next_leaf<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        area: &Area<N>,
    ) -> Option<(&'a Node, usize)> {
        while self.untried != 0 {
            let finished = self.untried.trailing_zeros() as usize / FANOUT;
            (self.level, self.untried) =
                (self.level + finished, self.untried >> (FANOUT * finished));
            self.node >>= FANOUT.ilog2() as usize * finished;
            let child = self.node * FANOUT + self.untried.trailing_zeros() as usize;
            self.untried &= self.untried - 1;
            if self.level == 1 {
                return Some((self.tree.leaf(child)?, child));
            }
            (self.level, self.node) = (self.level - 1, child);
            let node = self
                .tree
                .nodes
                .get(self.tree.level_starts[self.level % MAX_LEVELS] as usize + child)?;
            self.untried =
                self.untried << FANOUT | u64::from(overlapping(backend, node, self.filter, area));
        }
        None
    }
}
