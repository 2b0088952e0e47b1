use super::range::power_of_two;
use super::{Lanes, LengthLimit, VecN};

/// A running sum that skips bad terms, and keeps its direction when it overflows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorSum<const N: usize> {
    /// NaN once the sum has overflowed, which sends every later step to its cold path.
    total: VecN<N>,
    /// From then on, the sum times `UNIT²`: both factors of a weighted term may be huge, so each
    /// is shrunk.
    shrunk: VecN<N>,
}

const UNIT: f32 = power_of_two(-80);

impl<const N: usize> VectorSum<N> {
    pub(crate) const ZERO: Self = Self { total: VecN::ZERO, shrunk: VecN::ZERO };

    /// Adds `term * weight`, unless either is bad.
    #[inline]
    pub(crate) fn add(&mut self, term: VecN<N>, weight: f32) {
        match (self.total + term * weight).finite() {
            Some(total) => self.total = total,
            None => *self = self.with_extreme(term, weight),
        }
    }

    #[inline(always)]
    fn is_shrunk(&self) -> bool {
        !Lanes::is_finite(self.total.0[0])
    }

    #[cold]
    #[inline(never)]
    fn with_extreme(self, term: VecN<N>, weight: f32) -> Self {
        if !term.is_finite() || !weight.is_finite() {
            return self;
        }
        let shrunk = if self.is_shrunk() { self.shrunk } else { self.total * UNIT * UNIT };
        Self { total: VecN([f32::NAN; N]), shrunk: shrunk + term * UNIT * (weight * UNIT) }
    }

    /// The sum, saturated.
    #[inline]
    pub(crate) fn total(self) -> VecN<N> {
        if self.is_shrunk() { (self.shrunk / UNIT / UNIT).saturated() } else { self.total }
    }

    /// The sum, cut to `limit`.
    #[inline]
    pub(crate) fn truncated(self, limit: f32) -> VecN<N> {
        match LengthLimit::new(limit).truncate(self.total).if_valid() {
            Some(cut) => cut,
            None => self.truncated_cold(limit),
        }
    }

    #[cold]
    #[inline(never)]
    fn truncated_cold(self, limit: f32) -> VecN<N> {
        self.polar().truncated_to(limit).unwrap_or_else(|| self.total())
    }

    #[inline]
    pub(crate) fn polar(self) -> super::Polar<N> {
        let mut polar = if self.is_shrunk() { self.shrunk } else { self.total }.polar();
        if self.is_shrunk() {
            polar.length = super::saturate(polar.length / UNIT / UNIT);
        }
        polar
    }
}
