//! Shares work among the caller's threads. The crate starts none, and needs no `std` for this.

use core::ops::Range;

/// Runs two tasks, perhaps side by side, and returns when both have ended.
pub(crate) type Join<'a> =
    &'a (dyn Fn(&mut (dyn FnMut() + Send), &mut (dyn FnMut() + Send)) + Sync);

/// Slices that are cut at one place, so that each thread has its own part to write.
pub(crate) trait Split: Sized + Send {
    fn split_in_two(self, at: usize) -> (Self, Self);
}

impl<T: Send> Split for &mut [T] {
    #[inline]
    fn split_in_two(self, at: usize) -> (Self, Self) {
        self.split_at_mut(at.min(self.len()))
    }
}

impl<A: Split, B: Split> Split for (A, B) {
    #[inline]
    fn split_in_two(self, at: usize) -> (Self, Self) {
        let (a, b) = (self.0.split_in_two(at), self.1.split_in_two(at));
        ((a.0, b.0), (a.1, b.1))
    }
}

impl Split for [&mut [u32]; 3] {
    #[inline]
    fn split_in_two(self, at: usize) -> (Self, Self) {
        let [x, y, z] = self;
        let (x, y, z) = (x.split_in_two(at), y.split_in_two(at), z.split_in_two(at));
        ([x.0, y.0, z.0], [x.1, y.1, z.1])
    }
}

/// A way to get through `0..items`. `work` gets `shared`, a range, and that range of `whole`.
///
/// `shared` is not captured by `work`, because only threads need it to be `Sync`.
pub(crate) trait Executor<S>: Copy {
    fn for_each_part<P: Split>(
        self,
        shared: S,
        items: usize,
        whole: P,
        work: impl Fn(S, Range<usize>, P) + Sync,
    );
}

/// The calling thread does it all.
#[derive(Clone, Copy)]
pub(crate) struct SingleThread;

impl<S> Executor<S> for SingleThread {
    #[inline(always)]
    fn for_each_part<P>(
        self,
        shared: S,
        items: usize,
        whole: P,
        work: impl Fn(S, Range<usize>, P),
    ) {
        work(shared, 0..items, whole);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    pub(crate) parts: usize,
    pub(crate) join: Join<'a>,
}

impl Threads<'static> {
    pub(crate) const ONE: Self = Self { parts: 1, join: &|_, _| {} };
}

impl<S: Copy + Sync> Executor<S> for Threads<'_> {
    #[inline]
    fn for_each_part<P: Split>(
        self,
        shared: S,
        items: usize,
        whole: P,
        work: impl Fn(S, Range<usize>, P) + Sync,
    ) {
        self.fork(0..items, whole, &|range, part| work(shared, range, part));
    }
}

impl Threads<'_> {
    fn fork<P: Split>(
        self,
        range: Range<usize>,
        whole: P,
        work: &(dyn Fn(Range<usize>, P) + Sync),
    ) {
        let parts = self.parts.min(range.len());
        if parts < 2 {
            return work(range, whole);
        }
        let task = |parts, range, part| {
            let mut waiting = Some((range, part));
            move || {
                if let Some((range, part)) = waiting.take() {
                    Self { parts, ..self }.fork(range, part, work);
                }
            }
        };
        let at = range.len() / parts * (parts / 2);
        let (first, second) = whole.split_in_two(at);
        let mut first = task(parts / 2, range.start..range.start + at, first);
        let mut second = task(parts - parts / 2, range.start + at..range.end, second);
        (self.join)(&mut first, &mut second);
        // A task runs once. If `join` left one out, nothing stays half written.
        first();
        second();
    }
}

#[cfg(test)]
mod tests {
    use super::{Executor, Threads};

    #[test]
    fn work_is_cut_into_as_many_even_parts_as_asked() {
        for (items, parts) in [(1000, 2), (1000, 7), (997, 16), (5, 64), (9, 0)] {
            // Each item learns the length of its part.
            let lengths = &mut [0; 1000][..items];
            let threads = Threads { parts, ..Threads::ONE };
            threads
                .for_each_part((), items, &mut *lengths, |(), range, part| part.fill(range.len()));

            let (parts, mut found, mut at) = (parts.clamp(1, items), 0, 0);
            while at < items {
                (found, at) = (found + 1, at + lengths[at].max(1));
            }
            assert_eq!(found, parts);
            assert!(lengths.iter().all(|length| length.abs_diff(items / parts) < parts));
        }
    }
}
