//! A tree of boxes in plain words: the walls' numbers in spatial order, then the nodes, root first.
//!
//! A node holds the boxes of four walls, on level 0, or of four nodes of the level below. Every node
//! is full but the last of its level, so the count of walls gives every position.

use super::swept_aabb::Probe;
use super::wall::{Capsule, Wall};
use crate::math::{VecN, Vector, max, min};

const FAN: usize = 4;
/// For each of three axes, the low sides of the children and then the high sides.
type Node = [[u32; FAN]; 6];
const NODE_WORDS: usize = 6 * FAN;
/// One bit for each child of a node.
const CHILDREN: u64 = 0b1111;

pub(super) const fn words_for(walls: usize) -> usize {
    let (mut nodes, mut level) = (0, 0);
    while level <= root_level(walls) {
        nodes += nodes_on(level, walls);
        level += 1;
    }
    walls.saturating_add(nodes.saturating_mul(NODE_WORDS))
}

const fn nodes_on(level: u32, walls: usize) -> usize {
    walls.saturating_sub(1).unbounded_shr(2 * level + 2) + 1
}

const fn root_level(walls: usize) -> u32 {
    let bits = usize::BITS - walls.saturating_sub(1).leading_zeros();
    bits.div_ceil(2).saturating_sub(1)
}

/// Fills `words`, which is [`words_for`] long.
pub(super) fn build<V: Vector<N>, const N: usize>(walls: &[Wall<V>], words: &mut [u32]) {
    let Some((order, nodes)) = words.split_at_mut_checked(walls.len()) else { return };
    let wall = |number: u32| Capsule::of(walls.get(number as usize)?);
    for (number, slot) in order.iter_mut().enumerate() {
        *slot = number as u32;
    }
    sort_in_space(order, |number| wall(number).map_or(VecN::ZERO, |it| it.middle()));

    let mut nodes = nodes.as_chunks_mut::<FAN>().0.as_chunks_mut::<6>().0.iter_mut();
    for level in (0..=root_level(walls.len())).rev() {
        let mut children = order.chunks(1_usize.unbounded_shl(2 * level).max(1));
        for node in nodes.by_ref().take(nodes_on(level, walls.len())) {
            for child in 0..FAN {
                let members = children.next().unwrap_or_default();
                write_box(node, child, members.iter().filter_map(|&number| wall(number)));
            }
        }
    }
}

/// A child with no good wall gets a box that is inside out, which only an endless probe enters.
fn write_box<const N: usize>(
    node: &mut Node,
    child: usize,
    walls: impl Iterator<Item = Capsule<N>>,
) {
    let (mut low, mut high) = ([f32::MAX; N], [-f32::MAX; N]);
    for wall in walls {
        let corners = wall.corners();
        for axis in 0..N {
            low[axis] = min(low[axis], corners[0].0[axis]);
            high[axis] = max(high[axis], corners[1].0[axis]);
        }
    }
    for (([lows, highs], low), high) in node.as_chunks_mut().0.iter_mut().zip(low).zip(high) {
        lows[child % FAN] = low.to_bits();
        highs[child % FAN] = high.to_bits();
    }
}

/// Halves each aligned run across its widest axis, from the whole list down to runs of four.
fn sort_in_space<const N: usize>(order: &mut [u32], middle: impl Fn(u32) -> VecN<N>) {
    let mut half = 1_usize << order.len().checked_ilog2().unwrap_or(0);
    while half >= FAN {
        for run in order.chunks_mut(half.saturating_mul(2).max(FAN)) {
            let (mut low, mut high) = ([f32::MAX; N], [-f32::MAX; N]);
            for point in run.iter().map(|&number| middle(number)) {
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
            let keys = [low, high].map(|corner| ordered_bits(corner[widest % N]));
            move_least_first(run, half, keys, |number| ordered_bits(middle(number).0[widest % N]));
        }
        half /= 2;
    }
}

/// An integer that sorts as the float does.
fn ordered_bits(value: f32) -> u32 {
    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | 1 << 31 }
}

/// Puts the `count` least keys first. It halves the range of keys on each pass, so no input takes
/// more than 32 passes. The selection in `core` has a panic in it.
fn move_least_first(
    mut run: &mut [u32],
    mut count: usize,
    [mut low, mut high]: [u32; 2],
    key: impl Fn(u32) -> u32,
) {
    while low < high && 0 < count && count < run.len() {
        let (pivot, mut below) = (low.midpoint(high), 0);
        for next in 0..run.len() {
            if key(run[next]) <= pivot {
                if let Ok([earlier, this]) = run.get_disjoint_mut([below, next]) {
                    core::mem::swap(earlier, this);
                }
                below += 1;
            }
        }
        let Some((least, rest)) = run.split_at_mut_checked(below) else { return };
        if count <= below {
            (run, high) = (least, pivot);
        } else {
            (run, count, low) = (rest, count - below, pivot + 1);
        }
    }
}

/// A walk over the walls whose boxes a probe enters, near ones first. It needs no stack.
pub(super) struct Search<'a> {
    order: &'a [u32],
    nodes: &'a [Node],
    level: u32,
    /// Where this level starts in `nodes`.
    level_start: usize,
    /// The place in its level of the node in hand.
    node: usize,
    /// Four bits for each level from here up: the children that are still to be tried.
    untried: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(words: &'a [u32], walls: usize) -> Option<Self> {
        let (order, nodes) = words.split_at_checked(walls)?;
        let nodes = nodes.as_chunks::<FAN>().0.as_chunks().0;
        let level = root_level(walls);
        Some(Self { order, nodes, level, level_start: 0, node: 0, untried: CHILDREN })
    }

    /// The number of the next wall.
    #[inline]
    pub(super) fn next<const N: usize>(&mut self, probe: &Probe<N>) -> Option<usize> {
        while self.untried != 0 {
            if self.untried & CHILDREN == 0 {
                self.level += 1;
                self.level_start -= nodes_on(self.level, self.order.len());
                (self.node, self.untried) = (self.node / FAN, self.untried >> FAN);
            } else if let Some(child) = self.take_nearest_child(probe) {
                let child = self.node * FAN + child;
                if self.level > 0 {
                    self.level_start += nodes_on(self.level, self.order.len());
                    self.level -= 1;
                    let exists = child < nodes_on(self.level, self.order.len());
                    self.untried = self.untried << FAN | if exists { CHILDREN } else { 0 };
                    self.node = child;
                } else if let Some(&number) = self.order.get(child) {
                    return Some(number as usize);
                }
            }
        }
        None
    }

    /// Strikes off the child that it returns, and those that the probe misses.
    #[inline(always)]
    fn take_nearest_child<const N: usize>(&mut self, probe: &Probe<N>) -> Option<usize> {
        let untried = self.untried;
        self.untried &= !CHILDREN;
        let node = self.nodes.get(self.level_start + self.node)?;
        let (entries, enters) =
            probe.entries(|axis, high| node[2 * axis + usize::from(high)].map(f32::from_bits));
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
            // Entries are not negative, so their bits sort. The last two name the child.
            let rank = |child: usize| {
                let missed = u32::from(entered >> child & 1 == 0).wrapping_neg();
                entries[child].to_bits() & !3 | child as u32 | missed
            };
            child = rank(0).min(rank(1)).min(rank(2).min(rank(3))) as usize % FAN;
            self.untried |= entered & !(1 << child);
        }
        Some(child)
    }
}
