//! Moves positions through a world that is open, has bounds, or wraps around.

pub(crate) mod advance;
pub(crate) mod bounds;
pub(crate) mod edge_rule;
pub(crate) mod wrap;
