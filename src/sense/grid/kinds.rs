//! Groups the agents of each slot by kind, so that a search can skip whole kinds.

use core::ops::Range;

use super::columns::{Columns, INDEX_BITS, index_of, kind_of};

/// A set of kinds, with one bit for each value of a `u8`.
#[derive(Clone, Copy, Default)]
pub(crate) struct KindSet([u32; 8]);

impl KindSet {
    #[inline(always)]
    pub(crate) fn insert(&mut self, kind: u8) {
        self.0[usize::from(kind / 32)] |= 1 << (kind % 32);
    }

    #[inline(always)]
    pub(crate) fn contains(&self, kind: usize) -> bool {
        self.0.get(kind / 32).is_some_and(|bits| bits >> (kind % 32) & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == [0; 8]
    }
}

/// Sorts the tags of each slot by kind, and updates `sorted_indices` to match. It is a stable radix
/// sort on the bits in which the slot's kinds differ.
pub(super) fn sort_slots(tags: &mut [u32], starts: &[u32], sorted_indices: &mut [u32]) {
    for (&start, &end) in starts.iter().zip(starts.iter().skip(1)) {
        let Some(tags @ &mut [first, _, ..]) = tags.get_mut(start as usize..end as usize) else {
            continue;
        };
        let differing = tags.iter().fold(0, |bits, tag| bits | (tag ^ first));
        for bit in (INDEX_BITS..u32::BITS).filter(|bit| differing >> bit & 1 == 1) {
            // The sorted indices are rewritten below, so they serve as scratch space.
            sorted_indices.iter_mut().zip(&*tags).for_each(|(copy, &tag)| *copy = tag);
            let with_bit = |value| {
                sorted_indices.iter().take(tags.len()).filter(move |&tag| tag >> bit & 1 == value)
            };
            let sorted = with_bit(0).chain(with_bit(1));
            sorted.zip(&mut *tags).for_each(|(&tag, output)| *output = tag);
        }
    }
    for (sorted_index, &tag) in tags.iter().enumerate() {
        if let Some(output) = sorted_indices.get_mut(index_of(tag)) {
            *output = sorted_index as u32;
        }
    }
}

/// Finds the agents of some kinds in a range of slots, in a grid that is grouped by kind.
pub(crate) struct KindSearch {
    /// The slots that have not been started.
    slots: Range<u32>,
    /// The rest of the current slot.
    rest: Range<usize>,
}

impl KindSearch {
    #[inline(always)]
    pub(crate) fn new(slots: Range<u32>) -> Self {
        Self { slots, rest: 0..0 }
    }

    /// Returns the next range of sorted indices whose agents are all of one of `kinds`.
    #[inline(never)]
    pub(crate) fn next(&mut self, columns: &Columns, kinds: &KindSet) -> Option<Range<usize>> {
        loop {
            let tags = columns.tags.get(self.rest.clone())?;
            let Some((&first, &last)) = tags.first().zip(tags.last()) else {
                let slot = self.slots.next()?;
                self.rest = columns.sorted_range_of(slot..slot + 1);
                continue;
            };
            let (start, is_same_kind) = (self.rest.start, |&tag: &u32| kind_of(tag ^ first) == 0);
            self.rest.start +=
                if is_same_kind(&last) { tags.len() } else { tags.partition_point(is_same_kind) };
            if kinds.contains(kind_of(first)) {
                return Some(start..self.rest.start);
            }
        }
    }
}
