//! The buffer that holds the results of a crowd call until they are copied to the caller's slices.
//! It stores plain `u32` elements, so the code that fills it is not generic over the vector type.

use core::ops::Range;

use crate::behavior::escape::Alert;
use crate::math::{Lanes, VecN, Vector};
use crate::sense::grid::columns::Columns;
use crate::simd::{Backend, Mask, SMALL_STACK};

/// The largest number of agents in a tile.
const CAPACITY: usize = if SMALL_STACK { 8 } else { 512 };
/// The length of a tile's columns. All eight lanes of a block are stored, even if the block begins
/// at the tile's last agent.
const COLUMN_LENGTH: usize = CAPACITY + 7;

/// A function that returns the caller's vector at an index, padded to 3D, or `None` past the end.
/// It lets code that is not generic read a slice of any vector type.
pub(super) type VectorLookup<'a> = &'a dyn Fn(usize) -> Option<VecN<3>>;

/// Returns a [`VectorLookup`] closure for a slice.
pub(super) fn vector_lookup<V: Vector<N>, const N: usize>(
    vectors: &[V],
) -> impl Fn(usize) -> Option<VecN<3>> {
    |index| Some(VecN::of(*vectors.get(index)?).resized())
}

/// A crowd call, which computes its results one tile at a time.
pub(super) trait CrowdOp {
    /// Computes the result of every agent in `tile.sorted_range`.
    fn fill_tile<const N: usize>(&self, columns: &Columns, tile: &mut ResultTile);

    /// Calls `emit` with each sorted index in `sorted_range` and its result, in order. An agent
    /// with a non-finite position gets zero.
    #[inline(always)]
    fn for_each_result<const N: usize>(
        &self,
        columns: &Columns,
        sorted_range: Range<usize>,
        mut emit: impl FnMut(usize, PackedResult<N>),
    ) {
        // Agents with non-finite positions are sorted last, so they are the ones from `end` on.
        let end = columns.count_in_cells().min(sorted_range.end).max(sorted_range.start);
        let mut tile = ResultTile {
            sorted_range: 0..0,
            vectors: [[0; COLUMN_LENGTH]; 3],
            statuses: [0; COLUMN_LENGTH],
        };
        for start in (sorted_range.start..end).step_by(CAPACITY) {
            tile.sorted_range = start..end.min(start + CAPACITY);
            self.fill_tile::<N>(columns, &mut tile);
            tile.sorted_range
                .clone()
                .for_each(|sorted_index| emit(sorted_index, tile.result(sorted_index)));
        }
        (end..sorted_range.end).for_each(|sorted_index| emit(sorted_index, PackedResult([0; 4])));
    }
}

/// The results of a range of agents with finite positions, with one column per component.
pub(super) struct ResultTile {
    /// The sorted indices of the agents in the tile.
    pub(super) sorted_range: Range<usize>,
    vectors: [[u32; COLUMN_LENGTH]; 3],
    /// Each agent's status. It is zero by default. `PredatorPass` sets the sign bit to mark an
    /// agent that is near a predator, and then replaces the mark with the agent's [`Alert`].
    pub(super) statuses: [u32; COLUMN_LENGTH],
}

impl ResultTile {
    /// Stores the vectors of the block that begins at `sorted_index`. Unused lanes are stored too,
    /// and overwrite the entries after the block.
    #[inline(always)]
    pub(super) fn store<B: Backend, const N: usize>(
        &mut self,
        backend: B,
        sorted_index: usize,
        vector: VecN<N, B::Lanes>,
    ) {
        for (lanes, column) in vector.0.into_iter().zip(&mut self.vectors) {
            backend.store_column(lanes, column, sorted_index - self.sorted_range.start);
        }
    }

    /// Returns the vectors of the block that begins at `sorted_index`, and the mask of its marked
    /// agents.
    #[inline(always)]
    pub(super) fn load<B: Backend, const N: usize>(
        &self,
        backend: B,
        sorted_index: usize,
    ) -> (VecN<N, B::Lanes>, Mask<B>) {
        let (row, zero) = (sorted_index - self.sorted_range.start, backend.splat(0.0));
        let vector = backend.load_columns(self.columns(), row).unwrap_or(VecN([zero; N]));
        (vector, backend.load_column(&self.statuses, row).unwrap_or(zero).has_sign_bit())
    }

    /// Marks the agents in `lanes` of the block that begins at `sorted_index`.
    #[inline(always)]
    pub(super) fn mark<B: Backend>(&mut self, backend: B, sorted_index: usize, lanes: Mask<B>) {
        let row = sorted_index - self.sorted_range.start;
        if let Some(statuses) = backend.load_column(&self.statuses, row) {
            backend.store_column(
                statuses.or_bits(backend.splat(-0.0).masked(lanes)),
                &mut self.statuses,
                row,
            );
        }
    }

    /// Stores the final vector and alert of one agent.
    pub(super) fn set<const N: usize>(
        &mut self,
        sorted_index: usize,
        vector: VecN<N>,
        alert: Alert,
    ) {
        let row = (sorted_index - self.sorted_range.start) % CAPACITY;
        for (component, column) in vector.0.into_iter().zip(&mut self.vectors) {
            column[row] = component.to_bits();
        }
        self.statuses[row] = alert as u32;
    }

    #[inline(always)]
    pub(super) fn result<const N: usize>(&self, sorted_index: usize) -> PackedResult<N> {
        let ([x, y, z], row) = (&self.vectors, (sorted_index - self.sorted_range.start) % CAPACITY);
        PackedResult([x[row], y[row], z[row], self.statuses[row]])
    }

    #[inline(always)]
    fn columns(&self) -> [&[u32]; 3] {
        let [x, y, z] = &self.vectors;
        [x, y, z]
    }
}

/// One agent's result: the bits of three vector components, followed by its status.
#[derive(Clone, Copy)]
pub(super) struct PackedResult<const N: usize>(pub(super) [u32; 4]);

impl<const N: usize> PackedResult<N> {
    #[inline(always)]
    pub(super) fn new(vector: VecN<N>, alert: Alert) -> Self {
        let VecN([x, y, z]) = vector.resized();
        Self([x.to_bits(), y.to_bits(), z.to_bits(), alert as u32])
    }

    #[inline(always)]
    pub(super) fn vector(self) -> VecN<N> {
        let [x, y, z, _] = self.0;
        VecN([f32::from_bits(x), f32::from_bits(y), f32::from_bits(z)]).resized()
    }

    /// Returns whether the status is a mark or an alert other than `Unaware`.
    #[inline(always)]
    pub(super) fn has_status(self) -> bool {
        self.0[3] != 0
    }

    #[inline(always)]
    pub(super) fn alert(self) -> Alert {
        match self.0[3] {
            0 => Alert::Unaware,
            1 => Alert::Wary,
            _ => Alert::Threatened,
        }
    }
}
