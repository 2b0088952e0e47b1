//! Local collision avoidance in crowds.

#[cfg(test)]
mod goals;
pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
