//! Runs batch work on the best SIMD instruction set of the machine. This module knows nothing about
//! steering.
//!
//! # Terms
//!
//! - A *lane* is one `f32` slot of a SIMD register, and it holds the data of one agent.
//! - A *kernel* is a formula that is generic over [`Lanes`](crate::math::Lanes), so that it runs on
//!   any number of lanes. [`crate::math`] describes its fast path and its cold path.
//! - A *backend* ([`Backend`]) moves data between memory and the lanes of one instruction set.
//!   `Scalar` has one lane, `Eight` has eight and `Sixteen` has sixteen.
//! - A *block* is a group of consecutive agents that a backend processes at once, one per lane.
//! - A *job* ([`Job`]) is work that is generic over the backend, typically a loop that loads each
//!   block, applies a kernel and stores the result.
//!
//! [`InstructionSet`] is the choice made at run time. It runs a job on the backend that was
//! compiled for that instruction set.

mod backend;
mod dispatch;
mod instruction_set;
mod job;
mod scalar;
#[cfg(all(
    feature = "simd",
    any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )
))]
mod wide;

pub(crate) use backend::{Backend, Mask};
pub(crate) use dispatch::{Compiled, compile_here, run};
pub(crate) use instruction_set::InstructionSet;
pub(crate) use job::Job;
pub(crate) use scalar::Scalar;

/// Whether every machine of this target has an instruction set with several lanes.
const HAS_SIMD: bool = cfg!(all(
    feature = "simd",
    any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )
));

/// Whether to spend compile time on speed. A debug build compiles every job in advance, so it does
/// not. The crate's own tests do, so that they cover what a release build runs.
pub(crate) const FAVORS_SPEED: bool = cfg!(any(test, not(debug_assertions)));

/// Whether buffers on the stack must be small, as on bare metal and under the RTOS of a 32-bit
/// microcontroller. No result depends on it.
pub(crate) const SMALL_STACK: bool = cfg!(any(
    target_os = "none",
    not(any(target_pointer_width = "64", target_arch = "x86", target_arch = "wasm32"))
));

/// An upper bound on the number of lanes of any backend on this target.
pub(crate) const MAX_LANES: usize = if cfg!(target_feature = "sse2") { 16 } else { 8 };
