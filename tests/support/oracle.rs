//! Plain `f64` math to compare with. The range of `f64` holds the square of any `f32`.

use core::fmt::Debug;

use glam::DVec3;

pub const LARGEST: f64 = f32::MAX as f64;

/// The vector in `f64`, with z = 0 in 2D.
pub fn wide<const N: usize>(vector: [f32; N]) -> DVec3 {
    DVec3::from_array(core::array::from_fn(|axis| vector.get(axis).map_or(0.0, |&x| x.into())))
}

pub fn narrow<const N: usize>(vector: DVec3) -> [f32; N] {
    core::array::from_fn(|axis| vector[axis] as f32)
}

pub fn finite<const N: usize>(vector: [f32; N]) -> Option<DVec3> {
    Some(wide(vector)).filter(|vector| vector.is_finite())
}

/// Returns `to - from`, or `None` if either is non-finite.
pub fn offset<const N: usize>(from: [f32; N], to: [f32; N]) -> Option<DVec3> {
    Some(finite(to)? - finite(from)?)
}

pub fn limit(limit: f32) -> f64 {
    if limit > 0.0 { limit.into() } else { 0.0 }
}

pub fn speed(speed: f32) -> f64 {
    if speed.is_finite() { limit(speed) } else { 0.0 }
}

pub fn truncate(vector: DVec3, limit: f64) -> DVec3 {
    if vector.length() > limit { vector.normalize() * limit } else { vector }
}

/// The documented accuracy, for a formula whose largest quantity is given.
pub fn margin(largest: f64) -> f64 {
    1e-6 * largest + 1e-44
}

/// Whether a quantity neither saturates nor loses bits in `f32`, so that results computed from it
/// are accurate.
pub fn precise(size: f64) -> bool {
    size == 0.0 || (1e-37..1e37).contains(&size)
}

/// Whether a distance is so near a radius that it may count as either inside or outside.
pub fn on_the_rim(distance: f64, radius: f64) -> bool {
    radius.is_finite() && (distance.min(LARGEST) - radius).abs() <= margin(radius)
}

#[track_caller]
pub fn assert_within<const N: usize>(
    actual: [f32; N],
    expected: DVec3,
    margin: f64,
    input: impl Debug,
) {
    let expected = expected.clamp(DVec3::splat(-LARGEST), DVec3::splat(LARGEST));
    assert!(
        finite(actual).is_some_and(|actual| actual.abs_diff_eq(expected, margin)),
        "got {actual:?}, expected {expected:?} within {margin:e}, for {input:?}"
    );
}

/// Asserts a result to the documented accuracy. `largest` is the formula's largest quantity apart
/// from the result.
#[track_caller]
pub fn assert_near<const N: usize>(
    actual: [f32; N],
    expected: DVec3,
    largest: f64,
    input: impl Debug,
) {
    assert_within(actual, expected, margin(largest.max(expected.length())), input);
}

#[track_caller]
pub fn assert_capped<const N: usize>(actual: [f32; N], limit: f64, input: impl Debug) {
    let length = wide(actual).length();
    assert!(length <= limit + margin(limit), "{actual:?} is longer than {limit}, for {input:?}");
}

pub fn bits<const N: usize>(vector: [f32; N]) -> [u32; N] {
    vector.map(f32::to_bits)
}
