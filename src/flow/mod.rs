//! Flow fields: one search from the goal, which any number of agents then follow through a level.
//!
//! | type | what it holds |
//! |---|---|
//! | [`Layout`] | where a grid of square cells lies in the world |
//! | [`Terrain`] | where a body of one radius fits on that grid, and what each cell costs to cross |
//! | [`FlowField`] | the cost of the best route from every cell to the nearest goal |
//!
//! ```
//! use steermath::flow::{FlowField, Layout, Terrain};
//! use steermath::walls::{Wall, Walls};
//! use steermath::{Motor, checked, distance};
//!
//! const LAYOUT: Layout = checked!(Layout::new([0.0, 0.0], 0.5, 40, 40));
//! const MOTOR: Motor = checked!(Motor::new(4.0, 14.0, 0.08));
//! let level = [Wall::line([10.0, -1.0], [10.0, 17.0])];
//! let (walls, radius, goal, dt) = (Walls::new(&level), 0.4, [18.0, 2.0], 1.0 / 60.0);
//!
//! let mut terrain = Terrain::new(LAYOUT, radius, [0; Terrain::storage_needed(LAYOUT)])?;
//! terrain.set_walls(&walls);
//! let mut field = FlowField::new(LAYOUT, [0; FlowField::storage_needed(LAYOUT, 1)])?;
//! field.set_goals(&[goal])?;
//! field.build(&terrain, usize::MAX);
//!
//! let (mut position, mut velocity) = ([2.0, 2.0], [0.0, 0.0]);
//! for _ in 0..900 {
//!     let desired = field.velocity(&terrain, position, &MOTOR, dt);
//!     velocity = MOTOR.drive(velocity, desired, dt);
//!     (position, velocity) = walls.step(position, velocity, radius, dt);
//! }
//! assert!(distance(position, goal) < 0.001);
//! # Ok::<(), steermath::Error>(())
//! ```
//!
//! The [guide](crate::guide::flow_fields) has a whole program for a tile map, and covers doors,
//! crowds and the choice of a cell size.

mod build;
pub(crate) mod cell;
mod detour;
mod draw;
mod field;
mod goals;
mod graph;
mod heading;
pub(crate) mod layout;
mod lookup;
mod march;
mod opening;
mod queue;
mod reach;
mod slopes;
mod speed;
mod terrain;
mod tiles;
mod value;
mod walls;

pub use field::FlowField;
pub use layout::Layout;
pub use terrain::Terrain;
