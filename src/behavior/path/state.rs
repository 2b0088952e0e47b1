//! What a path keeps between frames, as plain data.

use super::drift::DriftCompensation;
use crate::error::Error;

/// An agent's progress along a [`Path`](super::Path), without the borrowed points: its segment, and
/// what the path has learned about a [current](crate::guide::behaviors#paths-in-a-current).
///
/// Keep it in a component or a saved game. A path that is rebuilt
/// [with this state](super::Path::with_state) continues with bit-identical results. The default
/// state is that of a new path.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PathState {
    pub(super) segment: usize,
    pub(super) drift: DriftCompensation,
}

impl PathState {
    /// Returns the state as integers, for saving it without serde.
    #[must_use]
    pub fn to_bits(self) -> [u32; 20] {
        let mut bits = [u32::try_from(self.segment).unwrap_or(u32::MAX); 20];
        let [_, drift @ ..] = &mut bits;
        *drift = self.drift.to_numbers().map(f32::to_bits);
        bits
    }

    /// Restores a state from [`to_bits`](Self::to_bits).
    ///
    /// # Errors
    /// Returns an error if the bits hold a non-finite number, which no state does.
    pub fn from_bits([segment, drift @ ..]: [u32; 20]) -> Result<Self, Error> {
        let drift = DriftCompensation::from_numbers(drift.map(f32::from_bits))
            .ok_or(Error::new("PathState: `bits` must come from `to_bits`"))?;
        Ok(Self { segment: usize::try_from(segment).unwrap_or(usize::MAX), drift })
    }
}

impl Default for PathState {
    fn default() -> Self {
        Self { segment: 0, drift: DriftCompensation::NONE }
    }
}

impl PartialEq for PathState {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}
