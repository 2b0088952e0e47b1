//! The velocity obstacle of one neighbor: the cone of relative velocities that would bring the
//! agent within the clearance distance of that neighbor.

use crate::math::angle::complementary_sine;
use crate::math::perpendicular::PassingPlane;
use crate::math::{Polar, VecN, max, min, sanitize, sqrt};

/// A neighbor whose center is within this many clearances is an obstacle however slowly the agent
/// approaches it. Otherwise a slow agent would turn back into the notch between two neighbors.
const NEAR_CLEARANCES: f32 = 3.0;

/// The fraction of the relative speed that is added to the closing speed when neighbors are ranked.
/// Avoiding one neighbor may lead into another that the desired velocity would have missed.
const CLOSING_MARGIN: f32 = 0.25;

/// An approach is head-on if the sine of its angle from the cone's axis is less than this fraction
/// of the sine of the cone's half angle.
const HEAD_ON_FRACTION: f32 = 0.06;

/// The cost factor of a turn to the fixed side. It is below 1 to break the tie between two agents
/// that meet in mirror symmetry.
const SIDE_BIAS: f32 = 0.9;

/// The fraction of the velocity change that is left to a moving neighbor. If both agents made the
/// full change, neither would see a threat in the next frame, and they would oscillate.
const NEIGHBOR_RESPONSIBILITY: f32 = 0.2;

/// The cone of relative velocities that lead into one neighbor's clearance.
#[derive(Clone, Copy)]
pub(super) struct VelocityObstacle<const N: usize> {
    /// A rough time until the agent reaches the clearance, which is used to rank neighbors.
    pub(super) estimated_time: f32,
    /// The agent's desired velocity minus the neighbor's velocity.
    pub(super) relative_velocity: Polar<N>,
    /// The axis of the cone, which is the unit vector from the agent to the neighbor.
    axis: VecN<N>,
    /// The cosine and sine of the cone's half angle. Within the clearance, it is a right angle.
    half_angle: [f32; 2],
    /// The speed that covers the distance to the neighbor's center in exactly the time horizon.
    horizon_speed: f32,
    /// How much the neighbor is treated as moving. It is 0 if the neighbor is stationary, and 1 if
    /// its speed is at least half of the relative speed.
    moving_weight: f32,
}

/// How serious it is that a relative velocity lies inside a velocity obstacle.
pub(super) struct Threat {
    /// How soon the clearance is reached: 0 at the time horizon, and 1 within half of it.
    pub(super) urgency: f32,
    /// The depth of the velocity inside the cone, as a speed. It is weighted by how soon or how
    /// near the neighbor is.
    pub(super) violation: f32,
}

impl<const N: usize> VelocityObstacle<N> {
    /// Builds the velocity obstacle of a neighbor at `offset` that moves at `velocity`. Returns
    /// `None` if the neighbor is neither near nor estimated to be reached within `horizon`.
    #[inline]
    pub(super) fn new(
        offset: Polar<N>,
        velocity: VecN<N>,
        desired: VecN<N>,
        clearance: f32,
        horizon: f32,
    ) -> Option<Self> {
        let relative_velocity = Polar::between(velocity, desired);
        let closing_fraction =
            sanitize::limit(relative_velocity.direction.dot(offset.direction)) + CLOSING_MARGIN;
        let estimated_time = sanitize::limit(
            (offset.length - clearance) / relative_velocity.length / closing_fraction,
        );
        (estimated_time < horizon || offset.length < NEAR_CLEARANCES * clearance).then(|| {
            let sine = min(1.0, clearance / offset.length);
            let half_angle = [complementary_sine(sine), sine];
            let horizon_speed = offset.length / horizon;
            let speed_ratio = velocity.polar().length / relative_velocity.length;
            let moving_weight = min(1.0, sanitize::limit(2.0 * speed_ratio));
            Self {
                estimated_time,
                relative_velocity,
                axis: offset.direction,
                half_angle,
                horizon_speed,
                moving_weight,
            }
        })
    }

    /// Returns the same obstacle with its speeds divided by `speed`.
    pub(super) fn in_units_of(mut self, speed: f32) -> Self {
        self.relative_velocity.length /= speed;
        self.horizon_speed /= speed;
        self
    }

    /// Returns the fraction of the velocity change that this agent makes to avoid the neighbor.
    pub(super) fn responsibility(&self) -> f32 {
        1.0 - NEIGHBOR_RESPONSIBILITY * self.moving_weight
    }

    /// Returns the threat that remains after `change` is added to the agent's velocity, or `None`
    /// if the relative velocity is then outside the cone.
    pub(super) fn threat(&self, change: VecN<N>) -> Option<Threat> {
        let [cos, sin] = self.half_angle;
        let velocity = self.relative_velocity.direction * self.relative_velocity.length + change;
        let (closing, lateral) = (velocity.dot(self.axis), self.axis.reject(velocity));
        // The velocity is inside the cone if `closing * sin > |lateral| * cos`.
        let (width, miss_square) = (closing * sin, lateral.dot(lateral) * cos * cos);
        (closing > 0.0 && width * width > miss_square).then(|| {
            // This is the time until the agent reaches the clearance, as a fraction of the horizon.
            let entry_time =
                self.horizon_speed * cos * cos / (closing + sqrt(width * width - miss_square));
            let urgency = falloff(sanitize::limit(entry_time));
            // `1 / sin` is the distance in clearances.
            let proximity = falloff((1.0 / sin - 1.0) / (NEAR_CLEARANCES - 1.0));

            // For a moving neighbor, the depth is the distance from the velocity to the cone's
            // surface. For a stationary one, it measures how deeply the agent's path cuts into the
            // clearance. That does not depend on the distance, so the agent does not head for a
            // gap that it later rejects.
            let cone_depth = width - sqrt(miss_square);
            let path_depth =
                0.5 * (sqrt(velocity.dot(velocity)) - sqrt(lateral.dot(lateral)) / sin);
            let depth = self.moving_weight * cone_depth + (1.0 - self.moving_weight) * path_depth;
            Threat { urgency, violation: max(urgency, proximity) * depth }
        })
    }

    /// Returns the oriented plane in which to pass this neighbor and the `others`.
    ///
    /// In 3D, if no other neighbor defines a plane, the agent passes on the side that it already
    /// heads for, or on the fixed side if the approach is head-on.
    #[inline]
    pub(super) fn passing_plane<'a>(
        &self,
        others: impl Iterator<Item = &'a Self>,
    ) -> PassingPlane<N> {
        PassingPlane::through(self.axis, others.map(|other| other.axis)).unwrap_or_else(|| {
            let heading = self.relative_velocity.direction;
            let head_on_sine = HEAD_ON_FRACTION * self.half_angle[1];
            let lateral = self.axis.reject(heading);
            let is_head_on = lateral.dot(lateral) < head_on_sine * head_on_sine;
            PassingPlane::toward(self.axis, if is_head_on { self.axis } else { heading })
        })
    }

    /// Returns the changes that turn the relative velocity onto a tangent of the cone at the same
    /// speed. Each comes with its cost, which is its length, times [`SIDE_BIAS`] on the fixed side.
    #[inline]
    pub(super) fn tangent_changes(
        &self,
        plane: &PassingPlane<N>,
    ) -> impl Iterator<Item = (VecN<N>, f32)> {
        let Polar { direction: heading, length: speed } = self.relative_velocity;
        let [cos, sin] = self.half_angle;
        let fixed_side = plane.side_of(self.axis);
        // In 2D, the nearest side is always the fixed side or its opposite.
        let nearest_side = (N == 3).then(|| (self.axis.perpendicular_toward(heading), 1.0));
        [(fixed_side, SIDE_BIAS), (-fixed_side, 1.0)].into_iter().chain(nearest_side).map(
            move |(side, weight)| {
                let change = (self.axis * cos + side * sin - heading) * speed;
                (change, sqrt(change.dot(change)) * weight)
            },
        )
    }
}

/// Returns 1 for a `fraction` up to 0.5, and falls linearly to 0 for a `fraction` of 1 or more.
fn falloff(fraction: f32) -> f32 {
    min(1.0, sanitize::limit(2.0 * (1.0 - fraction)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The agent approaches a stationary neighbor head-on at unit speed, so the unweighted
    /// violation is 0.5. The horizon is too short to add any urgency.
    #[test]
    fn proximity_weight_is_full_within_two_clearances_and_zero_at_three() {
        let violation_at = |distance| {
            let offset = VecN::of([distance, 0.0]).polar();
            let obstacle =
                VelocityObstacle::new(offset, VecN::ZERO, VecN::of([1.0, 0.0]), 1.0, 0.1)?;
            Some(obstacle.threat(VecN::ZERO)?.violation)
        };
        for (distance, weight) in [(1.5, 1.0), (2.0, 1.0), (2.5, 0.5), (2.9, 0.1)] {
            let violation = violation_at(distance).unwrap_or(0.0);
            assert!((violation - 0.5 * weight).abs() < 1e-5, "violation {violation} at {distance}");
        }
        assert_eq!(violation_at(3.1), None);
    }
}
