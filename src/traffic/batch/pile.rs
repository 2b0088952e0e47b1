//! Lets a large pile of agents at one point leave it a group at a time.
//!
//! An agent cannot move safely until it has seen all of its neighbors, so such a pile would take
//! quadratic time. The agents that wait stand still. Those with the radius of the one before them
//! are also left out of the tree. That is safe, because others keep away from that one, and every
//! stopping segment includes its own start.

use core::ops::Range;

use super::boxes::box_around;
use super::outcome::{self, PackedOutcome};
use super::record::{Contents, Record};
use super::tree::{self, Area, FANOUT, Filter, Node, Tree};
use crate::math::SetBits;
use crate::simd::Scalar;
use crate::traffic::impulses::Momentum;
use crate::traffic::pair::is_within;
use crate::traffic::step_state::StepState;

/// The number of agents that leave together.
pub(super) const GROUP: usize = 512;
/// The next group leaves when fewer than this many other agents are on the point.
const MAX_IN_THE_WAY: usize = 128;

/// The sorted agents, before they are solved.
pub(super) struct Piles<'a> {
    pub(super) records: &'a [Record],
    pub(super) outcomes: &'a mut [PackedOutcome],
    /// The whole tree.
    pub(super) nodes: &'a mut [Node],
    pub(super) is_flat: bool,
    pub(super) margin: f32,
}

impl Piles<'_> {
    /// Makes the agents in every large pile wait, except for a group that can leave. Returns
    /// whether any leaf has changed.
    pub(super) fn hold_back(mut self) -> bool {
        let (mut has_changed, mut start) = (false, 0);
        // A pile of more than one group covers a whole stride of half a group.
        while start + GROUP / 2 < self.records.len() {
            if !self.coincide(start, start + GROUP / 2) {
                start += GROUP / 2;
                continue;
            }
            let before = (0..start).rev().take_while(|&index| self.coincide(start, index)).count();
            let after =
                (start..self.records.len()).take_while(|&index| self.coincide(start, index));
            let pile = start - before..start + after.count().max(1);
            start = pile.end;
            if pile.len() > GROUP {
                self.hold_back_in(pile);
                has_changed = true;
            }
        }
        has_changed
    }

    fn contents(&self, index: usize) -> Option<Contents<3, f32>> {
        let mut contents = Contents::<3, f32>::read(self.records.get(index)?, None);
        if self.is_flat {
            (contents.state.position.0[2], contents.state.velocity.0[2]) = (0.0, 0.0);
        }
        Some(contents)
    }

    fn state(&self, index: usize) -> Option<StepState<3>> {
        Some(self.contents(index)?.state)
    }

    fn coincide(&self, first: usize, second: usize) -> bool {
        let states = self.state(first).zip(self.state(second));
        states.is_some_and(|(a, b)| a.position == b.position && a.is_ground == b.is_ground)
    }

    fn hold_back_in(&mut self, pile: Range<usize>) {
        let (mut may_leave, mut last_radius) =
            (if self.is_blocked(&pile) { 0 } else { GROUP }, None);
        for index in pile {
            let Some(Contents { state, motor, .. }) = self.contents(index) else { break };
            let is_copy = last_radius.replace(state.radius) == Some(state.radius);
            if state.is_kinematic || state.is_direct {
                continue;
            }
            // An agent that cannot move would hold its place in the group forever.
            if may_leave > 0 && !state.is_fixed() {
                may_leave -= 1;
            } else if let Some(leaf) = self.nodes.get_mut(index / FANOUT)
                && let Some(outcome) = self.outcomes.get_mut(index)
            {
                tree::set_passes(leaf, index % FANOUT, Filter::ToSolve, false);
                tree::set_passes(leaf, index % FANOUT, Filter::All, !is_copy);
                outcome::clear_rest(outcome);
                if state.is_ballistic {
                    let recovery_speed = motor.recovery_speed(state.desired_speed, self.margin);
                    let momentum =
                        Momentum { velocity: state.velocity, recovery_speed, is_pinned: false };
                    outcome::store_momentum::<3, f32>(&momentum, 0, outcome);
                }
            }
        }
    }

    /// Returns whether too many other agents that can leave overlap the first one of a pile.
    fn is_blocked(&self, pile: &Range<usize>) -> bool {
        let Some(own) = self.state(pile.start) else { return false };
        let tree = Tree::new(self.nodes, self.records.len());
        let (area, mut search) =
            (Area { first: box_around(&own, 0.0), others: &[] }, tree.search(Filter::All));
        let mut in_the_way = 0;
        while let Some((leaf, index)) = search.next_leaf(Scalar, &area) {
            let others =
                SetBits(tree::children(leaf, Filter::ToSolve)).map(|child| index * FANOUT + child);
            let others =
                others.filter(|other| !pile.contains(other)).filter_map(|other| self.state(other));
            in_the_way += others
                .filter(|other| {
                    !other.is_fixed()
                        && is_within(other.position - own.position, own.radius + other.radius)
                })
                .count();
        }
        in_the_way >= MAX_IN_THE_WAY
    }
}
