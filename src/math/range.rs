//! The one place that handles overflow and underflow.
//!
//! Squares leave the range of `f32` long before the vectors do. Kernels vouch for *ordinary*
//! sizes only. All other code takes lengths and directions from [`Polar`], which rescales.

use super::{Exact, FastResult, Lanes, Root, VecN, sqrt};

pub(crate) const fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

// An ordinary length (about 1e-9 to 1e9) times an ordinary factor (1e-6 to 1e9) can be squared.
const SMALLEST_SQUARE: f32 = power_of_two(-60);
const LARGEST_SQUARE: f32 = power_of_two(60);
const SMALLEST_FACTOR: f32 = power_of_two(-20);
const LARGEST_FACTOR: f32 = power_of_two(30);

/// The squares from which [`Polar`] needs no rescaling.
pub(super) const POLAR_SQUARES: [f32; 2] = [power_of_two(-100), power_of_two(126)];

/// The squared length, where it is ordinary. Zero vectors are common, so they count as ordinary
/// with the smallest square: dividing by that leaves them zero.
#[inline(always)]
pub(crate) fn ordinary_square<const N: usize, L: Lanes>(vector: VecN<N, L>) -> FastResult<L, L> {
    let square = vector.dot(vector);
    let ordinary = square.within(SMALLEST_SQUARE, LARGEST_SQUARE);
    if L::shortcut(ordinary) {
        return FastResult { value: square, valid: ordinary };
    }
    FastResult {
        value: square.at_least(square.splat(SMALLEST_SQUARE)),
        valid: ordinary | vector.is_zero(),
    }
}

/// Whether a speed or a limit is positive and of ordinary size.
#[inline(always)]
pub(crate) fn ordinary_factor<L: Lanes>(factor: L) -> L::Mask {
    factor.within(SMALLEST_FACTOR, LARGEST_FACTOR)
}

/// Holds an overflowed value to the largest finite one.
#[inline]
pub(crate) fn saturate(value: f32) -> f32 {
    let infinite = value.abs().to_bits() == f32::INFINITY.to_bits();
    f32::from_bits(value.to_bits().wrapping_sub(u32::from(infinite)))
}

/// An exact factor, nearly always one, after which sums and differences of a few of these finite
/// vectors have a finite length.
#[inline]
pub(crate) fn headroom<const N: usize>(vectors: &[VecN<N>]) -> f32 {
    let mut components = vectors.iter().flat_map(|vector| vector.0);
    let huge = components.any(|component| component.abs().within(power_of_two(123), f32::MAX));
    if huge { power_of_two(-5) } else { 1.0 }
}

/// A finite vector of any size, as a direction and a length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polar<const N: usize> {
    /// Unit length with no component above one, or zero for the zero vector.
    pub(crate) direction: VecN<N>,
    /// Saturates at `f32::MAX`.
    pub(crate) length: f32,
}

impl<const N: usize> Polar<N> {
    /// The offset between two finite points, even if it overflows.
    #[inline]
    pub(crate) fn between(from: VecN<N>, to: VecN<N>) -> Self {
        Self::ordinary::<Exact>(to - from).unwrap_or_else(|| Self::rescaled(from, to))
    }

    #[inline]
    pub(crate) fn of<R: Root<f32>>(vector: VecN<N>) -> Self {
        Self::ordinary::<R>(vector).unwrap_or_else(|| Self::rescaled(VecN::ZERO, vector))
    }

    #[inline(always)]
    fn ordinary<R: Root<f32>>(vector: VecN<N>) -> Option<Self> {
        let square = vector.dot(vector);
        if square.within(POLAR_SQUARES[0], POLAR_SQUARES[1]) {
            let length = R::of(square);
            Some(Self { direction: vector / length, length })
        } else {
            None
        }
    }

    /// The same as [`Self::between`], out of line, for cold paths that should cost little flash.
    #[cold]
    #[inline(never)]
    pub(crate) fn rescaled(from: VecN<N>, to: VecN<N>) -> Self {
        let (offset, stretch) = match (to - from).finite() {
            Some(offset) => (offset, 1.0),
            None => (to * 0.5 - from * 0.5, 2.0),
        };
        let largest = offset.0.iter().fold(0.0, |largest, part| part.abs().at_least(largest));
        if largest.is_zero() {
            return Self { direction: VecN::ZERO, length: 0.0 };
        }
        let shape = offset / largest;
        let size = sqrt(shape.dot(shape));
        Self { direction: shape / size, length: saturate(size * largest * stretch) }
    }

    /// The vector cut to `limit`, or `None` if it is short enough as it is.
    #[inline]
    pub(crate) fn truncated_to(self, limit: f32) -> Option<VecN<N>> {
        // A saturated length stands for a longer one.
        let too_long = self.length > limit || (self.length == f32::MAX && limit == f32::MAX);
        too_long.then(|| self.direction * limit)
    }
}

/// These take finite vectors of any size.
impl<const N: usize> VecN<N> {
    #[inline]
    pub(crate) fn polar(self) -> Polar<N> {
        Polar::of::<Exact>(self)
    }

    #[inline]
    pub(crate) fn truncated(self, limit: f32) -> Self {
        self.polar().truncated_to(limit).unwrap_or(self)
    }

    /// Holds overflowed components to the largest finite value.
    #[inline]
    pub(crate) fn saturated(mut self) -> Self {
        for component in &mut self.0 {
            *component = saturate(*component);
        }
        self
    }
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Whether it is good, and too small to need [`headroom`].
    #[inline(always)]
    pub(crate) fn is_moderate(self) -> L::Mask {
        let mut moderate = self.0[0].abs().within(0.0, power_of_two(122));
        for axis in 1..N {
            moderate = moderate & self.0[axis].abs().within(0.0, power_of_two(122));
        }
        moderate
    }

    /// Zeroes each component that is subnormal here and in `goal`. A decay would stick there, and
    /// slow all later arithmetic.
    #[inline(always)]
    pub(crate) fn settled_on(mut self, goal: Self) -> Self {
        for axis in 0..N {
            let component = self.0[axis];
            let exponents =
                component.or_bits(goal.0[axis]).and_bits(component.splat(f32::INFINITY));
            let zero = component.and_bits(component.splat(-0.0));
            self.0[axis] = L::select(exponents.is_zero(), zero, component);
        }
        self
    }
}
