//! Closed loops along paths in a current.

use core::f32::consts::FRAC_PI_4;

use scenes::random::Random;
use steermath::*;

use crate::support::sweep;
use crate::support::trial::{Body, Trial};

const SLUGGISH: [f32; 3] = [2.0, 1.0, 0.5];
const MOTORS: [[f32; 3]; 4] =
    [SLUGGISH, [4.0, 14.0, 0.08], [4.0, f32::INFINITY, 0.0], [10.0, 5.0, 0.1]];
const CORNER: [[f32; 2]; 3] = [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0]];

/// Moves a body for one frame, by its motor and by a current in the scene's units.
fn step<const N: usize>(
    trial: Trial<N>,
    body: Body<N>,
    desired: [f32; N],
    current: [f32; 2],
) -> Body<N>
where
    [f32; N]: Vector<N>,
{
    let (position, velocity) = trial.step(body, desired);
    (advance(position, trial.place(current), trial.dt), velocity)
}

/// Returns the time to finish an open path and then stay at its end, or to go twice around a closed
/// one. Each position reading is off by up to `noise` on each axis.
fn time_to_finish<const N: usize>(
    trial: Trial<N>,
    route: &[[f32; 2]],
    [strict, closed]: [bool; 2],
    current: [f32; 2],
    noise: f32,
) -> Option<f32>
where
    [f32; N]: Vector<N>,
{
    let points: Vec<_> = route.iter().map(|&at| trial.place(at)).collect();
    let path = Path::new(&points, trial.unit).unwrap();
    let path = if strict { path.strict() } else { path };
    let mut path = if closed { path.closed() } else { path };
    let (mut body, mut laps, mut random) = ((points[0], [0.0; N]), 0, Random::new(1));
    let mut is_done = || {
        let reading = advance(body.0, trial.place(random.point(-1.0, 1.0)), noise);
        let segment = path.segment();
        body = step(trial, body, path.velocity(reading, &trial.motor, trial.dt), current);
        laps += usize::from(path.segment() < segment);
        laps >= 2 || path.is_finished(body.0, body.1, (0.05 + noise) * trial.unit, &trial.motor)
    };
    let frames = (0..trial.frames(900.0)).position(|_| is_done())?;
    (0..trial.frames(40.0)).map(|_| is_done()).last()?.then_some(frames as f32 * trial.dt)
}

#[test]
fn a_weak_head_current_does_not_hold_an_agent_before_a_corner() {
    for trial in Trial::<2>::with_motor(SLUGGISH) {
        let time = time_to_finish(trial, &CORNER, [false; 2], [-0.5, 0.0], 0.0);
        assert!(time.is_some_and(|time| time < 60.0), "{time:?}, {trial:?}");
    }
}

#[test]
fn an_agent_that_is_faster_than_the_current_finishes_any_path() {
    let arc = (0..40).map(|i| scale(from_heading(i as f32 * 0.14), 6.0)).collect();
    let hairpin = vec![[0.0, 0.0], [20.0, 0.0], [20.0, 0.5], [0.0, 0.5]];
    let modes = [[false, false], [true, false], [false, true], [true, true]];
    let mut cases = vec![];
    for (motor, route) in MOTORS.iter().flat_map(|motor| (0..3).map(move |route| (motor, route))) {
        for (eighths, fraction) in (0..8).flat_map(|i| [0.1, 0.5, 0.9].map(|it| (i, it))) {
            let current = scale(from_heading(eighths as f32 * FRAC_PI_4), fraction * motor[0]);
            cases.extend(modes.map(|mode| (*motor, route, mode, current)));
        }
    }
    let routes = [CORNER.to_vec(), hairpin, arc];
    for (i, case) in cases.into_iter().enumerate().step_by(sweep(11, 1)) {
        let (motor, route, mode, current) = case;
        let flat = Trial::<2>::with_motor(motor).nth(i % 7).unwrap();
        let deep = Trial::<3>::with_motor(motor).nth(i % 7).unwrap();
        let times = [
            time_to_finish(flat, &routes[route], mode, current, 0.0),
            time_to_finish(deep, &routes[route], mode, current, 0.0),
        ];
        assert!(times.iter().all(Option::is_some), "{times:?} in {case:?}, {flat:?}");
    }
}

#[test]
fn noise_in_the_position_does_not_hide_a_stall() {
    for trial in Trial::<2>::with_motor(SLUGGISH) {
        let time = time_to_finish(trial, &CORNER, [false; 2], [-1.0, 0.0], 0.1);
        assert!(time.is_some_and(|time| time < 90.0), "{time:?}, {trial:?}");
    }
}

#[test]
fn waves_do_not_hide_a_stall() {
    for (trial, height) in Trial::<2>::with_motor(SLUGGISH).zip([0.2, 0.3].into_iter().cycle()) {
        let points = CORNER.map(|at| trial.place(at));
        let mut path = Path::new(&points, trial.unit).unwrap();
        let mut body = (points[0], [0.0; 2]);
        for frame in 0..trial.frames(200.0) {
            let [x, y] = scale(from_heading(-0.8 * frame as f32 * trial.dt), height);
            body = step(trial, body, path.velocity(body.0, &trial.motor, trial.dt), [x - 0.7, y]);
        }
        assert!(trial.apart(body.0, points[2]) < 0.6, "{body:?}, {trial:?}");
    }
}

/// One look-ahead per frame is a speed of 20, and the current is faster than that.
#[test]
fn the_step_limit_of_a_strict_path_does_not_let_a_current_sweep_the_agent_away() {
    for trial in Trial::<2>::with_motor([40.0, 200.0, 0.05]).take(3) {
        for current in [[-30.0, 0.0], [0.0, 30.0], [20.0, -20.0]] {
            let time = time_to_finish(trial, &CORNER, [true, false], current, 0.0);
            assert!(time.is_some(), "{current:?}, {trial:?}");
        }
    }
}

#[test]
fn a_rebuilt_path_passes_a_corner_that_a_cross_current_holds_it_away_from() {
    for (trial, side) in Trial::<3>::with_motor(SLUGGISH).zip([-1.2, 1.2].into_iter().cycle()) {
        let points = CORNER.map(|at| trial.place(at));
        let (mut body, mut segment) = ((points[0], [0.0; 3]), 0);
        for _ in 0..trial.frames(40.0) {
            let mut path = Path::new(&points, trial.unit).unwrap().with_segment(segment);
            body = step(trial, body, path.velocity(body.0, &trial.motor, trial.dt), [0.0, side]);
            segment = path.segment();
        }
        assert_eq!(segment, 1, "{trial:?}");
    }
}

#[test]
fn an_agent_returns_to_the_end_when_the_current_turns_or_stops() {
    for trial in Trial::<3>::all() {
        let points = CORNER.map(|at| trial.place(at));
        let mut path = Path::new(&points, trial.unit).unwrap();
        let mut body = (points[0], [0.0; 3]);
        for current in [[-2.0, 0.0], [1.0, 3.0], [0.0, 0.0]] {
            for _ in 0..trial.frames(60.0) {
                body = step(trial, body, path.velocity(body.0, &trial.motor, trial.dt), current);
            }
            assert!(trial.apart(body.0, points[2]) < 0.01, "{current:?}, {trial:?}");
        }
    }
}

#[test]
fn an_agent_that_was_held_before_the_end_does_not_overshoot_when_freed() {
    for trial in MOTORS.into_iter().flat_map(|motor| Trial::<2>::with_motor(motor).take(3)) {
        let points = [[0.0, 0.0], [0.6, 0.0]].map(|at| trial.place(at));
        for held in (0..60).step_by(sweep(3, 1)).map(|i| trial.frames(0.25 * i as f32)) {
            let mut path = Path::new(&points, trial.unit).unwrap();
            for _ in 0..held {
                path.velocity(points[0], &trial.motor, trial.dt);
            }
            let steps =
                trial.run(points[0], 15.0, |at, _| path.velocity(at, &trial.motor, trial.dt));
            assert!(steps.iter().all(|it| trial.seen(it.0).x < 0.605), "{held}, {trial:?}");
            assert!(trial.has_arrived(steps[steps.len() - 1], points[1]), "{held}, {trial:?}");
        }
    }
}

#[test]
fn without_a_current_a_kept_path_equals_one_that_is_rebuilt_in_every_frame() {
    for trial in MOTORS.into_iter().flat_map(Trial::<3>::with_motor) {
        let points = CORNER.map(|at| trial.place(at));
        let mut path = Path::new(&points, trial.unit).unwrap();
        let steps = trial.run(points[0], 60.0, |at, _| {
            let mut rebuilt = path.with_segment(path.segment());
            let desired = path.velocity(at, &trial.motor, trial.dt);
            assert_eq!((desired, path), (rebuilt.velocity(at, &trial.motor, trial.dt), rebuilt));
            desired
        });
        assert!(trial.has_arrived(steps[steps.len() - 1], points[2]), "{trial:?}");
    }
}

#[test]
fn a_wild_reading_in_a_current_gives_a_finite_velocity_and_is_forgotten() {
    let trial = Trial::<2>::with_motor(SLUGGISH).next().unwrap();
    let mut path = Path::new(&CORNER, 1.0).unwrap();
    let mut body = (CORNER[0], [0.0; 2]);
    for wild in [[f32::MAX, f32::MIN], [1e20, 0.0], [25.0, 20.0], [f32::NAN, 0.0], CORNER[2]] {
        for _ in 0..trial.frames(100.0) {
            body = step(trial, body, path.velocity(body.0, &trial.motor, trial.dt), [-1.0, 0.0]);
        }
        assert!(path.is_finished(body.0, body.1, 0.05, &trial.motor), "before {wild:?}");
        assert!(length(path.velocity(wild, &trial.motor, trial.dt)) < 2.001);
    }
}
