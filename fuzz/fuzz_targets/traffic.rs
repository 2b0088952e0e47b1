//! Crowds in traffic, on arbitrary bits and under crowding and knock-backs among walls.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::TRAFFIC, bytes));
