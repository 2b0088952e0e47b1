//! Instruction sets and lanes. It knows nothing of steering.
//!
//! [`InstructionSet`] is the choice made at run time. It runs a [`Job`] on the [`Backend`] that was
//! compiled for that set: `Eight` or `Sixteen` lanes wide, or `Scalar`, one agent at a time.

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

/// Whether buffers must be small: on bare metal, and under the RTOS of a 32-bit microcontroller.
/// No result depends on it.
pub(crate) const SMALL_STACK: bool = cfg!(any(
    target_os = "none",
    not(any(target_pointer_width = "64", target_arch = "x86", target_arch = "wasm32"))
));

/// The most lanes that a backend of this target has.
pub(crate) const MOST_LANES: usize = if cfg!(target_feature = "sse2") { 16 } else { 8 };
