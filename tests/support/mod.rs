//! What the tests share. The fuzzer includes it too, without the parts that are only for tests.

pub mod contact;
pub mod input_stream;
pub mod oracle;
pub mod property;
#[cfg(test)]
pub mod property_runner;
pub mod symmetry;
#[cfg(test)]
pub mod trial;

#[cfg(test)]
mod fixtures;
#[cfg(test)]
pub use fixtures::*;
