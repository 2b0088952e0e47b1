//! Public vector arithmetic, for callers who have plain arrays and no math library. Unlike the
//! steering functions, these functions propagate non-finite input to their result.

use super::{Axis, Exact, Polar, Root, VecN, Vector, sanitize};

/// Returns the vector from one point to another: `to - from`.
///
/// A component that overflows saturates at `±f32::MAX`. Non-finite input gives NaN in every
/// component.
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

/// Returns the distance between two points: `|b - a|`, saturating at `f32::MAX`.
///
/// The result is NaN if any component is NaN, and otherwise `+inf` if any component is infinite. So
/// `distance(a, b) < tolerance` is false when a sensor drops out and reports such a value.
///
/// # Examples
/// ```
/// assert_eq!(steermath::distance([1.0, 1.0], [4.0, 5.0]), 5.0);
/// ```
#[inline]
#[must_use]
pub fn distance<V: Vector<N>, const N: usize>(a: V, b: V) -> f32 {
    sanitize::offset(a, b)
        .map_or_else(|| non_finite_length(VecN::of(a), VecN::of(b)), |offset| offset.length)
}

/// Returns the length of a vector: `|v|`, saturating at `f32::MAX`.
///
/// The result is NaN if any component is NaN, and otherwise `+inf` if any component is infinite.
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

/// Returns the unit vector in the direction of `v`: `v / |v|`.
///
/// The zero vector gives zero. Non-finite input gives NaN in every component.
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

/// Multiplies a vector by a scalar: `v * factor`.
///
/// A component that overflows saturates at `±f32::MAX`. A non-finite vector or factor gives NaN in
/// every component.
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

/// Shortens a vector to the length `limit` if it is longer: `v * min(1, limit / |v|)`.
///
/// A negative or NaN limit is treated as zero, and `+inf` means no limit. A non-finite vector gives
/// NaN in every component.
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

/// Returns the vector with its height, the component along `up`, set to zero.
///
/// [`Axis::Z`] changes nothing in 2D. Non-finite input gives NaN in every component, even if only
/// the height is non-finite.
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

/// Computes [`length`] with the square root `R`.
#[inline]
pub(crate) fn length_with<R: Root<f32>, const N: usize>(v: VecN<N>) -> f32 {
    if v.is_finite() { Polar::of::<R>(v).length } else { non_finite_length(v, v) }
}

/// Computes [`direction`] with the square root `R`.
#[inline]
pub(crate) fn direction_with<R: Root<f32>, V: Vector<N>, const N: usize>(v: V) -> V {
    or_nan(|| Some(Polar::of::<R>(sanitize::vector(v)?).direction))
}

/// Computes [`truncate`] with the square root `R`.
#[inline]
pub(crate) fn truncate_with<R: Root<f32>, V: Vector<N>, const N: usize>(v: V, limit: f32) -> V {
    or_nan(|| {
        let v = sanitize::vector(v)?;
        Some(Polar::of::<R>(v).truncated_to(sanitize::limit(limit)).unwrap_or(v))
    })
}

/// Runs `formula`, and returns NaN in every component if it gives `None`.
///
/// The NaN is the constant `f32::NAN`, because the bits of a computed NaN differ between targets.
#[inline(always)]
pub(crate) fn or_nan<V: Vector<N>, const N: usize>(formula: impl FnOnce() -> Option<VecN<N>>) -> V {
    formula().unwrap_or(VecN([f32::NAN; N])).out()
}

/// Returns the length to report for non-finite input: NaN if either vector has a NaN component, and
/// `+inf` otherwise.
#[cold]
fn non_finite_length<const N: usize>(a: VecN<N>, b: VecN<N>) -> f32 {
    if a.0.iter().chain(&b.0).any(|component| component.is_nan()) {
        f32::NAN
    } else {
        f32::INFINITY
    }
}
