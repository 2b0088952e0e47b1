//! Settings and running state in files. The samples in `tests/settings/` must load in every later
//! release, so never edit them.

#[expect(dead_code, reason = "the other subjects use the rest")]
#[path = "../../support/fixtures.rs"]
mod fixtures;
mod formats;
mod sample;

mod corrupt_state;
mod long_lists;
mod messages;
mod nesting;
mod overflow;
mod released;
mod round_trips;
mod state;
mod typing;
mod wrapped_numbers;
mod xml;
