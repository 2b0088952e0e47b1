//! Wheeled bodies and formation slots.

pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
