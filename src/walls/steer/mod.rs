//! Steering behaviors that take walls into account.

pub(crate) mod avoid;
pub(crate) mod clearance;
mod detour;
pub(super) mod flee;
