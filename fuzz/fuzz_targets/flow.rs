//! Flow fields on small maps: against Dijkstra, in closed loops, and on arbitrary bits.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::FLOW, bytes));
