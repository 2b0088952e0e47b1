use crate::math::{Lanes, VecN, Vector};

/// Moves agents between memory and lanes. A value of it proves that its instructions are there.
///
/// A block is `WIDTH` items from `start` on. One that is not whole gives `None`. *Interleaved*, it
/// is `N` parts that hold its components as they lie in memory: `x y x y ..`.
pub(crate) trait Backend: Copy {
    type Lanes: Lanes;
    const WIDTH: usize;

    fn splat(self, value: f32) -> Self::Lanes;

    /// Runs an `#[inline(always)]` closure in a function of its own, where it has all the registers.
    fn run_out_of_line<R>(self, work: impl FnOnce() -> R) -> R;

    /// For work that treats all axes alike.
    fn load_interleaved<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<[Self::Lanes; N]>;
    fn store_interleaved<V: Vector<N>, const N: usize>(
        self,
        parts: [Self::Lanes; N],
        vectors: &mut [V],
        start: usize,
    ) -> Option<()>;

    /// One vector a lane, in whichever lane order is cheapest.
    fn deinterleave<const N: usize>(self, parts: [Self::Lanes; N]) -> VecN<N, Self::Lanes>;
    fn interleave<const N: usize>(self, vectors: VecN<N, Self::Lanes>) -> [Self::Lanes; N];
    /// A block of numbers in the lane order of `N`-dimensional vectors.
    fn load_scalars<const N: usize>(self, values: &[f32], start: usize) -> Option<Self::Lanes>;

    /// A block of a column, which holds the bits of floats.
    fn load_column(self, column: &[u32], start: usize) -> Option<Self::Lanes>;
    fn store_column(self, lanes: Self::Lanes, column: &mut [u32], start: usize) -> Option<()>;

    /// True in the first `count` lanes.
    fn first_lanes(self, count: usize) -> Mask<Self>;
    /// Bit `i` is lane `i`.
    fn bits(mask: Mask<Self>) -> u32;
    /// Of lanes without NaN.
    fn largest(lanes: Self::Lanes) -> f32;
    /// `sum + lanes * factor`, on the bits as wrapping integers.
    fn add_product_bits(sum: Self::Lanes, lanes: Self::Lanes, factor: u32) -> Self::Lanes;

    fn gather(self, number: impl Fn(usize) -> f32) -> Self::Lanes;
    fn extract(lanes: &Self::Lanes, lane: usize) -> f32;

    #[inline(always)]
    fn gather_vectors<const N: usize>(
        self,
        vector: impl Fn(usize) -> VecN<N>,
    ) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (axis, lanes) in lanes.iter_mut().enumerate() {
            *lanes = self.gather(|lane| vector(lane).0[axis % N]);
        }
        VecN(lanes)
    }

    #[inline(always)]
    fn extract_vector<const N: usize>(vectors: &VecN<N, Self::Lanes>, lane: usize) -> VecN<N> {
        let mut vector = VecN::ZERO;
        for (component, lanes) in vector.0.iter_mut().zip(&vectors.0) {
            *component = Self::extract(lanes, lane);
        }
        vector
    }

    #[inline(always)]
    fn load<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<VecN<N, Self::Lanes>> {
        Some(self.deinterleave(self.load_interleaved(vectors, start)?))
    }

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

    /// The vector at a place of some columns in every lane, or zero past their end.
    #[inline(always)]
    fn splat_row<const N: usize>(self, columns: [&[u32]; 3], place: usize) -> VecN<N, Self::Lanes> {
        let mut lanes = [self.splat(0.0); N];
        for (lanes, column) in lanes.iter_mut().zip(columns) {
            *lanes = self.splat(f32::from_bits(*column.get(place).unwrap_or(&0)));
        }
        VecN(lanes)
    }

    /// Of the box around vectors without NaN.
    #[inline(always)]
    fn corners<const N: usize>(vectors: VecN<N, Self::Lanes>) -> [VecN<N>; 2] {
        let (mut least, mut most) = (VecN::ZERO, VecN::ZERO);
        for axis in 0..N {
            least.0[axis] = -Self::largest(-vectors.0[axis]);
            most.0[axis] = Self::largest(vectors.0[axis]);
        }
        [least, most]
    }

    /// A block of copies of one vector.
    #[inline(always)]
    fn repeat_interleaved<const N: usize>(self, vector: VecN<N>) -> [Self::Lanes; N] {
        self.interleave(self.splat_vector(vector))
    }

    #[inline(always)]
    fn splat_vector<const N: usize>(self, vector: VecN<N>) -> VecN<N, Self::Lanes> {
        VecN::splat(self.splat(0.0), vector)
    }
}

pub(crate) type Mask<B> = <<B as Backend>::Lanes as Lanes>::Mask;
