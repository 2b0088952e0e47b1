use steermath::*;

use crate::{FIELD, LEGS, LOST, ZERO, assert_close};

const DT: f32 = 1.0 / 60.0;

#[test]
fn every_behavior_is_finite_on_its_target() {
    let (at, v) = ([3.0, 4.0], [1.0, 0.0]);
    assert_eq!(arrive_velocity(at, at, &LEGS, DT), ZERO);
    assert_eq!(pursue_velocity(at, at, v, 2.0), ZERO);
    assert_eq!(evade_velocity(at, at, v, 5.0, 2.0), ZERO);
    assert_eq!(veer_velocity(at, v, at, 5.0), v);
    assert_eq!(avoid_obstacles_velocity(at, v, [(at, 1.0)], 5.0, 2.0), [2.0, 0.0]);
    assert_eq!(avoid_agents_velocity(at, v, [(at, ZERO)], 1.0, 5.0, 2.0), v);
    assert_eq!(flee_along_wall_velocity(at, at, 5.0, 2.0, &FIELD, DT), ZERO);
    assert_eq!(Path::new(&[at], 1.0).unwrap().velocity(at, &LEGS, DT), ZERO);
}

#[test]
fn every_behavior_brakes_when_the_position_is_lost() {
    let (at, v) = ([3.0, 4.0], [1.0, 0.0]);
    let mut path = Path::new(&[[-9.0, 0.0], ZERO, [9.0, 0.0]], 1.0).unwrap();
    let all = [
        arrive_velocity(LOST, at, &LEGS, DT),
        pursue_velocity(LOST, at, v, 2.0),
        evade_velocity(LOST, at, v, 9.0, 2.0),
        veer_velocity(LOST, v, at, 5.0),
        avoid_obstacles_velocity(LOST, v, [], 5.0, 2.0),
        avoid_agents_velocity(LOST, v, [], 1.0, 5.0, 2.0),
        contain_velocity(LOST, v, v, &FIELD, &LEGS, DT),
        flee_along_wall_velocity(LOST, at, 9.0, 2.0, &FIELD, DT),
        path.velocity(LOST, &LEGS, DT),
    ];
    assert_eq!((all, path.segment()), ([ZERO; 9], 0));
}

#[test]
fn arrive_brakes_on_the_target() {
    let next = LEGS.drive([1.0, 0.0], arrive_velocity(ZERO, ZERO, &LEGS, DT), DT);
    assert!(next[0] < 1.0 && !has_arrived(ZERO, [1.0, 0.0], ZERO, 0.1, &LEGS));
}

#[test]
fn agents_at_equal_velocity_are_nearest_now_and_do_not_dodge() {
    assert_eq!(closest_approach([3.0, 4.0], ZERO), Approach { time: 0.0, distance: 5.0 });
    let v = [1.0, 0.0];
    assert_eq!(avoid_agents_velocity(ZERO, v, [([3.0, 0.0], v)], 1.0, 9.0, 2.0), v);
}

#[test]
fn the_miss_distance_is_square_to_the_course() {
    let Approach { time, distance } = closest_approach([10.0, 3.0], [-1.0, 0.0]);
    assert_close([time, distance], [10.0, 3.0]);
}

#[test]
fn a_sidestep_clears_the_miss_in_the_time_left_within_its_caps() {
    let dodge = |other, horizon, max| {
        avoid_agents_velocity(ZERO, [2.0, 0.0], [(LOST, ZERO), other], 2.0, horizon, max)
    };
    let oncoming = ([8.0, -1.0], [-2.0, 0.0]);
    assert_close(dodge(oncoming, 2.1, 9.0), [2.0, 0.5]);
    assert_close(dodge(oncoming, 1.9, 9.0), [2.0, 0.0]);
    assert_close(dodge(([8.0, -2.1], [-2.0, 0.0]), 9.0, 9.0), [2.0, 0.0]);
    // Alongside and too near, there is no time left.
    assert_close(dodge(([0.0, -1.5], [2.0, 0.0]), 9.0, 4.0), [2.0, 2.0]);
    assert_close(dodge(([0.0, -0.5], [2.0, 0.0]), 9.0, 1.0), [0.8, 0.6]);
}

#[test]
fn an_obstacle_counts_within_the_look_ahead_and_a_nearer_one_bends_again() {
    let avoid = |rocks: &[([f32; 2], f32)], look| {
        avoid_obstacles_velocity(ZERO, [5.0, 0.0], rocks.iter().copied(), look, 9.0)
    };
    let far = ([10.0, 0.0], 6.0);
    assert_close(avoid(&[far], 4.1), [4.0, 3.0]);
    assert_eq!(avoid(&[far], 4.0), [5.0, 0.0]);
    let near = ([2.0, 1.6], 0.5);
    let bent = avoid(&[far, (LOST, 9.0), near], 9.0);
    assert!((closest_approach(near.0, scale(bent, -1.0)).distance - 0.5).abs() < 1e-5, "{bent:?}");
}

#[test]
fn an_agent_at_rest_leaves_an_obstacle_that_it_is_inside() {
    assert_close(avoid_obstacles_velocity([0.3, 0.4], ZERO, [(ZERO, 2.0)], 0.0, 5.0), [3.0, 4.0]);
    assert_close([length(avoid_obstacles_velocity(ZERO, ZERO, [(ZERO, 2.0)], 0.0, 5.0))], [5.0]);
}

#[test]
fn prey_run_along_a_flat_wall_at_full_speed_and_stay_in_a_corner() {
    let run = |prey, threat| flee_along_wall_velocity(prey, threat, 3.0, 6.0, &FIELD, DT);
    assert_eq!(run([10.0, 0.0], [8.0, 0.0]), [0.0, 6.0]);
    assert_eq!(run([10.0, 1.0], [8.0, 1.0]), [0.0, -6.0]);
    assert_eq!(run([-1.0, -10.0], [-1.0, -8.0]), [6.0, 0.0]);
    assert_eq!(run([10.0, 1.0], [8.0, 0.9]), [0.0, 6.0]);
    assert_eq!(run([10.0, 10.0], [9.0, 9.0]), ZERO);
    assert_eq!(run([5.0, 0.0], [3.0, 0.0]), [6.0, 0.0]);
}

#[test]
fn pursuit_is_finite_at_no_speed_and_of_a_quarry_at_rest() {
    assert_eq!(pursue_velocity(ZERO, [3.0, 4.0], ZERO, 0.0), ZERO);
    assert_eq!(pursue_velocity(ZERO, [3.0, 4.0], [1.0, 0.0], 0.0), ZERO);
    assert_close(pursue_velocity(ZERO, [3.0, 4.0], ZERO, 5.0), [3.0, 4.0]);
}

#[test]
fn containment_holds_speed_to_the_gap_and_leads_an_outsider_back() {
    let motor = checked!(Motor::new(5.0, 10.0, 0.1));
    let contain =
        |at, velocity, desired| contain_velocity(at, velocity, desired, &FIELD, &motor, 0.05);
    // T = 5 / 10 + 0.4 + 0.1 = 1, and a step is 0.25.
    assert_close(contain([8.0, -8.5], ZERO, [4.0, -3.0]), [1.75, -1.25]);
    assert_close(contain(ZERO, ZERO, [8.0, -6.0]), [4.0, -3.0]);
    assert_close(contain([11.0, 0.0], ZERO, ZERO), [-2.05, 0.0]);
    assert_eq!(contain([9.0, 0.0], [5.0, 0.0], [0.0, 5.0]), ZERO);
    let lane = checked!(Bounds::new([-0.1, -9.0], [0.1, 9.0]));
    assert_close(
        contain_velocity([0.05, 0.0], ZERO, [0.0, 5.0], &lane, &motor, 0.05),
        truncate([-0.05, 5.0], 5.0),
    );
}

#[test]
fn a_path_aims_ahead_skips_bad_points_and_closes() {
    let points = [ZERO, LOST, [10.0, 0.0], [10.0, 10.0]];
    let mut open = Path::new(&points, 4.0).unwrap();
    assert_close(open.velocity([1.0, -3.0], &LEGS, DT), [3.2, 2.4]);
    assert_close(open.velocity([-8.0, -6.0], &LEGS, DT), [3.2, 2.4]);
    assert_close(open.velocity([7.0, 0.0], &LEGS, DT), [2.4, 3.2]);
    assert_eq!(open.segment(), 2);
    let mut closed = open.closed();
    assert_eq!((open.velocity([10.0, 10.0], &LEGS, DT), open.segment()), (ZERO, 2));
    assert_close(closed.velocity([10.0, 10.0], &LEGS, DT), scale(direction([-1.0, -1.0]), 4.0));
    assert_eq!(closed.segment(), 3);
    assert_close(closed.velocity(ZERO, &LEGS, DT), [4.0, 0.0]);
    assert_eq!(Path::<[f32; 2]>::new(&[], 1.0).unwrap().closed().velocity(ZERO, &LEGS, DT), ZERO);
}

#[test]
fn a_path_of_many_short_segments_is_as_fast_as_arriving() {
    let points: Vec<[f32; 2]> = (0..=100).map(|i| [i as f32 / 10.0, 0.0]).collect();
    let mut path = Path::new(&points, 0.2).unwrap();
    for at in [ZERO, [7.0, 0.0], [8.5, 0.0], [9.5, 0.0]] {
        assert!(
            distance(path.velocity(at, &LEGS, DT), arrive_velocity(at, [10.0, 0.0], &LEGS, DT))
                < 1e-4
        );
    }
}

#[test]
fn priority_takes_no_link_once_the_budget_is_gone() {
    let mut links = [[3.0, 0.0], LOST, [0.0, 2.0], [7.0, 7.0]].into_iter();
    assert_eq!(prioritize(&mut links, 5.0), [3.0, 2.0]);
    assert_eq!(links.next(), Some([7.0, 7.0]));
}

#[test]
fn a_mode_does_not_flip_every_tick() {
    let (mode, mut active) = (checked!(Hysteresis::new(0.3, 0.4)), false);
    let switches = [0.31, 0.29].repeat(50).into_iter().filter(|&distance| {
        let next = mode.is_active(active, distance);
        core::mem::replace(&mut active, next) != next
    });
    assert_eq!(switches.count(), 1);
    assert!(
        !mode.is_active(false, 0.3)
            && !mode.is_active(true, 0.4)
            && mode.is_active(false, f32::NAN)
    );
}

#[test]
fn wander_repeats_from_its_seed_and_keeps_to_the_ground() {
    let walk = |seed| {
        let mut wander = Wander::new(seed, 1.0).unwrap().on_ground(Axis::Y);
        [(); 20].map(|()| wander.velocity::<[f32; 3]>(2.0, DT))
    };
    assert!(walk(1) == walk(1) && walk(1) != walk(2));
    assert!(walk(1).iter().all(|&v| v[1] == 0.0 && (length(v) - 2.0).abs() < 1e-6));
}

#[test]
fn prey_keep_their_speed_where_two_walls_meet() {
    let room = checked!(Bounds::new([-10.0; 3], [10.0; 3]));
    let run = flee_along_wall_velocity([10.0, 9.7, 0.0], [8.0, 9.5, -0.1], 3.0, 6.0, &room, 0.1);
    assert_close(run, [0.0, 0.0, 6.0]);
}

#[test]
fn a_path_is_not_skipped_from_far_beside_it() {
    let circle: Vec<[f32; 2]> =
        (0..200).map(|i| scale(from_heading(i as f32 * 0.03), 5.0)).collect();
    let mut path = Path::new(&circle, 1.0).unwrap();
    assert!(path.velocity(ZERO, &LEGS, DT)[0] > 3.9 && path.segment() == 0);
}

#[test]
fn a_closed_path_of_one_point_is_arrived_at() {
    let mut path = Path::new(&[[0.1, 0.0]], 1.0).unwrap().closed();
    assert_eq!(path.velocity(ZERO, &LEGS, DT), arrive_velocity(ZERO, [0.1, 0.0], &LEGS, DT));
}

#[test]
fn a_closed_path_whose_first_point_is_bad_still_goes_round() {
    let mut path = Path::new(&[LOST, ZERO, [9.0, 0.0]], 1.0).unwrap().closed();
    assert_eq!((path.velocity([9.0, 0.0], &LEGS, DT), path.segment()), ([-4.0, 0.0], 2));
    assert_eq!((path.velocity(ZERO, &LEGS, DT), path.segment()), ([4.0, 0.0], 1));
}

#[test]
fn a_path_resumes_at_a_segment_or_at_its_last_point() {
    let path = Path::new(&[[-9.0, 0.0], [9.0, 0.0], [0.0, 9.0]], 1.0).unwrap();
    assert_eq!([1, 2, 3, usize::MAX].map(|at| path.with_segment(at).segment()), [1, 2, 2, 2]);
    assert_eq!(path.with_segment(3).velocity(ZERO, &LEGS, DT), [0.0, 4.0]);
    assert_eq!(Path::<[f32; 2]>::new(&[], 1.0).unwrap().with_segment(1).segment(), 0);
}

#[test]
fn pursuit_faces_a_quarry_that_comes_head_on_at_any_speed() {
    assert_eq!(pursue_velocity(ZERO, [5.0, 0.0], [-1e37, 0.0], 1e-20), [1e-20, 0.0]);
    assert_eq!(evade_velocity(ZERO, [5.0, 0.0], [-1e37, 0.0], 9.0, 1e-20), [-1e-20, 0.0]);
}

#[test]
fn a_long_path_is_as_fast_as_arriving_for_a_heavy_motor_and_for_a_long_frame() {
    let points: Vec<[f32; 2]> = (0..=100).map(|i| [i as f32 * 100.0, 0.0]).collect();
    for (acceleration, dt) in [(1.0, DT), (1e6, 9.0)] {
        let motor = Motor::new(100.0, acceleration, 0.0).unwrap();
        let velocity = Path::new(&points, 1.0).unwrap().velocity(ZERO, &motor, dt);
        assert_close(velocity, arrive_velocity(ZERO, points[100], &motor, dt));
    }
}
