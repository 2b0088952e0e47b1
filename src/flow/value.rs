//! The data that a field stores for each cell.
//!
//! A cell's *cost to go* is the cost of the best route from its center, in cells. A cell is
//! *settled* once that is known. A *source* is a cell in which routes end. A region is *cut off* if
//! it has no goal, and its source is then its point that is nearest to one. A *crevice* is a
//! cut-off region of very few points, such as the tip of a wedge between two walls.

/// One element of a field's storage. Values sort in the order of this table.
///
/// | state | bits |
/// |---|---|
/// | source | a tiny `f32`, which holds the index of a goal or the bit number of a sample point |
/// | settled | the cost to go, as an `f32` |
/// | in a list | the top bit, and the index of the next cell |
/// | not yet reached | [`Self::VISITED`] or [`Self::UNSEEN`] |
///
/// In the first two states, the lowest bit is set if the cell is cut off, and the next if it is in
/// a crevice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(pub(super) u32);

const CUT_OFF: u32 = 1;
const CREVICE: u32 = 2;
const FLAGS: u32 = CUT_OFF | CREVICE;
/// The smallest difference between values that keeps their flags.
const STEP: u32 = FLAGS + 1;
/// Sources start at the smallest normal `f32`, because subnormal arithmetic is slow.
const FIRST_SOURCE: u32 = f32::MIN_POSITIVE.to_bits();
const IN_LIST: u32 = 1 << 31;

/// The most goals that a field can have.
pub(super) const MAX_GOALS: u32 = 1 << 24;

impl Value {
    /// The last cell of a list, or an empty list.
    pub(super) const END: Self = Self(u32::MAX - 2);
    /// The cell belongs to the cut-off region that is being searched for its source.
    pub(super) const VISITED: Self = Self(u32::MAX - 1);
    pub(super) const UNSEEN: Self = Self(u32::MAX);

    /// Returns the value of the cell that holds a goal.
    pub(super) fn goal(index: usize) -> Self {
        Self(FIRST_SOURCE + STEP * index as u32)
    }

    /// Returns the value of the source of a cut-off region, given the bit number of its point.
    pub(super) fn dead_end(bit: u32, is_crevice: bool) -> Self {
        Self(FIRST_SOURCE + STEP * bit + if is_crevice { FLAGS } else { CUT_OFF })
    }

    /// Returns the value of a cell whose route leads through the settled cell `next`. It is above
    /// `next` even if rounding loses the difference, so a field has no local minimum.
    #[inline(always)]
    pub(super) fn settled(cost_to_go: f32, next: Self) -> Self {
        Self((cost_to_go.to_bits() & !FLAGS | next.0 & FLAGS).max(next.0 + STEP))
    }

    /// Returns a link to the cell with this index.
    #[inline(always)]
    pub(super) fn link(index: usize) -> Self {
        Self(IN_LIST | index as u32)
    }

    #[inline(always)]
    pub(super) fn linked_index(self) -> usize {
        (self.0 & !IN_LIST) as usize
    }

    #[inline(always)]
    pub(super) fn is_settled(self) -> bool {
        self.0 < IN_LIST
    }

    #[inline(always)]
    pub(super) fn is_in_list(self) -> bool {
        (IN_LIST..=Self::END.0).contains(&self.0)
    }

    #[inline(always)]
    pub(super) fn is_source(self) -> bool {
        self.0 < FIRST_SOURCE + STEP * MAX_GOALS
    }

    #[inline(always)]
    pub(super) fn is_cut_off(self) -> bool {
        self.0 & CUT_OFF != 0
    }

    #[inline(always)]
    pub(super) fn is_crevice(self) -> bool {
        self.0 & CREVICE != 0
    }

    /// Returns the number that a source was made from.
    #[inline(always)]
    pub(super) fn source_number(self) -> u32 {
        self.0.wrapping_sub(FIRST_SOURCE) / STEP
    }

    /// Returns the cost to go of a settled cell.
    #[inline(always)]
    pub(super) fn cost_to_go(self) -> f32 {
        f32::from_bits(self.0)
    }

    /// Returns how much lower the cost to go of a neighbor is. It is 0 unless the neighbor is lower
    /// and linked, and both cells are settled.
    #[inline(always)]
    pub(super) fn fall_to(self, other: Self, is_linked: bool) -> f32 {
        // An unsettled value is negative as an `i32`.
        let is_lower = is_linked & (other.0 as i32 >= 0) & ((other.0 as i32) < self.0 as i32);
        let kept = |value: Self| f32::from_bits(if is_lower { value.0 } else { 0 });
        kept(self) - kept(other)
    }

    /// Returns the value of a cell. Any index beyond the field is treated as being in a list.
    #[inline(always)]
    pub(super) fn at(values: &[u32], index: usize) -> Self {
        values.get(index).map_or(Self::END, |&bits| Self(bits))
    }

    #[inline(always)]
    pub(super) fn store(self, values: &mut [u32], index: usize) {
        if let Some(bits) = values.get_mut(index) {
            *bits = self.0;
        }
    }
}
