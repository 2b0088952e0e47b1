//! Geometric queries of one round body against a set of walls.

pub(crate) mod adapter;
mod allowed_position;
pub(super) mod cast;
pub(super) mod context;
mod fence_recovery;
pub(crate) mod free_space;
pub(crate) mod slide;
mod step;
mod sweep;
