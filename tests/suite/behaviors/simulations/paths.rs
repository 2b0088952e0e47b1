//! Closed loops along paths.

use core::f32::consts::TAU;

use glam::Vec3;
use scenes::random::Random;
use steermath::*;

use crate::support::trial::{Body, Trial};

const HEAVY: [f32; 3] = [10.0, 5.0, 0.1];
const LAGGING: [f32; 3] = [10.0, 50.0, 0.5];
const UNCAPPED: [f32; 3] = [f32::INFINITY, 20.0, 0.05];
const MOWER: [f32; 3] = [0.6, 0.8, 0.15];
const CORNER: [[f32; 2]; 3] = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0]];

#[derive(Debug)]
struct Drive {
    /// The greatest distance from the path, as a multiple of the look-ahead.
    widest: f32,
    /// The time at which the path reported that it was finished, or `+inf`.
    finished: f32,
    to_end: f32,
}

fn drive<const N: usize>(
    trial: Trial<N>,
    route: &[[f32; 2]],
    sampled: &[[f32; 2]],
    look_ahead: f32,
) -> Drive
where
    [f32; N]: Vector<N>,
{
    let place = |points: &[[f32; 2]]| points.iter().map(|&at| trial.place(at)).collect::<Vec<_>>();
    let (route, points, motor) = (place(route), place(sampled), trial.motor);
    let mut path = Path::new(&points, look_ahead * trial.unit).unwrap();
    let (mut body, mut widest): (Body<N>, f32) = ((points[0], [0.0; N]), 0.0);
    let finished = (0..trial.frames(60.0)).position(|_| {
        body = trial.step(body, path.velocity(body.0, &motor, trial.dt));
        widest = widest.max(distance_to(&route, body.0) / trial.unit / look_ahead);
        path.is_finished(body.0, body.1, 0.05 * trial.unit, &motor)
    });
    let to_end = trial.apart(body.0, points[points.len() - 1]);
    Drive {
        widest,
        finished: finished.map_or(f32::INFINITY, |frames| frames as f32 * trial.dt),
        to_end,
    }
}

fn distance_to<const N: usize>(route: &[[f32; N]], position: [f32; N]) -> f32 {
    let wide = |v: [f32; N]| Vec3::from_array(core::array::from_fn(|i| *v.get(i).unwrap_or(&0.0)));
    let to_segment = |ends: &[[f32; N]]| {
        let (along, to) = (wide(ends[1]) - wide(ends[0]), wide(position) - wide(ends[0]));
        to.distance(along * (to.dot(along) / along.length_squared()).clamp(0.0, 1.0))
    };
    route.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
}

fn sampled(route: &[[f32; 2]], spacing: f32) -> Vec<[f32; 2]> {
    let between = |ends: &[[f32; 2]]| {
        let (start, along) = (ends[0], offset(ends[0], ends[1]));
        let count = (length(along) / spacing).ceil();
        (0..count as u32).map(move |i| chain([start, scale(along, i as f32 / count)], None))
    };
    route.windows(2).flat_map(between).chain(route.last().copied()).collect()
}

/// Drives a route, or points sampled from it, in 2D and 3D.
fn drives(motor: [f32; 3], route: &[[f32; 2]], points: &[[f32; 2]]) -> Vec<(Drive, String)> {
    let flat =
        Trial::<2>::with_motor(motor).map(|it| (drive(it, route, points, 1.0), format!("{it:?}")));
    let deep =
        Trial::<3>::with_motor(motor).map(|it| (drive(it, route, points, 1.0), format!("{it:?}")));
    flat.chain(deep).collect()
}

#[test]
fn any_bend_is_taken_within_the_look_ahead_and_a_quarter() {
    let bend = |end| vec![[0.0, 0.0], [30.0, 0.0], end];
    let circle = (0..=50).map(|i| scale(from_heading(i as f32 * TAU / 50.0), 3.0));
    let routes = [
        bend([60.0, 8.0]),
        bend([30.0, 30.0]),
        bend([10.0, -20.0]),
        bend([0.0, 0.0]),
        vec![[0.0, 0.0], [30.0, 0.0], [30.0, 0.5], [0.0, 0.5]],
        vec![[0.0, 0.0], [20.0, 0.0], [22.0, 2.0], [24.0, -2.0], [26.0, 2.0], [40.0, 0.0]],
        [[3.0, -30.0]].into_iter().chain(circle).collect(),
    ];
    for (route, motor) in routes.iter().flat_map(|it| [HEAVY, LAGGING, UNCAPPED].map(|m| (it, m))) {
        for (it, trial) in drives(motor, route, route) {
            assert!(
                it.widest < 1.25 && it.finished < 25.0 && it.to_end < 0.05,
                "{it:?} on {route:?}, {trial}"
            );
        }
    }
}

#[test]
fn a_long_smooth_curve_is_held_closely_and_at_speed() {
    let wave = |height: f32, rate: f32| {
        (0..=200)
            .map(|i| i as f32 / 2.0)
            .map(|x| [x, height * (rate * x).sin()])
            .collect::<Vec<_>>()
    };
    let half_circle = (-15..=15).map(|i| scale(from_heading(i as f32 * TAU / 60.0), 8.0));
    let u_turn = [[-60.0, -8.0]].into_iter().chain(half_circle).chain([[-30.0, 8.0]]).collect();
    for route in [wave(6.0, 0.1), wave(3.0, 0.157), u_turn] {
        for (motor, look_ahead) in [(HEAVY, 0.5), (HEAVY, 1.0), ([30.0, 8.0, 0.2], 0.5)] {
            for trial in Trial::<2>::with_motor(motor) {
                let it = drive(trial, &route, &route, look_ahead);
                assert!(it.widest < 0.5 && it.finished < 18.0, "{it:?} at {look_ahead}, {trial:?}");
            }
        }
    }
}

#[test]
fn a_closely_sampled_path_is_driven_as_tightly_and_as_fast() {
    let plain = drives(HEAVY, &CORNER, &CORNER);
    for spacing in [0.3, 0.01] {
        for ((it, trial), (plain, _)) in
            drives(HEAVY, &CORNER, &sampled(&CORNER, spacing)).iter().zip(&plain)
        {
            assert!(
                it.widest < 1.25 && it.finished < 1.05 * plain.finished,
                "{it:?} at {spacing}, {trial}"
            );
        }
    }
}

#[test]
fn a_recorded_track_with_noise_is_driven_at_a_walkers_full_speed() {
    let mut random = Random::new(1);
    let noisy = |at| chain([at, random.point(-0.03, 0.03)], None);
    let track: Vec<_> = sampled(&CORNER, 0.05).into_iter().map(noisy).collect();
    for (it, trial) in drives([4.0, 14.0, 0.08], &CORNER, &track) {
        assert!(it.widest < 1.25 && it.finished < 1.1 * 60.0 / 4.0, "{it:?}, {trial}");
    }
}

#[test]
fn a_small_loop_is_patrolled_and_a_tiny_one_is_rested_on() {
    let loops: [&[[f32; 2]]; 2] = [&[[0.0; 2], [3.0, 0.0]], &[[0.0; 2], [3.0, 0.0], [1.5, 2.0]]];
    for (trial, corners) in Trial::<3>::all().flat_map(|trial| loops.map(|it| (trial, it))) {
        let points: Vec<_> = corners.iter().map(|&at| trial.place(at)).collect();
        for look_ahead in [0.5, 2.0, 2.9, 3.1] {
            let mut path = Path::new(&points, look_ahead * trial.unit).unwrap().closed();
            let steps =
                trial.run(points[1], 30.0, |at, _| path.velocity(at, &trial.motor, trial.dt));
            let mut visits: Vec<_> = steps
                .iter()
                .filter_map(|it| points.iter().position(|&point| trial.apart(it.0, point) < 1.1))
                .collect();
            visits.dedup();
            let turn = |pair: &[Body<3>]| distance(direction(pair[0].1), direction(pair[1].1));
            let reversals = steps.windows(2).filter(|pair| turn(pair) > 1.9).count();
            let patrols = visits.len() >= 10 && reversals <= visits.len();
            let rests = trial.has_arrived(steps[steps.len() - 1], points[0]);
            assert!(if look_ahead < 3.0 { patrols } else { rests }, "{look_ahead}, {trial:?}");
        }
    }
}

#[test]
fn a_strict_mower_drives_every_row_whatever_one_reading_says() {
    let rows = [[0.0, 0.0], [20.0, 0.0], [20.0, 0.3], [0.0, 0.3]];
    for (trial, wild) in Trial::<2>::with_motor(MOWER)
        .zip([[21.0, 1.0], [-5.0, 0.3], [1e6, 0.0]].into_iter().cycle())
    {
        let points = rows.map(|at| trial.place(at));
        let mut path = Path::new(&points, 0.3 * trial.unit).unwrap().strict();
        let mut readings =
            (0..).map(|frame| (frame == trial.frames(2.0)).then(|| trial.place(wild)));
        let steps = trial.run(points[0], 80.0, |at, _| {
            path.velocity(readings.next().flatten().unwrap_or(at), &trial.motor, trial.dt)
        });
        for spot in sampled(&rows, 1.0).into_iter().filter(|spot| spot[0] < 19.5) {
            let cut = steps.iter().any(|&(at, _)| trial.apart(at, trial.place(spot)) < 0.1);
            assert!(cut, "{spot:?} is left, {trial:?}");
        }
        let (at, velocity) = steps[steps.len() - 1];
        assert!(path.is_finished(at, velocity, 0.05 * trial.unit, &trial.motor), "{trial:?}");
    }
}

#[test]
fn what_remains_of_a_round_trip_shrinks_from_its_length_to_nothing() {
    for trial in Trial::<3>::all() {
        let points = [[0.0, 0.0], [9.0, 0.0], [9.0, 12.0], [0.0, 0.0]].map(|at| trial.place(at));
        let (mut path, mut left) = (Path::new(&points, trial.unit).unwrap(), vec![]);
        trial.run(points[0], 20.0, |at, velocity| {
            let remaining = path.remaining(at, &trial.motor) / trial.unit;
            let finished = path.is_finished(at, velocity, 0.05 * trial.unit, &trial.motor);
            left.push((remaining, finished));
            path.velocity(at, &trial.motor, trial.dt)
        });
        assert!((left[0].0 - 36.0).abs() < 1e-3 && left[left.len() - 1].1, "{trial:?}");
        let mut a_second_apart = left.iter().zip(&left[trial.frames(1.0)..]);
        assert!(a_second_apart.all(|(a, b)| b.0 < a.0 || b.1), "{trial:?}");
        assert!(left.iter().all(|&(remaining, finished)| !finished || remaining < 0.05));
    }
}

#[test]
fn an_agent_that_joins_a_patrol_goes_on_from_its_nearest_side() {
    for trial in Trial::<2>::all() {
        let points = [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]].map(|at| trial.place(at));
        let start = trial.place([14.0, 23.0]);
        let patrol = Path::new(&points, trial.unit).unwrap().closed();
        let mut path = patrol.joined_at_nearest(start, &trial.motor);
        let steps = trial.run(start, 6.0, |at, _| path.velocity(at, &trial.motor, trial.dt));
        assert!(steps.iter().any(|&(at, _)| trial.apart(at, points[3]) < 1.0), "{trial:?}");
        assert_eq!(path.segment(), 3, "{trial:?}");
    }
}
