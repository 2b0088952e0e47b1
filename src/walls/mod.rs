//! Collision with walls, and steering around them.
//!
//! The moving agent, called the *body*, is a circle in 2D or a sphere in 3D. It slides along walls
//! of any shape and never passes through them.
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
//! A body that starts clear of a wall does not touch it anywhere along a [step](Walls::step), at
//! any speed. A body that starts inside a wall is not pushed out at once, but it goes no deeper and
//! can move out. This holds as long as the walls do not move and only `step` moves the body. The
//! [guide](crate::guide::guarantees#walls) has the details for fences and for tight halls.
//!
//! This module does no pathfinding, so a body that is steered into a dead end stays there. For
//! routes through a level, use [`flow`](crate::flow).
//!
//! # The skin
//!
//! A body stops just short of a wall. That gap, the *skin width*, absorbs rounding error:
//!
//! ```text
//! skin width = 2^-18 × (the largest coordinate of the body + the body's radius)
//! ```
//!
//! That is 0.004 at 1,000 units from the origin, so keep bodies within about 10,000 radii of it.
//! Distant walls and the length of a wall make no difference. A wall's radius replaces the
//! coordinate if it is larger, and so does half the distance that a long cast has covered.
//!
//! A hall of the body's own width has no room for a skin. A body that is in one can slide along it
//! and leave, and until then it may overlap walls by less than a skin width.

mod bvh;
mod bvh_build;
mod cylinder;
mod fence;
mod index;
mod outline;
mod outline_check;
pub(crate) mod query;
mod segment;
pub(crate) mod set;
pub(crate) mod steer;
mod swept_aabb;
pub(crate) mod wall;

pub use fence::Fence;
pub use index::WallIndex;
pub use query::cast::Hit;
pub use set::Walls;
pub use steer::avoid::avoid_walls_velocity;
pub use steer::clearance::Clearance;
pub use steer::flee::flee_among_walls_velocity;
pub use wall::Wall;
