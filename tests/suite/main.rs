//! The test suite, by subject. Each subject has up to three kinds of test:
//!
//! - `properties` must hold for any input. The fuzzer runs them too.
//! - `values` compare single calls and short runs with known results.
//! - `simulations` run closed loops and whole scenes. They check behavior, not tuning.

#[path = "../support/mod.rs"]
mod support;

mod behaviors;
mod core;
mod flocking;
#[cfg(feature = "serde")]
mod serde;
mod traffic;
mod walls;
mod wheels;
