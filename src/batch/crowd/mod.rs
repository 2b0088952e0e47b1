//! Batch calls in which each agent's result depends on its neighbors.
//!
//! These calls work on a [`Grid`](crate::Grid), which maps each cell of space to a *slot* (a bucket
//! of its hash table) and sorts the agents by slot. An agent's *sorted index* is its index in that
//! order, and its *original index* is its index in the caller's slices. A block is up to eight
//! agents with consecutive sorted indices, one per lane. A *candidate* is an agent in the slots
//! around a block, which may or may not be within range. An *image* is a copy of the world: the
//! world itself, or one shifted across an edge that wraps. `batch/mod.rs` defines lanes and tiles.
//!
//! `Crowd::flock` takes these steps:
//!
//! 1. `Crowd::flock` (`calls.rs`) checks the arguments, builds the grid, and stores its parameters
//!    in a `FlockQuery`.
//! 2. `compute` (`output.rs`) divides the sorted indices into parts for the caller's threads.
//! 3. `CrowdOp::for_each_result` (`result_tile.rs`) divides each part into tiles. For each tile,
//!    `FlockQuery::fill_tile` runs a `QueryJob` on the best instruction set.
//! 4. `QueryJob` (`query.rs`) divides the tile into blocks, and calls `FlockQuery::compute_block`
//!    (`flock.rs`) for each one.
//! 5. That method calls `PairBuffer::accumulate` (`candidates.rs`), which broadcasts each candidate
//!    to all lanes and adds it to the separation, alignment and cohesion sums. The method then
//!    turns the sums into desired velocities, and stores them in the tile.
//! 6. `Writer::write_all` (`output.rs`) copies each result from the tile to the agent's original
//!    index in `out`. With several parts, it writes in sorted order, and `compute` then reorders.
//!
//! The other calls differ mainly in step 5. `nearest.rs`, for example, keeps a running minimum and
//! needs no `PairBuffer`. Two calls may build several grids: `bubble_pass.rs` handles radii that
//! differ widely, and `predator_grid.rs` handles many predators.
//!
//! An agent visits its true neighbors in the same order whichever block it is in, and every other
//! candidate adds zero. The results are therefore bit-identical on every instruction set and for
//! any division into parts.

mod bubble_pass;
mod bubbles;
mod calls;
mod candidates;
mod escape;
mod flock;
mod nearest;
mod output;
mod predator_grid;
mod predator_jobs;
mod query;
mod result_tile;
#[cfg(test)]
mod tests;

pub use calls::Crowd;
