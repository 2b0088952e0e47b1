//! What each urge wants. One behaviour a file.

pub(crate) mod bubble;
pub(crate) mod escape;
pub(crate) mod flee;
pub(crate) mod flock;
pub(crate) mod seek;
