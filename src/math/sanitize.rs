//! Decides how the crate treats invalid input: non-finite vectors, and scalars that are negative or
//! non-finite.

use super::{Lanes, Polar, VecN, Vector};

impl<const N: usize, L: Lanes> VecN<N, L> {
    #[inline(always)]
    pub(crate) fn is_finite(self) -> L::Mask {
        let mut finite = self.0[0].is_finite();
        for axis in 1..N {
            finite = finite & self.0[axis].is_finite();
        }
        finite
    }

    /// Returns this vector, or the zero vector if any component is NaN or infinite.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finite_or_zero(self) -> Self {
        self.masked(self.is_finite())
    }
}

impl<const N: usize> VecN<N> {
    /// Returns this vector, or `None` if any component is NaN or infinite.
    #[inline(always)]
    pub(crate) fn finite(self) -> Option<Self> {
        if self.is_finite() { Some(self) } else { None }
    }
}

/// Converts the caller's vector, or returns `None` if it is non-finite.
#[inline(always)]
pub(crate) fn vector<const N: usize>(vector: impl Vector<N>) -> Option<VecN<N>> {
    VecN::of(vector).finite()
}

/// Normalizes the caller's vector, or returns zero if it is zero or non-finite.
#[inline]
pub(crate) fn direction<const N: usize>(vector: impl Vector<N>) -> VecN<N> {
    VecN::of(vector).finite_or_zero().polar().direction
}

/// Returns the direction and length of `to - from`, or `None` if either point is non-finite.
#[inline]
pub(crate) fn offset<V: Vector<N>, const N: usize>(from: V, to: V) -> Option<Polar<N>> {
    Some(Polar::between(vector(from)?, vector(to)?))
}

/// Sanitizes a limit or a radius. A negative or NaN value is treated as zero, and `+inf` is kept.
#[inline(always)]
pub(crate) const fn limit(limit: f32) -> f32 {
    if limit.to_bits() <= f32::INFINITY.to_bits() { limit } else { 0.0 }
}

/// Sanitizes a speed or a duration. A negative or non-finite value is treated as zero.
#[inline(always)]
pub(crate) const fn speed(speed: f32) -> f32 {
    if speed.to_bits() < f32::INFINITY.to_bits() { speed } else { 0.0 }
}

/// Returns the time step if it is positive and finite, and `None` otherwise.
#[inline(always)]
pub(crate) fn time_step(dt: f32) -> Option<f32> {
    dt.within(f32::from_bits(1), f32::MAX).then_some(dt)
}

/// Runs `formula`, and returns the zero vector if it gives `None`. The formula can therefore reject
/// non-finite input with `?`.
#[inline(always)]
pub(crate) fn or_zero<V: Vector<N>, const N: usize>(
    formula: impl FnOnce() -> Option<VecN<N>>,
) -> V {
    formula().unwrap_or(VecN::ZERO).out()
}
