//! The one place that decides what bad input counts as.

use super::{Lanes, Polar, VecN, Vector};

impl<const N: usize> VecN<N> {
    #[inline(always)]
    pub(crate) fn is_finite(self) -> bool {
        let mut finite = true;
        for component in self.0 {
            finite &= Lanes::is_finite(component);
        }
        finite
    }

    /// `None` if any component is NaN or infinite.
    #[inline(always)]
    pub(crate) fn finite(self) -> Option<Self> {
        if self.is_finite() { Some(self) } else { None }
    }

    #[inline(always)]
    pub(crate) fn finite_or_zero(self) -> Self {
        self.finite().unwrap_or(Self::ZERO)
    }
}

/// The caller's vector, unless it is bad.
#[inline(always)]
pub(crate) fn vector<const N: usize>(vector: impl Vector<N>) -> Option<VecN<N>> {
    VecN::of(vector).finite()
}

/// The unit vector along the caller's, or zero if that is zero or bad.
#[inline]
pub(crate) fn direction<const N: usize>(vector: impl Vector<N>) -> VecN<N> {
    VecN::of(vector).finite_or_zero().polar().direction
}

/// The offset between two of the caller's points, unless either is bad.
#[inline]
pub(crate) fn offset<V: Vector<N>, const N: usize>(from: V, to: V) -> Option<Polar<N>> {
    Some(Polar::between(vector(from)?, vector(to)?))
}

/// A limit or a radius: negative and NaN count as zero, and `+inf` stays.
#[inline(always)]
pub(crate) const fn limit(limit: f32) -> f32 {
    if limit.to_bits() <= f32::INFINITY.to_bits() { limit } else { 0.0 }
}

/// A speed or a duration: negative and bad count as zero.
#[inline(always)]
pub(crate) const fn speed(speed: f32) -> f32 {
    if speed.to_bits() < f32::INFINITY.to_bits() { speed } else { 0.0 }
}

/// A time step, if it is positive and finite.
#[inline(always)]
pub(crate) fn time_step(dt: f32) -> Option<f32> {
    dt.within(f32::from_bits(1), f32::MAX).then_some(dt)
}

/// Runs a formula that gives up with `?` on bad input, and gives zero in that case.
#[inline(always)]
pub(crate) fn or_zero<V: Vector<N>, const N: usize>(
    formula: impl FnOnce() -> Option<VecN<N>>,
) -> V {
    formula().unwrap_or(VecN::ZERO).out()
}
