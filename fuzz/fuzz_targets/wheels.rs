//! Commands, arcs and slots on arbitrary bits, and whole drives among walls.
#![no_main]

mod harness;

const LAWS: &[harness::Law] = harness::in_2d_and_3d! {
    wheels::commands_keep_their_limits_whatever_the_numbers,
    wheels::drive_matches_f64_on_wheels,
    wheels::arrive_on_wheels_leaves_an_arc_to_the_target,
    wheels::advance_follows_the_exact_arc,
    wheels::wheel_speeds_and_the_steering_angle_keep_the_curve,
    wheels::a_body_that_can_stop_is_never_driven_into_a_wall,
    wheels::a_slot_matches_f64,
    wheels::a_slot_keeps_the_speed_limit_and_refuses_bad_data,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
