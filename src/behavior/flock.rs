//! Flocking: the three rules of Reynolds's boids, separately and as a weighted sum.

use crate::error::{Error, require};
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::sense::vision::Vision;

/// Returns the desired velocity away from the neighbors that are strictly within `radius`:
/// `truncate(Σ away * (1 - distance / radius), 1) * speed`.
///
/// `away` is the unit vector from a neighbor to the agent, and a closer neighbor pushes harder.
///
/// A neighbor is skipped if its position is non-finite or equals the agent's, so the list may
/// include the agent itself. The result is zero if there are no neighbors, or if the position or
/// speed is non-finite.
///
/// # Examples
/// ```
/// let desired = steermath::separation_velocity([0.0, 0.0], [[1.0, 0.0], [9.0, 9.0]], 4.0, 2.0);
/// assert_eq!(desired, [-1.5, 0.0]);
/// ```
#[doc(alias = "repulsion")]
#[inline]
#[must_use]
pub fn separation_velocity<V: Vector<N>, const N: usize>(
    position: V,
    neighbors: impl IntoIterator<Item = V>,
    radius: f32,
    speed: f32,
) -> V {
    let mut separation = SeparationSum::EMPTY;
    for offset in neighbors.into_iter().filter_map(|other| neighbor_offset(position, other)) {
        separation.add(offset, radius);
    }
    (separation.total() * sanitize::speed(speed)).out()
}

/// Returns the desired velocity that aligns the agent with the neighbors that are strictly within
/// `radius`: the mean of their unit headings, times `speed`. The more their headings differ, the
/// shorter the result is.
///
/// Each neighbor is `(position, velocity)`. Neighbors are skipped as in [`separation_velocity`],
/// and a non-finite velocity is treated as zero. The result is zero if there are no neighbors.
///
/// # Examples
/// ```
/// let neighbors = [([1.0, 0.0], [0.0, 5.0]), ([0.0, 1.0], [3.0, 0.0])];
/// assert_eq!(steermath::alignment_velocity([0.0, 0.0], neighbors, 4.0, 2.0), [1.0, 1.0]);
/// ```
#[inline]
#[must_use]
pub fn alignment_velocity<V: Vector<N>, const N: usize>(
    position: V,
    neighbors: impl IntoIterator<Item = (V, V)>,
    radius: f32,
    speed: f32,
) -> V {
    let mut alignment = WeightedMean::EMPTY;
    for (other, other_velocity) in neighbors {
        if neighbor_offset(position, other).is_some_and(|offset| offset.length < radius) {
            alignment.add(sanitize::direction(other_velocity), 1.0);
        }
    }
    (alignment.mean * sanitize::speed(speed)).saturated().out()
}

/// Returns the desired velocity toward the center of the neighbors that are strictly within
/// `radius`: `Σ offset / Σ distance * speed`. It approaches full speed outside the group, and fades
/// to zero at the group's center.
///
/// Neighbors are skipped as in [`separation_velocity`]. The result is zero if there are no
/// neighbors.
///
/// # Examples
/// ```
/// let desired = steermath::cohesion_velocity([100.0, 0.0], [[98.0, 0.0]], 4.0, 2.0);
/// assert_eq!(desired, [-2.0, 0.0]);
/// ```
#[doc(alias = "attraction")]
#[inline]
#[must_use]
pub fn cohesion_velocity<V: Vector<N>, const N: usize>(
    position: V,
    neighbors: impl IntoIterator<Item = V>,
    radius: f32,
    speed: f32,
) -> V {
    let mut cohesion = WeightedMean::EMPTY;
    for offset in neighbors.into_iter().filter_map(|other| neighbor_offset(position, other)) {
        if offset.length < radius {
            cohesion.add(offset.direction, offset.length);
        }
    }
    (cohesion.mean * sanitize::speed(speed)).saturated().out()
}

/// The settings of Reynolds's boids: a radius and a weight for each of the three flocking rules,
/// which are separation, alignment and cohesion.
///
/// Each rule gives a dimensionless vector of length at most 1. The weights are therefore
/// comparable, and a world that is a hundred times larger steers in the same way.
///
/// # Examples
/// ```
/// use steermath::{Flock, checked};
///
/// // (radius, weight) of separation, alignment and cohesion.
/// const FLOCK: Flock = checked!(Flock::new((1.0, 4.0), (6.0, 0.5), (7.0, 0.25)));
/// // (position, velocity)
/// let boids = [([0.0, 0.0], [1.0, 0.0]), ([3.0, 0.0], [0.0, 1.0])];
/// assert_eq!(FLOCK.velocity(boids[0].0, boids[0].1, boids, 4.0), [1.0, 2.0]);
/// ```
#[doc(alias = "boids", alias = "swarm")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Flock {
    separation: (f32, f32),
    alignment: (f32, f32),
    cohesion: (f32, f32),
    vision: Vision,
}

impl Flock {
    /// Creates a flock whose agents see in all directions. Each argument is `(radius, weight)`.
    ///
    /// # Errors
    /// Returns an error if a radius is negative or NaN, or if a weight is outside `0..=1e6`.
    pub const fn new(
        separation: (f32, f32),
        alignment: (f32, f32),
        cohesion: (f32, f32),
    ) -> Result<Self, Error> {
        const fn is_valid_rule((radius, weight): (f32, f32)) -> bool {
            radius >= 0.0 && weight >= 0.0 && weight <= 1e6
        }
        require!(
            is_valid_rule(separation),
            "Flock: `separation` needs a radius of at least 0 and a weight from 0 to 1e6"
        );
        require!(
            is_valid_rule(alignment),
            "Flock: `alignment` needs a radius of at least 0 and a weight from 0 to 1e6"
        );
        require!(
            is_valid_rule(cohesion),
            "Flock: `cohesion` needs a radius of at least 0 and a weight from 0 to 1e6"
        );
        Ok(Self { separation, alignment, cohesion, vision: Vision::ALL })
    }

    /// Returns the same flock, with each agent considering only the neighbors within `vision`.
    #[must_use]
    pub const fn with_vision(self, vision: Vision) -> Self {
        Self { vision, ..self }
    }

    /// Returns the radius and weight of [`separation_velocity`].
    #[must_use]
    pub const fn separation(&self) -> (f32, f32) {
        self.separation
    }

    /// Returns the radius and weight of [`alignment_velocity`].
    #[must_use]
    pub const fn alignment(&self) -> (f32, f32) {
        self.alignment
    }

    /// Returns the radius and weight of [`cohesion_velocity`].
    #[must_use]
    pub const fn cohesion(&self) -> (f32, f32) {
        self.cohesion
    }

    /// Returns the field of view in which neighbors are considered.
    #[must_use]
    pub const fn vision(&self) -> Vision {
        self.vision
    }

    /// Returns the radii of separation, alignment and cohesion, each limited to the vision range.
    #[inline]
    pub(crate) fn rule_radii(&self) -> [f32; 3] {
        let range = self.vision.range();
        [self.separation.0, self.alignment.0, self.cohesion.0].map(|radius| min(radius, range))
    }

    /// Returns the largest of [`Self::rule_radii`], which is the radius of the neighbor search.
    #[inline]
    pub(crate) fn search_radius(&self) -> f32 {
        let [separation, alignment, cohesion] = self.rule_radii();
        max(separation, max(alignment, cohesion))
    }

    /// Returns the desired velocity, `truncate(Σ weight * rule, 1) * speed`, where `rule` is the
    /// result of each flocking rule at a speed of 1. It makes one pass over the neighbors.
    ///
    /// Each neighbor is `(position, velocity)`, and the list may include the agent itself. The
    /// agent's own `velocity` only orients its field of view. The result is zero if there are no
    /// neighbors, or if the position or speed is non-finite.
    #[inline]
    #[must_use]
    pub fn velocity<V: Vector<N>, const N: usize>(
        &self,
        position: V,
        velocity: V,
        neighbors: impl IntoIterator<Item = (V, V)>,
        speed: f32,
    ) -> V {
        let facing = sanitize::direction(velocity);
        let (mut separation, mut alignment, mut cohesion) =
            (SeparationSum::EMPTY, WeightedMean::EMPTY, WeightedMean::EMPTY);
        for (other, other_velocity) in neighbors {
            let visible = neighbor_offset(position, other)
                .filter(|&offset| self.vision.covers(facing, offset));
            let Some(offset) = visible else { continue };
            separation.add(offset, self.separation.0);
            if offset.length < self.alignment.0 {
                alignment.add(sanitize::direction(other_velocity), 1.0);
            }
            if offset.length < self.cohesion.0 {
                cohesion.add(offset.direction, offset.length);
            }
        }
        let weighted_sum = separation.total() * self.separation.1
            + alignment.mean * self.alignment.1
            + cohesion.mean * self.cohesion.1;
        (weighted_sum.truncated(1.0) * sanitize::speed(speed)).out()
    }
}

/// Returns the offset to a neighbor, or `None` if the two positions are equal or one is non-finite.
#[inline]
fn neighbor_offset<V: Vector<N>, const N: usize>(position: V, other: V) -> Option<Polar<N>> {
    sanitize::offset(position, other).filter(|offset| offset.length > 0.0)
}

/// The running sum `Σ away * (1 - distance / radius)` of [`separation_velocity`].
struct SeparationSum<const N: usize>(VecN<N>);

impl<const N: usize> SeparationSum<N> {
    const EMPTY: Self = Self(VecN::ZERO);

    #[inline]
    fn add(&mut self, offset: Polar<N>, radius: f32) {
        if offset.length < radius {
            self.0 = self.0 - offset.direction * (1.0 - offset.length / radius);
        }
    }

    /// Returns the sum, truncated to length 1.
    #[inline]
    fn total(&self) -> VecN<N> {
        self.0.truncated(1.0)
    }
}

/// A running weighted mean of unit vectors. Unlike a sum of offsets, it cannot overflow.
struct WeightedMean<const N: usize> {
    mean: VecN<N>,
    total_weight: f32,
}

impl<const N: usize> WeightedMean<N> {
    const EMPTY: Self = Self { mean: VecN::ZERO, total_weight: 0.0 };

    #[inline]
    fn add(&mut self, direction: VecN<N>, weight: f32) {
        self.mean = self.mean + (direction - self.mean) / (1.0 + self.total_weight / weight);
        self.total_weight = saturate(self.total_weight + weight);
    }
}
