//! Counts the instructions of each row of the cost table.
#![no_std]
#![no_main]

use firmware::board::say;
use firmware::costs::{Bench, ROWS, Row};
use firmware::gauges::Counter;

firmware::program!(main);

fn main() {
    let mut counter = Counter::take();
    for Row { name, budget, run } in ROWS {
        let instructions = counter.instructions(*run, &mut Bench::default());
        say(format_args!("{name} {instructions} {budget:?}"));
    }
}
