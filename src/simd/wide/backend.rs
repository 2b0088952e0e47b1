//! Implements [`Backend`] for eight and sixteen lanes. The code uses plain index loops, because
//! they are always inlined and unrolled.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};
#[cfg(target_feature = "sse2")]
use fearless_simd::{f32x16, mask32x16, u32x16};

use super::Eight;
#[cfg(target_feature = "sse2")]
use super::Sixteen;
use super::shuffle::agent_in_lane;
use crate::math::{VecN, Vector};
use crate::simd::backend::Backend;

macro_rules! backend {
    ($backend:ident, $width:literal, $lanes:ident, $mask:ident, $unsigned:ident) => {
        impl<S: Simd> $backend<S> {
            /// Blends three registers, so that lane `i` comes from
            /// `sources[(first + step * i) % 3]`.
            #[inline(always)]
            fn blend3(self, sources: [$lanes<S>; 3], first: usize, step: usize) -> $lanes<S> {
                let second = $mask::from_bitmask(self.0, 0b0010_0100_1001_0010);
                let third = $mask::from_bitmask(self.0, 0b0100_1001_0010_0100);
                let first_two = second.select(sources[(first + step) % 3], sources[first % 3]);
                third.select(sources[(first + 2 * step) % 3], first_two)
            }

            /// Returns the index `i` in each lane `i`.
            #[inline(always)]
            fn lane_indices(self) -> $unsigned<S> {
                let mut indices = [0; $width];
                for lane in 0..$width {
                    indices[lane] = lane as u32;
                }
                $unsigned::load_array(self.0, indices)
            }
        }

        impl<S: Simd> Backend for $backend<S> {
            type Lanes = $lanes<S>;

            #[inline(always)]
            fn splat(self, value: f32) -> $lanes<S> {
                $lanes::splat(self.0, value)
            }

            #[inline(always)]
            fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
                self.0.vectorize(work)
            }

            #[inline(never)]
            fn run_out_of_line<R>(self, work: impl FnOnce() -> R) -> R {
                self.0.vectorize(work)
            }

            #[inline(always)]
            fn load_interleaved<V: Vector<N>, const N: usize>(
                self,
                vectors: &[V],
                start: usize,
            ) -> Option<[$lanes<S>; N]> {
                let block: &[V; $width] = vectors.get(start..)?.first_chunk()?;
                let mut arrays = [[0.0; N]; $width];
                for agent in 0..$width {
                    arrays[agent] = block[agent].into();
                }
                let mut registers = [self.splat(0.0); N];
                for register in 0..N {
                    let mut lanes = *arrays.as_flattened().as_chunks().0.get(register)?;
                    // This reads the same values again. The compiler emits full-width loads only
                    // for the loop below in 3D, and only for the flattened arrays above in 2D.
                    if N == 3 {
                        for lane in 0..$width {
                            let index = $width * register + lane;
                            lanes[lane] = block[index / N].into()[index % N];
                        }
                    }
                    registers[register] = $lanes::load_array(self.0, lanes);
                }
                Some(registers)
            }

            #[inline(always)]
            fn store_interleaved<V: Vector<N>, const N: usize>(
                self,
                registers: [$lanes<S>; N],
                vectors: &mut [V],
                start: usize,
            ) -> Option<()> {
                let block: &mut [V; $width] = vectors.get_mut(start..)?.first_chunk_mut()?;
                for agent in 0..$width {
                    let mut vector = [0.0; N];
                    for axis in 0..N {
                        let index = N * agent + axis;
                        vector[axis] = registers[index / $width][index % $width];
                    }
                    block[agent] = vector.into();
                }
                Some(())
            }

            /// In 3D, lane `i` of register `r` holds axis `(WIDTH * r + i) % 3`, so each lane has
            /// an x, a y and a z across the three registers. Blends collect each axis in one
            /// register, and two rotations align the y and z of each agent with its x.
            #[inline(always)]
            fn deinterleave<const N: usize>(
                self,
                mut registers: [$lanes<S>; N],
            ) -> VecN<N, $lanes<S>> {
                match registers.as_mut_slice() {
                    [x, y] => (*x, *y) = self.unzip(*x, *y),
                    [x, y, z] => {
                        // `max` changes no value. It stops the compiler from merging the blends
                        // into the loads, which it would then split into twelve small loads.
                        let registers = [x.max(*x), y.max(*y), z.max(*z)];
                        let step = 2 * $width;
                        *x = self.blend3(registers, 0, step);
                        *y = self.blend3(registers, $width, step).rotate_elements_left::<1>();
                        *z = self.blend3(registers, 2 * $width, step).rotate_elements_left::<2>();
                    }
                    _ => {}
                }
                VecN(registers)
            }

            #[inline(always)]
            fn interleave<const N: usize>(self, mut vectors: VecN<N, $lanes<S>>) -> [$lanes<S>; N] {
                match vectors.0.as_mut_slice() {
                    [x, y] => (*x, *y) = self.zip(*x, *y),
                    [x, y, z] => {
                        let axes =
                            [*x, y.rotate_elements_right::<1>(), z.rotate_elements_right::<2>()];
                        *x = self.blend3(axes, 0, 1);
                        *y = self.blend3(axes, $width, 1);
                        *z = self.blend3(axes, 2 * $width, 1);
                    }
                    _ => {}
                }
                vectors.0
            }

            #[inline(always)]
            fn load_scalars<const N: usize>(
                self,
                values: &[f32],
                start: usize,
            ) -> Option<$lanes<S>> {
                let block: &[f32; $width] = values.get(start..)?.first_chunk()?;
                Some(self.gather(|lane| block[agent_in_lane::<$width, N>(lane) % $width]))
            }

            #[inline(always)]
            fn load_column(self, column: &[u32], start: usize) -> Option<$lanes<S>> {
                let block = column.get(start..)?.first_chunk()?;
                Some($unsigned::load_array_ref(self.0, block).bitcast())
            }

            #[inline(always)]
            fn store_column(
                self,
                lanes: $lanes<S>,
                column: &mut [u32],
                start: usize,
            ) -> Option<()> {
                *column.get_mut(start..)?.first_chunk_mut()? =
                    lanes.bitcast::<$unsigned<S>>().to_array();
                Some(())
            }

            #[inline(always)]
            fn first_lanes(self, count: usize) -> $mask<S> {
                self.lane_indices().simd_lt(count as u32)
            }

            #[inline(always)]
            fn add_product_bits(sum: $lanes<S>, lanes: $lanes<S>, factor: u32) -> $lanes<S> {
                (sum.bitcast::<$unsigned<S>>() + lanes.bitcast::<$unsigned<S>>() * factor).bitcast()
            }

            #[inline(always)]
            fn gather(self, value_of: impl Fn(usize) -> f32) -> $lanes<S> {
                let mut lanes = [0.0; $width];
                for lane in 0..$width {
                    lanes[lane] = value_of(lane);
                }
                $lanes::load_array(self.0, lanes)
            }

            #[inline(always)]
            fn gather_rows<'a>(self, row_of: impl Fn(usize) -> &'a [u32; 4]) -> [$lanes<S>; 4] {
                self.transpose(row_of)
            }
        }
    };
}

backend!(Eight, 8, f32x8, mask32x8, u32x8);
#[cfg(target_feature = "sse2")]
backend!(Sixteen, 16, f32x16, mask32x16, u32x16);
