//! Every property, including that the batch and scalar functions agree.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::EVERYTHING, bytes));
