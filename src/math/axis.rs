//! Coordinate axes, and the projection of vectors onto the ground plane of an up axis.

use super::{Lanes, VecN};

/// A coordinate axis. The crate does not assume which axis points up, so a call that needs an up
/// axis takes one as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// The first component.
    #[cfg_attr(feature = "serde", serde(alias = "x"))]
    X,
    /// The second component.
    #[cfg_attr(feature = "serde", serde(alias = "y"))]
    Y,
    /// The third component. A 2D vector has no such component, so this axis leaves it unchanged.
    #[cfg_attr(feature = "serde", serde(alias = "z"))]
    Z,
}

impl Axis {
    /// Returns `axis` if vectors of `N` dimensions have it. So `Z` gives `None` in 2D.
    #[inline]
    pub(crate) fn within<const N: usize>(axis: Option<Self>) -> Option<Self> {
        axis.filter(|&axis| (axis as usize) < N)
    }
}

impl<const N: usize> VecN<N> {
    /// Returns the two horizontal components, in order. Without an up axis, they are x and y.
    #[inline]
    pub(crate) fn on_ground(self, up: Option<Axis>) -> VecN<2> {
        let [x, y, z] = self.resized().0;
        VecN(match up {
            Some(Axis::X) => [y, z],
            Some(Axis::Y) => [x, z],
            Some(Axis::Z) | None => [x, y],
        })
    }

    /// Builds a vector at height 0 from its horizontal components. It reverses [`Self::on_ground`].
    #[inline]
    pub(crate) fn from_ground(VecN([a, b]): VecN<2>, up: Option<Axis>) -> Self {
        VecN(match up {
            Some(Axis::X) => [0.0, a, b],
            Some(Axis::Y) => [a, 0.0, b],
            Some(Axis::Z) | None => [a, b, 0.0],
        })
        .resized()
    }
}

impl VecN<3> {
    /// Rotates the axes so that `up` becomes z. Unlike [`Self::on_ground`], it keeps left and right.
    #[inline(always)]
    pub(crate) fn to_z_up(self, up: Option<Axis>) -> Self {
        let [x, y, z] = self.0;
        VecN(match up {
            Some(Axis::X) => [y, z, x],
            Some(Axis::Y) => [z, x, y],
            Some(Axis::Z) | None => [x, y, z],
        })
    }

    /// Reverses [`Self::to_z_up`]. Three such rotations change nothing.
    #[inline(always)]
    pub(crate) fn to_world(self, up: Option<Axis>) -> Self {
        self.to_z_up(up).to_z_up(up)
    }
}

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// Returns this vector with its `up` component set to zero, or unchanged if `up` is `None`.
    #[inline(always)]
    pub(crate) fn flattened(self, up: Option<Axis>) -> Self {
        let Some(up) = up else { return self };
        self.with_axis_of(Self([self.0[0].splat(0.0); N]), up)
    }

    /// Returns this vector with its component on `axis` taken from `source`.
    #[inline(always)]
    pub(crate) fn with_axis_of(mut self, source: Self, axis: Axis) -> Self {
        for index in 0..N {
            if index == axis as usize {
                self.0[index] = source.0[index];
            }
        }
        self
    }
}
