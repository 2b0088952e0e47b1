//! The core calls over slices, with SIMD, and with the bits of the scalar calls.
//!
//! A function takes slices where the scalar call takes an agent's vectors. Unequal lengths are an
//! [`Error`](crate::Error), and then nothing is written.
//!
//! Together they make a [whole frame](crate::guide::performance#the-whole-frame). For speed in a
//! debug build, [optimise this crate](crate::guide::performance#debug-builds).
//!
//! [`Crowd`] computes flocks, bubbles and nearest neighbors. It adds neighbors in another order than
//! a scalar loop would, so it matches one up to rounding. Its own results are deterministic.
//!
//! [`traffic`] moves a whole crowd of [`Agent`](crate::traffic::Agent)s that never touch.
//!
//! # Examples
//! ```
//! use steermath::{Bounds, batch, checked};
//!
//! let field = checked!(Bounds::new([-10.0, -10.0], [10.0, 10.0]));
//! let mut positions = [[8.0, 2.0], [10.0, 0.0], [-5.0, 5.0]];
//! let mut velocities = [[0.0, 0.0]; 3];
//!
//! batch::flee_velocity(&positions, [8.0, 0.0], 3.0, 6.0, &mut velocities)?;
//! batch::step(&field, &mut positions, &mut velocities, 0.5)?;
//! assert_eq!(positions, [[8.0, 5.0], [10.0, 0.0], [-5.0, 5.0]]);
//! # Ok::<(), steermath::Error>(())
//! ```

// One call, from the public function to the lanes:
//
// 1. `seek_velocity`, in `slices/velocity.rs`, checks the lengths and puts its settings in
//    `SeekVelocity`, a `Rule`. With the slices that makes a `Walk`, which is a `Job`.
// 2. It hands the job to `InstructionSet::best()`, in `simd/`. A debug build goes by `tiles.rs`.
// 3. That runs the job on a `Backend`: `Eight` or `Sixteen` lanes compiled for that set, or `Scalar`.
// 4. `Walk` asks the rule for one block after another. The backend loads positions into lanes,
//    the scalar call's own `seek_velocity_kernel` computes on them, and the backend stores.
// 5. If the kernel cannot vouch for a lane, nothing is stored and the scalar call does that block.
//
// A call in `crowd/` is a `Query`. Its job is a `Sweep`, whose blocks lie side by side in the grid.

mod crowd;
mod per_agent;
mod slices;

pub use crowd::Crowd;
pub use per_agent::PerAgent;
pub use slices::{
    advance, chain, drive, flee_capped, flee_velocity, seek_capped, seek_velocity, slide, step,
    turn,
};

use crate::simd::InstructionSet;
pub use crate::traffic::batch::{traffic, traffic_on_threads};

/// The best instruction set that batch calls use on this machine: `"AVX-512"`, `"AVX2"`, `"SSE2"`,
/// `"NEON"`, `"wasm SIMD"`, or `"scalar"` for a plain loop. It is meant for logs; later releases may
/// add names.
///
/// # Examples
/// ```
/// let name = steermath::batch::instruction_set();
/// println!("steermath runs on {name}");
/// # let expected: &[&str] = if !cfg!(feature = "simd") {
/// #     &["scalar"]
/// # } else if cfg!(target_feature = "sse2") {
/// #     &["AVX-512", "AVX2", "SSE2"]
/// # } else if cfg!(target_arch = "aarch64") {
/// #     &["NEON"]
/// # } else {
/// #     &["wasm SIMD", "scalar"]
/// # };
/// # assert!(expected.contains(&name));
/// ```
#[must_use]
pub fn instruction_set() -> &'static str {
    InstructionSet::best().name()
}
