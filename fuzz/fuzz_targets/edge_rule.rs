//! The edge rule, on arbitrary bits and on steps aimed at an edge.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::EDGE_RULE, bytes));
