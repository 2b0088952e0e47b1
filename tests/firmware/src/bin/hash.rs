//! Prints the instruction set, then the lines that must match `tests/determinism/pinned.txt`.
#![no_std]
#![no_main]

#[path = "../../../determinism/hashes/mod.rs"]
mod hashes;

use firmware::board::say;
use firmware::every_call;

firmware::program!(main);

fn main() {
    say(format_args!("{}", steermath::batch::instruction_set()));
    hashes::print_all(&mut say);
}
