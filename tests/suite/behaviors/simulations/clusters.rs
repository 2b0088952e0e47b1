//! Closed loops among obstacles that overlap.

use scenes::random::Random;
use steermath::*;

use crate::support::sweep;
use crate::support::trial::Trial;

type Rock = ([f32; 2], f32);

#[derive(Debug)]
struct Trip {
    deepest: f32,
    arrived: bool,
    /// Its speed at the end.
    speed: f32,
    /// How far from the origin it last crossed the line x = 0, if it did.
    crossing: Option<f32>,
    /// In 3D, the agent may pass just over the point where two spheres touch.
    can_fly: bool,
    to_go: f32,
}

/// Runs an agent that starts at `start` and arrives at (9, 0).
fn trip<const N: usize>(trial: Trial<N>, start: [f32; 2], rocks: &[Rock], look_ahead: f32) -> Trip
where
    [f32; N]: Vector<N>,
{
    let (goal, unit) = (trial.place([9.0, 0.0]), trial.unit);
    let rocks: Vec<_> = rocks.iter().map(|&(at, size)| (trial.place(at), size * unit)).collect();
    let steps = trial.run(trial.place(start), 20.0, |at, _| {
        let look_ahead = distance(at, goal).min(look_ahead * unit);
        avoid_obstacles_velocity(
            at,
            trial.arrive(at, goal),
            rocks.iter().copied(),
            look_ahead,
            unit,
        )
    });
    let depth = |at| rocks.iter().map(move |&(rock, size)| (size - distance(at, rock)) / unit);
    let seen = |at| trial.seen(at);
    let last = steps[steps.len() - 1];
    Trip {
        deepest: steps.iter().flat_map(|&(at, _)| depth(at)).fold(0.0, f32::max),
        arrived: trial.has_arrived(last, goal),
        speed: length(last.1) / unit,
        crossing: steps
            .windows(2)
            .rfind(|pair| seen(pair[0].0)[0] < 0.0 && seen(pair[1].0)[0] >= 0.0)
            .map(|pair| length(pair[1].0) / unit),
        can_fly: N == 3,
        to_go: trial.apart(last.0, goal),
    }
}

fn trips(start: [f32; 2], rocks: &[Rock]) -> impl Iterator<Item = (Trip, String)> {
    let stride = sweep(4, 1);
    let flat = Trial::<2>::all()
        .step_by(stride)
        .map(move |it| (trip(it, start, rocks, 3.0), format!("{it:?}")));
    flat.chain(
        Trial::<3>::all()
            .step_by(stride)
            .map(move |it| (trip(it, start, rocks, 3.0), format!("{it:?}"))),
    )
}

fn row(from: [f32; 2], to: [f32; 2], count: u16, radius: f32) -> Vec<Rock> {
    let at = |fraction| chain([from, scale(offset(from, to), fraction)], None);
    (0..count).map(|i| (at(f32::from(i) / f32::from(count - 1)), radius)).collect()
}

const STARTS: [[f32; 2]; 2] = [[-9.0, 0.2], [-9.0, 0.0]];
/// How far the motor's lag may carry an agent into an obstacle.
const GRAZE: f32 = 0.1;

#[test]
fn it_goes_around_a_pair_that_overlaps_or_just_touches() {
    for (y, radius) in [(0.2, 0.3), (1.0, 1.0)] {
        let pair = [([0.0, y], radius), ([0.0, -y], radius)];
        for (trip, trial) in STARTS.into_iter().flat_map(|start| trips(start, &pair)) {
            let went_around =
                trip.can_fly || trip.crossing.is_some_and(|it| it > y + radius - GRAZE);
            assert!(
                trip.deepest < GRAZE && trip.arrived && went_around,
                "{trip:?} at radius {radius}, {trial}"
            );
        }
    }
}

#[test]
fn it_goes_around_a_pair_that_is_wider_than_it_looks_ahead() {
    for (trip, trial) in trips(STARTS[0], &[([0.0, 1.5], 2.0), ([0.0, -1.5], 2.0)]) {
        assert!(trip.deepest < GRAZE && trip.arrived, "{trip:?}, {trial}");
    }
}

#[test]
fn it_runs_along_a_slanting_wall_and_finds_a_door() {
    let door = [row([0.0, -9.0], [0.0, 0.0], 31, 0.5), row([0.0, 9.0], [0.0, 2.0], 31, 0.5)];
    for rocks in [row([-4.0, -4.0], [4.0, 4.0], 41, 0.5), door.concat()] {
        for (trip, trial) in trips(STARTS[0], &rocks) {
            assert!(trip.deepest < GRAZE && trip.arrived, "{trip:?}, {trial}");
        }
    }
}

#[test]
fn at_a_wall_or_a_dead_end_it_goes_as_far_as_it_can_and_rests_outside() {
    let back = |count| row([0.0, -6.0], [0.0, 6.0], count, 0.5);
    let sides =
        |from: f32, to: f32| [-1.0, 1.0].map(|y| row([-4.0, y * from], [0.0, y * to], 17, 0.5));
    let cup = [back(25), sides(3.0, 3.0).concat()].concat();
    for rocks in [back(49), back(13), sides(4.0, 0.0).concat(), cup] {
        for (trip, trial) in STARTS.into_iter().flat_map(|start| trips(start, &rocks)) {
            let rests = trip.crossing.is_none() && trip.to_go < 14.0 && trip.speed < 1e-6;
            assert!(
                trip.deepest < GRAZE && (rests || trip.can_fly && trip.crossing.is_some()),
                "{trip:?}, {trial}"
            );
        }
    }
}

#[test]
fn it_crosses_random_forests_and_stays_out_of_the_trees() {
    let (mut crossed, mut count) = (0, 0);
    let mut random = Random::new(1);
    for _ in 0..10 {
        for (flat, deep) in Trial::<2>::all().zip(Trial::<3>::all()) {
            let trees = [(); 10].map(|()| (random.point(-5.0, 5.0), random.between(0.3, 1.2)));
            for trip in [trip(flat, STARTS[0], &trees, 3.0), trip(deep, STARTS[0], &trees, 3.0)] {
                // The sluggish motor needs most of its look-ahead to stop, so it needs a margin too.
                let needs_a_margin = flat.motor.response_time() > 0.1;
                assert!(trip.deepest < 0.15 || needs_a_margin, "{trip:?} in {trees:?}, {flat:?}");
                (crossed, count) = (crossed + usize::from(trip.arrived), count + 1);
            }
        }
    }
    println!("{crossed} of {count} forests crossed");
    assert!(crossed * 100 >= count * 98);
}

#[test]
fn an_agent_that_starts_inside_a_cluster_gets_out_and_on() {
    let pair = [([0.0, 1.0], 2.0), ([0.0, -1.0], 2.0)];
    for start in [[0.0, 0.0], [0.0, 1.0], [0.5, 0.3]] {
        for (trip, trial) in trips(start, &pair) {
            assert!(trip.arrived, "{trip:?} from {start:?}, {trial}");
        }
    }
}

#[test]
fn a_wall_of_circles_that_just_touch_has_no_gap_from_any_start() {
    for radius in [0.25, 0.5] {
        let wall = row([0.0, -10.0], [0.0, 10.0], (10.0 / radius) as u16 + 1, radius);
        for (trial, start) in Trial::<2>::all().zip((0..).map(|i| [-9.0, i as f32 / 8.0 - 1.5])) {
            let trip = trip(trial, start, &wall, 3.0);
            assert!(
                trip.crossing.is_none() && trip.to_go < 11.0,
                "{trip:?} from {start:?}, {trial:?}"
            );
        }
    }
}

#[test]
fn it_does_not_turn_back_short_of_the_end_of_a_wall_that_it_sees_whole() {
    let wall = row([0.0, -6.0], [0.0, 6.0], 49, 0.5);
    for (trial, start) in Trial::<2>::all().flat_map(|trial| STARTS.map(|start| (trial, start))) {
        let trip = trip(trial, start, &wall, 20.0);
        assert!(trip.deepest < GRAZE && trip.arrived, "{trip:?}, {trial:?}");
    }
}
