//! The backend that needs no SIMD instructions.

use super::Backend;
use crate::math::{VecN, Vector};

/// The backend with a single lane. It processes one agent at a time, on any target.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Backend for Scalar {
    type Lanes = f32;

    #[inline(always)]
    fn splat(self, value: f32) -> f32 {
        value
    }

    #[inline(always)]
    fn splat_vector<const N: usize>(self, vector: VecN<N>) -> VecN<N> {
        vector
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn run_out_of_line<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load_interleaved<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<[f32; N]> {
        Some((*vectors.get(start)?).into())
    }

    #[inline(always)]
    fn store_interleaved<V: Vector<N>, const N: usize>(
        self,
        registers: [f32; N],
        vectors: &mut [V],
        start: usize,
    ) -> Option<()> {
        *vectors.get_mut(start)? = registers.into();
        Some(())
    }

    #[inline(always)]
    fn deinterleave<const N: usize>(self, registers: [f32; N]) -> VecN<N> {
        VecN(registers)
    }

    #[inline(always)]
    fn interleave<const N: usize>(self, vectors: VecN<N>) -> [f32; N] {
        vectors.0
    }

    #[inline(always)]
    fn load_column(self, column: &[u32], start: usize) -> Option<f32> {
        Some(f32::from_bits(*column.get(start)?))
    }

    #[inline(always)]
    fn store_column(self, lanes: f32, column: &mut [u32], start: usize) -> Option<()> {
        *column.get_mut(start)? = lanes.to_bits();
        Some(())
    }

    #[inline(always)]
    fn first_lanes(self, count: usize) -> bool {
        count > 0
    }

    #[inline(always)]
    fn add_product_bits(sum: f32, lanes: f32, factor: u32) -> f32 {
        f32::from_bits(sum.to_bits().wrapping_add(lanes.to_bits().wrapping_mul(factor)))
    }

    #[inline(always)]
    fn gather(self, value_of: impl Fn(usize) -> f32) -> f32 {
        value_of(0)
    }

    #[inline(always)]
    fn gather_rows<'a>(self, row_of: impl Fn(usize) -> &'a [u32; 4]) -> [f32; 4] {
        let &[a, b, c, d] = row_of(0);
        [f32::from_bits(a), f32::from_bits(b), f32::from_bits(c), f32::from_bits(d)]
    }

    #[inline(always)]
    fn load_scalars<const N: usize>(self, values: &[f32], start: usize) -> Option<f32> {
        values.get(start).copied()
    }
}
