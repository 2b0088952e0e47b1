use super::{Lanes, VecN};

/// A coordinate axis. The crate assumes no up axis, so calls that need one take it.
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
    /// The third component. A 2D vector has none, so it is left as it is.
    #[cfg_attr(feature = "serde", serde(alias = "z"))]
    Z,
}

impl<const N: usize> VecN<N> {
    /// The two components that are not `up`, in order. With no up axis they are the first two.
    #[inline]
    pub(crate) fn on_ground(self, up: Option<Axis>) -> VecN<2> {
        let [x, y, z] = self.resized().0;
        VecN(match up {
            Some(Axis::X) => [y, z],
            Some(Axis::Y) => [x, z],
            Some(Axis::Z) | None => [x, y],
        })
    }

    /// The reverse of [`Self::on_ground`], at height 0.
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

impl<const N: usize, L: Lanes> VecN<N, L> {
    /// This vector without its height, if it has an up axis.
    #[inline(always)]
    pub(crate) fn flattened(self, up: Option<Axis>) -> Self {
        let Some(up) = up else { return self };
        self.with_axis_of(Self([self.0[0].splat(0.0); N]), up)
    }

    /// This vector with its component on `axis` taken from `source`.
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
