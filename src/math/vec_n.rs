use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{Lanes, Vector};

/// The vector that formulas are written on. With wide lanes it holds one vector in each lane.
///
/// Its operators are plain IEEE arithmetic. They use index loops because `array::map` is not
/// always inlined, and a call that is left out of line loses its SIMD instruction set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VecN<const N: usize, L = f32>(pub(crate) [L; N]);

impl<const N: usize> VecN<N> {
    pub(crate) const ZERO: Self = Self([0.0; N]);

    #[inline(always)]
    pub(crate) fn of(vector: impl Vector<N>) -> Self {
        Self(vector.into())
    }

    /// Back to the caller's type.
    #[inline(always)]
    pub(crate) fn out<V: Vector<N>>(self) -> V {
        V::from(self.0)
    }

    /// Cut short, or padded with zeros. Code that is not generic keeps any vector as a 3D one.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(self) -> VecN<M> {
        let mut resized = VecN::ZERO;
        // A build for size would not unroll a loop.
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
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> L {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..N {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    /// `vector` in every lane. `any` only tells which kind of lanes.
    #[inline(always)]
    pub(crate) fn splat(any: L, vector: VecN<N>) -> Self {
        let mut lanes = [any; N];
        for (lanes, component) in lanes.iter_mut().zip(vector.0) {
            *lanes = any.splat(component);
        }
        Self(lanes)
    }

    /// Each component times the same one of `factors`.
    #[inline(always)]
    pub(crate) fn times_each(mut self, factors: Self) -> Self {
        for axis in 0..N {
            self.0[axis] = self.0[axis] * factors.0[axis];
        }
        self
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> L::Mask {
        let mut any = self.0[0];
        for axis in 1..N {
            any = any.or_bits(self.0[axis]);
        }
        any.is_zero()
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> L::Mask {
        let mut equal = self.0[0].equals(other.0[0]);
        for axis in 1..N {
            equal = equal & self.0[axis].equals(other.0[axis]);
        }
        equal
    }

    #[inline(always)]
    pub(crate) fn select(mask: L::Mask, mut yes: Self, no: Self) -> Self {
        for axis in 0..N {
            yes.0[axis] = L::select(mask, yes.0[axis], no.0[axis]);
        }
        yes
    }

    /// This vector in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    pub(crate) fn masked(mut self, mask: L::Mask) -> Self {
        for axis in 0..N {
            self.0[axis] = self.0[axis].masked(mask);
        }
        self
    }
}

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
