//! Wheeled bodies and formation slots.

pub mod properties;
#[cfg_attr(not(test), allow(dead_code, reason = "the simulations use the rest"))]
mod robot;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
pub mod vehicle_properties;
#[cfg(test)]
mod vehicle_values;
