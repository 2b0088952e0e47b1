//! The classic behaviors.

pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
