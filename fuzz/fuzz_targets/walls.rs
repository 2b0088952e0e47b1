//! Steps and casts among walls, on arbitrary bits and on aimed and grazing steps.
#![no_main]

mod harness;

const LAWS: &[harness::Law] = harness::in_2d_and_3d! {
    walls::hold_for_any_step,
    walls::hold_for_aimed_and_grazing_steps,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
