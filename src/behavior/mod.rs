//! What each urge wants. One behaviour a file.

pub(crate) mod flee;
pub(crate) mod seek;
