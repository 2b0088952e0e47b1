//! The amount of storage that a batch step needs.

use crate::sense::grid::Grid;
use crate::traffic::settings::Traffic;

/// The number of `u32` elements that a batch step stores per agent, in addition to its grid.
pub(super) const ELEMENTS_PER_AGENT: usize = 44;
/// The number of extra elements that allow a whole block to be loaded at the last agent.
pub(super) const PADDING: usize = 8;

impl Traffic {
    /// Returns the number of `u32` elements of storage that
    /// [`batch::traffic`](crate::batch::traffic) needs. This is at most 53 per agent, plus 138.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        let own = agents.saturating_mul(ELEMENTS_PER_AGENT).saturating_add(PADDING);
        own.saturating_add(Grid::<3>::storage_needed(agents))
    }
}
