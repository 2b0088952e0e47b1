//! Commands, arcs and slots on arbitrary bits.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::WHEELS, bytes));
