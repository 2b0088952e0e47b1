//! What the firmware programs share. `run` builds and runs them.
#![no_std]

#[cfg(any(unix, windows))]
extern crate std;

pub mod board;
#[cfg(feature = "cost")]
pub mod costs;
#[path = "../../every_call/mod.rs"]
pub mod every_call;
#[cfg(target_arch = "arm")]
pub mod gauges;
#[cfg(feature = "cost")]
#[path = "../../../benches/support/glam_nearest.rs"]
mod glam_nearest;
pub mod rover;
