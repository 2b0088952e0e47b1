//! Seek, flee, chains, the switch, the motor, the edge rule, and their calls over slices.

pub mod properties;
#[cfg(test)]
pub mod simulations;
#[cfg(test)]
mod values;
