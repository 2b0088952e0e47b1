//! Flow fields.

mod dijkstra;
mod level;
pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
