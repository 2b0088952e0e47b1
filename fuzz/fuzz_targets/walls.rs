//! Steps, casts and steering among walls and fences, on arbitrary bits and on aimed and grazing steps.
#![no_main]

mod harness;

const LAWS: &[harness::Law] = harness::in_2d_and_3d! {
    walls::hold_for_any_step,
    walls::hold_for_aimed_and_grazing_steps,
    walls::hold_for_an_index_as_for_a_scan,
    walls::hold_for_upright_walls_as_for_flat_ones,
    fences::hold_for_every_point_exactly,
    fences::hold_for_a_step_on_either_side,
    among_walls::steering_among_walls_keeps_its_speed_limit,
    among_walls::steering_among_walls_leaves_room_to_stop,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::run(LAWS, bytes));
