#![doc = include_str!("front_page.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_docs)]
#![warn(clippy::disallowed_methods, clippy::must_use_candidate, clippy::missing_errors_doc)]

#[cfg(test)]
extern crate std;

#[cfg(feature = "micromath")]
pub mod approx;
mod avoid;
pub mod batch;
mod behavior;
mod body;
mod combine;
mod error;
pub mod flow;
// `tests/manual` runs the programs on its pages, so they are not doctests.
#[cfg(all(doc, not(doctest)))]
pub mod guide;
mod math;
mod sense;
#[cfg(feature = "serde")]
mod serde;
mod simd;
#[cfg(test)]
mod testing;
mod threads;
pub mod traffic;
pub mod walls;
pub mod wheels;
mod world;

pub use avoid::agents::avoid_agents_velocity;
pub use avoid::approach::{Approach, closest_approach};
pub use avoid::contain::contain_velocity;
pub use avoid::obstacles::avoid_obstacles_velocity;
pub use avoid::veer::veer_velocity;
pub use behavior::arrive::{arrive_velocity, has_arrived};
pub use behavior::bubble::{bubble_velocity, escape_vector};
pub use behavior::escape::{Alert, Escape};
pub use behavior::flee::{flee, flee_capped, flee_velocity};
pub use behavior::flee_along_wall::flee_along_wall_velocity;
pub use behavior::flock::{Flock, alignment_velocity, cohesion_velocity, separation_velocity};
pub use behavior::path::Path;
pub use behavior::path::state::PathState;
pub use behavior::pursue::{evade_velocity, pursue_velocity};
pub use behavior::seek::{seek, seek_capped, seek_velocity};
pub use behavior::wander::Wander;
pub use body::health::Health;
pub use body::motor::Motor;
pub use body::turn::TurnLimit;
pub use combine::chain::{chain, weighted_sum};
pub use combine::hysteresis::Hysteresis;
pub use combine::priority::prioritize;
pub use combine::switch::{Curve, Switch};
pub use error::Error;
pub use math::angle::{from_heading, heading};
pub use math::arithmetic::{direction, distance, flatten, length, offset, scale, truncate};
pub use math::axis::Axis;
pub use math::vector::Vector;
pub use sense::grid::Grid;
pub use sense::nearest::nearest;
pub use sense::timer::DecisionTimer;
pub use sense::vision::Vision;
pub use world::advance::advance;
pub use world::bounds::Bounds;
pub use world::wrap::Wrap;
