//! Tells keep-in fences that overlap from separate enclosures.
//!
//! A body obeys all of its fences if it can. If it fits nowhere in all of them, obeying them all
//! would freeze it, so it obeys only the keep-in fences that it is in.

use super::context::QueryContext;
use crate::math::{Vector, max, min};

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// If the keep-in fences are separate enclosures, returns the index of the one that the body is
    /// deepest in or nearest to. The context must still obey all fences.
    #[cold]
    pub(super) fn own_enclosure(&self) -> Option<usize> {
        let enclosures = self.walls.fences.iter().enumerate().filter(|(_, it)| !it.keeps_out());
        enclosures.clone().nth(1)?;
        let (mut low, mut high) = ([-f32::MAX; 2], [f32::MAX; 2]);
        for (_, fence) in enclosures.clone() {
            let [[left, bottom], [right, top]] = fence.outline.bounds();
            low = [max(low[0], left), max(low[1], bottom)];
            high = [min(high[0], right), min(high[1], top)];
        }
        // The bounding boxes of most separate enclosures leave no room, which saves the search.
        let start = self.ground_position();
        if min(high[0] - low[0], high[1] - low[1]) > 2.0 * self.radius
            && (self.fits_at(start) || self.nearest_allowed_position().is_some())
        {
            return None;
        }
        let is_in_any = enclosures.clone().any(|(_, fence)| fence.allows(start.0));
        let candidates = enclosures.filter(|(_, fence)| !is_in_any || fence.allows(start.0));
        let depths = candidates.map(|(index, fence)| (index, fence.depth_of(start)));
        Some(depths.reduce(|deepest, next| if next.1 > deepest.1 { next } else { deepest })?.0)
    }
}
