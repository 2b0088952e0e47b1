//! Handles overflow and underflow for the rest of the crate.
//!
//! A squared length leaves the range of `f32` long before the vector does. Kernels are therefore
//! valid only for *ordinary* magnitudes: lengths from about 1e-9 to 1e9, and factors such as speeds
//! from about 1e-6 to 1e9. All other code takes lengths and directions from [`Polar`], which
//! rescales the vector when necessary.

use super::{Exact, FastResult, Lanes, Root, VecN, sqrt, vectorized};

/// Returns `2^exponent`, for an exponent in `-126..=127`.
pub(crate) const fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

// These are the limits of the ordinary magnitudes. The product of an ordinary length and an
// ordinary factor can be squared without overflow or underflow.
const MIN_ORDINARY_SQUARE: f32 = power_of_two(-60);
const MAX_ORDINARY_SQUARE: f32 = power_of_two(60);
const MIN_ORDINARY_FACTOR: f32 = power_of_two(-20);
const MAX_ORDINARY_FACTOR: f32 = power_of_two(30);

/// The smallest and largest squared length for which [`Polar`] needs no rescaling.
pub(super) const SAFE_SQUARE_RANGE: [f32; 2] = [power_of_two(-100), power_of_two(126)];

/// Returns the squared length, which is valid if the length is ordinary or zero.
///
/// Zero vectors are common, so they stay on the fast path. They are given the smallest ordinary
/// square, so that dividing them by their length gives zero instead of NaN.
#[inline(always)]
pub(crate) fn ordinary_square<const N: usize, L: Lanes>(vector: VecN<N, L>) -> FastResult<L, L> {
    let square = vector.dot(vector);
    let ordinary = square.within(MIN_ORDINARY_SQUARE, MAX_ORDINARY_SQUARE);
    if L::exits_early(ordinary) {
        return FastResult { value: square, valid: ordinary };
    }
    FastResult {
        value: square.at_least(square.splat(MIN_ORDINARY_SQUARE)),
        valid: ordinary | vector.is_zero(),
    }
}

/// Tests whether a speed or a limit is positive and of ordinary magnitude.
#[inline(always)]
pub(crate) fn ordinary_factor<L: Lanes>(factor: L) -> L::Mask {
    factor.within(MIN_ORDINARY_FACTOR, MAX_ORDINARY_FACTOR)
}

/// Replaces `±inf` with `±f32::MAX`, and returns any other value unchanged.
#[inline]
pub(crate) fn saturate(value: f32) -> f32 {
    let infinite = value.abs().to_bits() == f32::INFINITY.to_bits();
    f32::from_bits(value.to_bits().wrapping_sub(u32::from(infinite)))
}

/// Returns a scale factor that prevents overflow: after scaling, sums and differences of a few of
/// these finite vectors have a finite length.
///
/// The factor is 1 unless a component reaches 2¹²³. It is a power of two, so the scaling is exact.
#[inline]
pub(crate) fn headroom<const N: usize>(vectors: &[VecN<N>]) -> f32 {
    let mut components = vectors.iter().flat_map(|vector| vector.0);
    let huge = components.any(|component| component.abs().within(power_of_two(123), f32::MAX));
    if huge { power_of_two(-5) } else { 1.0 }
}

/// A finite vector of any magnitude, split into a direction and a length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polar<const N: usize, L = f32> {
    /// A unit vector with no component above 1 in magnitude, or zero for the zero vector.
    pub(crate) direction: VecN<N, L>,
    /// The length, which saturates at `f32::MAX`.
    pub(crate) length: L,
}

impl<const N: usize, L: Lanes> Polar<N, L> {
    /// Returns the direction and length of `to - from` for two finite points, even if the
    /// subtraction overflows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn between(from: VecN<N, L>, to: VecN<N, L>) -> Self {
        if L::WIDTH == 1 {
            return Polar::between_scalars(from.lane(0), to.lane(0)).splat(to.0[0]);
        }
        let offset = to - from;
        let square = offset.dot(offset);
        let is_safe = square.within(SAFE_SQUARE_RANGE[0], SAFE_SQUARE_RANGE[1]);
        let length = square.sqrt();
        let polar = Self { direction: (offset / length).masked(is_safe), length };
        if L::all(is_safe | offset.is_zero()) {
            polar
        } else {
            polar.with_rescaled(from, to, !is_safe)
        }
    }

    /// Replaces some lanes with the result of [`Polar::rescaled`].
    #[cold]
    #[inline(never)]
    fn with_rescaled(mut self, from: VecN<N, L>, to: VecN<N, L>, lanes: L::Mask) -> Self {
        for lane in L::lanes_in(lanes) {
            let Polar { direction, length } = Polar::rescaled(from.lane(lane), to.lane(lane));
            self.direction.set_lane(lane, direction);
            self.length.set_lane(lane, length);
        }
        self
    }

    /// Tests whether the vector is longer than `limit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn exceeds(self, limit: L) -> L::Mask {
        // A saturated length may stand for a greater one, so it exceeds even a limit of `f32::MAX`.
        limit.less_than(self.length)
            | self.length.within(f32::MAX, f32::MAX) & limit.within(f32::MAX, f32::MAX)
    }
}

impl<const N: usize> Polar<N> {
    #[inline(always)]
    fn splat<L: Lanes>(self, witness: L) -> Polar<N, L> {
        Polar {
            direction: VecN::splat(witness, self.direction),
            length: witness.splat(self.length),
        }
    }

    #[inline]
    fn between_scalars(from: VecN<N>, to: VecN<N>) -> Self {
        Self::without_rescaling::<Exact>(to - from).unwrap_or_else(|| Self::rescaled(from, to))
    }

    /// Returns the direction and length of a finite vector. It uses the square root `R`, unless the
    /// vector needs rescaling.
    #[inline]
    pub(crate) fn of<R: Root<f32>>(vector: VecN<N>) -> Self {
        Self::without_rescaling::<R>(vector).unwrap_or_else(|| Self::rescaled(VecN::ZERO, vector))
    }

    /// Computes the direction and length directly. Returns `None` if the squared length is outside
    /// [`SAFE_SQUARE_RANGE`], as it is for the zero vector.
    #[inline(always)]
    fn without_rescaling<R: Root<f32>>(vector: VecN<N>) -> Option<Self> {
        let square = vector.dot(vector);
        if square.within(SAFE_SQUARE_RANGE[0], SAFE_SQUARE_RANGE[1]) {
            let length = R::of(square);
            Some(Self { direction: vector / length, length })
        } else {
            None
        }
    }

    /// Returns the direction and length of `to - from`, like [`Self::between`]. It divides by the
    /// largest component first, so that the squared length cannot overflow or underflow.
    ///
    /// It is never inlined, so a cold path can call it at little cost in flash.
    #[cold]
    #[inline(never)]
    pub(crate) fn rescaled(from: VecN<N>, to: VecN<N>) -> Self {
        let (offset, scale) = match (to - from).finite() {
            Some(offset) => (offset, 1.0),
            None => (to * 0.5 - from * 0.5, 2.0),
        };
        let largest =
            offset.0.iter().fold(0.0, |largest, component| component.abs().at_least(largest));
        if largest.is_zero() {
            return Self { direction: VecN::ZERO, length: 0.0 };
        }
        let scaled = offset / largest;
        let scaled_length = sqrt(scaled.dot(scaled));
        Self {
            direction: scaled / scaled_length,
            length: saturate(scaled_length * largest * scale),
        }
    }

    /// Returns the vector shortened to the length `limit`, or `None` if it is already within the
    /// limit.
    #[inline]
    pub(crate) fn truncated_to(self, limit: f32) -> Option<VecN<N>> {
        self.exceeds(limit).then(|| self.direction * limit)
    }
}

/// These methods accept finite vectors of any magnitude.
impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Returns the direction and length of this vector.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn polar(self) -> Polar<N, L> {
        if L::WIDTH == 1 {
            return Polar::of::<Exact>(self.lane(0)).splat(self.0[0]);
        }
        Polar::between(Self::zero(self.0[0]), self)
    }

    /// Shortens this vector to the length `limit` if it is longer.
    // On a microcontroller, flash matters more than the few instructions that inlining saves.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_os = "none")), inline)]
    pub(crate) fn truncated(self, limit: L) -> Self {
        vectorized!(limit, {
            let polar = self.polar();
            let is_too_long = polar.exceeds(limit);
            if L::exits_early(!is_too_long) {
                return self;
            }
            Self::select(is_too_long, polar.direction * limit, self)
        })
    }
}

impl<const N: usize> VecN<N> {
    /// Replaces each component that overflowed to `±inf` with `±f32::MAX`.
    #[inline]
    pub(crate) fn saturated(mut self) -> Self {
        for component in &mut self.0 {
            *component = saturate(*component);
        }
        self
    }
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Tests whether this vector is finite and small enough to need no [`headroom`].
    #[inline(always)]
    pub(crate) fn needs_no_headroom(self) -> L::Mask {
        let mut moderate = self.0[0].abs().within(0.0, power_of_two(122));
        for axis in 1..N {
            moderate = moderate & self.0[axis].abs().within(0.0, power_of_two(122));
        }
        moderate
    }

    /// Flushes a component to zero, keeping its sign, if it is subnormal or zero both in this
    /// vector and in `goal`.
    ///
    /// An exponential decay toward zero would otherwise get stuck at a subnormal value, which slows
    /// all later arithmetic.
    #[inline(always)]
    pub(crate) fn flush_subnormals(mut self, goal: Self) -> Self {
        for axis in 0..N {
            let component = self.0[axis];
            // The bits of infinity mask the exponent field, and those of -0.0 mask the sign.
            let exponents =
                component.or_bits(goal.0[axis]).and_bits(component.splat(f32::INFINITY));
            let signed_zero = component.and_bits(component.splat(-0.0));
            self.0[axis] = L::select(exponents.is_zero(), signed_zero, component);
        }
        self
    }
}
