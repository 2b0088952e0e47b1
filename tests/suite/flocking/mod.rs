//! Flocks, predators, bubbles, the senses and the grid.

pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
