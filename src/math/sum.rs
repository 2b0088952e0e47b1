use super::range::power_of_two;
use super::{Cap, VecN};

/// A running sum that skips bad terms, and keeps its direction when it overflows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sum<const N: usize> {
    total: VecN<N>,
    /// One until the sum overflows. The true sum is `total / unit²`: both factors of a weighted
    /// term may be huge, so each is shrunk.
    unit: f32,
}

impl<const N: usize> Sum<N> {
    pub(crate) const ZERO: Self = Self { total: VecN::ZERO, unit: 1.0 };
    const SHRUNK: f32 = power_of_two(-80);

    /// Adds `term * weight`, unless either is bad.
    #[inline]
    pub(crate) fn add(&mut self, term: VecN<N>, weight: f32) {
        match (self.total + term * weight).good() {
            Some(total) if !self.is_shrunk() => self.total = total,
            _ => *self = self.with_extreme(term, weight),
        }
    }

    #[inline(always)]
    fn is_shrunk(&self) -> bool {
        self.unit.to_bits() == Self::SHRUNK.to_bits()
    }

    #[cold]
    #[inline(never)]
    fn with_extreme(self, term: VecN<N>, weight: f32) -> Self {
        if !term.is_finite() || !weight.is_finite() {
            return self;
        }
        let (unit, rescale) = (Self::SHRUNK, Self::SHRUNK / self.unit);
        Self { total: self.total * rescale * rescale + term * unit * (weight * unit), unit }
    }

    /// The sum, saturated.
    #[inline]
    pub(crate) fn total(self) -> VecN<N> {
        if self.is_shrunk() { (self.total / self.unit / self.unit).saturated() } else { self.total }
    }

    /// The sum, cut to `limit`.
    #[inline]
    pub(crate) fn truncated(self, limit: f32) -> VecN<N> {
        match Cap::new(limit).cut(self.total).if_sure() {
            Some(cut) if !self.is_shrunk() => cut,
            _ => self.truncated_cold(limit),
        }
    }

    #[cold]
    #[inline(never)]
    fn truncated_cold(self, limit: f32) -> VecN<N> {
        self.polar().cut_to(limit).unwrap_or_else(|| self.total())
    }

    #[inline]
    pub(crate) fn polar(self) -> super::Polar<N> {
        let mut polar = self.total.polar();
        if self.is_shrunk() {
            polar.length = super::saturate(polar.length / self.unit / self.unit);
        }
        polar
    }
}
