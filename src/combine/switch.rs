//! Blends two vectors by distance.

use crate::error::{Error, require};
use crate::math::{VecN, Vector};

/// The shape of a [`Switch`]'s weight between its two radii.
///
/// Each curve is a function of `t = (outer - distance) / (outer - inner)`, and rises from 0 to 1 as
/// `t` does. Molecular dynamics uses the same curves as switching functions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Curve {
    /// The weight is `t`. Its value is continuous.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "linear", alias = "LINEAR"))]
    Linear,
    /// The weight is `3t² - 2t³` (smoothstep). Its value and slope are continuous.
    #[doc(alias = "smoothstep")]
    #[cfg_attr(feature = "serde", serde(alias = "cubic", alias = "CUBIC"))]
    Cubic,
    /// The weight is `10t³ - 15t⁴ + 6t⁵` (smootherstep). Its value, slope and curvature are
    /// continuous.
    #[doc(alias = "smootherstep")]
    #[cfg_attr(feature = "serde", serde(alias = "quintic", alias = "QUINTIC"))]
    Quintic,
}

impl Curve {
    /// Evaluates the curve at `t`, which must be in `0..=1`.
    #[inline]
    fn evaluate(self, t: f32) -> f32 {
        // Near `t = 1` the polynomials can round to more than 1, so the upper half of the curve is
        // computed by mirroring the lower half.
        let u = if t <= 0.5 { t } else { 1.0 - t };
        let value = match self {
            Self::Linear => return t,
            Self::Cubic => u * u * (3.0 - 2.0 * u),
            Self::Quintic => u * u * u * (10.0 + u * (6.0 * u - 15.0)),
        };
        if t <= 0.5 { value } else { 1.0 - value }
    }
}

/// A weight for blending by distance. It falls from 1 at an inner radius to 0 at an outer radius,
/// along a [`Curve`].
///
/// The guide calls the inner radius r1 and the outer radius r2.
///
/// # Examples
/// ```
/// use steermath::{Curve, Switch, checked};
///
/// const SWITCH: Switch = checked!(Switch::new(2.0, 6.0));
/// assert_eq!(SWITCH.weight(3.0), 0.75);
/// assert_eq!(SWITCH.with_curve(Curve::Cubic).weight(3.0), 0.84375);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Switch {
    inner: f32,
    outer: f32,
    curve: Curve,
}

impl Switch {
    /// Creates a linear switch between two distances. If they are equal, the weight is a step
    /// function that is 1 up to and including that distance.
    ///
    /// # Errors
    /// Returns an error unless both distances are finite and `0 <= inner <= outer`.
    pub const fn new(inner: f32, outer: f32) -> Result<Self, Error> {
        require!(
            inner.is_finite() && inner >= 0.0,
            "Switch: `inner` must be finite and at least 0"
        );
        require!(
            outer.is_finite() && outer >= inner,
            "Switch: `outer` must be finite and at least `inner`"
        );
        Ok(Self { inner, outer, curve: Curve::Linear })
    }

    /// Returns this switch with a different curve.
    #[must_use]
    pub const fn with_curve(self, curve: Curve) -> Self {
        Self { curve, ..self }
    }

    /// Returns the distance up to which the weight is 1.
    #[must_use]
    pub const fn inner(&self) -> f32 {
        self.inner
    }

    /// Returns the distance from which the weight is 0.
    #[must_use]
    pub const fn outer(&self) -> f32 {
        self.outer
    }

    /// Returns the curve that the weight follows between the two distances.
    #[must_use]
    pub const fn curve(&self) -> Curve {
        self.curve
    }

    /// Returns the weight at `distance`. It is 1 up to `inner`, is 0 from `outer` on, and follows
    /// the [`Curve`] in between.
    ///
    /// The weight is always in `0..=1`, and rounding never makes it rise with distance by more than
    /// 2e-7. A NaN distance is treated as near, and gives 1.
    ///
    /// # Examples
    /// ```
    /// let switch = steermath::checked!(steermath::Switch::new(2.0, 6.0));
    /// assert_eq!([1.0, 5.0, 9.0].map(|distance| switch.weight(distance)), [1.0, 0.25, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn weight(&self, distance: f32) -> f32 {
        if distance <= self.inner || distance.is_nan() {
            1.0
        } else if distance >= self.outer {
            0.0
        } else {
            self.curve.evaluate((self.outer - distance) / (self.outer - self.inner))
        }
    }

    /// Blends two vectors by the [`weight`](Self::weight) at `distance`:
    /// `weight * near + (1 - weight) * far`.
    ///
    /// A non-finite vector is treated as zero. A NaN distance is treated as near, and gives `near`.
    ///
    /// # Examples
    /// ```
    /// let switch = steermath::checked!(steermath::Switch::new(2.0, 6.0));
    /// assert_eq!(switch.blend(3.0, [1.0, 0.0], [0.0, 1.0]), [0.75, 0.25]);
    /// ```
    #[doc(alias = "lerp", alias = "mix")]
    #[inline]
    #[must_use]
    pub fn blend<V: Vector<N>, const N: usize>(&self, distance: f32, near: V, far: V) -> V {
        let weight = self.weight(distance);
        let (near, far) = (VecN::of(near).finite_or_zero(), VecN::of(far).finite_or_zero());
        (near * weight + far * (1.0 - weight)).saturated().out()
    }
}
