//! Avoidance behaviors. Each takes a desired velocity and returns a safer one.

pub(crate) mod agents;
pub(crate) mod approach;
pub(crate) mod contain;
pub(crate) mod obstacles;
pub(crate) mod veer;
