//! Every property, batch against scalar among them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::EVERYTHING, bytes));
