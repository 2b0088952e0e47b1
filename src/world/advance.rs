//! Integrates a position over one time step.

use crate::math::{VecN, Vector};

/// Moves a position for one time step in an open world: `position + velocity * dt`.
///
/// An axis whose sum is not finite keeps its old value. A non-finite velocity or `dt` therefore
/// never corrupts a position, and a position that is already non-finite stays non-finite.
///
/// The result is bit-identical to that of [`batch::advance`](crate::batch::advance) without a wrap.
/// In other worlds, use [`Bounds::step`](crate::Bounds::step) or
/// [`Walls::step`](crate::walls::Walls::step), or pass the result to
/// [`Wrap::fold`](crate::Wrap::fold).
///
/// # Examples
/// ```
/// use steermath::advance;
///
/// assert_eq!(advance([1.0, 7.0], [4.0, -2.0], 0.5), [3.0, 6.0]);
/// assert_eq!(advance([1.0, 7.0], [f32::NAN, -2.0], 0.5), [1.0, 6.0]);
/// assert!(advance([f32::NAN, 7.0], [1.0, 0.0], 0.5)[0].is_nan());
/// ```
#[doc(alias = "integrate", alias = "move")]
#[inline]
#[must_use]
pub fn advance<V: Vector<N>, const N: usize>(position: V, velocity: V, dt: f32) -> V {
    let (mut position, velocity) = (VecN::of(position), VecN::of(velocity));
    let end = position + velocity * dt;
    for (component, end) in position.0.iter_mut().zip(end.0) {
        if end.is_finite() {
            *component = end;
        }
    }
    position.out()
}
