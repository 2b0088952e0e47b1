use core::f64::consts::{PI, TAU};
use core::fmt::Debug;

use steermath::{Vector, approx};

use crate::support::input_stream::InputStream;
use crate::support::oracle::{
    self, assert_capped, assert_near, assert_within, bits, finite, margin, wide,
};

/// Asserts that `rough` has the direction of `exact`, and is 0 to 5.8% shorter.
#[track_caller]
fn assert_short<const N: usize>(rough: [f32; N], exact: [f32; N], input: impl Debug) {
    let Some(exact) = finite(exact) else {
        return assert_eq!(bits(rough), bits(exact), "{input:?}");
    };
    let length = wide(rough).length().clamp(0.942 * exact.length(), exact.length());
    // Both results are rounded.
    assert_within(rough, exact.normalize_or_zero() * length, 2.0 * margin(length), input);
}

fn lengths_and_directions_err_on_the_safe_side<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (a, b, radius, size) =
        (stream.vector::<N>(), stream.vector(), stream.size(), stream.size());
    let (rough, exact) = (approx::length(a), steermath::length(a));
    if exact.is_finite() {
        let nearest = f64::from(rough).clamp(exact.into(), 1.061 * f64::from(exact));
        assert_near([rough], glam::DVec3::X * nearest, 0.0, a);
    } else {
        assert_eq!(rough.to_bits(), exact.to_bits());
    }
    assert_short(approx::direction(a), steermath::direction(a), input);
    assert_short(approx::truncate(a, size), steermath::truncate(a, size), input);
    assert_short(approx::seek_velocity(a, b, size), steermath::seek_velocity(a, b, size), input);
    let away = steermath::flee_velocity(a, b, radius, size);
    assert_short(approx::flee_velocity(a, b, radius, size), away, input);
}

fn steering_vectors_are_near_and_keep_their_cap<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let input @ (velocity, offset, max) = (stream.vector::<N>(), stream.vector(), stream.size());
    let cap = oracle::speed(max);
    for (rough, sign) in [
        (approx::seek_capped(velocity, offset, max), 1.0),
        (approx::flee_capped(velocity, offset, max), -1.0),
    ] {
        let error = wide(rough).distance(super::seek_and_flee::capped(velocity, offset, sign, max));
        assert!(error <= 0.07 * cap + margin(cap), "{rough:?} for {input:?}");
        assert_capped(rough, cap, input);
    }
}

fn headings_are_near<const N: usize>(stream: &mut InputStream) {
    let v = stream.vector::<2>();
    let (rough, exact) = (approx::heading(v), steermath::heading(v));
    let error = (f64::from(rough - exact) + PI).rem_euclid(TAU) - PI;
    assert!(
        if exact.is_nan() { rough.is_nan() } else { error.abs() <= 0.003 },
        "{rough} for {v:?}"
    );
}

crate::properties! {
    lengths_and_directions_err_on_the_safe_side,
    steering_vectors_are_near_and_keep_their_cap,
    headings_are_near,
}
