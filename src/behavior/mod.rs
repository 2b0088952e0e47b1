//! What each urge wants. One behaviour a file.

pub(crate) mod bubble;
pub(crate) mod escape;
pub(crate) mod flee;
pub(crate) mod flock;
pub(crate) mod flock_pairs;
pub(crate) mod seek;
pub(crate) mod stacked;
