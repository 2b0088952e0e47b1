//! Pursuit of a quarry that weaves. `--nocapture` prints the figures.

use core::f32::consts::TAU;

use scenes::random::Random;
use steermath::*;

use crate::support::trial::Trial;

const TREND: Motor = checked!(Motor::new(f32::INFINITY, f32::INFINITY, 1.0));

#[derive(Clone, Copy)]
enum Aim {
    Intercept,
    /// The intercept point for the quarry's smoothed velocity.
    Smoothed,
    /// The common estimate, whose lead time is the distance divided by the sum of the speeds.
    Estimate,
}

/// The time to come within 0.5 of a quarry at three quarters of the speed, whose heading swings by
/// `swing` radians to each side, every one to four seconds.
fn chase(trial: Trial<2>, mut random: Random, swing: f32, aim: Aim) -> f32 {
    let mut quarry = trial.place(scale(random.direction(), random.between(5.0, 20.0)));
    let ([course, phase], period) = (random.point(0.0, TAU), random.between(1.0, 4.0));
    let weave = |time: f32| {
        let angle = course + swing * (phase + TAU * time / period).sin();
        trial.place(scale(from_heading(angle), 3.0))
    };
    let (mut body, mut trend, speed) = (([0.0; 2], [0.0; 2]), weave(0.0), trial.motor.max_speed());
    let mut times = (0..trial.frames(120.0)).map(|frame| frame as f32 * trial.dt);
    let caught = times.find(|&time| {
        let (at, velocity) = (body.0, weave(time));
        trend = TREND.drive(trend, velocity, trial.dt);
        let lead = scale(velocity, distance(at, quarry) / (speed + length(velocity)));
        let desired = match aim {
            Aim::Intercept => pursue_velocity(at, quarry, velocity, speed),
            Aim::Smoothed => pursue_velocity(at, quarry, trend, speed),
            Aim::Estimate => seek_velocity(at, chain([quarry, lead], None), speed),
        };
        body = trial.step(body, desired);
        quarry = advance(quarry, velocity, trial.dt);
        trial.apart(body.0, quarry) < 0.5
    });
    caught.unwrap_or(f32::INFINITY)
}

/// The mean time of 360 chases by each aim, with the two motors that are not sluggish.
fn mean_times(degrees: f32) -> [f32; 3] {
    let times = [Aim::Intercept, Aim::Smoothed, Aim::Estimate].map(|aim| {
        let trials = Trial::all().filter(|trial| trial.motor.response_time() < 0.1);
        let chases = trials.flat_map(|trial| [trial; 20]).zip(0..);
        let time = |(trial, seed)| chase(trial, Random::new(seed), degrees.to_radians(), aim);
        chases.map(time).sum::<f32>() / 360.0
    });
    println!("swing of {degrees} degrees: intercept, smoothed and estimate take {times:.2?}");
    times
}

#[test]
fn smoothing_costs_nothing_on_a_straight_runner() {
    let [intercept, smoothed, estimate] = mean_times(0.0);
    assert!(smoothed == intercept && intercept < estimate);
}

#[test]
fn smoothing_catches_a_weaving_quarry_sooner() {
    for degrees in [35.0, 70.0] {
        let [intercept, smoothed, estimate] = mean_times(degrees);
        assert!(smoothed < 0.97 * intercept && smoothed < 1.05 * estimate);
    }
}
