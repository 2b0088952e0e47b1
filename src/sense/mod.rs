//! Perception: finding nearby agents, testing what an agent can see, and timing its decisions.

pub(crate) mod grid;
pub(crate) mod nearest;
pub(crate) mod timer;
pub(crate) mod vision;
