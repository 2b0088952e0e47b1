//! Moves eight agents between memory and lanes.
#![expect(clippy::needless_range_loop, reason = "plain index loops always inline and unroll")]

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use crate::Vector;
use crate::batch::isa::Isa;
use crate::math::VecN;

/// Eight lanes: one AVX2 register, or two of the 128-bit sets.
#[derive(Clone, Copy)]
pub(super) struct Eight<S>(pub(super) S);

impl<S: Simd> Eight<S> {
    /// Lane `i` comes from `sources[(first + i) % 3]`.
    #[inline(always)]
    fn weave(self, sources: [f32x8<S>; 3], first: usize) -> f32x8<S> {
        let second = mask32x8::from_bitmask(self.0, 0b1001_0010);
        let third = mask32x8::from_bitmask(self.0, 0b0010_0100);
        let two = second.select(sources[(first + 1) % 3], sources[first % 3]);
        third.select(sources[(first + 2) % 3], two)
    }
}

impl<S: Simd> Isa for Eight<S> {
    type Lanes = f32x8<S>;
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(self, value: f32) -> f32x8<S> {
        f32x8::splat(self.0, value)
    }

    #[inline(always)]
    fn load_flat<V: Vector<N>, const N: usize>(
        self,
        vectors: &[V],
        start: usize,
    ) -> Option<[f32x8<S>; N]> {
        let block: &[V; 8] = vectors.get(start..)?.first_chunk()?;
        let mut arrays = [[0.0; N]; 8];
        for agent in 0..8 {
            arrays[agent] = block[agent].into();
        }
        let mut flat = [self.splat(0.0); N];
        for row in 0..N {
            flat[row] = f32x8::load_array(self.0, *arrays.as_flattened().as_chunks().0.get(row)?);
        }
        Some(flat)
    }

    #[inline(always)]
    fn store_flat<V: Vector<N>, const N: usize>(
        self,
        flat: [f32x8<S>; N],
        vectors: &mut [V],
        start: usize,
    ) -> Option<()> {
        let block: &mut [V; 8] = vectors.get_mut(start..)?.first_chunk_mut()?;
        let mut arrays = [[0.0; N]; 8];
        for row in 0..N {
            *arrays.as_flattened_mut().as_chunks_mut().0.get_mut(row)? = flat[row].to_array();
        }
        for agent in 0..8 {
            block[agent] = arrays[agent].into();
        }
        Some(())
    }

    #[inline(always)]
    fn repeat_flat<const N: usize>(self, vector: VecN<N>) -> [f32x8<S>; N] {
        self.flatten(self.splat_vector(vector))
    }

    /// In 3D each lane of the three rows holds an x, a y and a z, because 3 and 8 share no factor.
    /// Blends gather each axis, and two rotations line them up, with agent `3 * i % 8` in lane `i`.
    #[inline(always)]
    fn transpose<const N: usize>(self, mut flat: [f32x8<S>; N]) -> VecN<N, f32x8<S>> {
        match flat.as_mut_slice() {
            [x, y] => (*x, *y) = x.deinterleave(*y),
            [x, y, z] => {
                let rows = [*x, *y, *z];
                *x = self.weave(rows, 0);
                *y = self.weave(rows, 2).rotate_elements_left::<1>();
                *z = self.weave(rows, 1).rotate_elements_left::<2>();
            }
            _ => {}
        }
        VecN(flat)
    }

    #[inline(always)]
    fn flatten<const N: usize>(self, mut vectors: VecN<N, f32x8<S>>) -> [f32x8<S>; N] {
        match vectors.0.as_mut_slice() {
            [x, y] => (*x, *y) = x.interleave(*y),
            [x, y, z] => {
                let axes = [*x, y.rotate_elements_right::<1>(), z.rotate_elements_right::<2>()];
                (*x, *y, *z) = (self.weave(axes, 0), self.weave(axes, 2), self.weave(axes, 1));
            }
            _ => {}
        }
        vectors.0
    }

    #[inline(always)]
    fn load_beside<const N: usize>(self, values: &[f32], start: usize) -> Option<f32x8<S>> {
        let block: &[f32; 8] = values.get(start..)?.first_chunk()?;
        let mut lanes = *block;
        if N == 3 {
            for lane in 0..8 {
                lanes[lane] = block[3 * lane % 8];
            }
        }
        Some(f32x8::load_array(self.0, lanes))
    }
}
