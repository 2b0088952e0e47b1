//! Scenes that the examples, tests, benchmarks and firmware share. They use only the public API,
//! keep large state in borrowed slices, and do no I/O.
#![no_std]

pub mod arena;
pub mod boids;
pub mod chase;
pub mod crossings;
pub mod crowd;
pub mod gallery;
pub mod herds;
pub mod hunt;
pub mod lawn;
pub mod machine;
pub mod mower;
#[cfg(feature = "alloc")]
pub mod orders;
pub mod paddock;
pub mod prey;
pub mod random;
pub mod rooms;
pub mod tile_maps;

/// A 2D position or velocity.
pub type Point = [f32; 2];
