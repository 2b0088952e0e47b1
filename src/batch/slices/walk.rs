//! Walks slices in blocks, and hands what a kernel cannot vouch for to the scalar call.

use core::ops::Range;

use super::rule::{At, Head, Rule, blank_head};
use crate::math::Vector;
use crate::simd::{Backend, Job};

/// How many blocks of a staged rule are begun before any is finished.
const GROUP: usize = 8;

pub(super) struct Walk<'w, R, G, V, const W: usize> {
    pub(super) rule: R,
    pub(super) given: G,
    pub(super) written: [&'w mut [V]; W],
    pub(super) first_agent: usize,
}

impl<'a, R: Rule<W>, G: AsRef<[&'a [V]]> + Copy, V: 'a, const W: usize> Walk<'_, R, G, V, W> {
    #[inline(always)]
    pub(super) fn agents(&self) -> usize {
        self.written.first().map_or(0, |slice| slice.len())
    }

    #[inline(always)]
    fn at<'s>(&'s self, index: usize) -> At<'s, V, W>
    where
        'a: 's,
    {
        let mut written: [&[V]; W] = [&[]; W];
        for (view, slice) in written.iter_mut().zip(&self.written) {
            *view = slice;
        }
        At { given: self.given.as_ref(), written, index, agent: self.first_agent + index }
    }

    /// The same walk on a shorter borrow. The cold path takes this copy, so that the original can
    /// stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Walk<'_, R, G, V, W> {
        let Self { rule, given, first_agent, .. } = *self;
        Walk {
            rule,
            given,
            first_agent,
            written: self.written.each_mut().map(|slice| &mut **slice),
        }
    }

    #[inline(always)]
    fn block<B: Backend, const N: usize>(
        &self,
        backend: B,
        start: usize,
        head: Option<Head<N, B::Lanes>>,
    ) -> Option<[[B::Lanes; N]; W]>
    where
        V: Vector<N>,
    {
        self.rule.block(backend, self.at(start), head?)
    }

    #[inline(always)]
    fn store<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        blocks: [[B::Lanes; N]; W],
        start: usize,
    ) where
        V: Vector<N>,
    {
        for (slice, block) in self.written.iter_mut().zip(blocks) {
            backend.store_interleaved(block, slice, start);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn one_by_one<const N: usize>(mut self, agents: Range<usize>)
    where
        V: Vector<N>,
    {
        for index in agents {
            let Some(vectors) = self.rule.one(self.at(index)) else { return };
            for (slice, vector) in self.written.iter_mut().zip(vectors) {
                if let Some(old) = slice.get_mut(index) {
                    *old = vector;
                }
            }
        }
    }
}

impl<'a, R, G, V, const W: usize, const N: usize> Job<N> for Walk<'_, R, G, V, W>
where
    R: Rule<W>,
    G: AsRef<[&'a [V]]> + Copy,
    V: Vector<N> + 'a,
{
    const WIDE: bool = N == 2;

    #[inline(always)]
    fn run<B: Backend>(mut self, backend: B) {
        let (rule, agents) = (self.rule, self.agents());
        // The caller has checked this. Known here, it lets one bounds check serve all slices.
        let given = self.given.as_ref().iter().map(|slice| slice.len());
        let mut lengths = given.chain(self.written.iter().map(|slice| slice.len()));
        if B::WIDTH > 1 && lengths.any(|length| length != agents) {
            return;
        }
        let whole = agents - agents % B::WIDTH;
        // The last block overlaps the one before, so it is worked out before that changes.
        let last = agents.wrapping_sub(B::WIDTH);
        let tail = if 0 < whole && whole < agents {
            self.block(backend, last, rule.head(backend, self.at(last)))
        } else {
            None
        };

        let staged = R::STAGED && B::WIDTH > 1;
        let group = if staged || (R::SKIPS && B::WIDTH > 1) { GROUP } else { 1 };
        let fits = |start: usize| start <= agents && agents - start >= B::WIDTH;
        let (mut heads, mut start) = ([blank_head(backend); GROUP], 0);
        while fits(start) {
            // Tried once a group, so that little is lost where few blocks can be skipped.
            while rule.skips(backend, self.at(start)) == Some(true) {
                start += B::WIDTH;
            }
            let mut begun = 0;
            while staged
                && begun < GROUP
                && let Some(head) = rule.head(backend, self.at(start + begun * B::WIDTH))
            {
                (heads[begun], begun) = (head, begun + 1);
            }
            for block in 0..if staged { begun.max(1) } else { group } {
                if !fits(start) {
                    break;
                }
                let head = if staged {
                    (block < begun).then_some(heads[block % GROUP])
                } else {
                    rule.head(backend, self.at(start))
                };
                match self.block(backend, start, head) {
                    Some(blocks) => self.store(backend, blocks, start),
                    None => self.reborrow().one_by_one(start..start + B::WIDTH),
                }
                start += B::WIDTH;
            }
        }
        match tail {
            Some(blocks) => self.store(backend, blocks, last),
            None if whole < agents => self.one_by_one(whole..agents),
            None => {}
        }
    }
}
