//! The priority queue of the search: a ring of buckets, each for a short range of costs.
//!
//! A bucket is a linked list that runs through the field's own values, so the queue needs no
//! storage per cell.

use super::value::Value;

pub(super) const BUCKETS: usize = 256;
const BUCKETS_PER_COST: f32 = 4.0;

/// The state of a queue, apart from its buckets.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Cursor {
    /// The cost of the current bucket, counted in buckets. Its lowest byte is the bucket's index.
    now: u32,
    len: usize,
}

pub(super) struct Queue<'a> {
    pub(super) buckets: &'a mut [u32; BUCKETS],
    pub(super) cursor: Cursor,
}

impl Queue<'_> {
    /// Returns whether a cost belongs to a later bucket. A cell whose cost was beyond the end of
    /// the ring leaves the queue early, and must be queued again.
    #[inline(always)]
    pub(super) fn is_later(&self, cost: f32) -> bool {
        self.delay_of(cost) > 1
    }

    #[inline(always)]
    fn delay_of(&self, cost: f32) -> u32 {
        // Beyond the limit, cells leave in no useful order. Their routes are longer, but valid.
        let key = crate::math::min(cost * BUCKETS_PER_COST, 2e9) as i32 as u32;
        key.saturating_sub(self.cursor.now)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, values: &mut [u32], index: usize, cost: f32) {
        let bucket = self.cursor.now.wrapping_add(self.delay_of(cost).min(255)) as u8;
        let head = &mut self.buckets[usize::from(bucket)];
        Value(*head).store(values, index);
        *head = Value::link(index).0;
        self.cursor.len += 1;
    }

    /// Removes a cell from the lowest bucket, and returns its index. An empty queue starts again
    /// from a cost of 0.
    #[inline(always)]
    pub(super) fn pop(&mut self, values: &[u32]) -> Option<usize> {
        if self.cursor.len == 0 {
            self.cursor.now = 0;
            return None;
        }
        loop {
            let head = &mut self.buckets[usize::from(self.cursor.now as u8)];
            if *head != Value::END.0 {
                let index = Value(*head).linked_index();
                *head = Value::at(values, index).0;
                self.cursor.len -= 1;
                return Some(index);
            }
            self.cursor.now = self.cursor.now.wrapping_add(1);
        }
    }
}
