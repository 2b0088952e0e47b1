//! One circle or sphere, as an agent sees it.

use crate::behavior::stacked::parting_push;
use crate::math::angle::other_leg;
use crate::math::{Polar, VecN, sanitize, smaller, sqrt};

/// Circles that were laid to touch may miss by rounding. Grown by this factor, they overlap.
pub(super) const TOUCHING: f32 = 1.0001;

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

    /// The share of its speed with which an agent inside heads straight out: none at the surface,
    /// and all from a quarter of the way in.
    pub(super) fn urgency(&self) -> f32 {
        smaller(1.0, 2.0 * sqrt(1.0 - self.offset.length / self.radius))
    }

    /// From outside, it fills a cone whose half angle is `asin(radius / distance)`.
    fn tangent(&self, course: VecN<N>) -> Option<VecN<N>> {
        let sine = sanitize::limit(self.radius / self.offset.length);
        course.out_of_cone(self.offset.direction, [other_leg(sine), sine])
    }

    fn way_out(&self, course: VecN<N>) -> VecN<N> {
        let Polar { direction: inward, length } = self.offset;
        if course.is_zero() {
            return if length > 0.0 { -inward } else { parting_push(0) };
        }
        let outward = self.urgency();
        course.out_of_cone(inward, [-outward, other_leg(outward)]).unwrap_or(course)
    }
}
