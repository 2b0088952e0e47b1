//! Commands, arcs and slots on arbitrary bits, and whole drives among walls.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::WHEELS, bytes));
