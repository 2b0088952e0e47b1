//! Local collision avoidance in crowds.

#[cfg(test)]
mod goals;
#[cfg(test)]
mod knock_backs;
pub mod properties;
#[cfg(test)]
mod simulations;
#[cfg(test)]
mod values;
