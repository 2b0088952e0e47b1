use crate::error::{Error, require};
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::sense::vision::Vision;

/// The desired velocity away from neighbours strictly within `radius`:
/// `truncate(Σ away * (1 - distance / radius), 1) * speed`.
///
/// A closer neighbour pushes harder. Bad neighbours are skipped, and so is any at the agent's own
/// position, so the list may include the agent. No neighbours, or a bad position or speed, give
/// zero.
///
/// # Examples
/// ```
/// let push = steermath::separation_velocity([0.0, 0.0], [[1.0, 0.0], [9.0, 9.0]], 4.0, 2.0);
/// assert_eq!(push, [-1.5, 0.0]);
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
    let mut urge = Separation::NONE;
    for offset in neighbors.into_iter().filter_map(|other| apart(position, other)) {
        urge.add(offset, radius);
    }
    (urge.total() * sanitize::speed(speed)).out()
}

/// The desired velocity along with neighbours strictly within `radius`: the mean of their unit
/// headings, times `speed`. It is shorter the more they disagree.
///
/// A neighbour is `(position, velocity)`. Neighbours are skipped as in [`separation_velocity`], and
/// a bad velocity counts as standing still. No neighbours give zero.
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
    let mut urge = Mean::NONE;
    for (other, velocity) in neighbors {
        if apart(position, other).is_some_and(|offset| offset.length < radius) {
            urge.add(sanitize::direction(velocity), 1.0);
        }
    }
    (urge.mean * sanitize::speed(speed)).saturated().out()
}

/// The desired velocity toward the centre of neighbours strictly within `radius`:
/// `Σ offset / Σ distance * speed`. It is full speed outside the group, and fades in its middle.
///
/// Neighbours are skipped as in [`separation_velocity`]. No neighbours give zero.
///
/// # Examples
/// ```
/// let pull = steermath::cohesion_velocity([100.0, 0.0], [[98.0, 0.0]], 4.0, 2.0);
/// assert_eq!(pull, [-2.0, 0.0]);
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
    let mut urge = Mean::NONE;
    for offset in neighbors.into_iter().filter_map(|other| apart(position, other)) {
        if offset.length < radius {
            urge.add(offset.direction, offset.length);
        }
    }
    (urge.mean * sanitize::speed(speed)).saturated().out()
}

/// Reynolds's boids: separation, alignment and cohesion together, each with a radius and a weight.
///
/// Each of the three is at most one long and has no unit. So their weights are comparable, and a
/// world a hundred times larger steers the same way.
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
    /// A flock that sees all around. Each argument is `(radius, weight)`.
    ///
    /// # Errors
    /// If a radius is negative or NaN, or a weight is outside `0..=1e6`.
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

    /// The same flock, heeding only the neighbours that it sees.
    #[must_use]
    pub const fn with_vision(self, vision: Vision) -> Self {
        Self { vision, ..self }
    }

    /// The radius and weight of [`separation_velocity`].
    #[must_use]
    pub const fn separation(&self) -> (f32, f32) {
        self.separation
    }

    /// The radius and weight of [`alignment_velocity`].
    #[must_use]
    pub const fn alignment(&self) -> (f32, f32) {
        self.alignment
    }

    /// The radius and weight of [`cohesion_velocity`].
    #[must_use]
    pub const fn cohesion(&self) -> (f32, f32) {
        self.cohesion
    }

    /// Which neighbours are heeded.
    #[must_use]
    pub const fn vision(&self) -> Vision {
        self.vision
    }

    /// How far each of the three urges looks.
    #[inline]
    pub(crate) fn reaches(&self) -> [f32; 3] {
        let range = self.vision.range();
        [self.separation.0, self.alignment.0, self.cohesion.0].map(|radius| min(radius, range))
    }

    /// The furthest of them.
    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        let [separation, alignment, cohesion] = self.reaches();
        max(separation, max(alignment, cohesion))
    }

    /// The desired velocity: `truncate(Σ weight * urge, 1) * speed`, in one pass over the neighbours.
    ///
    /// A neighbour is `(position, velocity)`, and the list may include the agent. The agent's own
    /// `velocity` only aims its vision. No neighbours, or a bad position or speed, give zero.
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
            (Separation::NONE, Mean::NONE, Mean::NONE);
        for (other, velocity) in neighbors {
            let seen = apart(position, other).filter(|&offset| self.vision.covers(facing, offset));
            let Some(offset) = seen else { continue };
            separation.add(offset, self.separation.0);
            if offset.length < self.alignment.0 {
                alignment.add(sanitize::direction(velocity), 1.0);
            }
            if offset.length < self.cohesion.0 {
                cohesion.add(offset.direction, offset.length);
            }
        }
        let wish = separation.total() * self.separation.1
            + alignment.mean * self.alignment.1
            + cohesion.mean * self.cohesion.1;
        (wish.truncated(1.0) * sanitize::speed(speed)).out()
    }
}

/// The offset to a neighbour, unless either is bad or they are at one point.
#[inline]
fn apart<V: Vector<N>, const N: usize>(position: V, other: V) -> Option<Polar<N>> {
    sanitize::offset(position, other).filter(|offset| offset.length > 0.0)
}

struct Separation<const N: usize>(VecN<N>);

impl<const N: usize> Separation<N> {
    const NONE: Self = Self(VecN::ZERO);

    #[inline]
    fn add(&mut self, offset: Polar<N>, radius: f32) {
        if offset.length < radius {
            self.0 = self.0 - offset.direction * (1.0 - offset.length / radius);
        }
    }

    #[inline]
    fn total(&self) -> VecN<N> {
        self.0.truncated(1.0)
    }
}

/// A running weighted mean of unit vectors. Unlike a sum of offsets, it cannot overflow.
struct Mean<const N: usize> {
    mean: VecN<N>,
    weight: f32,
}

impl<const N: usize> Mean<N> {
    const NONE: Self = Self { mean: VecN::ZERO, weight: 0.0 };

    #[inline]
    fn add(&mut self, unit: VecN<N>, weight: f32) {
        self.mean = self.mean + (unit - self.mean) / (1.0 + self.weight / weight);
        self.weight = saturate(self.weight + weight);
    }
}
