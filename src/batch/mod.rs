//! The core calls over slices, with SIMD, and with the bits of the scalar calls.
//!
//! A function takes slices where the scalar call takes an agent's vectors. Unequal lengths are an
//! [`Error`](crate::Error), and then nothing is written.
//!
//! The crowd steps, [`flock`], [`escape`], [`bubbles`] and [`nearest`], run on a
//! [`Grid`](crate::Grid). They add neighbours in another order than a scalar loop, so they match it
//! but for rounding; their own bits are the same on every target.
//!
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

mod blocks;
mod crowd;
mod edge;
pub(crate) mod isa;
mod per_agent;
mod steer;
#[cfg(test)]
mod tests;

pub use crowd::{bubbles, escape, flock, nearest};
pub use edge::{slide, step};
pub use isa::instruction_set;
pub use per_agent::PerAgent;
pub use steer::{flee_capped, flee_velocity, seek_capped, seek_velocity};
