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
