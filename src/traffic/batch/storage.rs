//! How much storage a batch step needs.

use crate::sense::grid::Grid;
use crate::traffic::settings::Traffic;

/// The words that a batch keeps of each agent, beside its grid.
pub(super) const WORDS_AN_AGENT: usize = 22;
/// Lanes are loaded whole, even at the last agent.
pub(super) const SPARE_WORDS: usize = 8;

impl Traffic {
    /// How many words of storage [`batch::traffic`](crate::batch::traffic) needs: at most 31 an
    /// agent, plus 138.
    #[must_use]
    pub const fn storage_needed(agents: usize) -> usize {
        let own = agents.saturating_mul(WORDS_AN_AGENT).saturating_add(SPARE_WORDS);
        own.saturating_add(Grid::<3>::storage_needed(agents))
    }
}
