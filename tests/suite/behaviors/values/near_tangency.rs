//! Checks the documented accuracy where a cosine is computed from a sine near 1. The property tests
//! skip such input.

use glam::{DVec2, Vec2};
use steermath::{avoid_obstacles_velocity, pursue_velocity};

/// Yields offsets in all directions, each with sines that are 0.1 to 2e-6 less than 1.
fn offsets_and_sines() -> impl Iterator<Item = (Vec2, f64)> {
    let offset = |i| DVec2::from_angle(f64::from(i)) * (1.0 + f64::from(i) / 100.0);
    let sines = [1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 2e-6].map(|short| 1.0 - short);
    (0..1000).flat_map(move |i| sines.map(|sine| (offset(i).as_vec2(), sine)))
}

#[track_caller]
fn assert_turned_from(sight: DVec2, sine: f64, actual: Vec2) {
    let error = actual.as_dvec2().distance(sight.rotate(DVec2::from_angle(sine.asin())));
    assert!(error < 1e-3, "{actual} is {error} off, for a sine of {sine} from {sight}");
}

#[test]
fn pursuit_of_a_quarry_that_is_barely_caught() {
    for (quarry, sine) in offsets_and_sines() {
        let sight = quarry.as_dvec2().normalize();
        let velocity = (sight.perp() * sine - sight).as_vec2();
        let drift = sight.perp_dot(velocity.as_dvec2());
        assert_turned_from(sight, drift, pursue_velocity(Vec2::ZERO, quarry, velocity, 1.0));
    }
}

#[test]
fn the_tangent_from_just_outside_an_obstacle() {
    for (center, sine) in offsets_and_sines() {
        let (sight, distance) = center.as_dvec2().normalize_and_length();
        let radius = (distance * sine) as f32;
        let desired = sight.rotate(DVec2::from_angle(0.05)).as_vec2();
        let bent = avoid_obstacles_velocity(Vec2::ZERO, desired, [(center, radius)], 99.0, 0.0);
        assert_turned_from(sight, f64::from(radius) / distance, bent);
    }
}
