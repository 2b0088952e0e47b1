//! Steering behaviors, which compute how one agent wants to move. Each behavior has its own file.

pub(crate) mod arrive;
pub(crate) mod bubble;
pub(crate) mod coincident;
pub(crate) mod escape;
pub(crate) mod flee;
pub(crate) mod flee_along_wall;
pub(crate) mod flock;
pub(crate) mod flock_pairs;
pub(crate) mod path;
pub(crate) mod pursue;
pub(crate) mod seek;
pub(crate) mod wander;
