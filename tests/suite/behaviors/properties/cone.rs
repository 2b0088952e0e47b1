//! The check for behaviors that turn a desired velocity just out of a cone, or leave it unchanged.

use core::fmt::Debug;

use glam::DVec3;

use crate::support::oracle::{self, margin, precise, wide};

/// The cone's axis is the offset to a circle. `cone` gives its half angle from `distance / radius`.
#[track_caller]
pub fn assert_clears_the_cone<const N: usize>(
    actual: [f32; N],
    desired: DVec3,
    (offset, radius): (DVec3, f32),
    cone: impl Fn(f64) -> f64,
    input: impl Debug,
) {
    let (actual, ratio) = (wide(actual), offset.length() / oracle::limit(radius));
    if ![offset, desired].iter().all(|v| *v != DVec3::ZERO && precise(v.length()))
        || (ratio - 1.0).abs() < 1e-3
    {
        return;
    }
    let angle = |v: DVec3| offset.cross(v).length().atan2(offset.dot(v));
    let expected = angle(desired).max(cone(ratio));
    assert!(
        (actual.length() - desired.length()).abs() <= 2.0 * margin(desired.length()),
        "{input:?}"
    );
    assert!((angle(actual) - expected).abs() < 2e-3, "{actual} is off the cone for {input:?}");
    let turned = desired.cross(actual).length().atan2(desired.dot(actual));
    assert!(turned < expected - angle(desired) + 4e-3, "it took the far side for {input:?}");
}
