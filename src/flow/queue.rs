//! The priority queue of the search: a ring of buckets, each for a short range of costs.
//!
//! A bucket is a linked list that runs through the field's own values, so the queue needs no
//! storage per cell.

use super::cell::{CROWDING_STEP, CellData};
use super::value::Value;

pub(super) const BUCKETS: usize = 256;
/// More buckets make routes slightly straighter, but a narrow front must then skip more empty ones.
const BUCKETS_PER_COST: f32 = 8.0;

/// The state of a queue, apart from its buckets.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Cursor {
    /// The cost of the current bucket, counted in buckets. Its lowest byte is the bucket's index.
    now: i32,
    /// The rest of that bucket's list. Taking it out of the ring lets the processor start on the
    /// next cell while it still works out which bucket the last one's neighbors go in.
    current: u32,
    len: usize,
}

impl Cursor {
    pub(super) const START: Self = Self { now: 0, current: Value::END.0, len: 0 };
}

pub(super) struct Queue<'a> {
    pub(super) buckets: &'a mut [u32; BUCKETS],
    pub(super) cursor: Cursor,
}

impl Queue<'_> {
    /// Returns how many buckets after the current one a cost to go belongs. It may be negative.
    #[inline(always)]
    pub(super) fn delay_of(&self, cost_to_go: f32) -> i32 {
        // Floats just above this offset are one bucket apart, so the addition does the rounding.
        // Beyond it buckets get wider, which makes routes less exact but keeps them valid.
        const OFFSET: f32 = (1 << 23) as f32 / BUCKETS_PER_COST;
        let key = (cost_to_go + OFFSET).to_bits().wrapping_sub(OFFSET.to_bits());
        (key as i32).wrapping_sub(self.cursor.now)
    }

    /// Returns the delay that crossing a cell adds.
    #[inline(always)]
    pub(super) fn delay_across(data: CellData) -> i32 {
        data.cost_in_steps() * (BUCKETS_PER_COST * CROWDING_STEP) as i32
    }

    /// Adds a cell. If its delay is beyond the end of the ring, it leaves the queue early and must
    /// be added again.
    #[inline(always)]
    pub(super) fn push(&mut self, values: &mut [u32], index: usize, delay: i32) {
        let delay = (BUCKETS as i32 - 1).min(delay.max(1));
        let head = &mut self.buckets[usize::from(self.cursor.now.wrapping_add(delay) as u8)];
        Value(*head).store(values, index);
        *head = Value::link(index).0;
        self.cursor.len += 1;
    }

    /// Removes a cell from the lowest bucket, and returns its index. An empty queue starts again
    /// from a cost of 0.
    #[inline(always)]
    pub(super) fn pop(&mut self, values: &[u32]) -> Option<usize> {
        if self.cursor.len == 0 {
            self.cursor = Cursor::START;
            return None;
        }
        while self.cursor.current == Value::END.0 {
            self.cursor.now = self.cursor.now.wrapping_add(1);
            let head = &mut self.buckets[usize::from(self.cursor.now as u8)];
            self.cursor.current = core::mem::replace(head, Value::END.0);
        }
        let index = Value(self.cursor.current).linked_index();
        self.cursor.current = Value::at(values, index).0;
        self.cursor.len -= 1;
        Some(index)
    }
}
