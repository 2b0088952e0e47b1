//! Lagging robots under any joystick, and every call of `Vehicle` on arbitrary bits.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| steermath_fuzz::run(steermath_fuzz::VEHICLE, bytes));
