//! Sorts `x y x y ..` into one register an axis, and back, in the cheapest way for each width.

use fearless_simd::f32x8;
#[cfg(target_feature = "sse2")]
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::Eight;
#[cfg(target_feature = "sse2")]
use super::Sixteen;

/// Which agent a lane holds. These orders spare the shuffles that would sort the agents.
#[inline(always)]
pub(super) const fn agent_in<const WIDTH: usize, const N: usize>(lane: usize) -> usize {
    match (WIDTH, N) {
        (8, 2) => [0, 1, 4, 5, 2, 3, 6, 7][lane % 8],
        (_, 2) => lane,
        // The one whose x is in this lane of any part. `WIDTH²` is 1 modulo 3.
        _ => (lane + WIDTH * (2 * WIDTH * lane % 3)) / 3,
    }
}

impl<S: Simd> Eight<S> {
    /// Each half is shuffled by itself, which is cheaper.
    #[inline(always)]
    pub(super) fn unzip(self, first: f32x8<S>, second: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let ((a, b), (c, d)) = (first.split(), second.split());
        let (low, high) = (a.deinterleave(c), b.deinterleave(d));
        (low.0.combine(high.0), low.1.combine(high.1))
    }

    #[inline(always)]
    pub(super) fn zip(self, x: f32x8<S>, y: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let ((a, b), (c, d)) = (x.split(), y.split());
        let (low, high) = (a.interleave(c), b.interleave(d));
        (low.0.combine(high.0), low.1.combine(high.1))
    }
}

#[cfg(target_feature = "sse2")]
impl<S: Simd> Sixteen<S> {
    #[inline(always)]
    pub(super) fn unzip(self, first: f32x16<S>, second: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        first.deinterleave(second)
    }

    #[inline(always)]
    pub(super) fn zip(self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        x.interleave(y)
    }
}
