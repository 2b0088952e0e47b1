//! Calls over a grid. Up to eight agents that lie side by side fill the lanes, and each
//! candidate neighbour is broadcast to them all.
//!
//! An agent meets its true neighbours in the same order in any block, and the other candidates add
//! zero. That is why every instruction set, and every split into ranges, gives the same bits.

mod bubbles;
mod calls;
mod candidates;
mod escape;
mod flock;
mod nearest;
mod output;
mod sweep;
#[cfg(test)]
mod tests;
mod tile;

pub use calls::Crowd;
