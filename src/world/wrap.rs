use crate::error::{Error, require};
use crate::math::arithmetic::or_nan;
use crate::math::{Lanes, VecN, Vector, remainder, sanitize};

/// A world whose opposite edges are joined, in 2D or 3D.
///
/// Other functions know nothing of wrapping. Map each neighbour through
/// [`nearest_copy`](Self::nearest_copy), and [`fold`](Self::fold) each position after a move.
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
    /// The world between two corners.
    ///
    /// # Errors
    /// Unless `N` is 2 or 3, and on every axis `min < max` with a finite distance between them.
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

    /// The same as [`new`](Self::new), from your own vectors. It is not `const`.
    ///
    /// # Errors
    /// Those of `new`.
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

    /// The lowest corner, which is inside.
    #[must_use]
    pub const fn min(&self) -> [f32; N] {
        self.min
    }

    /// The highest corner, which is the lowest again.
    #[must_use]
    pub const fn max(&self) -> [f32; N] {
        self.max
    }

    /// The same place within `min..max`. A position inside is untouched; a bad one gives all NaN.
    #[inline]
    #[must_use]
    pub fn fold<V: Vector<N>>(&self, position: V) -> V {
        or_nan(|| Some(self.folded(sanitize::vector(position)?)))
    }

    /// The copy of `other` that is nearest to `position`, which may lie outside the world.
    ///
    /// If that is `other` itself, it is untouched. Bad input gives all NaN, so lists skip it.
    #[inline]
    #[must_use]
    pub fn nearest_copy<V: Vector<N>>(&self, position: V, other: V) -> V {
        or_nan(|| {
            let (position, mut copy) = (sanitize::vector(position)?, sanitize::vector(other)?);
            for axis in 0..N {
                let (from, size) = (position.0[axis], self.size().0[axis]);
                if (copy.0[axis] - from).abs() > 0.5 * size {
                    let ahead = ahead_of(from, copy.0[axis], size);
                    copy.0[axis] = from + if ahead > 0.5 * size { ahead - size } else { ahead };
                }
            }
            Some(copy.saturated())
        })
    }

    #[inline]
    pub(crate) fn size(&self) -> VecN<N> {
        VecN(self.max) - VecN(self.min)
    }

    #[inline(always)]
    pub(crate) fn folded(&self, mut position: VecN<N>) -> VecN<N> {
        for axis in 0..N {
            position.0[axis] = folded(position.0[axis], self.min[axis], self.max[axis]);
        }
        position
    }
}

/// A wrapped world or an open one, of either dimension. An open one is infinite, and folds nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) min: VecN<3>,
    pub(crate) max: VecN<3>,
}

impl Space {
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

    /// Folds the good coordinates in a column of float bits for each axis.
    pub(crate) fn fold_columns(&self, columns: &mut [&mut [u32]; 3]) {
        let ends = self.min.0.into_iter().zip(self.max.0).filter(|_| self.wraps());
        for (axis, (column, (min, max))) in columns.iter_mut().zip(ends).enumerate() {
            let inside = |&bits| is_inside(f32::from_bits(bits), min, max);
            // With no early exit, this test is vectorised.
            if !column.iter().fold(true, |all, bits| all & inside(bits)) {
                for bits in &mut **column {
                    *bits = self.fold(axis, f32::from_bits(*bits)).map_or(*bits, f32::to_bits);
                }
            }
        }
    }

    /// A coordinate folded into the world, unless it is bad.
    #[inline(always)]
    pub(crate) fn fold(&self, axis: usize, value: f32) -> Option<f32> {
        let (&min, &max) = self.min.0.get(axis).zip(self.max.0.get(axis))?;
        Lanes::is_finite(value).then(|| folded(value, min, max))
    }
}

/// The shortest form of an offset between two folded positions. An infinite size leaves its axis.
#[inline(always)]
pub(crate) fn shortest<const N: usize, L: Lanes>(
    mut offset: VecN<N, L>,
    size: VecN<N>,
) -> VecN<N, L> {
    for (offset, size) in offset.0.iter_mut().zip(size.0) {
        let lap = L::select(offset.has_sign_bit(), offset.splat(-size), offset.splat(size));
        *offset = *offset - lap.masked(offset.splat(0.5 * size).less_than(offset.abs()));
    }
    offset
}

/// Whether a coordinate is good, and needs no folding.
#[inline(always)]
pub(crate) fn is_inside<L: Lanes>(value: L, min: L, max: L) -> L::Mask {
    value.less_than(max) & !value.less_than(min)
}

#[inline(always)]
fn folded(value: f32, min: f32, max: f32) -> f32 {
    if is_inside(value, min, max) {
        return value;
    }
    let inside = min + ahead_of(min, value, max - min);
    if inside < max { inside } else { min }
}

/// `to - from` modulo `size`, in `0..=size`.
#[inline(never)]
fn ahead_of(from: f32, to: f32, size: f32) -> f32 {
    let positive = |rest: f32| if rest < 0.0 { rest + size } else { rest };
    if (to - from).abs() < size {
        return positive(to - from);
    }
    // Each remainder is exact, where the difference could round or overflow.
    positive(positive(remainder(to, size)) - positive(remainder(from, size)))
}
