//! Predator escape, which blends a boid's flocking direction with fleeing from predators.

use crate::combine::switch::Switch;
use crate::math::{Polar, VecN, Vector, sanitize};
use crate::sense::vision::Vision;

/// The alert level of a boid, set by the distance to the nearest predator that it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Alert {
    /// No predator is visible, or the nearest is at or beyond the switch's outer radius.
    #[default]
    Unaware,
    /// The nearest visible predator is between the switch's inner and outer radii.
    Wary,
    /// The nearest visible predator is at or within the switch's inner radius.
    Threatened,
}

/// The settings of predator escape, in which a boid changes smoothly from flocking to fleeing as a
/// visible predator approaches.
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

/// A weighted sum of unit vectors that is no longer than this is only rounding error.
const CANCELLATION_THRESHOLD: f32 = 1e-6;

/// The running sum over the predators that a boid sees.
#[derive(Clone, Copy)]
pub(crate) struct Threats<const N: usize> {
    /// The sum of the directions away from the predators. Each is weighted by `nearest / distance`,
    /// which stays within 0..=1 and so cannot overflow.
    pub(crate) away: VecN<N>,
    /// The distance to the nearest predator.
    pub(crate) nearest: f32,
}

impl<const N: usize> Threats<N> {
    pub(crate) const NONE: Self = Self { away: VecN::ZERO, nearest: f32::INFINITY };

    /// Adds a visible predator. The sum is rescaled if it is the nearest so far.
    #[inline(always)]
    pub(crate) fn add(&mut self, offset: Polar<N>) {
        if offset.length < self.nearest {
            self.away = self.away * (offset.length / self.nearest) - offset.direction;
            self.nearest = offset.length;
        } else if offset.length > 0.0 {
            self.away = self.away - offset.direction * (self.nearest / offset.length);
        }
    }
}

impl Escape {
    /// Creates the settings. `vision` decides which predators are visible, and `switch` gives the
    /// weight of fleeing at each distance.
    #[must_use]
    pub const fn new(switch: Switch, vision: Vision) -> Self {
        Self { switch, vision }
    }

    /// Returns the switch that gives the weight of fleeing at each distance.
    #[must_use]
    pub const fn switch(&self) -> Switch {
        self.switch
    }

    /// Returns the field of view in which predators are visible.
    #[must_use]
    pub const fn vision(&self) -> Vision {
        self.vision
    }

    /// Returns the new unit heading and the alert level. The heading is the direction of
    /// `w * away + (1 - w) * flocking`, where `away` and `flocking` are normalized first.
    ///
    /// The weight `w` is the switch's weight at the distance of the nearest visible predator.
    /// `away` sums the directions away from all visible predators, each weighted by the inverse of
    /// its distance. If no predator is visible, the boid follows `flocking`. If the blend is zero,
    /// the boid keeps its current `heading`.
    ///
    /// `heading` and `flocking` may have any length, and are treated as zero if non-finite.
    /// Non-finite predators are skipped, and a non-finite position gives a zero heading.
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
        let offsets =
            predators.into_iter().filter_map(|predator| sanitize::offset(position, predator));
        let (heading, alert) =
            self.heading_from_offsets(VecN::of(heading), VecN::of(flocking), offsets);
        (heading.out(), alert)
    }

    /// Computes [`Self::heading`] from the offsets to the predators.
    #[inline(always)]
    pub(crate) fn heading_from_offsets<const N: usize>(
        &self,
        heading: VecN<N>,
        flocking: VecN<N>,
        offsets: impl Iterator<Item = Polar<N>>,
    ) -> (VecN<N>, Alert) {
        let facing = heading.finite_or_zero().polar().direction;
        let mut threats = Threats::NONE;
        for offset in offsets.filter(|&offset| self.vision.covers(facing, offset)) {
            threats.add(offset);
        }
        self.heading_from_threats(facing, flocking, threats)
    }

    /// Computes [`Self::heading`] from the finished sum. `facing` must be a unit vector or zero.
    #[inline(always)]
    pub(crate) fn heading_from_threats<const N: usize>(
        &self,
        facing: VecN<N>,
        flocking: VecN<N>,
        Threats { away, nearest }: Threats<N>,
    ) -> (VecN<N>, Alert) {
        let weight = self.switch.weight(nearest);
        let away = direction_unless_canceled(away).unwrap_or(VecN::ZERO);
        let blend = away * weight + flocking.finite_or_zero().polar().direction * (1.0 - weight);
        (direction_unless_canceled(blend).unwrap_or(facing), self.alert(nearest))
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

/// Normalizes a weighted sum of unit vectors, or returns `None` if its terms have canceled out.
#[inline]
fn direction_unless_canceled<const N: usize>(sum: VecN<N>) -> Option<VecN<N>> {
    let sum = sum.polar();
    (sum.length > CANCELLATION_THRESHOLD).then_some(sum.direction)
}
