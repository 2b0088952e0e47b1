//! The test suite, by subject. Each subject has up to three kinds of test:
//!
//! - `properties` must hold for any input. The fuzzer runs them too.
//! - `values` compare single calls and short runs with known results.
//! - `simulations` run closed loops and whole scenes. They check behavior, not tuning.
//!
//! The folder `serde` is a package of its own, and its manifest says why.

#[path = "../support/mod.rs"]
mod support;

mod behaviors;
mod core;
mod flocking;
mod flow;
mod traffic;
mod walls;
mod wheels;
