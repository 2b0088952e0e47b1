//! The grid and its steps, against all-pairs over the scalar functions.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::CROWD, bytes));
