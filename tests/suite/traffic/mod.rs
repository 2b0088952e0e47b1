//! Local collision avoidance in crowds.

pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
