//! Measures the error of `approx` on both sides, against `f64`. `--nocapture` prints the table.

use core::f64::consts::PI;
use core::ops::RangeInclusive;

use glam::{DVec2, Vec2};
use steermath::approx;

/// `error` takes three numbers in 0..1, which fill the cube evenly.
fn assert_spans(name: &str, bound: RangeInclusive<f64>, error: impl Fn([f64; 3]) -> f64) {
    let steps = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];
    let errors = (0..1_000_000).map(|i| error(steps.map(|step| (f64::from(i) * step).fract())));
    let (low, high) = errors.fold((f64::MAX, f64::MIN), |(low, high), error| {
        assert!(bound.contains(&error), "{name} is off by {error}");
        (low.min(error), high.max(error))
    });
    println!("| {name} | {low:+.4} | {high:+.4} |");
    assert!(high - low > 0.5 * (bound.end() - bound.start()), "{name} is not the rough version");
}

/// The error of the approximate square root is periodic, and lengths from 1 to 4 cover all of it.
fn vector(turn: f64, size: f64) -> Vec2 {
    (DVec2::from_angle((2.0 * turn - 1.0) * PI) * (1.0 + 3.0 * size)).as_vec2()
}

#[test]
fn approx_errs_as_published() {
    assert_spans("`length`, relative", -1e-6..=0.061, |[turn, size, _]| {
        let v = vector(turn, size);
        f64::from(approx::length(v)) / v.as_dvec2().length() - 1.0
    });
    assert_spans("length of `direction`", -0.058..=1e-6, |[turn, size, _]| {
        approx::direction(vector(turn, size)).as_dvec2().length() - 1.0
    });
    assert_spans("`seek_capped`, over `max_speed`", 0.0..=0.07, |[turn, size, speed]| {
        let (offset, max) = (vector(0.5, size), 1.0 + (speed * 997.0).fract() as f32);
        let velocity = vector(turn, 0.0) * max * 2.0 * speed as f32;
        let desired = offset.as_dvec2().normalize() * f64::from(max);
        let exact = (desired - velocity.as_dvec2()).clamp_length_max(max.into());
        approx::seek_capped(velocity, offset, max).as_dvec2().distance(exact) / f64::from(max)
    });
    assert_spans("`heading`, radians", -0.003..=0.003, |[turn, size, _]| {
        let v = vector(turn, size);
        v.as_dvec2().angle_to(DVec2::from_angle(approx::heading(v).into()))
    });
}
