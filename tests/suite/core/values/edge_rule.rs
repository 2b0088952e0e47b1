use steermath::{Bounds, checked};

use crate::support::FIELD;

macro_rules! slides {
    ($($name:ident: $position:expr, $velocity:expr, $dt:expr => $expected:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(FIELD.slide($position, $velocity, $dt), $expected);
        }
    )*};
}

slides! {
    a_step_may_land_on_the_edge: [9.0, 0.0], [4.0, 2.0], 0.25 => [4.0, 2.0];
    an_agent_slides_along_an_edge: [9.5, 0.0], [4.0, 2.0], 0.25 => [0.0, 2.0];
    an_agent_stops_in_a_corner: [10.0, -10.0], [1.0, -1.0], 0.25 => [0.0, 0.0];
    an_agent_leaves_a_corner_along_an_edge: [10.0, 10.0], [-4.0, 0.0], 0.25 => [-4.0, 0.0];
    an_outside_agent_walks_back_but_no_further_out: [12.0, 12.0], [-4.0, 4.0], 0.25 => [-4.0, 0.0];
    an_outside_agent_cannot_leave_by_the_far_edge: [-12.0, 0.0], [23.0, 0.0], 1.0 => [0.0, 0.0];
    no_time_is_no_step: [10.0, 0.0], [4.0, 2.0], 0.0 => [4.0, 2.0];
    no_time_is_no_step_outside_either: [12.0, -12.0], [4.0, -2.0], 0.0 => [4.0, -2.0];
    time_may_run_backward: [10.0, 10.0], [-4.0, 4.0], -0.25 => [0.0, 4.0];
    only_the_non_finite_axis_is_dropped: [0.0, 0.0], [f32::NAN, 2.0], 0.25 => [0.0, 2.0];
    an_invalid_time_step_drops_every_axis: [0.0, 0.0], [1.0, 2.0], f32::NAN => [0.0, 0.0];
    a_step_that_crosses_only_when_fused_is_dropped: [-9.9, 0.0], [199.0, 0.0], 0.1 => [0.0, 0.0];
    a_step_that_rounds_onto_the_edge_both_ways_is_kept: [9.0, 0.0], [10.0, 0.0], 0.1 => [10.0, 0.0];
    a_step_that_underflows_still_has_a_sign: [12.0, 12.0], [1e-30, -1e-30], 1e-30 => [0.0, -1e-30];
}

#[test]
fn a_fused_sum_may_be_outside_when_the_plain_one_is_far_inside() {
    let bounds = checked!(Bounds::new([0.01, 0.0], [100.0, 0.0]));
    assert_eq!(bounds.slide([77.69563, 0.0], [-776.8563, 0.0], 0.1), [0.0, 0.0]);
}

#[test]
fn prey_rest_a_step_short_of_the_wall_that_unchecked_steps_cross() {
    let (start, velocity, dt) = ([8.5, 0.0], [6.0, 0.0], 1.0 / 60.0);
    assert_eq!((0..15).fold(start[0], |x: f32, _| x + velocity[0] * dt), 10.000006);
    assert_eq!((0..15).fold(start, |at, _| FIELD.step(at, velocity, dt).0), [9.900005, 0.0]);
}
