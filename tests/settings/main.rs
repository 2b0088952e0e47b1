//! Settings and running state in files. The `v0_*` files beside this one must load in every later
//! release: never edit them.

#[path = "../common/mod.rs"]
mod common;
mod formats;
mod sample;

mod corrupt_state;
mod long_lists;
mod messages;
mod nesting;
mod released;
mod round_trips;
mod state;
mod typing;
mod wrapped_numbers;
