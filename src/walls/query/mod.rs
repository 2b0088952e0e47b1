//! Geometric queries of one body, a circle or a sphere, against a set of walls.
//!
//! # Terms
//!
//! - The *skin width* is the small gap that a body keeps from walls, to absorb rounding error.
//! - The *broad phase* is a cheap bounding-box test that picks the walls near a move. The *narrow
//!   phase* then tests the true shape of each of these candidates.
//! - A *half-plane* (a half-space in 3D) is the set of vectors `v` with `normal · v <= bound`. Here
//!   it holds the displacements or velocities that keep the body on its own side of a wall.
//!
//! # How `Walls::step` works
//!
//! The step chooses one velocity whose whole straight move is clear, and then moves the body once.
//!
//! 1. `step.rs` checks the input and builds a `QueryContext` (`context.rs`). If the walls are
//!    upright, it sets the vertical velocity aside.
//! 2. `fence_recovery.rs` corrects the velocity of a body on the forbidden side of a fence, so that
//!    the body gets no further away.
//! 3. `slide.rs` casts the body along its move. In `context.rs`, the cast runs the broad phase
//!    (`../swept_aabb.rs`, `../bvh.rs`) and then the narrow phase (`sweep.rs`).
//! 4. A wall that blocks the move gives a half-plane. `slide.rs` picks the velocity nearest to the
//!    desired one within all the half-planes so far, and repeats stage 3 until the move is clear.
//!    In a hall of the body's own width, it starts again with the smaller body of `hall.rs`.
//! 5. `fence_recovery.rs` checks the end position against the fences, with exact tests.
//! 6. `step.rs` restores the vertical velocity and moves the body. If stage 4 or 5 failed, the
//!    vertical velocity is all that remains.
//!
//! # Other queries
//!
//! `cast.rs` is the public shape cast, and `allowed_position.rs` finds where a body fits among its
//! fences. `enclosure.rs` decides which fences it obeys. `adapter.rs` serves `traffic`,
//! `footprint.rs` serves `flow`, and `free_space.rs` serves `wheels`.

pub(crate) mod adapter;
mod allowed_position;
pub(super) mod cast;
pub(super) mod context;
mod enclosure;
mod fence_recovery;
mod footprint;
pub(crate) mod free_space;
mod hall;
pub(crate) mod slide;
mod step;
pub(crate) mod sweep;
