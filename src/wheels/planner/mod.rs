//! The local planner, which proposes commands to the safety filter. Nothing here is needed for
//! safety, and a twist that overflows is simply turned into braking by the filter.
//!
//! `goal.rs`, `path.rs` and `dock.rs` choose a direction and a speed, and `parking.rs` moves a goal
//! to where the vehicle fits. `avoid.rs` bends the direction around walls, `give_way.rs` around
//! moving vehicles, and `steer.rs` turns it into a twist.
//!
//! A car then needs one of two maneuvers: `multi_point_turn.rs` if it can reverse, and `way_out.rs`
//! if it cannot. `fence_return.rs` takes over while the vehicle is outside a fence.
//!
//! A *gear* is 1 for forward and -1 for reverse. A *side* is 1 for left and -1 for right.

mod avoid;
pub(super) mod context;
mod course;
pub(super) mod dock;
mod fence_return;
mod give_way;
mod goal;
pub(super) mod maneuver;
mod multi_point_turn;
mod parking;
mod path;
mod room;
mod steer;
mod way_out;
