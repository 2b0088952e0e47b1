//! The new velocity, with the edge rule last.

pub(crate) mod bounds;
mod braking;
pub(crate) mod edge_rule;
pub(crate) mod motor;
pub(crate) mod turn;
