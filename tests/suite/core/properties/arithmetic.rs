use core::fmt::Debug;

use glam::DVec3;
use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::{self, assert_capped, assert_near, bits, finite};

#[track_caller]
fn assert_vector<const N: usize>(actual: [f32; N], expected: Option<DVec3>, input: impl Debug) {
    match expected {
        Some(expected) => assert_near(actual, expected, 0.0, input),
        None => assert_eq!(bits(actual), bits([f32::NAN; N]), "{input:?}"),
    }
}

#[track_caller]
fn assert_length(actual: f32, expected: Option<DVec3>, input: &[f32]) {
    match expected {
        Some(vector) => assert_near([actual], DVec3::X * vector.length(), 0.0, input),
        None if input.iter().any(|x| x.is_nan()) => {
            assert_eq!(actual.to_bits(), f32::NAN.to_bits())
        }
        None => assert_eq!(actual, f32::INFINITY, "{input:?}"),
    }
}

fn offset_and_distance_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (a, b) = (stream.vector::<N>(), stream.vector());
    let expected = oracle::offset(a, b);
    assert_vector(offset(a, b), expected, (a, b));
    assert_length(distance(a, b), expected, [a, b].as_flattened());
}

fn length_and_direction_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let v = stream.vector::<N>();
    assert_length(length(v), finite(v), &v);
    assert_vector(direction(v), finite(v).map(DVec3::normalize_or_zero), v);
}

fn scale_and_truncate_match_f64<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (v, factor, limit) = (stream.vector::<N>(), stream.number(), stream.size());
    let scaled = finite(v).filter(|_| factor.is_finite()).map(|v| v * f64::from(factor));
    assert_vector(scale(v, factor), scaled, (v, factor));

    let truncated = finite(v).map(|v| oracle::truncate(v, oracle::limit(limit)));
    assert_vector(truncate(v, limit), truncated, (v, limit));
    if truncated.is_some() {
        assert_capped(truncate(v, limit), oracle::limit(limit), (v, limit));
    }
}

fn flatten_zeroes_only_the_height<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (v, up) = (stream.vector::<N>(), stream.axis());
    let flat = core::array::from_fn(|axis| if axis == up as usize { 0.0 } else { v[axis] });
    assert_eq!(bits(flatten(v, up)), bits(finite(v).map_or([f32::NAN; N], |_| flat)));
}

fn headings_match_f64<const N: usize>(stream: &mut InputStream) {
    let (v, angle) = (stream.vector::<2>(), stream.number());
    let expected = finite(v).map(|v| if v == DVec3::ZERO { 0.0 } else { v.y.atan2(v.x) });
    assert_vector([heading(v)], expected.map(|angle| DVec3::X * angle), v);

    let unit: [f32; 2] = from_heading(angle);
    if angle.is_finite() {
        let (sin, cos) = f64::from(angle).sin_cos();
        assert_near(unit, DVec3::new(cos, sin, 0.0), f64::from(angle.abs()) * 1e-12, angle);
        assert!((oracle::wide(unit).length() - 1.0).abs() < 1e-6, "{unit:?} at {angle}");
    } else {
        assert_vector(unit, None, angle);
    }
}

crate::properties! {
    offset_and_distance_match_f64,
    length_and_direction_match_f64,
    scale_and_truncate_match_f64,
    flatten_zeroes_only_the_height,
    headings_match_f64,
}
