//! Where an agent can be: a field with edges, or one that wraps.

pub(crate) mod advance;
pub(crate) mod bounds;
pub(crate) mod edge_rule;
pub(crate) mod wrap;
