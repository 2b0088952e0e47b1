//! A weighted sum of vectors that tolerates overflow and non-finite terms.

use super::range::power_of_two;
use super::{Lanes, LengthLimit, VecN};

/// A running sum that skips non-finite terms, and keeps its direction when it overflows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorSum<const N: usize> {
    /// The sum. It is NaN after an overflow, which sends every later operation to its cold path.
    total: VecN<N>,
    /// After an overflow, the sum times `DOWNSCALE²`. A term and its weight may both be huge, so
    /// each of them is scaled by [`DOWNSCALE`].
    scaled_total: VecN<N>,
}

/// The factor that keeps a huge term or weight in range.
const DOWNSCALE: f32 = power_of_two(-80);

impl<const N: usize> VectorSum<N> {
    pub(crate) const ZERO: Self = Self { total: VecN::ZERO, scaled_total: VecN::ZERO };

    /// Adds `term * weight`, unless either is non-finite.
    #[inline]
    pub(crate) fn add(&mut self, term: VecN<N>, weight: f32) {
        match (self.total + term * weight).finite() {
            Some(total) => self.total = total,
            None => *self = self.add_cold(term, weight),
        }
    }

    #[inline(always)]
    fn has_overflowed(&self) -> bool {
        !Lanes::is_finite(self.total.0[0])
    }

    /// Handles an addition whose plain result is non-finite. It skips a non-finite term or weight,
    /// and otherwise continues the sum at the reduced scale.
    #[cold]
    #[inline(never)]
    fn add_cold(self, term: VecN<N>, weight: f32) -> Self {
        if !term.is_finite() || !weight.is_finite() {
            return self;
        }
        let scaled_total = if self.has_overflowed() {
            self.scaled_total
        } else {
            self.total * DOWNSCALE * DOWNSCALE
        };
        Self {
            total: VecN([f32::NAN; N]),
            scaled_total: scaled_total + term * DOWNSCALE * (weight * DOWNSCALE),
        }
    }

    /// Returns the sum. A component that overflows saturates.
    #[inline]
    pub(crate) fn total(self) -> VecN<N> {
        if self.has_overflowed() {
            (self.scaled_total / DOWNSCALE / DOWNSCALE).saturated()
        } else {
            self.total
        }
    }

    /// Returns the sum, shortened to the length `limit` if it is longer.
    #[inline]
    pub(crate) fn truncated(self, limit: f32) -> VecN<N> {
        match LengthLimit::new(limit).truncate(self.total).if_valid() {
            Some(truncated) => truncated,
            None => self.truncated_cold(limit),
        }
    }

    #[cold]
    #[inline(never)]
    fn truncated_cold(self, limit: f32) -> VecN<N> {
        self.polar().truncated_to(limit).unwrap_or_else(|| self.total())
    }

    /// Returns the direction and length of the sum. The direction is correct even after an
    /// overflow.
    #[inline]
    pub(crate) fn polar(self) -> super::Polar<N> {
        let mut polar = if self.has_overflowed() { self.scaled_total } else { self.total }.polar();
        if self.has_overflowed() {
            polar.length = super::saturate(polar.length / DOWNSCALE / DOWNSCALE);
        }
        polar
    }
}
