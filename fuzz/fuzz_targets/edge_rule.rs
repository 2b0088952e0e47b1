//! The edge rule, on arbitrary bits and on steps aimed at an edge.
#![no_main]

mod harness;

const LAWS: &[harness::Law] = harness::in_2d_and_3d! {
    edge_rule::holds_for_any_step,
    edge_rule::holds_for_a_step_aimed_at_an_edge,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
