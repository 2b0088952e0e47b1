//! "Inside" means strictly inside. Each distance here is exact, so rounding cannot affect a result.

use steermath::*;

use crate::support::{EAST, FIELD, MOTOR, ZERO, assert_close};

const RIM: [f32; 2] = [4.0, 0.0];

#[test]
fn a_neighbor_on_the_rim_is_none() {
    assert_eq!(alignment_velocity(ZERO, [(RIM, EAST)], 4.0, 1.0), ZERO);
    assert_eq!(cohesion_velocity(ZERO, [RIM], 4.0, 1.0), ZERO);
    let flock = checked!(Flock::new((4.0, 1.0), (4.0, 1.0), (4.0, 1.0)));
    assert_eq!(flock.velocity(ZERO, EAST, [(RIM, EAST)], 1.0), ZERO);
    assert!(!checked!(Vision::new(4.0, 0.0)).sees(EAST, RIM));

    let mut storage = [0; Grid::<2>::storage_needed(1)];
    assert_eq!(Grid::new(&[RIM], 4.0, None, &mut storage).unwrap().neighbors(ZERO).count(), 0);
}

#[test]
fn a_threat_on_the_rim_is_unnoticed_at_any_scale() {
    for radius in [1e-30, 4.0, 1e30] {
        assert_eq!(flee_velocity([radius, 0.0], ZERO, radius, 1.0), ZERO);
    }
}

#[test]
fn an_agent_at_the_tolerance_has_not_arrived() {
    assert!(!has_arrived(ZERO, ZERO, RIM, 4.0, &MOTOR));
}

#[test]
fn a_clearance_entered_at_the_horizon_is_not_dodged() {
    assert_eq!(avoid_agents_velocity(ZERO, EAST, [(RIM, ZERO)], 1.0, 3.0, 9.0), EAST);
}

#[test]
fn an_idle_agent_on_a_surface_or_an_edge_stays() {
    assert_eq!(contain_velocity([10.0, 0.0], ZERO, ZERO, &FIELD, &MOTOR, 0.1), ZERO);
    assert_close([length(avoid_obstacles_velocity(ZERO, EAST, [(RIM, 4.0)], 9.0, 5.0))], [1.0]);
}

#[test]
fn a_segment_ends_level_with_its_end_or_a_look_ahead_from_it() {
    for position in [[8.0, -5.0], [6.0, 0.0]] {
        let mut path = Path::new(&[ZERO, [8.0, 0.0], [8.0, 8.0]], 2.0).unwrap();
        path.velocity(position, &MOTOR, 0.1);
        assert_eq!(path.segment(), 1, "at {position:?}");
    }
}

#[test]
fn an_equally_fast_quarry_perpendicular_to_the_line_of_sight_cannot_be_caught() {
    assert_close(pursue_velocity(ZERO, RIM, [0.0, 1.0], 1.0), direction([1.0, 0.5]));
}

#[test]
fn a_vector_as_long_as_its_limit_is_untouched() {
    for vector in (1..100).map(|x| [x as f32, 7.0]) {
        assert_eq!(truncate(vector, length(vector)), vector);
    }
}

#[test]
fn a_copy_half_a_world_away_is_untouched() {
    let wrap = checked!(Wrap::new([0.0, 0.0], [8.0, 8.0]));
    assert_eq!(wrap.nearest_copy([5.0, 1.0], [1.0, 5.0]), [1.0, 5.0]);
}

#[test]
fn a_timer_exactly_one_interval_behind_makes_that_decision_up() {
    let mut timer = DecisionTimer::new(0.0);
    assert_eq!([8.0, 1.0, 1.0, 1.0].map(|dt| timer.tick(4.0, dt)), [true, true, true, false]);
}
