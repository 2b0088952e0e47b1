//! Instruction sets and lanes. It knows nothing of steering.
//!
//! [`InstructionSet`] is the choice made at run time. It runs a [`Job`] on the [`Backend`] that was
//! compiled for that set: `Eight` lanes wide, or `Plain`, one agent at a time.

mod backend;
#[cfg(all(
    feature = "simd",
    any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )
))]
mod eight;
mod instruction_set;
mod plain;

pub(crate) use backend::{Backend, Job};
pub(crate) use instruction_set::InstructionSet;
