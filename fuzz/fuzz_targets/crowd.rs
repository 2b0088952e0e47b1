//! Compares the grid and the crowd calls with an all-pairs loop over the scalar functions.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::CROWD, bytes));
