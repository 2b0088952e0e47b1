//! Another agent, as the cone of relative velocities that lead into its clearance.

use crate::math::angle::complementary_sine;
use crate::math::side::PassingPlane;
use crate::math::{Polar, VecN, max, min, sanitize, sqrt};

/// Within this many clearances, centre to centre, a neighbour bars the way however slowly it is
/// neared. Otherwise a slow walker would turn back into the notch of a pair.
const NEAR: f32 = 3.0;

/// A dodge may head into one that the wish passes. So each counts as closing by this much more of
/// the relative speed.
const SIDELONG: f32 = 0.25;

/// A course is head-on if it is within this share of the cone's width of its axis.
const HEAD_ON: f32 = 0.06;

/// A turn to the fixed side counts as this much of its size, so that a mirrored pair parts.
const HABIT: f32 = 0.9;

/// The share of a dodge that is left to a neighbour that moves. If both of a pair took all of it,
/// each would see no need in the next frame, and they would shudder.
const THEIRS: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Neighbor<const N: usize> {
    /// A rough time to its clearance, to rank it by.
    pub(super) wait: f32,
    /// The wish, less its velocity.
    pub(super) relative: Polar<N>,
    toward: VecN<N>,
    /// The cosine and sine of the cone's half angle, which is square from within the clearance.
    cone: [f32; 2],
    /// The speed that covers the distance to its centre within the horizon.
    pace: f32,
    /// Zero if it stands, and one if it has half of the relative speed or more.
    moving: f32,
}

/// A velocity that leads into a neighbour's clearance.
pub(super) struct Threat {
    /// Zero at the horizon, and one from half of it.
    pub(super) urgency: f32,
    /// The speed by which it is inside the cone, weighted by how soon or near the neighbour is.
    pub(super) owed: f32,
}

impl<const N: usize> Neighbor<N> {
    /// `None` if it is neither near nor soon.
    #[inline]
    pub(super) fn new(
        offset: Polar<N>,
        velocity: VecN<N>,
        wish: VecN<N>,
        clearance: f32,
        horizon: f32,
    ) -> Option<Self> {
        let relative = Polar::between(velocity, wish);
        let closing = sanitize::limit(relative.direction.dot(offset.direction)) + SIDELONG;
        let wait = sanitize::limit((offset.length - clearance) / relative.length / closing);
        (wait < horizon || offset.length < NEAR * clearance).then(|| {
            let sine = min(1.0, clearance / offset.length);
            let (cone, pace) = ([complementary_sine(sine), sine], offset.length / horizon);
            let moving =
                min(1.0, sanitize::limit(2.0 * (velocity.polar().length / relative.length)));
            Self { wait, relative, toward: offset.direction, cone, pace, moving }
        })
    }

    /// The same neighbour with its speeds in another unit.
    pub(super) fn in_units_of(mut self, speed: f32) -> Self {
        (self.relative.length, self.pace) = (self.relative.length / speed, self.pace / speed);
        self
    }

    /// How much of a dodge round it to take.
    pub(super) fn share(&self) -> f32 {
        1.0 - THEIRS * self.moving
    }

    /// What is left to dodge after a change of velocity, if anything is.
    pub(super) fn threat(&self, change: VecN<N>) -> Option<Threat> {
        let [cos, sin] = self.cone;
        let velocity = self.relative.direction * self.relative.length + change;
        let (closing, across) = (velocity.dot(self.toward), self.toward.reject(velocity));
        let (width, square_miss) = (closing * sin, across.dot(across) * cos * cos);
        (closing > 0.0 && width * width > square_miss).then(|| {
            let entry = self.pace * cos * cos / (closing + sqrt(width * width - square_miss));
            let urgency = ramp(sanitize::limit(entry));
            let nearness = ramp((1.0 / sin - 1.0) / (NEAR - 1.0));

            // One that stands counts by how deep its clearance is cut. That is the same from afar,
            // so the agent does not make for a gap that it then refuses.
            let by_angle = width - sqrt(square_miss);
            let by_depth = 0.5 * (sqrt(velocity.dot(velocity)) - sqrt(across.dot(across)) / sin);
            let inside = self.moving * by_angle + (1.0 - self.moving) * by_depth;
            Threat { urgency, owed: max(urgency, nearness) * inside }
        })
    }

    /// The way round it and some others. In 3D, one alone is passed on the side that the agent heads
    /// for, unless it is head-on.
    #[inline]
    pub(super) fn roundabout<'a>(&self, others: impl Iterator<Item = &'a Self>) -> PassingPlane<N> {
        PassingPlane::through(self.toward, others.map(|other| other.toward)).unwrap_or_else(|| {
            let (course, head_on) = (self.relative.direction, HEAD_ON * self.cone[1]);
            let miss = self.toward.reject(course);
            let hint = if miss.dot(miss) < head_on * head_on { self.toward } else { course };
            PassingPlane::toward(self.toward, hint)
        })
    }

    /// The changes of velocity that put it on a tangent, each with its cost.
    #[inline]
    pub(super) fn ways_past(
        &self,
        round: &PassingPlane<N>,
    ) -> impl Iterator<Item = (VecN<N>, f32)> {
        let (Polar { direction: course, length: speed }, [cos, sin]) = (self.relative, self.cone);
        let fixed = round.side_of(self.toward);
        // In 2D the nearest side is one of the other two.
        let nearest = (N == 3).then(|| (self.toward.perpendicular_toward(course), 1.0));
        [(fixed, HABIT), (-fixed, 1.0)].into_iter().chain(nearest).map(move |(side, weight)| {
            let change = (self.toward * cos + side * sin - course) * speed;
            (change, sqrt(change.dot(change)) * weight)
        })
    }
}

/// One up to half of the way, and zero from all of it.
fn ramp(share: f32) -> f32 {
    min(1.0, sanitize::limit(2.0 * (1.0 - share)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Head-on at unit speed, half of that speed is inside the cone.
    #[test]
    fn a_slowly_neared_neighbour_counts_fully_within_two_clearances_and_fades_by_three() {
        let owed = |distance| {
            let offset = VecN::of([distance, 0.0]).polar();
            let neighbor = Neighbor::new(offset, VecN::ZERO, VecN::of([1.0, 0.0]), 1.0, 0.1)?;
            Some(neighbor.threat(VecN::ZERO)?.owed)
        };
        for (distance, weight) in [(1.5, 1.0), (2.0, 1.0), (2.5, 0.5), (2.9, 0.1)] {
            let owed = owed(distance).unwrap_or(0.0);
            assert!((owed - 0.5 * weight).abs() < 1e-5, "{owed} is owed at {distance}");
        }
        assert_eq!(owed(3.1), None);
    }
}
