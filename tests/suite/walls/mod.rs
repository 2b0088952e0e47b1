//! Walls and fences, and steering among them.

#[cfg(test)]
mod levels;
pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
