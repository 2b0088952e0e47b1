//! The geometry of one circle or sphere, relative to an agent.

use crate::behavior::coincident::separation_direction;
use crate::math::angle::complementary_sine;
use crate::math::{Polar, VecN, min, sanitize, sqrt};

/// A factor slightly above 1 that absorbs rounding error. Circles that were placed to touch may
/// leave a tiny gap, but they overlap once their radii are scaled by this factor.
pub(super) const TOLERANCE_FACTOR: f32 = 1.0001;

/// A heading within this angle of a tangent, in radians, is treated as being on the tangent.
const TANGENT_TOLERANCE: f32 = 1e-4;

/// A circle or sphere, with its offset from the agent.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<const N: usize> {
    center: VecN<N>,
    /// The offset from the agent to the center.
    pub(super) offset: Polar<N>,
    pub(super) radius: f32,
}

impl<const N: usize> Obstacle<N> {
    #[inline]
    pub(super) fn new(position: VecN<N>, center: VecN<N>, radius: f32) -> Self {
        Self { center, offset: Polar::between(position, center), radius: sanitize::limit(radius) }
    }

    /// Returns the distance from the agent to the surface, which is negative inside.
    pub(super) fn gap(&self) -> f32 {
        self.offset.length - self.radius
    }

    /// Returns whether the two surfaces touch or intersect. They do not if one obstacle lies within
    /// the other, or if the two are identical.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let distance = Polar::between(self.center, other.center).length;
        (self.radius - other.radius).abs() < distance
            && distance <= (self.radius + other.radius) * TOLERANCE_FACTOR
    }

    /// Returns the direction to take instead of `heading`: a tangent from outside, or an exit
    /// direction from inside. Returns `None` if the agent is outside and `heading` is not blocked.
    pub(super) fn detour_direction(&self, heading: VecN<N>) -> Option<VecN<N>> {
        if self.gap() >= 0.0 { self.tangent(heading) } else { Some(self.exit_direction(heading)) }
    }

    /// Returns whether `heading` grazes or enters the obstacle, or the agent is already inside.
    #[inline]
    pub(super) fn is_touched_by(&self, heading: VecN<N>) -> bool {
        let to_center = self.offset.direction;
        let lateral = to_center.reject(heading);
        let sine = self.half_angle_sine() + TANGENT_TOLERANCE;
        self.gap() < 0.0
            || to_center.dot(heading) >= 0.0
                && !heading.is_zero()
                && lateral.dot(lateral) <= sine * sine
    }

    /// Returns whether `heading` enters the obstacle instead of only grazing it. From inside, it
    /// returns whether `heading` leads out too slowly.
    pub(super) fn is_entered_by(&self, heading: VecN<N>) -> bool {
        let turn = self.detour_direction(heading).map_or(VecN::ZERO, |detour| detour - heading);
        turn.dot(turn) > TANGENT_TOLERANCE * TANGENT_TOLERANCE
    }

    /// Returns whether `other` is on the side on which `heading` passes this obstacle.
    pub(super) fn has_on_passing_side(&self, other: &Self, heading: VecN<N>) -> bool {
        let side = self.offset.direction.reject(heading);
        side.dot(other.offset.direction) > 0.0
    }

    /// Returns the fraction of its speed that an agent inside must direct straight outward. It is 0
    /// at the surface, and 1 at a depth of a quarter of the radius or more.
    pub(super) fn outward_fraction(&self) -> f32 {
        min(1.0, 2.0 * sqrt(1.0 - self.offset.length / self.radius))
    }

    /// Returns the sine of the half angle of the cone that the obstacle blocks, seen from outside.
    fn half_angle_sine(&self) -> f32 {
        sanitize::limit(self.radius / self.offset.length)
    }

    /// Returns the tangent direction nearest to `heading`, or `None` if `heading` is not blocked.
    fn tangent(&self, heading: VecN<N>) -> Option<VecN<N>> {
        let sine = self.half_angle_sine();
        heading.clamp_outside_cone(self.offset.direction, [complementary_sine(sine), sine])
    }

    /// Returns the direction nearest to `heading` whose outward component is at least
    /// [`Self::outward_fraction`]. An agent with no heading leaves directly outward.
    fn exit_direction(&self, heading: VecN<N>) -> VecN<N> {
        let Polar { direction: inward, length } = self.offset;
        if heading.is_zero() {
            return if length > 0.0 { -inward } else { separation_direction(0) };
        }
        let outward = self.outward_fraction();
        heading
            .clamp_outside_cone(inward, [-outward, complementary_sine(outward)])
            .unwrap_or(heading)
    }
}
