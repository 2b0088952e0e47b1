//! The grid and its steps, against all-pairs over the scalar functions.
#![no_main]

mod harness;

const LAWS: &[harness::Law] = harness::in_2d_and_3d! {
    crowd::neighbors_and_nearest_match_all_pairs,
    crowd::flock_and_escape_match_all_pairs,
    crowd::bubbles_match_all_pairs,
    crowd::any_number_of_threads_gives_identical_results,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
