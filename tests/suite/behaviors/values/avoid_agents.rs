use glam::Vec3;
use steermath::*;

use super::closed_loop::WALKER;
use crate::support::trial::Trial;
use crate::support::{DT, EAST, LOST, SPOT, ZERO, assert_close};

#[test]
fn an_agent_at_its_own_position_is_skipped() {
    assert_eq!(avoid_agents_velocity(SPOT, EAST, [(SPOT, ZERO)], 1.0, 5.0, 2.0), EAST);
}

#[test]
fn it_brakes_when_the_position_is_lost() {
    assert_eq!(avoid_agents_velocity(LOST, EAST, [], 1.0, 5.0, 2.0), ZERO);
}

#[test]
fn agents_at_equal_velocity_are_nearest_now_and_do_not_dodge() {
    assert_eq!(closest_approach([3.0, 4.0], ZERO), Approach { time: 0.0, distance: 5.0 });
    let v = [1.0, 0.0];
    assert_eq!(avoid_agents_velocity(ZERO, v, [([3.0, 0.0], v)], 1.0, 9.0, 2.0), v);
}

#[test]
fn the_miss_distance_is_perpendicular_to_the_course() {
    let Approach { time, distance } = closest_approach([10.0, 3.0], [-1.0, 0.0]);
    assert_close([time, distance], [10.0, 3.0]);
}

/// The tangent of a clearance of 3 at a distance of 5 is along (4, 3), and is 2 away.
#[test]
fn a_dodge_turns_toward_the_tangent_by_how_soon_the_clearance_is_entered() {
    let dodge = |desired, other, horizon| {
        avoid_agents_velocity(ZERO, desired, [(LOST, ZERO), other], 3.0, horizon, 9.0)
    };
    let standing = ([5.0, 0.0], ZERO);
    assert_close(dodge([1.0, 0.0], standing, 4.0), [0.8, 0.6]);
    assert_close(dodge([1.0, 0.0], standing, 2.5), [1.0 - 0.4 * 0.2, 0.4 * 0.6]);
    assert_close(dodge([3.0, 0.0], ([5.0, 0.0], [2.0, 0.0]), 4.0), [3.0 - 0.8 * 0.2, 0.8 * 0.6]);
    assert_close(dodge([1.25, 0.0], ([5.0, 0.0], [0.25, 0.0]), 4.0), [1.25 - 0.9 * 0.2, 0.9 * 0.6]);
    assert_eq!(dodge([1.0, 0.0], standing, 1.9), [1.0, 0.0]);
    assert_eq!(dodge([1.0, 0.0], ([5.0, -3.1], ZERO), 9.0), [1.0, 0.0]);
}

#[test]
fn an_agent_that_is_too_near_pushes_within_the_max_speed() {
    let beside =
        |y, max| avoid_agents_velocity(ZERO, [2.0, 0.0], [([0.0, y], [2.0, 0.0])], 2.0, 9.0, max);
    assert_close(beside(-1.5, 4.0), [2.0, 2.0]);
    assert_close(beside(-0.5, 1.0), [0.8, 0.6]);
}

#[test]
fn an_agent_with_a_non_finite_velocity_counts_as_standing() {
    for ahead in [[0.2, 0.0], [1.5, 0.1]] {
        let dodge = |its| avoid_agents_velocity(ZERO, EAST, [(ahead, its)], 1.0, 2.0, 2.0);
        assert_ne!(dodge(ZERO), EAST);
        assert_eq!([dodge(LOST), dodge([0.0, f32::INFINITY])], [dodge(ZERO); 2]);
    }
}

#[test]
fn the_six_soonest_are_considered_wherever_they_are_in_the_list() {
    let pair = [([2.0, 0.5], ZERO), ([2.0, -0.5], ZERO)];
    let behind = (0..9).map(|i| ([-2.5, i as f32 * 0.1], ZERO));
    let dodge = |others: Vec<_>| avoid_agents_velocity(ZERO, EAST, others, 1.0, 4.0, 2.0);
    assert_close(dodge(behind.clone().chain(pair).collect()), dodge(pair.into()));
    assert_close(dodge(pair.into_iter().chain(behind).collect()), dodge(pair.into()));
}

#[test]
fn a_head_on_pair_swaps_places_without_touching() {
    for way in [Vec3::X, Vec3::Y, Vec3::ONE.normalize()] {
        let mut agents = [(way * -5.0, Vec3::ZERO), (way * 5.0, Vec3::ZERO)];
        let goals = [agents[1].0, agents[0].0];
        for _ in 0..600 {
            let before = agents;
            for ((position, velocity), goal) in agents.iter_mut().zip(goals) {
                let onward = arrive_velocity(*position, goal, &WALKER, DT);
                let desired = avoid_agents_velocity(*position, onward, before, 1.5, 3.0, 2.0);
                *velocity = WALKER.drive(*velocity, desired, DT);
                *position += *velocity * DT;
            }
            assert!(agents[0].0.distance(agents[1].0) > 1.0);
        }
        assert!(agents.iter().zip(goals).all(|(agent, goal)| agent.0.distance(goal) < 0.05));
    }
}

#[test]
fn a_horizon_of_zero_is_the_limit_of_short_horizons() {
    for (other, desired) in [[0.5, 0.1], [0.0, -0.9], [-0.3, 0.3], [1.5, 0.0]]
        .into_iter()
        .flat_map(|other| [ZERO, EAST, [-1.0, 2.0]].map(|desired| (other, desired)))
    {
        let dodge = |time| avoid_agents_velocity(ZERO, desired, [(other, ZERO)], 1.0, time, 4.0);
        assert_eq!([0.0, -1.0, f32::NAN].map(dodge), [dodge(1e-9); 3]);
        assert_eq!(dodge(0.0) == desired, length(other) > 1.0, "{other:?}, {desired:?}");
    }
}

#[test]
fn overlapping_agents_part_with_a_horizon_of_zero() {
    for (trial, start) in Trial::<3>::all().zip([[0.1, 0.0], [-0.3, 0.5]].into_iter().cycle()) {
        let (rest, speed) = ([0.0; 3], trial.motor.max_speed());
        let steps = trial.run(trial.place(start), 3.0, |at, _| {
            avoid_agents_velocity(at, rest, [(rest, rest)], trial.unit, 0.0, speed)
        });
        assert!(trial.apart(steps[steps.len() - 1].0, rest) > 0.99, "{trial:?}");
    }
}
