use steermath::*;

use crate::support::{EAST, ZERO, assert_close};

const FLOCK: Flock = checked!(Flock::new((3.0, 2.0), (6.0, 1.0), (8.0, 0.5)));

fn eyes(blind_degrees: f32) -> Vision {
    Vision::new(f32::INFINITY, blind_degrees.to_radians()).unwrap()
}

#[test]
fn the_blind_spot_is_behind_at_any_scale_and_its_boundary_is_visible() {
    for size in [1.0, 1e-40, 1e-20, 7.7, 1e30] {
        let offsets = [[1.0, 0.0], [-3.0, 4.0], [-4.0, 3.0], [-1.0, 0.0], [-1.0, 1.0]];
        let seen = offsets.map(|offset| eyes(90.0).sees(EAST, scale(offset, size)));
        assert_eq!(seen, [true, true, false, false, true], "at {size}");
    }
}

#[test]
fn a_blind_angle_may_pass_half_a_turn() {
    let seen = [[1.0, 1.0], [1.0, 2.0], [0.5, 0.0]].map(|offset| eyes(240.0).sees(EAST, offset));
    assert_eq!(seen, [true, false, true]);
}

#[test]
fn an_escape_vector_is_as_long_as_the_way_out() {
    assert_close(escape_vector([3.0, 4.0], ZERO, 15.0), [6.0, 8.0]);
    assert_eq!(escape_vector([3.0, 4.0], ZERO, 5.0), ZERO);
}

#[test]
fn an_object_runs_at_top_speed_along_the_sum_of_its_escapes() {
    let bubbles = [([-2.0, 0.0], 5.0), ([0.0, -1.0], 5.0)];
    assert_close(chain(bubbles.map(|(at, r)| escape_vector(ZERO, at, r)), None), [3.0, 4.0]);
    assert_close(bubble_velocity(ZERO, bubbles, ZERO, 10.0), [6.0, 8.0]);
}

#[test]
fn an_object_between_equal_bubbles_stands() {
    assert_eq!(bubble_velocity(ZERO, [([2.0, 0.0], 5.0), ([-2.0, 0.0], 5.0)], ZERO, 10.0), ZERO);
}

#[test]
fn the_sick_run_slower_and_notice_later() {
    let sick = checked!(Health::new(0.5));
    let run = |r| bubble_velocity([3.0, 4.0], [(ZERO, sick.scale(r))], ZERO, sick.scale(10.0));
    assert_close(run(20.0), [3.0, 4.0]);
    assert_eq!(run(8.0), ZERO);
}

#[test]
fn a_turn_goes_the_short_way_through_zero() {
    let [from, to]: [[f32; 2]; 2] = [350_f32, 10.0].map(|angle| from_heading(angle.to_radians()));
    let turn = |degrees: f32| TurnLimit::new(degrees.to_radians()).unwrap().turn(from, to);
    assert_close(turn(10.0), EAST);
    assert_close(turn(20.0), to);
}

#[test]
fn a_reversal_turns_to_a_fixed_side_and_stays_horizontal() {
    let quarter = checked!(TurnLimit::new(core::f32::consts::FRAC_PI_2));
    assert_close(quarter.turn(EAST, [-1.0, 0.0]), [0.0, 1.0]);
    assert_close(quarter.turn([3.0, 0.0, 4.0], [-3.0, 0.0, -4.0]), [0.8, 0.0, -0.6]);
    assert_close(quarter.turn([3.0, 4.0, 0.0], [-3.0, -4.0, 0.0]), [-0.8, 0.6, 0.0]);
    assert_close(quarter.turn([0.0, 3.0, 4.0], [0.0, -3.0, -4.0]), [0.0, -0.8, 0.6]);
}

#[test]
fn a_neighbor_at_ones_own_position_is_skipped_and_the_others_count() {
    let other = ([1.0, 1.0], EAST);
    let alone = FLOCK.velocity(ZERO, EAST, [other], 1.0);
    assert_ne!(alone, ZERO);
    assert_eq!(FLOCK.velocity(ZERO, EAST, [(ZERO, [0.0, 1.0]), other], 1.0), alone);
}

#[test]
fn a_lone_boid_does_not_make_for_the_origin() {
    assert_eq!(FLOCK.velocity([100.0, 50.0], EAST, [], 1.0), ZERO);
}

#[test]
fn cohesion_is_right_far_from_the_origin() {
    assert_close(cohesion_velocity([100.0, 0.0], [[98.0, 0.0]], 5.0, 1.0), [-1.0, 0.0]);
}

#[test]
fn a_closer_threat_pushes_at_least_as_hard() {
    let escape = Escape::new(checked!(Switch::new(0.5, 5.0)), eyes(0.0));
    let pushes = |threat| {
        [
            flee_velocity(ZERO, threat, 5.0, 1.0),
            separation_velocity(ZERO, [threat], 5.0, 1.0),
            escape_vector(ZERO, threat, 5.0),
            escape.heading(ZERO, EAST, [0.0, 1.0], [threat]).0,
        ]
    };
    for (near, far) in pushes([-1.0, 0.0]).into_iter().zip(pushes([-4.0, 0.0])) {
        assert!(near[0] >= far[0] && far[0] > 0.0, "{near:?} against {far:?}");
    }
}

#[test]
fn a_boid_keeps_its_heading_when_flight_and_flocking_cancel() {
    let escape = Escape::new(checked!(Switch::new(2.0, 6.0)), eyes(0.0));
    assert_eq!(escape.heading(ZERO, [0.0, 3.0], EAST, [[4.0, 0.0]]), ([0.0, 1.0], Alert::Wary));
}

#[test]
fn alert_levels_change_at_the_radii() {
    let escape = Escape::new(checked!(Switch::new(2.0, 6.0)), eyes(0.0));
    let alerts = [2.0, 2.1, 5.9, 6.0].map(|x| escape.heading(ZERO, EAST, EAST, [[x, 0.0]]).1);
    assert_eq!(alerts, [Alert::Threatened, Alert::Wary, Alert::Wary, Alert::Unaware]);
}

#[test]
fn neighbors_across_a_seam_are_near() {
    let world = checked!(Wrap::new([0.0, 0.0], [100.0, 100.0]));
    assert_eq!(offset([99.0, 0.0], world.nearest_copy([99.0, 0.0], [1.0, 0.0])), [2.0, 0.0]);
}

#[test]
fn the_timer_does_not_drift_in_ten_million_frames() {
    let (interval, dt) = (0.37_f32, 1.0 / 60.0_f32);
    let mut timer = DecisionTimer::default();
    let mut due = (0..10_000_000).filter(|_| timer.tick(interval, dt)).enumerate();
    let late = |(count, frame): (usize, i32)| {
        f64::from(frame) - count as f64 * f64::from(interval) / f64::from(dt)
    };
    assert_eq!(due.find(|&decision| late(decision).abs() > 0.501), None);
}

#[test]
fn the_timer_makes_up_one_decision_after_a_long_frame_and_waits_in_a_pause() {
    let mut timer = DecisionTimer::new(0.0);
    let due = [0.0, 100.0, 0.25, 0.25, 0.25, 0.25, 0.25].map(|dt| timer.tick(1.0, dt));
    assert_eq!(due, [false, true, true, false, false, false, true]);
}

#[test]
fn timers_stay_out_of_step_after_a_long_frame() {
    let mut timers: Vec<_> = (0..8).map(|i| DecisionTimer::new(i as f32 / 64.0)).collect();
    let mut due =
        |dt| timers.iter_mut().filter_map(|timer| timer.tick(0.125, dt).then_some(())).count();
    due(0.5);
    (0..8).for_each(|_| _ = due(1.0 / 64.0));
    assert!((0..100).all(|_| due(1.0 / 64.0) == 1));
}

#[test]
fn an_agent_with_no_heading_sees_all_around_and_turns_at_once() {
    assert!(eyes(240.0).sees(ZERO, EAST) && eyes(240.0).sees(EAST, ZERO));
    assert_eq!(checked!(TurnLimit::new(0.1)).turn(ZERO, [3.0, 0.0]), EAST);
}

#[test]
fn a_reversal_in_3d_turns_about_the_smallest_axes() {
    let side = |v| checked!(TurnLimit::new(core::f32::consts::FRAC_PI_2)).turn(v, scale(v, -1.0));
    assert_close(side([0.0, 3.0, 4.0]), [0.0, -0.8, 0.6]);
    assert_close(side([4.0, 0.0, 3.0]), [0.6, 0.0, -0.8]);
    assert_close(side([3.0, 4.0, 0.0]), [-0.8, 0.6, 0.0]);
    assert_close(side([0.0, 0.0, 1.0]), direction([1.0, -1.0, 0.0]));
    assert_close(side([1.0, 1.0, 1.0]), direction([0.0, 1.0, -1.0]));
}

#[test]
fn a_field_of_view_sees_half_of_its_width_to_each_side() {
    for width in [1.0_f32, 60.0, 90.0, 180.0, 270.0, 359.0].map(f32::to_radians) {
        let vision = Vision::from_field_of_view(2.0, width).unwrap();
        let sees = |angle: f32| vision.sees([1.0, 0.0], [angle.cos(), angle.sin()]);
        assert!(sees(0.0) && sees(width / 2.0) && sees(-width / 2.0), "{width}");
        assert!(!sees(width / 2.0 + 0.005) && !sees(-width / 2.0 - 0.005), "{width}");
    }
}
