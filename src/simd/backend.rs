//! The [`Backend`] trait: the loads, stores and cross-lane operations of an instruction set.

use crate::math::{Lanes, VecN, Vector};

/// Moves agents between memory and lanes. A value of this type proves that the machine supports its
/// instruction set.
///
/// A *block* is the `WIDTH` consecutive elements of a slice that begin at `start`. A load or a
/// store returns `None` if the slice does not hold the whole block. A block of `N`-dimensional
/// vectors has one of these layouts:
///
/// - *Interleaved*: `N` registers hold the components in memory order, `x y x y ..`.
/// - *Deinterleaved*: a [`VecN`] has one register per axis, and so one vector per lane.
///
/// A *column* is a slice that holds one component of many vectors, as the bits of `f32` values in
/// `u32` elements.
pub(crate) trait Backend: Copy {
    type Lanes: Lanes;
    /// The number of lanes, which is also the number of agents in a block.
    const WIDTH: usize = Self::Lanes::WIDTH;

    /// Returns `value` in every lane.
    fn splat(self, value: f32) -> Self::Lanes;

    /// Works like [`Lanes::vectorize`].
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// Runs an `#[inline(always)]` closure in a separate function that is compiled for this
    /// instruction set, so that a hot loop has all the registers to itself. The scalar backend
    /// simply calls the closure.
    fn run_out_of_line<R>(self, work: impl FnOnce() -> R) -> R;

    /// Loads a block in the interleaved layout. Work that treats all axes alike can use it
    /// directly, without shuffles.
    fn load_interleaved<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<[Self::Lanes; N]>;
    /// Stores a block from the interleaved layout.
    fn store_interleaved<V: Vector<N>, const N: usize>(
        self,
        registers: [Self::Lanes; N],
        vectors: &mut [V],
        start: usize,
    ) -> Option<()>;

    /// Rearranges an interleaved block into one vector per lane. The agents are in whichever lane
    /// order is cheapest, which may differ from their order in memory.
    fn deinterleave<const N: usize>(self, registers: [Self::Lanes; N]) -> VecN<N, Self::Lanes>;
    /// Reverses [`Self::deinterleave`].
    fn interleave<const N: usize>(self, vectors: VecN<N, Self::Lanes>) -> [Self::Lanes; N];
    /// Loads a block of scalars, in the lane order that [`Self::deinterleave`] gives to
    /// `N`-dimensional vectors.
    fn load_scalars<const N: usize>(self, values: &[f32], start: usize) -> Option<Self::Lanes>;

    /// Loads a block of a column, in memory order.
    fn load_column(self, column: &[u32], start: usize) -> Option<Self::Lanes>;
    /// Stores a block of a column, in memory order.
    fn store_column(self, lanes: Self::Lanes, column: &mut [u32], start: usize) -> Option<()>;

    /// Returns a mask that is true in the first `count` lanes.
    fn first_lanes(self, count: usize) -> Mask<Self>;
    /// Returns `sum + lanes * factor`, treating the bits of each lane as a wrapping `u32`.
    fn add_product_bits(sum: Self::Lanes, lanes: Self::Lanes, factor: u32) -> Self::Lanes;

    /// Returns `value_of(i)` in each lane `i`.
    fn gather(self, value_of: impl Fn(usize) -> f32) -> Self::Lanes;
    /// Takes four values from `row_of(i)` for each lane `i`, and returns them as four columns.
    fn gather_rows<'a>(self, row_of: impl Fn(usize) -> &'a [u32; 4]) -> [Self::Lanes; 4];

    /// Returns `vector_of(i)` in each lane `i`.
    #[inline(always)]
    fn gather_vectors<const N: usize>(
        self,
        vector_of: impl Fn(usize) -> VecN<N>,
    ) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (axis, lanes) in lanes.iter_mut().enumerate() {
            *lanes = self.gather(|lane| vector_of(lane).0[axis % N]);
        }
        VecN(lanes)
    }

    /// Loads a block with one vector per lane, in the lane order of [`Self::deinterleave`].
    #[inline(always)]
    fn load<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<VecN<N, Self::Lanes>> {
        Some(self.deinterleave(self.load_interleaved(vectors, start)?))
    }

    /// Loads a block of vectors from the first `N` columns, one column per axis.
    #[inline(always)]
    fn load_columns<const N: usize>(
        self,
        columns: [&[u32]; 3],
        start: usize,
    ) -> Option<VecN<N, Self::Lanes>> {
        let mut lanes = [self.splat(0.0); N];
        for (lanes, column) in lanes.iter_mut().zip(columns) {
            *lanes = self.load_column(column, start)?;
        }
        Some(VecN(lanes))
    }

    /// Returns the vector at `index` of the columns in every lane. An index past the end of the
    /// columns gives zero.
    #[inline(always)]
    fn splat_row<const N: usize>(self, columns: [&[u32]; 3], index: usize) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (lanes, column) in lanes.iter_mut().zip(columns) {
            *lanes = self.splat(f32::from_bits(*column.get(index).unwrap_or(&0)));
        }
        VecN(lanes)
    }

    /// Returns the `[min, max]` corners of the bounding box of the vectors in all lanes. No
    /// component may be NaN.
    #[inline(always)]
    fn bounding_box<const N: usize>(vectors: VecN<N, Self::Lanes>) -> [VecN<N>; 2] {
        let (mut min, mut max) = (VecN::ZERO, VecN::ZERO);
        for axis in 0..N {
            min.0[axis] = -(-vectors.0[axis]).reduce_max();
            max.0[axis] = vectors.0[axis].reduce_max();
        }
        [min, max]
    }

    /// Returns an interleaved block that is filled with copies of `vector`.
    #[inline(always)]
    fn repeat_interleaved<const N: usize>(self, vector: VecN<N>) -> [Self::Lanes; N] {
        self.interleave(self.splat_vector(vector))
    }

    /// Returns `vector` in every lane.
    #[inline(always)]
    fn splat_vector<const N: usize>(self, vector: VecN<N>) -> VecN<N, Self::Lanes> {
        VecN::splat(self.splat(0.0), vector)
    }
}

/// The mask type of the backend `B`, with one `bool` per lane.
pub(crate) type Mask<B> = <<B as Backend>::Lanes as Lanes>::Mask;
