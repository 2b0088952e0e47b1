//! Every law, batch against scalar among them.
#![no_main]

mod harness;

use harness::in_2d_and_3d;

const LAWS: &[harness::Law] = harness::laws::with_every_law!(in_2d_and_3d);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
