//! One wish out of many.

pub(crate) mod chain;
pub(crate) mod switch;
