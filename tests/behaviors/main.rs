//! The classic behaviours: worked values, then closed loops.

mod closed_loop;
#[path = "../common/mod.rs"]
mod common;

mod arrive;
mod avoid_agents;
mod avoid_obstacles;
mod clusters;
mod contain;
mod flee_along_wall;
mod meetings;
mod path;
mod path_loops;
mod pursue;
mod veer;
mod walls;
mod wander;
