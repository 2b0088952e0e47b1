//! Converts between interleaved 2D vectors (`x y x y ..`) and one register per axis, with the
//! cheapest shuffles for each width. It defines the resulting lane order in 2D and 3D. It also
//! transposes rows of four values into registers.

#[cfg(target_feature = "sse2")]
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x4};

use super::Eight;
#[cfg(target_feature = "sse2")]
use super::Sixteen;

/// Returns the index within its block of the agent that `lane` holds after deinterleaving. The
/// agents are left in this order because sorting them would take more shuffles.
#[inline(always)]
pub(super) const fn agent_in_lane<const WIDTH: usize, const N: usize>(lane: usize) -> usize {
    match (WIDTH, N) {
        (8, 2) => [0, 1, 4, 5, 2, 3, 6, 7][lane % 8],
        (_, 2) => lane,
        // In 3D, it is the agent whose x is in this lane of one of the three interleaved registers.
        // The formula relies on `WIDTH²` being 1 modulo 3.
        _ => (lane + WIDTH * (2 * WIDTH * lane % 3)) / 3,
    }
}

impl<S: Simd> Eight<S> {
    /// Splits interleaved 2D vectors into `(x, y)`. Each 128-bit half is shuffled separately, which
    /// is cheaper than a shuffle across the whole register.
    #[inline(always)]
    pub(super) fn unzip(self, first: f32x8<S>, second: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let ((a, b), (c, d)) = (first.split(), second.split());
        let (low, high) = (a.deinterleave(c), b.deinterleave(d));
        (low.0.combine(high.0), low.1.combine(high.1))
    }

    /// Reverses [`Self::unzip`].
    #[inline(always)]
    pub(super) fn zip(self, x: f32x8<S>, y: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let ((a, b), (c, d)) = (x.split(), y.split());
        let (low, high) = (a.interleave(c), b.interleave(d));
        (low.0.combine(high.0), low.1.combine(high.1))
    }

    /// Transposes eight rows of four values. Each 128-bit half holds four of the rows.
    #[inline(always)]
    pub(super) fn transpose<'a>(self, row_of: impl Fn(usize) -> &'a [u32; 4]) -> [f32x8<S>; 4] {
        let mut rows = [f32x8::splat(self.0, 0.0); 4];
        for (index, row) in rows.iter_mut().enumerate() {
            let low = u32x4::load_array_ref(self.0, row_of(index));
            *row = low.combine(u32x4::load_array_ref(self.0, row_of(index + 4))).bitcast();
        }
        let ((a, b), (c, d)) = (self.unzip(rows[0], rows[1]), self.unzip(rows[2], rows[3]));
        let ((first, third), (second, fourth)) = (self.unzip(a, c), self.unzip(b, d));
        [first, second, third, fourth]
    }
}

#[cfg(target_feature = "sse2")]
impl<S: Simd> Sixteen<S> {
    /// Splits interleaved 2D vectors into `(x, y)`, keeping the order of the agents.
    #[inline(always)]
    pub(super) fn unzip(self, first: f32x16<S>, second: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        first.deinterleave(second)
    }

    /// Reverses [`Self::unzip`].
    #[inline(always)]
    pub(super) fn zip(self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        x.interleave(y)
    }

    /// Transposes sixteen rows of four values.
    #[inline(always)]
    pub(super) fn transpose<'a>(self, row_of: impl Fn(usize) -> &'a [u32; 4]) -> [f32x16<S>; 4] {
        let [a, b, c, d] = Eight(self.0).transpose(&row_of);
        let [e, f, g, h] = Eight(self.0).transpose(|lane| row_of(lane + 8));
        [a.combine(e), b.combine(f), c.combine(g), d.combine(h)]
    }
}
