use crate::error::{Error, require};
use crate::math::{VecN, Vector};

/// How a [`Switch`] passes from 0 to 1, as `t = (outer - distance) / (outer - inner)` does.
///
/// These are the switching functions of molecular dynamics.
///
#[cfg_attr(doc, doc = include_str!("../../docs/img/curves.svg"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Curve {
    /// `t`: continuous in value.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "linear", alias = "LINEAR"))]
    Linear,
    /// `3t² - 2t³`: continuous in slope too.
    #[doc(alias = "smoothstep")]
    #[cfg_attr(feature = "serde", serde(alias = "cubic", alias = "CUBIC"))]
    Cubic,
    /// `10t³ - 15t⁴ + 6t⁵`: continuous in curvature too.
    #[doc(alias = "smootherstep")]
    #[cfg_attr(feature = "serde", serde(alias = "quintic", alias = "QUINTIC"))]
    Quintic,
}

impl Curve {
    #[inline]
    fn at(self, t: f32) -> f32 {
        // Near one the polynomials round to above one, so the upper half mirrors the lower.
        let low = if t <= 0.5 { t } else { 1.0 - t };
        let rise = match self {
            Self::Linear => return t,
            Self::Cubic => low * low * (3.0 - 2.0 * low),
            Self::Quintic => low * low * low * (10.0 + low * (6.0 * low - 15.0)),
        };
        if t <= 0.5 { rise } else { 1.0 - rise }
    }
}

/// A weight that falls smoothly from 1 at an inner radius, r1, to 0 at an outer one, r2.
///
/// # Examples
/// ```
/// use steermath::{Curve, Switch, checked};
///
/// const ALARM: Switch = checked!(Switch::new(2.0, 6.0));
/// assert_eq!(ALARM.weight(3.0), 0.75);
/// assert_eq!(ALARM.with_curve(Curve::Cubic).weight(3.0), 0.84375);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Switch {
    inner: f32,
    outer: f32,
    curve: Curve,
}

impl Switch {
    /// A linear switch between two distances. Equal ones make a clean step, 1 at that distance.
    ///
    /// # Errors
    /// Unless both are finite and `0 <= inner <= outer`.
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

    /// The same switch on another curve.
    #[must_use]
    pub const fn with_curve(self, curve: Curve) -> Self {
        Self { curve, ..self }
    }

    /// The distance up to which the weight is 1.
    #[must_use]
    pub const fn inner(&self) -> f32 {
        self.inner
    }

    /// The distance from which the weight is 0.
    #[must_use]
    pub const fn outer(&self) -> f32 {
        self.outer
    }

    /// The shape between the two.
    #[must_use]
    pub const fn curve(&self) -> Curve {
        self.curve
    }

    /// The weight at a distance: 1 up to `inner`, 0 from `outer` on, and the [`Curve`] between.
    ///
    /// It never leaves 0..=1, and never rises with distance by more than 2e-7. A NaN distance
    /// counts as near.
    ///
    /// # Examples
    /// ```
    /// let alarm = steermath::checked!(steermath::Switch::new(2.0, 6.0));
    /// assert_eq!([1.0, 5.0, 9.0].map(|distance| alarm.weight(distance)), [1.0, 0.25, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn weight(&self, distance: f32) -> f32 {
        if distance <= self.inner || distance.is_nan() {
            1.0
        } else if distance >= self.outer {
            0.0
        } else {
            self.curve.at((self.outer - distance) / (self.outer - self.inner))
        }
    }

    /// The mix of two vectors at a distance: `weight * near + (1 - weight) * far`.
    ///
    /// A bad vector counts as zero, and a NaN distance as near.
    ///
    /// # Examples
    /// ```
    /// let alarm = steermath::checked!(steermath::Switch::new(2.0, 6.0));
    /// assert_eq!(alarm.blend(3.0, [1.0, 0.0], [0.0, 1.0]), [0.75, 0.25]);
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
