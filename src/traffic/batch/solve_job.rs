//! The job that picks the agents to solve, and solves them a block at a time.

use core::ops::Range;

use super::block::Block;
use super::outcome::{self, PackedOutcome};
use super::rest;
use super::snapshot::Snapshot;
use super::tree::{self, Area, FANOUT, Filter, Node};
use crate::math::{SetBits, VecN};
use crate::simd::{Backend, Job, compile_here};
use crate::traffic::aabb::Aabb;
use crate::traffic::settings::Traffic;
use crate::walls::query::adapter::WallQuery;

pub(super) struct SolveJob<'a> {
    pub(super) traffic: &'a Traffic,
    pub(super) dt: f32,
    pub(super) snapshot: &'a Snapshot<'a>,
    pub(super) walls: Option<&'a dyn WallQuery>,
    pub(super) leaves: Range<usize>,
    /// The outcomes of the agents in `leaves`. Those that are not solved stand still.
    pub(super) outcomes: &'a mut [PackedOutcome],
}

compile_here!(SolveJob<'_>);

impl<const N: usize> Job<N> for SolveJob<'_> {
    const IS_SCALAR_IN_DEBUG: bool = N == 3;

    #[inline(always)]
    fn run<B: Backend>(mut self, backend: B) {
        let (mut members, mut count) = ([0; FANOUT], 0);
        for leaf in self.leaves.clone() {
            let Some(node) = self.snapshot.tree.leaf(leaf) else { break };
            for child in SetBits(self.pick::<B, N>(backend, node, leaf * FANOUT)) {
                let index = leaf * FANOUT + child;
                (members[count % FANOUT], count) = (index as u32, count + 1);
                if count == B::WIDTH {
                    self.solve::<B, N>(backend, members, core::mem::take(&mut count));
                }
            }
        }
        if count > 0 {
            self.solve::<B, N>(backend, members, count);
        }
    }
}

impl SolveJob<'_> {
    #[inline(always)]
    fn outcome(&mut self, index: usize) -> Option<&mut PackedOutcome> {
        self.outcomes.get_mut(index.wrapping_sub(self.leaves.start * FANOUT))
    }

    /// Returns one bit for each agent of a leaf that is to be solved, and is not skipped as dormant.
    #[inline(always)]
    fn pick<B: Backend, const N: usize>(&mut self, backend: B, leaf: &Node, first: usize) -> u32 {
        let all = tree::children(leaf, Filter::ToSolve);
        if tree::children(leaf, Filter::NotDormant) != 0 || self.is_disturbed::<B, N>(backend, leaf)
        {
            return all;
        }
        let mut due = 0;
        for child in SetBits(all) {
            let is_due =
                self.outcome(first + child).is_some_and(|it| rest::is_due(outcome::rest(it)));
            due |= u32::from(is_due) << child;
        }
        due
    }

    /// Returns whether an agent that is not dormant is near a leaf.
    #[inline(always)]
    fn is_disturbed<B: Backend, const N: usize>(&self, backend: B, leaf: &Node) -> bool {
        let (Aabb { low, high }, range) =
            (tree::bounds(leaf), VecN([rest::waking_range(self.traffic); N]));
        let around = Area { first: Aabb { low: low - range, high: high + range }, others: &[] };
        let mut search = self.snapshot.tree.search(Filter::NotDormant);
        while let Some((other, _)) = search.next_leaf(backend, &around) {
            if tree::overlapping(backend, other, Filter::NotDormant, &around) != 0 {
                return true;
            }
        }
        false
    }

    /// Solves for the first `count` of the agents with these sorted indices.
    #[inline(never)]
    fn solve<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        members: [u32; FANOUT],
        count: usize,
    ) {
        self.snapshot.prefetch_ahead_of(members[0] as usize / FANOUT);
        let block =
            Block { backend, snapshot: self.snapshot, traffic: self.traffic, members, count };
        let Some((solution, at_rest)) = block.solve::<N>(self.walls, self.dt) else { return };
        for (lane, &index) in members.iter().enumerate().take(count) {
            let Some(outcome) = self.outcome(index as usize) else { continue };
            outcome::store(&solution, lane, outcome);
            if at_rest >> lane & 1 == 0 {
                outcome::clear_rest(outcome);
            }
        }
    }
}
