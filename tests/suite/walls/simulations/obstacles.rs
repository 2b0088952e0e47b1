//! Every motor gets past each kind of obstacle, at any rate, size and heading.

use glam::{Vec2, Vec3, vec2};
use steermath::walls::{Clearance, Fence, Wall, Walls, avoid_walls_velocity};
use steermath::{Motor, truncate};

use super::trips::{placed, track_length, trials, trip};
use crate::support::trial::Trial;
use crate::walls::levels::{PERSON, enclosure, gap, rectangle};

#[test]
fn a_short_obstacle_is_passed_without_oscillation() {
    let wall = |low, high| vec![Wall::line(vec2(0.0, low), vec2(0.0, high))];
    let posts = (-2..=2i8).map(|it| Wall::circle(vec2(0.0, 0.9 * f32::from(it)), 0.3)).collect();
    let levels =
        [wall(-2.0, 2.0), wall(-0.3, 0.3), wall(-2.5, 1.0), posts, enclosure(&rectangle(2.0, 3.0))];
    for trial in trials::<2>() {
        for level in &levels {
            for goal in [[5.0, 0.0], [1.8, 0.4]] {
                let track = trip(&trial, &Walls::new(&placed(&trial, level)), [-5.0, 0.0], goal);
                assert!(track_length(&track) < goal[0] + 11.0, "{level:?} in {trial:?}");
            }
        }
    }
}

#[test]
fn the_tip_of_a_long_wall_is_rounded_closely() {
    let ends = [
        ([-1.0, -1.0], [1.0, -20.0]),
        ([-1.0, -3.0], [1.0, -10.0]),
        ([-0.8, -4.0], [2.0, -4.0]),
        ([2.0, -0.5], [-3.0, -12.0]),
    ];
    for trial in trials::<2>() {
        for radius in [0.0, 0.15] {
            let level = placed(&trial, &[Wall { from: Vec2::ZERO, to: vec2(0.0, -40.0), radius }]);
            for (start, goal) in ends {
                let swing = trip(&trial, &Walls::new(&level), start, goal)
                    .iter()
                    .fold(0.0, |most, at| at.y.max(most));
                assert!(swing < radius + 1.3, "{swing} from {start:?} in {trial:?}");
            }
        }
    }
}

#[test]
fn a_flying_agent_passes_spheres_and_capsules_that_are_dead_ahead() {
    let capsule = |end: Vec2| vec![Wall { from: -end, to: end, radius: 0.7 }];
    let pair = [-1.2, 1.2].map(|y| Wall::circle(vec2(0.0, y), 1.0)).into();
    let sphere = |radius| vec![Wall::circle(Vec2::ZERO, radius)];
    let levels = [
        sphere(0.1),
        sphere(1.0),
        sphere(3.0),
        capsule(vec2(0.0, 30.0)),
        capsule(vec2(2.0, 0.0)),
        capsule(vec2(9.0, 9.0)),
        pair,
    ];
    for trial in trials::<3>() {
        for level in &levels {
            let level = placed(&trial, level);
            for (start, goal) in [([-8.0, 0.0], [8.0, 0.0]), ([5.0, 0.0], [-5.0, 0.0])] {
                let track = trip(&trial, &Walls::new(&level), start, goal);
                assert!(
                    track_length(&track) < 2.0 * start[0].abs() + 8.0,
                    "{level:?} in {trial:?}"
                );
            }
        }
    }
}

#[test]
fn a_flying_agent_passes_along_every_axis_and_diagonal() {
    let trial = Trial::<3>::all().next().unwrap();
    for code in (0..27u8).filter(|&code| code != 13) {
        let forward =
            (Vec3::from([code % 3, code / 3 % 3, code / 9].map(f32::from)) - 1.0).normalize();
        for end in [Vec3::ZERO, forward, forward.any_orthonormal_vector() * 20.0] {
            let level = [Wall { from: -end, to: end, radius: 1.0 }];
            let (walls, goal) = (Walls::new(&level), (forward * 8.0).into());
            let track = trial.run((forward * -8.0).into(), 9.0, |at, velocity| {
                let [at, velocity, desired] =
                    [at, velocity, trial.arrive(at, goal)].map(Vec3::from);
                avoid_walls_velocity(at, velocity, desired, &walls, &PERSON, &trial.motor, trial.dt)
                    .into()
            });
            assert!(trial.has_arrived(track[track.len() - 1], goal), "{forward}, {end}");
        }
    }
}

#[test]
fn an_obstacle_of_many_small_walls_is_passed() {
    let tile =
        |it: i8| Wall::line(vec2(0.0, f32::from(it) / 8.0), vec2(0.0, f32::from(it + 1) / 8.0));
    let tiles: Vec<_> = (-32..32).map(tile).collect();
    let corners: Vec<_> = (0..120u8)
        .map(|it| (Vec2::from_angle(f32::from(it).to_radians() * 3.0) * 3.0).to_array())
        .collect();
    let pond = [Fence::polygon(&corners).unwrap().keep_out()];
    // The search skips walls that are nearer than the body is wide, so a small body visits more.
    let mouse = Clearance::new(0.02, 0.02, 6.0).unwrap();
    for walls in [Walls::new(&tiles), Walls::new(&[]).with_fences(&pond)] {
        for trial in Trial::<2>::all().filter(|it| it.unit == 1.0 && it.dt > 0.01) {
            let track = trial.run([-6.0, 0.1], 12.0, |at, velocity| {
                let [at, velocity, desired] =
                    [at, velocity, trial.arrive(at, [6.0, 0.0])].map(Vec2::from);
                avoid_walls_velocity(at, velocity, desired, &walls, &mouse, &trial.motor, trial.dt)
                    .into()
            });
            assert!(trial.apart(track[track.len() - 1].0, [6.0, 0.0]) < 0.5, "{trial:?}");
        }
    }
}

#[test]
fn a_body_that_is_wedged_in_a_gap_gets_out() {
    let hall = [-0.4, 0.4].map(|y| Wall::line(vec2(-2.0, y), vec2(2.0, y)));
    let posts = [-0.7, 0.7].map(|y| Wall::circle(vec2(0.0, y), 0.3));
    for trial in trials::<2>() {
        for level in [hall, posts] {
            let (level, unit) = (placed(&trial, &level), trial.unit);
            let clearance = Clearance::new(0.5 * unit, 0.2 * unit, 6.0 * unit).unwrap();
            let (walls, goal) = (Walls::new(&level), trial.place([6.0, 2.0]));
            let track = trial.run([0.0; 2], 12.0, |at, velocity| {
                avoid_walls_velocity(
                    at,
                    velocity,
                    trial.arrive(at, goal),
                    &walls,
                    &clearance,
                    &trial.motor,
                    trial.dt,
                )
            });
            assert!(trial.apart(track[track.len() - 1].0, goal) < 0.5, "{level:?} in {trial:?}");
        }
    }
}

/// Such a motor turns the call into a planner, whose look-ahead is its max speed.
#[test]
fn one_long_frame_with_no_lag_gives_a_direction_to_follow() {
    let level = [Wall::line(vec2(0.0, -2.0), vec2(0.0, 2.0)), Wall::circle(vec2(5.0, 1.0), 1.5)];
    let (walls, goal) = (Walls::new(&level), vec2(9.0, 0.0));
    for look_ahead in [0.5, 2.0, 8.0] {
        let planner = Motor::new(look_ahead, f32::INFINITY, 0.0).unwrap();
        let (mut position, mut step) = (vec2(-5.0, 0.0), Vec2::ZERO);
        for _ in 0..500 {
            step = avoid_walls_velocity(
                position,
                step,
                goal - position,
                &walls,
                &PERSON,
                &planner,
                1.0,
            );
            position += truncate(step, 0.05);
            assert!(gap(position, &level) > 0.5);
        }
        assert!(position.distance(goal) < 0.01, "{position} with {look_ahead}");
    }
}
