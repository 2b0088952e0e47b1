//! Divides work among the caller's threads through a fork-join function that the caller provides.
//! The crate starts no threads itself, so it does not need `std`.

use core::ops::Range;

/// The caller's fork-join function. It runs two tasks, possibly in parallel, and returns when both
/// have finished.
pub(crate) type Join<'a> =
    &'a (dyn Fn(&mut (dyn FnMut() + Send), &mut (dyn FnMut() + Send)) + Sync);

/// A mutable slice, or a group of them, that can be split at one index so that each thread writes
/// to its own part.
pub(crate) trait Split: Sized + Send {
    /// Returns the elements before `mid`, and the elements from `mid` on. If `mid` is past the end,
    /// the second part is empty.
    fn split_in_two(self, mid: usize) -> (Self, Self);
}

impl<T: Send> Split for &mut [T] {
    #[inline]
    fn split_in_two(self, mid: usize) -> (Self, Self) {
        self.split_at_mut(mid.min(self.len()))
    }
}

impl<A: Split, B: Split> Split for (A, B) {
    #[inline]
    fn split_in_two(self, mid: usize) -> (Self, Self) {
        let (a, b) = (self.0.split_in_two(mid), self.1.split_in_two(mid));
        ((a.0, b.0), (a.1, b.1))
    }
}

impl Split for [&mut [u32]; 3] {
    #[inline]
    fn split_in_two(self, mid: usize) -> (Self, Self) {
        let [x, y, z] = self;
        let (x, y, z) = (x.split_in_two(mid), y.split_in_two(mid), z.split_in_two(mid));
        ([x.0, y.0, z.0], [x.1, y.1, z.1])
    }
}

/// A strategy for running work over a range of items, on one thread or on several.
pub(crate) trait Executor<S>: Copy {
    /// Divides `0..items` into ranges, and calls `work` once for each. `work` receives `shared`,
    /// the range, and the part of `output` that belongs to the range.
    ///
    /// `shared` is an argument instead of a capture of `work`, so that it has to be `Sync` only for
    /// an executor that uses threads.
    fn for_each_part<P: Split>(
        self,
        shared: S,
        items: usize,
        output: P,
        work: impl Fn(S, Range<usize>, P) + Sync,
    );
}

/// The executor that does all the work on the calling thread, as a single part.
#[derive(Clone, Copy)]
pub(crate) struct SingleThread;

impl<S> Executor<S> for SingleThread {
    #[inline(always)]
    fn for_each_part<P>(
        self,
        shared: S,
        items: usize,
        output: P,
        work: impl Fn(S, Range<usize>, P),
    ) {
        work(shared, 0..items, output);
    }
}

/// The executor that divides the work into parts of nearly equal size, and runs them through the
/// caller's `join`.
#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    /// The number of parts. Fewer are used if there are fewer items, and zero is treated as one.
    pub(crate) parts: usize,
    pub(crate) join: Join<'a>,
}

impl Threads<'static> {
    /// Runs the work as one part on the calling thread, so its `join` is never called.
    pub(crate) const ONE: Self = Self { parts: 1, join: &|_, _| {} };
}

impl<S: Copy + Sync> Executor<S> for Threads<'_> {
    #[inline]
    fn for_each_part<P: Split>(
        self,
        shared: S,
        items: usize,
        output: P,
        work: impl Fn(S, Range<usize>, P) + Sync,
    ) {
        self.fork(0..items, output, &|range, part| work(shared, range, part));
    }
}

impl Threads<'_> {
    /// Splits `range` and `output` in two recursively, and calls `work` on each final part.
    fn fork<P: Split>(
        self,
        range: Range<usize>,
        output: P,
        work: &(dyn Fn(Range<usize>, P) + Sync),
    ) {
        let parts = self.parts.min(range.len());
        if parts < 2 {
            return work(range, output);
        }
        let task = |parts, range, part| {
            let mut pending = Some((range, part));
            move || {
                if let Some((range, part)) = pending.take() {
                    Self { parts, ..self }.fork(range, part, work);
                }
            }
        };
        let mid = range.len() / parts * (parts / 2);
        let (first, second) = output.split_in_two(mid);
        let mut first = task(parts / 2, range.start..range.start + mid, first);
        let mut second = task(parts - parts / 2, range.start + mid..range.end, second);
        (self.join)(&mut first, &mut second);
        // Each task does its work only on its first call. These calls complete any task that `join`
        // failed to run, so the output is never left partly written.
        first();
        second();
    }
}

#[cfg(test)]
mod tests {
    use super::{Executor, Threads};

    #[test]
    fn work_is_split_evenly_into_the_requested_number_of_parts() {
        for (items, parts) in [(1000, 2), (1000, 7), (997, 16), (5, 64), (9, 0)] {
            // Each item records the length of the part that contains it.
            let lengths = &mut [0; 1000][..items];
            let threads = Threads { parts, ..Threads::ONE };
            threads
                .for_each_part((), items, &mut *lengths, |(), range, part| part.fill(range.len()));

            let parts = parts.clamp(1, items);
            let (mut found, mut start) = (0, 0);
            while start < items {
                found += 1;
                start += lengths[start].max(1);
            }
            assert_eq!(found, parts);
            assert!(lengths.iter().all(|length| length.abs_diff(items / parts) < parts));
        }
    }
}
