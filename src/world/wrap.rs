//! Worlds that wrap around. To *fold* a position is to map it to the equivalent position inside the
//! world.

use crate::error::{Error, require};
use crate::math::arithmetic::or_nan;
use crate::math::{Lanes, VecN, Vector, remainder, sanitize};

/// A 2D or 3D world that wraps around: an agent that leaves through one edge enters through the
/// opposite edge.
///
/// Functions that do not take a `Wrap` know nothing about wrapping. Pass each neighbor through
/// [`nearest_copy`](Self::nearest_copy) before you use it, and pass each position through
/// [`fold`](Self::fold) after you move it.
///
/// # Examples
/// ```
/// use steermath::{Wrap, checked};
///
/// const WORLD: Wrap<2> = checked!(Wrap::new([0.0, 0.0], [100.0, 100.0]));
/// assert_eq!(WORLD.nearest_copy([99.0, 50.0], [1.0, 50.0]), [101.0, 50.0]);
/// assert_eq!(WORLD.fold([101.0, -50.0]), [1.0, 50.0]);
/// ```
#[doc(alias = "torus", alias = "periodic")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wrap<const N: usize> {
    min: [f32; N],
    max: [f32; N],
}

impl<const N: usize> Wrap<N> {
    /// Creates a wrapping world from two corners.
    ///
    /// # Errors
    /// Returns an error unless `N` is 2 or 3 and, on every axis, `min < max` and `max - min` is
    /// finite.
    pub const fn new(min: [f32; N], max: [f32; N]) -> Result<Self, Error> {
        require!(N == 2 || N == 3, "Wrap: `min` and `max` must have 2 or 3 components");
        let mut axis = 0;
        while axis < N {
            require!(min[axis].is_finite(), "Wrap: `min` must be finite");
            require!(
                min[axis] < max[axis] && (max[axis] - min[axis]).is_finite(),
                "Wrap: `max` must be above `min` on every axis, by a finite amount"
            );
            axis += 1;
        }
        Ok(Self { min, max })
    }

    /// Creates a wrapping world from two corners of your own vector type. Unlike
    /// [`new`](Self::new), it is not `const`.
    ///
    /// # Errors
    /// Returns the same errors as [`new`](Self::new).
    ///
    /// # Examples
    /// ```
    /// use glam::Vec2;
    ///
    /// let world = steermath::Wrap::from_min_max(Vec2::ZERO, Vec2::new(800.0, 600.0))?;
    /// assert_eq!(world.fold(Vec2::new(810.0, 5.0)), Vec2::new(10.0, 5.0));
    /// # Ok::<(), steermath::Error>(())
    /// ```
    #[doc(alias = "from_corners")]
    pub fn from_min_max<V: Vector<N>>(min: V, max: V) -> Result<Self, Error> {
        Self::new(min.into(), max.into())
    }

    /// Returns the corner with the lowest coordinates, which is inside the world.
    #[must_use]
    pub const fn min(&self) -> [f32; N] {
        self.min
    }

    /// Returns the corner with the highest coordinates, which wraps around to [`min`](Self::min).
    #[must_use]
    pub const fn max(&self) -> [f32; N] {
        self.max
    }

    /// Wraps `position` into `min..max` on every axis.
    ///
    /// A position that is already inside is returned unchanged. A non-finite position gives NaN in
    /// every component.
    #[inline]
    #[must_use]
    pub fn fold<V: Vector<N>>(&self, position: V) -> V {
        or_nan(|| Some(self.folded(sanitize::vector(position)?)))
    }

    /// Returns the copy of `other` that is nearest to `position`. A copy is `other` shifted by
    /// whole multiples of the world's size, so the result may lie outside the world.
    ///
    /// If `other` itself is the nearest, it is returned unchanged. Non-finite input gives NaN in
    /// every component, so functions that take a list skip the result.
    #[inline]
    #[must_use]
    pub fn nearest_copy<V: Vector<N>>(&self, position: V, other: V) -> V {
        or_nan(|| {
            let (position, mut copy) = (sanitize::vector(position)?, sanitize::vector(other)?);
            for axis in 0..N {
                let from = position.0[axis];
                let size = self.size().0[axis];
                if (copy.0[axis] - from).abs() > 0.5 * size {
                    let forward = difference_modulo(from, copy.0[axis], size);
                    copy.0[axis] =
                        from + if forward > 0.5 * size { forward - size } else { forward };
                }
            }
            Some(copy.saturated())
        })
    }

    #[inline]
    pub(crate) fn size(&self) -> VecN<N> {
        VecN(self.max) - VecN(self.min)
    }

    /// Implements [`Self::fold`] for a finite position.
    #[inline(always)]
    pub(crate) fn folded(&self, mut position: VecN<N>) -> VecN<N> {
        for axis in 0..N {
            position.0[axis] = fold_coordinate(position.0[axis], self.min[axis], self.max[axis]);
        }
        position
    }
}

/// A wrapping or open world, stored in 3D so that code that is not generic can use it.
///
/// An open world contains every finite coordinate, so folding changes nothing in it. The third axis
/// of a 2D world has zero size, and must not be folded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) min: VecN<3>,
    pub(crate) max: VecN<3>,
}

impl Space {
    /// Creates the space of `wrap`, or an open space for `None`.
    #[inline(always)]
    pub(crate) fn new<const N: usize>(wrap: Option<Wrap<N>>) -> Self {
        let (min, max) = match wrap {
            Some(Wrap { min, max }) => (min, max),
            None => ([f32::MIN; N], [f32::INFINITY; N]),
        };
        Self { min: VecN(min).resized(), max: VecN(max).resized() }
    }

    #[inline(always)]
    pub(crate) fn wraps(&self) -> bool {
        Lanes::is_finite(self.max.0[0])
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> VecN<3> {
        self.max - self.min
    }

    /// Folds every finite coordinate in place. `columns` has one slice per axis, and each element
    /// holds the bits of an `f32`.
    pub(crate) fn fold_columns(&self, columns: &mut [&mut [u32]; 3]) {
        let ranges = self.min.0.into_iter().zip(self.max.0).filter(|_| self.wraps());
        for (axis, (column, (min, max))) in columns.iter_mut().zip(ranges).enumerate() {
            let inside = |&bits| is_inside(f32::from_bits(bits), min, max);
            // Unlike `all`, this test has no early exit, so the compiler can vectorize it.
            if !column.iter().fold(true, |all, bits| all & inside(bits)) {
                for bits in &mut **column {
                    *bits = self.fold(axis, f32::from_bits(*bits)).map_or(*bits, f32::to_bits);
                }
            }
        }
    }

    /// Folds one coordinate into the world. Returns `None` if `value` is non-finite or `axis` is
    /// out of range.
    #[inline(always)]
    pub(crate) fn fold(&self, axis: usize, value: f32) -> Option<f32> {
        let (&min, &max) = self.min.0.get(axis).zip(self.max.0.get(axis))?;
        Lanes::is_finite(value).then(|| fold_coordinate(value, min, max))
    }
}

/// Returns the shortest offset that is equivalent to `offset` in a wrapping world of `size`.
///
/// `offset` must be the difference of two folded positions. An axis of infinite size is unchanged.
#[inline(always)]
pub(crate) fn shortest_offset<const N: usize, L: Lanes>(
    mut offset: VecN<N, L>,
    size: VecN<N>,
) -> VecN<N, L> {
    for (offset, size) in offset.0.iter_mut().zip(size.0) {
        let period = L::select(offset.has_sign_bit(), offset.splat(-size), offset.splat(size));
        *offset = *offset - period.masked(offset.splat(0.5 * size).less_than(offset.abs()));
    }
    offset
}

/// Returns whether `value` is in `min..max`, which means that it is finite and needs no folding.
#[inline(always)]
pub(crate) fn is_inside<L: Lanes>(value: L, min: L, max: L) -> L::Mask {
    value.less_than(max) & !value.less_than(min)
}

/// Folds a finite coordinate into `min..max`.
#[inline(always)]
fn fold_coordinate(value: f32, min: f32, max: f32) -> f32 {
    if is_inside(value, min, max) {
        return value;
    }
    let folded = min + difference_modulo(min, value, max - min);
    // The sum can round up to `max`, which is the same place as `min`.
    if folded < max { folded } else { min }
}

/// Returns `to - from` modulo `size`. The result is in `0..=size`, because it can round up to
/// `size`.
#[inline(never)]
fn difference_modulo(from: f32, to: f32, size: f32) -> f32 {
    let non_negative = |value: f32| if value < 0.0 { value + size } else { value };
    if (to - from).abs() < size {
        return non_negative(to - from);
    }
    // Each remainder is exact, whereas `to - from` could round or overflow.
    non_negative(non_negative(remainder(to, size)) - non_negative(remainder(from, size)))
}
