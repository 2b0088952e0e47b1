//! The crate's internal vector type, and its arithmetic.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{Lanes, Vector};

/// The `N`-dimensional vector that the formulas use. With SIMD lanes as `L`, each component is a
/// register, and the type holds one vector per lane.
///
/// Its operators are plain IEEE 754 arithmetic. They use index loops because `array::map` is not
/// always inlined, and a function that is not inlined is compiled without the SIMD instruction set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct VecN<const N: usize, L = f32>(pub(crate) [L; N]);

impl<const N: usize> VecN<N> {
    pub(crate) const ZERO: Self = Self([0.0; N]);

    /// Converts from the caller's vector type, without checking the components.
    #[inline(always)]
    pub(crate) fn of(vector: impl Vector<N>) -> Self {
        Self(vector.into())
    }

    /// Converts to the caller's vector type.
    #[inline(always)]
    pub(crate) fn out<V: Vector<N>>(self) -> V {
        V::from(self.0)
    }
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Returns the zero vector. The value of `witness` is unused, as in [`Self::splat`].
    #[inline(always)]
    pub(crate) fn zero(witness: L) -> Self {
        Self([witness.splat(0.0); N])
    }

    /// Converts to `M` dimensions by dropping components or padding with zeros. Code that is not
    /// generic over the dimension uses it to store any vector as a 3D one.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(self) -> VecN<M, L> {
        let mut resized = VecN::zero(self.0[0]);
        // The copies are unrolled by hand, because a build optimized for size would keep a loop.
        let mut copy = |axis: usize| {
            if let (Some(to), Some(&from)) = (resized.0.get_mut(axis), self.0.get(axis)) {
                *to = from;
            }
        };
        copy(0);
        copy(1);
        copy(2);
        resized
    }

    /// Returns the vector in one lane.
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> VecN<N> {
        let mut vector = VecN::ZERO;
        for axis in 0..N {
            vector.0[axis] = self.0[axis].lane(lane);
        }
        vector
    }

    #[inline(always)]
    pub(crate) fn set_lane(&mut self, lane: usize, vector: VecN<N>) {
        for axis in 0..N {
            self.0[axis].set_lane(lane, vector.0[axis]);
        }
    }

    /// Multiplies by a factor that is the same in every lane.
    #[inline(always)]
    pub(crate) fn times(self, factor: f32) -> Self {
        self * self.0[0].splat(factor)
    }

    /// Returns the largest absolute value of any component. It ignores NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn max_abs(self) -> L {
        let mut largest = self.0[0].splat(0.0);
        for axis in 0..N {
            largest = largest.maximum(self.0[axis].abs());
        }
        largest
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> L {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..N {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    /// Returns `vector` in every lane. The value of `witness` is unused: it only selects the type
    /// of the lanes.
    #[inline(always)]
    pub(crate) fn splat(witness: L, vector: VecN<N>) -> Self {
        let mut lanes = [witness; N];
        for (lanes, component) in lanes.iter_mut().zip(vector.0) {
            *lanes = witness.splat(component);
        }
        Self(lanes)
    }

    /// Returns the component-wise product.
    #[inline(always)]
    pub(crate) fn mul_components(mut self, factors: Self) -> Self {
        for axis in 0..N {
            self.0[axis] = self.0[axis] * factors.0[axis];
        }
        self
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> L::Mask {
        let mut combined_bits = self.0[0];
        for axis in 1..N {
            combined_bits = combined_bits.or_bits(self.0[axis]);
        }
        combined_bits.is_zero()
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> L::Mask {
        let mut equal = self.0[0].equals(other.0[0]);
        for axis in 1..N {
            equal = equal & self.0[axis].equals(other.0[axis]);
        }
        equal
    }

    /// Returns `if_true` in the lanes where `mask` is true, and `if_false` in the others.
    #[inline(always)]
    pub(crate) fn select(mask: L::Mask, mut if_true: Self, if_false: Self) -> Self {
        for axis in 0..N {
            if_true.0[axis] = L::select(mask, if_true.0[axis], if_false.0[axis]);
        }
        if_true
    }

    /// Takes `value` in the lanes where `mask` is true. See [`Lanes::assign`].
    #[inline(always)]
    pub(crate) fn assign(&mut self, mask: L::Mask, value: Self) {
        for axis in 0..N {
            self.0[axis].assign(mask, value.0[axis]);
        }
    }

    /// Returns this vector in the lanes where `mask` is true, and zero in the others.
    #[inline(always)]
    pub(crate) fn masked(mut self, mask: L::Mask) -> Self {
        for axis in 0..N {
            self.0[axis] = self.0[axis].masked(mask);
        }
        self
    }
}

/// Implements a binary operator for [`VecN`], one component at a time.
macro_rules! operator {
    ($name:ident, $method:ident, $other:ident: $type:ty, $axis:ident => $operand:expr) => {
        impl<const N: usize, L: Lanes> $name<$type> for VecN<N, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, $other: $type) -> Self {
                for $axis in 0..N {
                    self.0[$axis] = self.0[$axis].$method($operand);
                }
                self
            }
        }
    };
}

operator!(Add, add, other: Self, axis => other.0[axis]);
operator!(Sub, sub, other: Self, axis => other.0[axis]);
operator!(Mul, mul, factor: L, axis => factor);
operator!(Div, div, divisor: L, axis => divisor);

impl<const N: usize, L: Lanes> Neg for VecN<N, L> {
    type Output = Self;

    #[inline(always)]
    fn neg(mut self) -> Self {
        for axis in 0..N {
            self.0[axis] = -self.0[axis];
        }
        self
    }
}
