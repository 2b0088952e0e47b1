use crate::combine::switch::Switch;
use crate::math::{Polar, VecN, Vector, sanitize};
use crate::sense::vision::Vision;

/// How alarmed a boid is by the nearest predator that it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Alert {
    /// None is seen, or it is at the switch's outer radius or beyond.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "unaware", alias = "UNAWARE"))]
    Unaware,
    /// It is between the two radii.
    #[cfg_attr(feature = "serde", serde(alias = "wary", alias = "WARY"))]
    Wary,
    /// It is at the inner radius or closer.
    #[cfg_attr(feature = "serde", serde(alias = "threatened", alias = "THREATENED"))]
    Threatened,
}

/// Predator escape: a boid passes smoothly from flocking to flight as a predator that it sees
/// comes near.
///
/// # Examples
/// ```
/// use steermath::{Alert, Escape, Switch, Vision, checked};
///
/// const ESCAPE: Escape =
///     Escape::new(checked!(Switch::new(120.0, 180.0)), checked!(Vision::new(300.0, 1.6)));
///
/// let (position, heading, flocking) = ([0.0, 0.0], [1.0, 0.0], [0.0, 0.3]);
/// let ahead = ESCAPE.heading(position, heading, flocking, [[100.0, 0.0]]);
/// assert_eq!(ahead, ([-1.0, 0.0], Alert::Threatened));
/// let behind = ESCAPE.heading(position, heading, flocking, [[-100.0, 0.0]]);
/// assert_eq!(behind, ([0.0, 1.0], Alert::Unaware));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Escape {
    switch: Switch,
    vision: Vision,
}

/// Unit vectors whose mix is shorter than this have cancelled, and what is left is rounding.
const CANCELLED: f32 = 1e-6;

impl Escape {
    /// Escape from the predators that `vision` shows, by the weight of `switch`.
    #[must_use]
    pub const fn new(switch: Switch, vision: Vision) -> Self {
        Self { switch, vision }
    }

    /// The weight of flight at each distance.
    #[must_use]
    pub const fn switch(&self) -> Switch {
        self.switch
    }

    /// Which predators are seen.
    #[must_use]
    pub const fn vision(&self) -> Vision {
        self.vision
    }

    /// The unit heading to take, and the alert level: along `w * away + (1 - w) * flocking`, with
    /// both of unit length.
    ///
    /// The nearest seen predator sets `w`. All seen ones shape `away`, each by one over its
    /// distance. With none seen, the boid flocks. If the mix is zero, it keeps its heading.
    /// `heading` and `flocking` may have any length, and count as zero if bad. Bad predators are
    /// skipped, and a bad position gives zero.
    #[inline]
    #[must_use]
    pub fn heading<V: Vector<N>, const N: usize>(
        &self,
        position: V,
        heading: V,
        flocking: V,
        predators: impl IntoIterator<Item = V>,
    ) -> (V, Alert) {
        if sanitize::vector(position).is_none() {
            return (VecN::ZERO.out(), Alert::Unaware);
        }
        let offsets = predators.into_iter().filter_map(|at| sanitize::offset(position, at));
        let (heading, alert) = self.among(VecN::of(heading), VecN::of(flocking), offsets);
        (heading.out(), alert)
    }

    /// [`Self::heading`], from the offsets to the predators.
    #[inline(always)]
    pub(crate) fn among<const N: usize>(
        &self,
        heading: VecN<N>,
        flocking: VecN<N>,
        offsets: impl Iterator<Item = Polar<N>>,
    ) -> (VecN<N>, Alert) {
        let facing = heading.finite_or_zero().polar().direction;
        // `away` sums `nearest / distance` of each direction, which stays within 0..=1.
        let (mut away, mut nearest) = (VecN::ZERO, f32::INFINITY);
        for offset in offsets.filter(|&offset| self.vision.covers(facing, offset)) {
            if offset.length < nearest {
                away = away * (offset.length / nearest) - offset.direction;
                nearest = offset.length;
            } else if offset.length > 0.0 {
                away = away - offset.direction * (nearest / offset.length);
            }
        }

        let weight = self.switch.weight(nearest);
        let away = direction_unless_cancelled(away).unwrap_or(VecN::ZERO);
        let mix = away * weight + flocking.finite_or_zero().polar().direction * (1.0 - weight);
        (direction_unless_cancelled(mix).unwrap_or(facing), self.alert(nearest))
    }

    fn alert(&self, distance: f32) -> Alert {
        if distance <= self.switch.inner() {
            Alert::Threatened
        } else if distance < self.switch.outer() {
            Alert::Wary
        } else {
            Alert::Unaware
        }
    }
}

#[inline]
fn direction_unless_cancelled<const N: usize>(mix: VecN<N>) -> Option<VecN<N>> {
    let mix = mix.polar();
    (mix.length > CANCELLED).then_some(mix.direction)
}
