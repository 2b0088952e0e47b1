use crate::math::{VecN, Vector};
use crate::simd::Backend;

/// The settings and the formula of a call that writes `W` slices. It has no type parameters, so
/// that it can be compiled in this crate. What takes a backend must be `#[inline(always)]`.
pub(super) trait Rule<const W: usize>: Copy {
    /// Whether it reads the slices that it writes.
    const UPDATES: bool;

    /// Whether it has a [`head`](Self::head).
    const STAGED: bool = false;

    /// Whether it has [`skips`](Self::skips).
    const SKIPS: bool = false;

    /// The first half of a formula with two roots in a row. It runs some blocks ahead of the rest,
    /// which would otherwise fill the processor's queue while it waits.
    #[inline(always)]
    fn head<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        _: At<V, W>,
    ) -> Option<Head<N, B::Lanes>> {
        Some(blank_head(backend))
    }

    /// The new block of each written slice, interleaved, unless a lane needs the scalar call.
    fn block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        at: At<V, W>,
        head: Head<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; W]>;

    /// The new vectors of one agent, by the scalar call.
    fn one<V: Vector<N>, const N: usize>(self, at: At<V, W>) -> Option<[V; W]>;

    /// If true, the block is right as it is.
    #[inline(always)]
    fn skips<B: Backend, V: Vector<N>, const N: usize>(self, _: B, _: At<V, W>) -> Option<bool> {
        None
    }
}

/// What the first half of a formula leaves for the second.
pub(super) type Head<const N: usize, L> = (VecN<N, L>, L);

#[inline(always)]
pub(super) fn blank_head<B: Backend, const N: usize>(backend: B) -> Head<N, B::Lanes> {
    (backend.splat_vector(VecN::ZERO), backend.splat(0.0))
}

/// A place in the slices of a call.
#[derive(Clone, Copy)]
pub(super) struct At<'a, V, const W: usize> {
    /// The slices that are only read.
    pub(super) given: &'a [&'a [V]],
    pub(super) written: [&'a [V]; W],
    pub(super) index: usize,
    /// The index in the caller's slices, of which these may be a part.
    pub(super) agent: usize,
}

impl<V: Copy, const W: usize> At<'_, V, W> {
    /// The agent's vector in a slice that is only read.
    #[inline(always)]
    pub(super) fn given(&self, slice: usize) -> Option<V> {
        self.given.get(slice)?.get(self.index).copied()
    }

    /// The agent's vector so far, in a slice that is written.
    #[inline(always)]
    pub(super) fn old(&self, slice: usize) -> Option<V> {
        self.written.get(slice)?.get(self.index).copied()
    }
}
