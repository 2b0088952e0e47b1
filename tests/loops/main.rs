//! Closed loops and whole scenes. They pin behaviour, not tuning.

mod among_walls;
mod batch_recipes;
mod boids;
#[path = "../common/mod.rs"]
mod common;
#[path = "../laws/contact.rs"]
mod contact;
mod crowd;
mod gallery;
#[expect(dead_code, reason = "the laws use the rest")]
#[path = "../laws/oracle.rs"]
mod oracle;
mod prey;
mod recipes;
mod settling;
mod traffic;
mod walkers;
mod weaving;
mod wheels;
