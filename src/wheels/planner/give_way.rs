//! Chooses a velocity that keeps clear of moving vehicles, before the safety filter has to brake.
//!
//! It scores a few velocities against each neighbor's *velocity obstacle*, which is the set of
//! relative velocities that lead to a collision. The filter keeps stopping distances apart, so each
//! vehicle counts as a capsule that reaches to where it could stop.

use super::context::Planner;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, positive_part};
use crate::wheels::safety::body::Body;

/// The turns from the desired direction that are tried, in radians. Ties go to the right.
const TURNS: [f32; 11] = [0.0, -0.12, 0.12, -0.27, 0.27, -0.45, 0.45, -0.7, 0.7, -1.0, 1.0];
/// The fractions of the desired speed that are tried.
const SPEED_FRACTIONS: [f32; 3] = [1.0, 0.65, 0.3];
/// The vehicle looks this many stopping times ahead for a collision.
const HORIZON: f32 = 2.0;
/// A velocity's cost is the fraction of progress that it loses, plus these weights. The first is
/// per radian from the heading, and keeps the vehicle from changing sides.
const SWERVE_COST: f32 = 0.1;
/// This is the cost of grazing a neighbor at once.
const COLLISION_COST: f32 = 0.08;
/// This is added for an overlap as deep as the sum of the radii.
const OVERLAP_COST: f32 = 0.24;
/// A vehicle yields until it is this many times the sum of the radii away.
const YIELD_RANGE: f32 = 2.0;
/// The vehicle that is farther along this vector has the right of way. It is not perpendicular to
/// any axis or diagonal, so symmetric layouts also resolve.
const RIGHT_OF_WAY: VecN<2> = VecN([0.92, 0.39]);

impl<V: Vector<2>> Planner<'_, V> {
    /// Returns the best velocity near `desired`. It ignores what lies beyond `distance`.
    pub(super) fn give_way(
        &self,
        desired: Polar<2>,
        distance: f32,
        neighbors: &[Option<&Body>],
    ) -> Polar<2> {
        let stopping_time = self.stopping_time(self.body, desired.length);
        let horizon = min(HORIZON * stopping_time, distance / desired.length + 0.5 * stopping_time);
        let (mut best, mut least_cost) = (desired, f32::INFINITY);
        for turn in TURNS {
            let [cos, sin] = cos_sin(turn);
            let direction = desired.direction * cos + desired.direction.perpendicular() * sin;
            for fraction in SPEED_FRACTIONS {
                let candidate = Polar { direction, length: fraction * desired.length };
                let risk: f32 = neighbors
                    .iter()
                    .flatten()
                    .map(|other| self.risk(candidate, other, horizon))
                    .sum();
                if risk == 0.0 && turn == 0.0 && fraction == 1.0 {
                    return desired;
                }
                let swerve = self.bearing(direction).abs();
                let cost = 1.0 - fraction * cos + SWERVE_COST * swerve + risk;
                let path =
                    Polar { direction, length: min(distance, self.look_ahead(candidate.length)) };
                let is_free = || {
                    self.surroundings
                        .space
                        .cast(self.body.position(), path, self.passing_radius())
                        .is_none()
                };
                if cost < least_cost && (turn == 0.0 || is_free()) {
                    (best, least_cost) = (candidate, cost);
                }
            }
        }
        best
    }

    /// Returns the direction away from a near vehicle with the right of way, if the two block each
    /// other. They would otherwise wait in a door forever. The yielding goes on until they are
    /// apart.
    pub(super) fn way_to_yield(&self) -> Option<VecN<2>> {
        let yields_to = |other: &&Body| {
            self.was_yielding || self.signals.is_blocked && other.state.signals.is_blocked
        };
        self.surroundings.others().filter(yields_to).find_map(|other| {
            let Polar { direction, length } =
                Polar::between(other.position(), self.body.position());
            let is_near = length < YIELD_RANGE * (self.outer_radius + other.outer_radius());
            (is_near && direction.dot(RIGHT_OF_WAY) < 0.0).then_some(direction)
        })
    }

    /// Returns whether a boat is running beside another on its right. If each wants to cross to
    /// the other's side, neither can slow down to pass behind, so the one on the left turns away.
    pub(super) fn has_boat_on_right(&self) -> bool {
        let forward = self.body.state.pose.forward();
        self.surroundings.others().filter(|other| other.is_boat()).any(|other| {
            let offset = other.position() - self.body.position();
            let (along, right) = (offset.dot(forward), -offset.dot(forward.perpendicular()));
            let range = self.turning_radius + self.outer_radius + other.outer_radius();
            let is_abreast =
                along.abs() < range && 0.0 < right && right < range + self.turning_radius;
            is_abreast && other.state.pose.forward().dot(forward) > 0.5
        })
    }

    /// Returns the time in which a body would cover its stopping distance at `speed`.
    fn stopping_time(&self, body: &Body, speed: f32) -> f32 {
        body.wheels.motor().stopping_distance_per_speed(speed.abs()) + 2.0 * self.dt
    }

    /// Returns 0 if the vehicle passes `other` at `velocity`. Otherwise the result grows with the
    /// overlap, and as the time to the collision falls below `horizon`.
    fn risk(&self, velocity: Polar<2>, other: &Body, horizon: f32) -> f32 {
        let other_speed = other.state.measured.speed;
        let (own, theirs) =
            (velocity.direction * velocity.length, other.state.pose.forward() * other_speed);
        let Some(Polar { direction, length: closing_speed }) =
            (own - theirs).finite().map(VecN::polar)
        else {
            return 0.0;
        };
        let offset = other.position() - self.body.position();
        let reaches = [
            own * -self.stopping_time(self.body, velocity.length),
            theirs * self.stopping_time(other, other_speed),
        ];
        let radius = self.outer_radius + other.outer_radius() + 0.5 * self.margin;
        // This is the range that the other's capsule, widened by this one, covers along an axis.
        let span = |axis: VecN<2>| {
            let (center, [a, b]) = (offset.dot(axis), reaches.map(|reach| reach.dot(axis)));
            [
                center + min(0.0, a) + min(0.0, b) - radius,
                center + max(0.0, a) + max(0.0, b) + radius,
            ]
        };
        let ([near, _], [right, left]) = (span(direction), span(direction.perpendicular()));
        let overlap = min(-right, left);
        if overlap <= 0.0 || offset.dot(direction) <= 0.0 {
            return 0.0;
        }
        let urgency = positive_part(1.0 - positive_part(near) / (closing_speed * horizon));
        urgency * (COLLISION_COST + OVERLAP_COST * overlap / radius)
    }
}
