//! What the firmware programs share. `run` builds and runs them.
#![no_std]

#[cfg(any(unix, windows))]
extern crate std;

pub mod board;
#[cfg(feature = "micromath")]
pub mod costs;
pub mod every_call;
#[cfg(feature = "micromath")]
#[path = "../../../benches/support/glam_nearest.rs"]
mod glam_nearest;
#[cfg(feature = "defmt")]
mod logging;
pub mod rover;
#[path = "../../../examples/scenes/mod.rs"]
pub mod scenes;
