//! The safety filter, which is all that keeps a `Vehicle` from colliding. The planner only proposes
//! commands to it.
//!
//! # The argument
//!
//! Every vehicle has a *backup maneuver* that needs no planning and no position. One that can stop
//! brakes in a straight line (`braking.rs`). A boat circles at its min speed (`loiter.rs`). A
//! command's *region* (`region.rs`, `reach.rs`) holds every point that the body can touch if it
//! obeys the command for one tick and then runs its backup.
//!
//! The filter accepts a command only if its region is free. Otherwise it returns the next command
//! of the backup, which stays in the region of the last accepted command. So by induction, the body
//! is always in a region that was found free. A vehicle that starts clear and at rest is the base
//! case, and so is a boat with a free circle.
//!
//! A vehicle's *claim* is the region of its backup alone. It depends only on the last update, so
//! two vehicles compute the same line between their claims, in whatever order they are called. Each
//! may extend its claim by half of the gap to the other (`surroundings.rs`). If no line separates
//! the claims, both run their backups.
//!
//! # The assumptions
//!
//! The documentation of `Vehicle::guard` lists them for users. They enter the argument here:
//!
//! - With a first-order lag of `τ`, a quantity that is `x` away from its command adds `x τ` to its
//!   integral. So the measured speed adds `v τ` to the travel, and the measured yaw rate adds `ω τ`
//!   to the turn. The filter widens both to what its past commands can have produced (`update.rs`),
//!   so noise in them does not matter. For a steering servo the bound on the yaw rate fails, and an
//!   error in either measurement counts as one of heading.
//! - Dead time lets the previous command act for up to one more tick. That command is within the
//!   widened twist, and the dead time is part of `τ`.
//! - The position error widens the body to its *outer radius*, and the heading error widens the
//!   sector.
//! - A body that is measured to be too near a wall or a vehicle may still move away from it. Its
//!   sector must lead away from wherever the true position may be.
//! - A car's steering angle may lag in place of its yaw rate, which widens its sector.
//!
//! A boat that starts too near others may have no circle within its half of the gaps. It takes any
//! circle that is clear of their claims, and is covered once the next tick's claims are apart.

pub(super) mod body;
mod braking;
pub(super) mod filter;
mod loiter;
mod reach;
pub(super) mod region;
pub(super) mod surroundings;
mod update;
