//! One wish out of many.

pub(crate) mod chain;
pub(crate) mod hysteresis;
pub(crate) mod priority;
pub(crate) mod switch;
