//! Batch calls over slices, in which each agent's result is independent of the other agents. Each
//! call defines a `SliceOp`, and `BlockLoop` applies it to the slices.

mod advance;
mod block_loop;
mod body;
mod capped;
mod chain;
mod dispatch;
mod edge;
mod op;
mod slice_tile;
#[cfg(test)]
mod tests;
mod velocity;

pub use advance::advance;
pub use body::{drive, turn};
pub use capped::{flee_capped, seek_capped};
pub use chain::chain;
pub use edge::{slide, step};
pub use velocity::{flee_velocity, seek_velocity};
