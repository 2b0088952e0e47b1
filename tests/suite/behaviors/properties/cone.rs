//! The check for behaviours that turn a wish just out of a cone, or leave it untouched.

use core::fmt::Debug;

use glam::DVec3;

use crate::support::oracle::{self, margin, precise, wide};

/// The cone is about the offset to a circle. `cone` gives its half angle from `distance / radius`.
#[track_caller]
pub fn assert_clears_the_cone<const N: usize>(
    actual: [f32; N],
    wish: DVec3,
    (offset, radius): (DVec3, f32),
    cone: impl Fn(f64) -> f64,
    input: impl Debug,
) {
    let (actual, share) = (wide(actual), offset.length() / oracle::limit(radius));
    if ![offset, wish].iter().all(|v| *v != DVec3::ZERO && precise(v.length()))
        || (share - 1.0).abs() < 1e-3
    {
        return;
    }
    let angle = |v: DVec3| offset.cross(v).length().atan2(offset.dot(v));
    let expected = angle(wish).max(cone(share));
    assert!((actual.length() - wish.length()).abs() <= 2.0 * margin(wish.length()), "{input:?}");
    assert!((angle(actual) - expected).abs() < 2e-3, "{actual} is off the cone for {input:?}");
    let turned = wish.cross(actual).length().atan2(wish.dot(actual));
    assert!(turned < expected - angle(wish) + 4e-3, "it took the far side for {input:?}");
}
