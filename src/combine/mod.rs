//! Combines the desired velocities of several behaviors into one, or chooses between them.

pub(crate) mod chain;
pub(crate) mod hysteresis;
pub(crate) mod priority;
pub(crate) mod switch;
