//! The storage of a batch step.

use super::leaf_filter::{COURSES_LENGTH, Courses};
use super::outcome::{OUTCOME_LENGTH, PackedOutcome};
use super::record::Record;
use super::tree::{FANOUT, NODE_LENGTH, node_count};
use crate::error::Error;
use crate::traffic::settings::Traffic;

const RECORD_LENGTH: usize = size_of::<Record>() / size_of::<u32>();
/// The number of elements in a cache line. Records that begin on one are read sooner.
pub(super) const CACHE_LINE: usize = 16;

impl Traffic {
    /// Returns the number of `u32` elements of storage that
    /// [`batch::traffic`](crate::batch::traffic) needs. This is at most 61 per agent, plus 470.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        let in_leaves = agents
            .div_ceil(FANOUT)
            .saturating_mul(FANOUT * (RECORD_LENGTH + OUTCOME_LENGTH) + COURSES_LENGTH);
        let nodes = node_count(agents).saturating_mul(NODE_LENGTH);
        in_leaves
            .saturating_add(nodes)
            .saturating_add(CACHE_LINE)
            .saturating_add(agents.saturating_mul(2))
    }
}

/// The parts of the caller's storage.
pub(super) struct Storage<'a> {
    /// These two have one element for each leaf.
    pub(super) records: &'a mut [[Record; FANOUT]],
    pub(super) courses: &'a mut [Courses],
    /// The outcomes. Until the agents are sorted, it holds their keys.
    pub(super) outcomes: &'a mut [u32],
    /// The tree. Until the agents are sorted, the sort counts in it.
    pub(super) nodes: &'a mut [u32],
    pub(super) indices: [&'a mut [u32]; 2],
}

impl<'a> Storage<'a> {
    pub(super) fn new(storage: &'a mut [u32], agents: usize) -> Result<Self, Error> {
        let needed = Traffic::storage_needed(agents);
        let mut storage = storage.get_mut(..needed).ok_or(Error::storage_too_short(
            "`storage` must be at least `Traffic::storage_needed` elements long",
            needed,
        ))?;
        let misalignment = storage.as_ptr().align_offset(4 * CACHE_LINE) % CACHE_LINE;
        let mut take = |length| storage.split_off_mut(..length).unwrap_or_default();
        take(misalignment);
        let padded = agents.div_ceil(FANOUT) * FANOUT;
        Ok(Self {
            records: take(padded * RECORD_LENGTH)
                .as_chunks_mut()
                .0
                .as_chunks_mut()
                .0
                .as_chunks_mut()
                .0,
            courses: take(padded / FANOUT * COURSES_LENGTH).as_chunks_mut().0,
            outcomes: take(padded * OUTCOME_LENGTH),
            nodes: take(node_count(agents) * NODE_LENGTH),
            indices: [take(agents), take(agents)],
        })
    }
}

/// Returns the outcomes in one group for each leaf.
#[inline(always)]
pub(super) fn by_leaf(outcomes: &mut [u32]) -> &mut [[PackedOutcome; FANOUT]] {
    outcomes.as_chunks_mut().0.as_chunks_mut().0
}
