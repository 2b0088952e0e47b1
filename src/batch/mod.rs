//! Batch versions of the steering functions, which process many agents at once with SIMD.
//!
//! Where a scalar function takes one agent's vectors, its batch version takes slices with one
//! element per agent. The results are bit-identical to those of the scalar function. If the slices
//! differ in length, the call returns an [`Error`](crate::Error) and writes nothing.
//!
//! Together, these functions cover a [whole frame](crate::guide::many_agents). For
//! speed in a debug build, [optimize this crate](crate::guide::many_agents#debug-builds).
//!
//! [`Crowd`] computes flocking, danger bubbles and nearest neighbors. It sums neighbors in a
//! different order than a scalar loop would, so the two agree only up to rounding. Its own results
//! are deterministic.
//!
//! [`traffic`] moves a whole crowd of [`Agent`](crate::traffic::Agent)s with local collision
//! avoidance.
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

// The implementation uses these terms:
//
// - A *lane* is one `f32` of a SIMD value. It usually holds one number of one agent.
// - A *block* is a group of consecutive agents that are processed together, one per lane. It holds
//   up to `Backend::WIDTH` agents, which is 16, 8, or 1 without SIMD.
// - A *kernel* is the fast path of a formula. It is generic over lanes, so the scalar function and
//   the batch function share it. It also reports the lanes in which its result is valid.
// - A *tile* is a fixed-size stack buffer that holds the data of many consecutive agents as plain
//   numbers. Code that works on a tile need not be generic over the caller's vector type.
//
// A call over slices, such as `seek_velocity`, takes these steps:
//
// 1. `seek_velocity` (`slices/velocity.rs`) checks the slice lengths. It stores the target and the
//    speed in a `SeekVelocity`, which implements the trait `SliceOp`.
// 2. `run_op` (`slices/dispatch.rs`) combines the operation and its slices into a `BlockLoop`. A
//    debug build also copies the slices through tiles (`slices/slice_tile.rs`).
// 3. `InstructionSet::run` (in `simd/`) runs the loop on a `Backend`, which provides the lanes of
//    the best instruction set that this machine has.
// 4. `BlockLoop::run` (`slices/block_loop.rs`) calls `SliceOp::compute_block` for each block. That
//    method loads the positions into lanes and calls `seek_velocity_kernel`. The loop then stores
//    the result in the output slice.
// 5. If the result is not valid in every lane, for example because a position is NaN, the loop
//    discards it. It calls `SliceOp::compute_scalar` for each agent of the block instead, and that
//    method calls the scalar `seek_velocity`.
//
// The header of `crowd/mod.rs` traces `Crowd::flock` in the same way.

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

/// Returns the name of the best instruction set that batch calls use on this machine.
///
/// The name is `"AVX-512"`, `"AVX2"`, `"SSE2"`, `"NEON"`, `"wasm SIMD"`, or `"scalar"` for a plain
/// loop. With debug assertions, and on 32-bit x86, it is never AVX-512 or AVX2. It is meant for logs, and later releases may add names.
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
