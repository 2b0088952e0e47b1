//! A body stops beside a goal where it cannot stand, but a slow one passes the same obstacles.

use glam::{Vec2, Vec3, vec2};
use steermath::walls::{Fence, Wall, Walls};
use steermath::{Path, seek_velocity};

use super::trips::{HEAVY, placed, track, track_length, trials, trip};
use crate::support::trial::Trial;
use crate::walls::levels::{enclosure, rectangle};

/// Without lag, the desired velocity does not give the goal away.
fn lagging_trials() -> impl Iterator<Item = Trial<2>> {
    let nimble_or_sluggish = trials().filter(|trial| trial.motor.response_time() > 0.0);
    nimble_or_sluggish.chain(Trial::with_motor([2.0, 3.0, 0.2]))
}

/// Asserts that a trip to `goal` comes to rest near `nearest`, and stays there.
#[track_caller]
fn assert_rests(
    trial: &Trial<2>,
    walls: &Walls<[f32; 2]>,
    start: [f32; 2],
    goal: [f32; 2],
    nearest: [f32; 2],
) {
    let track =
        track(trial, walls, (start, 30.0), |at| trial.arrive(at, trial.place(goal)), |_| false);
    let (end, drift) =
        (track[track.len() - 1].truncate(), track_length(&track[trial.frames(22.0)..]));
    assert!(
        end.distance(nearest.into()) < 0.15 && drift < 0.02,
        "{start:?} to {goal:?} ends at {end}, drifting {drift}, in {trial:?}"
    );
}

#[test]
fn a_body_rests_beside_a_goal_at_a_rock() {
    for trial in lagging_trials() {
        let level = placed(&trial, &[Wall::circle(Vec2::ZERO, 2.0)]);
        for (side, distance) in
            [(-Vec2::X, 2.3), (-Vec2::X, 1.95), (vec2(-0.6, 0.8), 2.4), (vec2(0.8, -0.6), 2.1)]
        {
            assert_rests(
                &trial,
                &Walls::new(&level),
                [-8.0, 0.0],
                (side * distance).into(),
                (side * 2.5).into(),
            );
        }
    }
}

#[test]
fn a_goal_just_before_a_rock_is_approached_without_a_lap() {
    for trial in lagging_trials() {
        let level = placed(&trial, &[Wall::circle(Vec2::ZERO, 2.0)]);
        let arrive = |at| trial.arrive(at, trial.place([-2.3, 0.0]));
        let track = track(&trial, &Walls::new(&level), ([-12.0, 0.0], 15.0), arrive, |_| false);
        assert!(track_length(&track) < 9.7, "{trial:?}");
    }
}

#[test]
fn a_body_rests_beside_a_goal_at_a_flat_wall_on_the_side_of_the_goal() {
    for trial in lagging_trials() {
        let level = placed(&trial, &[Wall::line(vec2(0.0, -2.0), vec2(0.0, 2.0))]);
        for [x, y] in [[-0.3, 0.0], [-0.1, 1.0], [0.25, -0.5]] {
            assert_rests(
                &trial,
                &Walls::new(&level),
                [-8.0, 0.0],
                [x, y],
                [if x > 0.0 { 0.5 } else { -0.5 }, y],
            );
        }
    }
}

#[test]
fn a_body_rests_beside_a_goal_in_a_crate_or_a_keep_out_fence() {
    let outline = rectangle(3.0, 3.0);
    // A heavy body slows down early, so it recognizes a deeper goal.
    let shallow = lagging_trials().map(|trial| (trial, -1.3));
    for (trial, x) in shallow.chain(Trial::with_motor(HEAVY).map(|trial| (trial, -0.6))) {
        let corners: Vec<_> = outline.iter().map(|&it| trial.place(it.into())).collect();
        let fences = [Fence::polygon(&corners).unwrap().keep_out()];
        let level = placed(&trial, &enclosure(&outline));
        for walls in [Walls::new(&level), Walls::new(&[]).with_fences(&fences)] {
            assert_rests(&trial, &walls, [-9.0, 0.0], [x, 0.2], [-2.0, 0.2]);
        }
    }
}

#[test]
fn a_body_that_has_stopped_beside_a_goal_leaves_for_another_at_any_speed() {
    let levels = [vec![Wall::circle(Vec2::ZERO, 1.5)], enclosure(&rectangle(3.0, 3.0))];
    for trial in lagging_trials().filter(|trial| trial.dt > 0.01) {
        for (level, fraction) in levels.iter().flat_map(|it| [0.3, 0.55, 0.8].map(|f| (it, f))) {
            let (level, slow) = (placed(&trial, level), fraction * trial.motor.max_speed());
            let mut frames = 0..trial.frames(20.0);
            let behavior = |at| match frames.next() {
                Some(_) => trial.arrive(at, trial.place([-1.8, 0.0])),
                None => seek_velocity(at, trial.place([8.0, 0.0]), slow),
            };
            let is_past = |at: Vec3| at.x > 5.0;
            let track = track(&trial, &Walls::new(&level), ([-9.0, 0.0], 60.0), behavior, is_past);
            assert!((track[trial.frames(20.0)].x + 2.0).abs() < 0.1, "{level:?} in {trial:?}");
            assert!(is_past(track[track.len() - 1]), "{fraction}, {level:?} in {trial:?}");
        }
    }
}

#[test]
fn a_flying_agent_rests_beside_a_goal_deep_in_a_sphere() {
    for trial in trials::<3>() {
        let level = placed(&trial, &[Wall::circle(Vec2::ZERO, 2.0)]);
        let arrive = |at| trial.arrive(at, trial.place([-1.0, 0.0]));
        let track = track(&trial, &Walls::new(&level), ([-8.0, 0.0], 30.0), arrive, |_| false);
        let (end, drift) = (track[track.len() - 1], track_length(&track[trial.frames(25.0)..]));
        assert!(end.distance(Vec3::X * -2.6) < 0.5 && drift < 0.05, "{end}, {drift} in {trial:?}");
    }
}

#[test]
fn an_obstacle_before_such_a_goal_is_still_passed() {
    let screen = Wall::line(vec2(-5.0, -0.7), vec2(-5.0, 0.7));
    for trial in Trial::<2>::with_motor(HEAVY) {
        let level = placed(&trial, &[enclosure(&rectangle(3.0, 3.0)), vec![screen]].concat());
        let track = track(
            &trial,
            &Walls::new(&level),
            ([-15.0, 0.0], 20.0),
            |at| trial.arrive(at, trial.place([-1.3, 0.0])),
            |at| at.x > -3.0,
        );
        assert!(track[track.len() - 1].x > -3.0, "{trial:?}");
    }
}

#[test]
fn a_goal_in_an_open_box_is_reached_from_behind() {
    let open_box = &enclosure(&rectangle(1.6, 3.0));
    for trial in Trial::<2>::with_motor(HEAVY) {
        let level = placed(&trial, &[open_box[0], open_box[2], open_box[3]]);
        trip(&trial, &Walls::new(&level), [-9.0, 0.0], [0.2, 0.0]);
    }
}

#[test]
fn a_slow_body_still_passes_a_rock_a_wall_and_a_crate() {
    let levels = [
        vec![Wall::circle(Vec2::ZERO, 1.5)],
        vec![Wall::line(vec2(0.0, -1.5), vec2(0.0, 1.5))],
        vec![Wall::line(vec2(-0.7, -1.0), vec2(0.7, 2.0))],
        enclosure(&rectangle(2.0, 2.0)),
    ];
    for trial in trials::<2>() {
        for (level, fraction) in levels.iter().flat_map(|it| [(it, 0.25), (it, 0.8)]) {
            let (placed, slow) = (placed(&trial, level), fraction * trial.motor.max_speed());
            let route = [[-6.0, 0.0], [3.5, 0.0], [3.5, 9.0]].map(|it| trial.place(it));
            let mut path = Path::new(&route, 1.5 * trial.unit).unwrap();
            let behaviors: [&mut dyn FnMut([f32; 2]) -> [f32; 2]; 3] = [
                &mut |at| seek_velocity(at, route[1], slow),
                &mut |_| trial.place([slow / trial.unit, 0.0]),
                &mut |at| path.velocity(at, &trial.motor.with_max_speed(slow), trial.dt),
            ];
            for (index, behavior) in behaviors.into_iter().enumerate() {
                let is_past = |at: Vec3| at.x > 2.5;
                let track =
                    track(&trial, &Walls::new(&placed), ([-6.0, 0.0], 30.0), behavior, is_past);
                assert!(
                    is_past(track[track.len() - 1]),
                    "{index} at {fraction}, {level:?} in {trial:?}"
                );
            }
        }
    }
}
