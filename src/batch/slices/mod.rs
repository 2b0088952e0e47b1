//! Calls over slices, in which each agent stands alone.

mod advance;
mod body;
mod capped;
mod chain;
mod dispatch;
mod edge;
mod rule;
#[cfg(test)]
mod tests;
mod tiles;
mod velocity;
mod walk;

pub use advance::advance;
pub use body::{drive, turn};
pub use capped::{flee_capped, seek_capped};
pub use chain::chain;
pub use edge::{slide, step};
pub use velocity::{flee_velocity, seek_velocity};
