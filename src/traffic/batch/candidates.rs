//! The agents that a search has found for a block, and each lane's own neighbors among them.

use super::record::Record;
use super::tree::FANOUT;
use crate::math::Lanes;
use crate::simd::{Backend, Mask};

/// The length of a list. Each lane has one bit for each candidate.
const CAPACITY: usize = u64::BITS as usize;

const BIAS: f32 = 8_388_608.0;

/// Returns a float that differs for each integer up to 2²⁴, and is `BIAS + integer` up to 2²³. That is
/// cheaper than a conversion.
#[inline(always)]
pub(super) fn biased(integer: u32) -> f32 {
    f32::from_bits(BIAS.to_bits().wrapping_add(integer))
}

/// For each set of a leaf's children, the positions of those that are in it.
static POSITIONS: [[u8; FANOUT]; 1 << FANOUT] = {
    let (mut table, mut bits) = ([[0; FANOUT]; 1 << FANOUT], 0_usize);
    while bits < 1 << FANOUT {
        let (mut left, mut count) = (bits, 0);
        while left != 0 {
            table[bits][count] = left.trailing_zeros() as u8;
            (left, count) = (left & (left - 1), count + 1);
        }
        bits += 1;
    }
    table
};

/// A list of sorted indices, in ascending order.
pub(super) struct Candidates {
    /// The last element is read for a lane that has no neighbors left.
    indices: [u32; CAPACITY + 1],
    count: usize,
}

impl Candidates {
    pub(super) const EMPTY: Self = Self { indices: [0; _], count: 0 };

    /// Appends some agents of a leaf, without the branches that a loop over the bits would take.
    #[inline(always)]
    pub(super) fn push(&mut self, leaf: usize, children: u32) {
        let (positions, first) = (POSITIONS[children as usize % 256], (leaf * FANOUT) as u32);
        let free = self.indices.get_mut(self.count..).and_then(<[u32]>::first_chunk_mut::<FANOUT>);
        if let Some(free) = free {
            for (index, position) in free.iter_mut().zip(positions) {
                *index = first + u32::from(position);
            }
        }
        self.count += children.count_ones() as usize;
    }

    /// Returns whether another leaf might not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.count > CAPACITY - FANOUT
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    fn indices(&self) -> &[u32] {
        self.indices.get(..self.count).unwrap_or_default()
    }

    /// Gives each lane the candidates for which `is_neighbor` is true in that lane. It takes a
    /// sorted index and that agent's record.
    #[inline(always)]
    pub(super) fn mark<'a, B: Backend>(
        &'a self,
        backend: B,
        records: &'a [Record],
        is_neighbor: impl Fn(u32, &Record) -> Mask<B>,
    ) -> Neighbors<'a> {
        let mut marks = [0; FANOUT];
        for (half, indices) in self.indices().chunks(32).enumerate() {
            let (mut bits, mut bit) = (backend.splat(0.0), backend.splat(f32::from_bits(1)));
            for &index in indices {
                let Some(record) = records.get(index as usize) else { break };
                bits = bits.or_bits(bit.masked(is_neighbor(index, record)));
                bit = B::add_product_bits(bit, bit, 1);
            }
            for (lane, marks) in marks.iter_mut().enumerate().take(B::WIDTH) {
                *marks |= u64::from(bits.lane(lane).to_bits()) << (32 * (half % 2));
            }
        }
        Neighbors { candidates: self, records, marks }
    }
}

/// The neighbors that each lane has yet to visit.
pub(super) struct Neighbors<'a> {
    candidates: &'a Candidates,
    records: &'a [Record],
    /// For each lane, one bit for each candidate.
    marks: [u64; FANOUT],
}

impl<'a> Neighbors<'a> {
    #[inline(always)]
    pub(super) fn counts<B: Backend>(&self, backend: B) -> B::Lanes {
        let biased = backend.gather(|lane| biased(self.marks[lane % FANOUT].count_ones()));
        biased - BIAS
    }

    /// Removes the next neighbor of every lane, and returns their sorted indices and records. A lane
    /// that has none left gets any agent.
    #[inline(always)]
    pub(super) fn take<B: Backend>(&mut self) -> Option<([u32; FANOUT], [&'a Record; FANOUT])> {
        let (mut indices, mut records) = ([0; FANOUT], [self.records.first()?; FANOUT]);
        for lane in 0..B::WIDTH.min(FANOUT) {
            indices[lane] = self.candidates.indices[self.marks[lane].trailing_zeros() as usize];
            records[lane] = self.records.get(indices[lane] as usize)?;
            self.marks[lane] &= self.marks[lane].wrapping_sub(1);
        }
        Some((indices, records))
    }
}
