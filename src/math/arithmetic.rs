//! Arithmetic for a caller who has only arrays. Unlike the rest, it passes bad data on.

use super::{Axis, Exact, Polar, Root, VecN, Vector, sanitize};

/// The vector from one point to another: `to - from`.
///
/// A component that overflows saturates. Bad input gives all NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::offset([1.0, 1.0], [4.0, 5.0]), [3.0, 4.0]);
/// ```
#[inline]
#[must_use]
pub fn offset<V: Vector<N>, const N: usize>(from: V, to: V) -> V {
    or_nan(|| Some((sanitize::vector(to)? - sanitize::vector(from)?).saturated()))
}

/// The distance between two points: `|b - a|`, saturating at `f32::MAX`.
///
/// Bad input gives NaN, or `+inf` if it is infinite without a NaN. So `distance(a, b) < tolerance`
/// is false on a sensor dropout.
///
/// # Examples
/// ```
/// assert_eq!(steermath::distance([1.0, 1.0], [4.0, 5.0]), 5.0);
/// ```
#[inline]
#[must_use]
pub fn distance<V: Vector<N>, const N: usize>(a: V, b: V) -> f32 {
    sanitize::offset(a, b)
        .map_or_else(|| bad_length(VecN::of(a), VecN::of(b)), |offset| offset.length)
}

/// The length of a vector: `|v|`, saturating at `f32::MAX`.
///
/// Bad input gives NaN, or `+inf` if it is infinite without a NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::length([3.0, 4.0]), 5.0);
/// ```
#[doc(alias = "magnitude", alias = "norm")]
#[inline]
#[must_use]
pub fn length<V: Vector<N>, const N: usize>(v: V) -> f32 {
    length_with::<Exact, N>(VecN::of(v))
}

/// The unit vector along `v`: `v / |v|`.
///
/// Zero stays zero. Bad input gives all NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::direction([3.0, 4.0]), [0.6, 0.8]);
/// assert_eq!(steermath::direction([0.0, 0.0]), [0.0, 0.0]);
/// ```
#[doc(alias = "normalize", alias = "normalize_or_zero", alias = "unit")]
#[inline]
#[must_use]
pub fn direction<V: Vector<N>, const N: usize>(v: V) -> V {
    direction_with::<Exact, V, N>(v)
}

/// A multiple of a vector: `v * factor`.
///
/// A component that overflows saturates. A bad vector or factor gives all NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::scale([3.0, 4.0], -2.0), [-6.0, -8.0]);
/// ```
#[inline]
#[must_use]
pub fn scale<V: Vector<N>, const N: usize>(v: V, factor: f32) -> V {
    or_nan(|| Some((sanitize::vector(v)? * factor.is_finite().then_some(factor)?).saturated()))
}

/// The vector, shortened to `limit` if it is longer: `v * min(1, limit / |v|)`.
///
/// A negative or NaN limit counts as zero, and `+inf` as none. A bad vector gives all NaN.
///
/// # Examples
/// ```
/// assert_eq!(steermath::truncate([6.0, 8.0], 5.0), [3.0, 4.0]);
/// assert_eq!(steermath::truncate([1.0, 2.0], 5.0), [1.0, 2.0]);
/// ```
#[doc(alias = "clamp_length", alias = "limit")]
#[inline]
#[must_use]
pub fn truncate<V: Vector<N>, const N: usize>(v: V, limit: f32) -> V {
    truncate_with::<Exact, V, N>(v, limit)
}

/// The vector with its height, the component along `up`, set to zero.
///
/// [`Axis::Z`] changes nothing in 2D. Bad input gives all NaN, even if only the height is bad.
///
/// # Examples
/// ```
/// use steermath::{Axis, flatten};
///
/// assert_eq!(flatten([1.0, 9.0, 2.0], Axis::Y), [1.0, 0.0, 2.0]);
/// ```
#[inline]
#[must_use]
pub fn flatten<V: Vector<N>, const N: usize>(v: V, up: Axis) -> V {
    or_nan(|| Some(sanitize::vector(v)?.flattened(Some(up))))
}

#[inline]
pub(crate) fn length_with<R: Root<f32>, const N: usize>(v: VecN<N>) -> f32 {
    if v.is_finite() { Polar::of::<R>(v).length } else { bad_length(v, v) }
}

#[inline]
pub(crate) fn direction_with<R: Root<f32>, V: Vector<N>, const N: usize>(v: V) -> V {
    or_nan(|| Some(Polar::of::<R>(sanitize::vector(v)?).direction))
}

#[inline]
pub(crate) fn truncate_with<R: Root<f32>, V: Vector<N>, const N: usize>(v: V, limit: f32) -> V {
    or_nan(|| {
        let v = sanitize::vector(v)?;
        Some(Polar::of::<R>(v).truncated_to(sanitize::limit(limit)).unwrap_or(v))
    })
}

/// The NaN is the constant, because targets differ in the bits of a computed one.
#[inline(always)]
pub(crate) fn or_nan<V: Vector<N>, const N: usize>(formula: impl FnOnce() -> Option<VecN<N>>) -> V {
    formula().unwrap_or(VecN([f32::NAN; N])).out()
}

#[cold]
fn bad_length<const N: usize>(a: VecN<N>, b: VecN<N>) -> f32 {
    if a.0.iter().chain(&b.0).any(|part| part.is_nan()) { f32::NAN } else { f32::INFINITY }
}
