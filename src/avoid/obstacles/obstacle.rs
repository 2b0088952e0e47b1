//! One circle or sphere, as an agent sees it.

use crate::behavior::coincident::separation_direction;
use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, min, sanitize, sqrt};

/// Circles that were laid to touch may miss by rounding. Grown by this factor, they overlap.
pub(super) const TOUCHING: f32 = 1.0001;

/// A course that is this near a tangent, in radians, is on it.
const GRAZING: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Obstacle<const N: usize> {
    center: VecN<N>,
    /// From the agent to the centre.
    pub(super) offset: Polar<N>,
    pub(super) radius: f32,
}

impl<const N: usize> Obstacle<N> {
    #[inline]
    pub(super) fn new(position: VecN<N>, center: VecN<N>, radius: f32) -> Self {
        Self { center, offset: Polar::between(position, center), radius: sanitize::limit(radius) }
    }

    /// The distance to its surface, which is negative inside.
    pub(super) fn gap(&self) -> f32 {
        self.offset.length - self.radius
    }

    /// Whether the two surfaces meet. One that lies within the other does not, nor does a copy.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let apart = Polar::between(self.center, other.center).length;
        (self.radius - other.radius).abs() < apart
            && apart <= (self.radius + other.radius) * TOUCHING
    }

    /// The direction to take instead of a course, or `None` if it is not in the way.
    pub(super) fn way_past(&self, course: VecN<N>) -> Option<VecN<N>> {
        if self.gap() >= 0.0 { self.tangent(course) } else { Some(self.way_out(course)) }
    }

    /// Whether a course grazes it, or worse.
    #[inline]
    pub(super) fn meets(&self, course: VecN<N>) -> bool {
        let toward = self.offset.direction;
        let (miss, sine) = (toward.reject(course), self.sine() + GRAZING);
        self.gap() < 0.0
            || toward.dot(course) >= 0.0 && !course.is_zero() && miss.dot(miss) <= sine * sine
    }

    /// Whether a course does more than graze it, or from inside leaves too slowly.
    pub(super) fn is_entered_by(&self, course: VecN<N>) -> bool {
        let turn = self.way_past(course).map_or(VecN::ZERO, |way| way - course);
        turn.dot(turn) > GRAZING * GRAZING
    }

    /// Whether another lies on the side of it that a course passes.
    pub(super) fn has_beside(&self, other: &Self, course: VecN<N>) -> bool {
        let side = self.offset.direction.reject(course);
        side.dot(other.offset.direction) > 0.0
    }

    /// The share of its speed with which an agent inside heads straight out: none at the surface,
    /// and all from a quarter of the way in.
    pub(super) fn urgency(&self) -> f32 {
        min(1.0, 2.0 * sqrt(1.0 - self.offset.length / self.radius))
    }

    /// From outside, it fills a cone whose half angle has this sine.
    fn sine(&self) -> f32 {
        sanitize::limit(self.radius / self.offset.length)
    }

    fn tangent(&self, course: VecN<N>) -> Option<VecN<N>> {
        let sine = self.sine();
        course.out_of_cone(self.offset.direction, [complementary_sine(sine), sine])
    }

    fn way_out(&self, course: VecN<N>) -> VecN<N> {
        let Polar { direction: inward, length } = self.offset;
        if course.is_zero() {
            return if length > 0.0 { -inward } else { separation_direction(0) };
        }
        let outward = self.urgency();
        course.out_of_cone(inward, [-outward, complementary_sine(outward)]).unwrap_or(course)
    }
}
