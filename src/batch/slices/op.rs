//! The trait that each batch call over slices implements, and the cursor through which it reads
//! them.

use crate::math::{VecN, Vector};
use crate::simd::Backend;

/// The parameters and the formula of a batch call that writes `OUTPUTS` slices.
///
/// A debug build compiles the operation in this crate, so there its type arguments must not depend
/// on the caller's types. `op_parameter` erases those. Every method that takes a backend must be
/// `#[inline(always)]`.
pub(super) trait SliceOp<const OUTPUTS: usize>: Copy {
    /// Whether the operation reads its output slices before it overwrites them.
    const IN_PLACE: bool;

    /// Whether the operation overrides [`first_stage`](Self::first_stage).
    const HAS_FIRST_STAGE: bool = false;

    /// Whether the operation overrides [`is_unchanged`](Self::is_unchanged).
    const CAN_SKIP: bool = false;

    /// Computes the first half of a formula that takes two square roots in sequence.
    ///
    /// The loop runs this stage several blocks ahead. Otherwise the second half would fill the
    /// processor's instruction queue while it waits for the first root. Returns `None` if a lane
    /// needs the scalar function, or if the block extends past the end of the slices.
    #[inline(always)]
    fn first_stage<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        _: Cursor<V, OUTPUTS>,
    ) -> Option<Intermediate<N, B::Lanes>> {
        Some(zero_intermediate(backend))
    }

    /// Computes the block at the cursor for each output slice, from the result of the first stage.
    ///
    /// The result is interleaved, which means that its components are in memory order
    /// (`x y x y ...`). Returns `None` if a lane needs the scalar function, or if the block extends
    /// past the end of the slices.
    fn compute_block<B: Backend, V: Vector<N>, const N: usize>(
        self,
        backend: B,
        cursor: Cursor<V, OUTPUTS>,
        intermediate: Intermediate<N, B::Lanes>,
    ) -> Option<[[B::Lanes; N]; OUTPUTS]>;

    /// Computes the outputs of the agent at the cursor with the scalar function, which handles any
    /// input. Returns `None` only if the cursor is past the end of the slices.
    fn compute_scalar<V: Vector<N>, const N: usize>(
        self,
        cursor: Cursor<V, OUTPUTS>,
    ) -> Option<[V; OUTPUTS]>;

    /// Returns `Some(true)` if a cheap test shows that the operation would not change the block.
    #[inline(always)]
    fn is_unchanged<B: Backend, V: Vector<N>, const N: usize>(
        self,
        _: B,
        _: Cursor<V, OUTPUTS>,
    ) -> Option<bool> {
        None
    }
}

/// The vector and the number that the first stage of a formula passes to the second.
pub(super) type Intermediate<const N: usize, L> = (VecN<N, L>, L);

/// Returns a placeholder for the result of a first stage.
#[inline(always)]
pub(super) fn zero_intermediate<B: Backend, const N: usize>(
    backend: B,
) -> Intermediate<N, B::Lanes> {
    (backend.splat_vector(VecN::ZERO), backend.splat(0.0))
}

/// The slices of a call, and the index of one agent or of the first agent of a block.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a, V, const OUTPUTS: usize> {
    /// The slices that are only read.
    pub(super) inputs: &'a [&'a [V]],
    /// The slices that are written. They still hold their old values at the cursor.
    pub(super) outputs: [&'a [V]; OUTPUTS],
    /// The index into `inputs` and `outputs`.
    pub(super) index: usize,
    /// The index into the caller's slices, which is used for `PerAgent` arguments. It differs from
    /// `index` when `inputs` and `outputs` belong to a tile.
    pub(super) original_index: usize,
}

impl<V: Copy, const OUTPUTS: usize> Cursor<'_, V, OUTPUTS> {
    /// Returns the agent's vector in the given input slice.
    #[inline(always)]
    pub(super) fn input(&self, slice: usize) -> Option<V> {
        self.inputs.get(slice)?.get(self.index).copied()
    }

    /// Returns the agent's vector in the given output slice, before the operation overwrites it.
    #[inline(always)]
    pub(super) fn current_output(&self, slice: usize) -> Option<V> {
        self.outputs.get(slice)?.get(self.index).copied()
    }
}
