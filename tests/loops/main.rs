//! Closed loops and whole scenes. They pin behaviour, not tuning.

mod among_walls;
mod batch_recipes;
mod boids;
#[path = "../common/mod.rs"]
mod common;
mod crowd;
mod gallery;
mod prey;
mod recipes;
mod settling;
mod walkers;
mod weaving;
