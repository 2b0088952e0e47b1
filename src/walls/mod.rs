//! Walls of any shape, which a round body slides along and never passes through.
//!
//! ```
//! use steermath::walls::{Wall, Walls};
//!
//! // Two walls that meet in a sharp corner at (10, 0).
//! let level = [Wall::line([0.0, 3.0], [10.0, 0.0]), Wall::line([0.0, -3.0], [10.0, 0.0])];
//! let walls = Walls::new(&level);
//! let mut position = [1.0, 1.0];
//! for _ in 0..600 {
//!     (position, _) = walls.step(position, [4.0, 0.0], 0.5, 1.0 / 60.0);
//! }
//! assert!((position[0] - 8.26).abs() < 0.01 && position[1].abs() < 0.01);
//! ```
//!
//! # The guarantee
//!
//! A body that starts clear of a wall does not touch it anywhere along a [step](Walls::step), at any
//! speed. One that starts inside is not snapped out, goes no deeper, and may walk out. This holds
//! while the walls stand still and the body moves by the step alone.
//!
//! This is not path finding: a body that is pushed into a pocket stays there.
//!
//! # The skin
//!
//! A body rests about one skin short of a wall, which pays for rounding:
//!
//! ```text
//! skin = 2^-18 (the largest coordinate of the walls or the body + the body's radius)
//! ```
//!
//! That is 0.004 at 1,000 units from the origin. All walls of a set share it, so that their seams
//! are flush, and so one very long or far wall thickens them all. Keep coordinates within about
//! 10,000 radii, and never fake an endless wall.

mod bvh;
mod fence;
mod index;
mod outline;
pub(crate) mod query;
pub(crate) mod set;
pub(crate) mod steer;
mod swept_aabb;
mod wall;

pub use fence::Fence;
pub use index::WallIndex;
pub use query::cast::Hit;
pub use set::Walls;
pub use steer::avoid::avoid_walls_velocity;
pub use steer::clearance::Clearance;
pub use steer::flee::flee_among_walls_velocity;
pub use wall::Wall;
