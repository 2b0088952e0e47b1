//! Steering behaviors that take walls into account. They use the queries and terms of `../query/`.
//!
//! # How `avoid_walls_velocity` works
//!
//! The desired velocity is limited to the motor's max speed, and then passes through the stages
//! below. Each is a method of `WallAvoidance`, and is in `avoid.rs` unless a file is named.
//!
//! 1. `recover_from_fences` applies if the body overlaps a fence or is on its forbidden side. It
//!    steers toward the nearest allowed position, from `../query/allowed_position.rs`.
//! 2. `steer` casts the body along the desired velocity, as far as the motor needs to
//!    arrive from that speed. If the cast hits nothing, stages 3 and 4 are skipped. Otherwise their
//!    result is blended in as the wall gets closer.
//! 3. `detour_velocity` in `side.rs` asks `detour.rs` for the smallest turn to each side that
//!    clears the wall and the walls joined to it. It picks a side, and slows for a sharp turn. The
//!    detour is dropped if `goal.rs` finds that the body is arriving at a goal where it cannot
//!    stand. A flying agent takes no detour, and `side.rs` only nudges it off a wall dead ahead.
//! 4. `limit_approach` slides that velocity along nearby walls, so that the body approaches none of
//!    them faster than it could arrive there. In a narrow hall, `slide_along_hall` replaces stages
//!    3 and 4.
//! 5. `limit_to_stopping_distance` predicts the motor's next velocity, and slows the result until
//!    the body could still brake before the first wall in that direction.
//!
//! `clearance.rs` holds the settings, and `flee.rs` holds `flee_among_walls_velocity`.
//! `approach.rs` adds what is possible when the goal is known, for `Agent::head_for`.
//! `obstacle.rs` offers the detour search to the planner of `wheels`.

pub(crate) mod approach;
pub(crate) mod avoid;
mod avoidance;
pub(crate) mod clearance;
mod detour;
pub(super) mod flee;
mod goal;
pub(crate) mod obstacle;
mod side;
