//! The public trait through which the crate accepts the caller's vector types.

/// Your own 2D or 3D vector: any `Copy` type that converts to and from `[f32; N]`.
///
/// Arrays, tuples, and the `f32` vectors of glam, nalgebra, mint and micromath all qualify, with
/// no feature flag. The trait is sealed and has no methods.
///
/// # Examples
/// To use a type of your own, implement `From` in both directions:
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Point { x: f32, y: f32 }
///
/// impl From<[f32; 2]> for Point {
///     fn from([x, y]: [f32; 2]) -> Self { Self { x, y } }
/// }
/// impl From<Point> for [f32; 2] {
///     fn from(point: Point) -> Self { [point.x, point.y] }
/// }
///
/// assert_eq!(steermath::length(Point { x: 3.0, y: 4.0 }), 5.0);
/// assert_eq!(steermath::length((2.0, 3.0, 6.0)), 7.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a 2D or 3D `f32` vector of the size needed here",
    label = "expected an `f32` array, tuple or vector, by value, as long as the other vectors and bounds",
    note = "a vector is `Copy`, is passed by value, and converts to and from `[f32; 2]` or `[f32; 3]`"
)]
pub trait Vector<const N: usize>:
    Copy + From<[f32; N]> + Into<[f32; N]> + sealed::Sealed<N>
{
}

#[diagnostic::do_not_recommend]
impl<V: Copy + From<[f32; 2]> + Into<[f32; 2]>> Vector<2> for V {}
#[diagnostic::do_not_recommend]
impl<V: Copy + From<[f32; 3]> + Into<[f32; 3]>> Vector<3> for V {}

mod sealed {
    pub trait Sealed<const N: usize> {}

    impl<V: Copy + From<[f32; 2]> + Into<[f32; 2]>> Sealed<2> for V {}
    impl<V: Copy + From<[f32; 3]> + Into<[f32; 3]>> Sealed<3> for V {}
}
