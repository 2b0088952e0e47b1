//! Steps, casts and steering among walls and fences, on arbitrary bits and on aimed and grazing steps.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::WALLS, bytes));
