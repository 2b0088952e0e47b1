//! Keeps a car that cannot reverse from getting stuck with its nose to a wall.
//!
//! The car has a *way out* if a turning circle fits beside it, or if it can drive straight on to
//! where one fits. That is tested at the pose where the car would come to rest if it braked after
//! this tick. So the way out survives a stop by the filter, by the caller, or for a lost position.

use core::f32::consts::TAU;

use super::avoid::PADDING;
use super::context::Planner;
use super::course::Course;
use crate::math::{Polar, Vector, max, min};
use crate::wheels::pose::{FinitePose, Pose};
use crate::wheels::safety::body::{Body, sign};
use crate::wheels::twist::Twist;

/// A straight run of this many turning radii counts as a way out.
const LANE_LENGTH: f32 = 12.0;
/// A shorter run is searched for a circle at this many points.
const LANE_SAMPLES: u8 = 5;
/// The gap around a way out while the car steers freely, as a multiple of the margin.
const FREE_GAP: f32 = 1.5;
/// The gap while the car is taking its way out. The difference lets it keep moving.
const ESCAPE_GAP: f32 = 0.4;
/// The resting pose is uncertain by about this fraction of the distance covered during the lag.
const LAG_UNCERTAINTY: f32 = 0.45;

impl<V: Vector<2>> Planner<'_, V> {
    /// Returns `twist` if the car keeps a way out after it. Otherwise the car takes the way out.
    pub(super) fn keep_way_out(&self, twist: Twist) -> Twist {
        let uncertainty = LAG_UNCERTAINTY * self.body.state.measured.speed.abs() * self.body.lag();
        // It tests the circle on one side, or every way out if the side is 0.
        let leaves_way_out = |twist: Twist, side: f32, gap: f32, uncertainty: f32| {
            self.resting_pose(twist).is_some_and(|pose| {
                let fits = |side| self.circle_fits(pose, side, gap + uncertainty);
                if side == 0.0 {
                    fits(1.0) || fits(-1.0) || self.has_lane(pose, gap)
                } else {
                    fits(side)
                }
            })
        };
        if leaves_way_out(twist, 0.0, FREE_GAP * self.margin, uncertainty) {
            return twist;
        }

        let (first, gap) = (sign(self.body.state.measured.yaw_rate), ESCAPE_GAP * self.margin);
        let cornering_speed = min(twist.speed, self.body.wheels.cornering_speed());
        let creeping = min(cornering_speed, self.stopping_speed(gap, 0.0));
        let slowed =
            max(creeping, min(cornering_speed, 0.5 * self.body.state.in_force.twist.speed));
        let at_full_lock = |side: f32, speed: f32| Twist { speed, yaw_rate: side * f32::MAX };
        for side in [first, -first, 0.0] {
            for escape in [cornering_speed, slowed].map(|speed| at_full_lock(side, speed)) {
                if leaves_way_out(escape, side, gap, 0.5 * uncertainty) {
                    return escape;
                }
            }
        }

        // No way out has room to spare, so the car creeps along the longest course.
        let (length, gap) = (TAU * self.turning_radius, (PADDING - 1.0) * self.outer_radius);
        let (mut best_side, mut longest) = (0.0, 0.0);
        for side in [first, -first, 0.0] {
            let free = self.free_length(Course { gear: 1.0, turn: side * TAU, length, gap });
            if free > longest {
                (best_side, longest) = (side, free);
            }
        }
        // It waits for another vehicle instead, or the two would end up nose to nose.
        let is_near = |other: &Body| {
            self.surroundings.distance_to(other) - other.outer_radius()
                < self.outer_radius + 2.0 * self.turning_radius
        };
        let is_moving = |other: &Body| other.state.measured.speed.abs() > 2.0 * creeping;
        let is_cramped = longest < 0.25 * length;
        if self
            .surroundings
            .others()
            .any(|other| is_near(other) && (is_cramped || is_moving(other)))
        {
            return Twist::default();
        }
        at_full_lock(best_side, creeping)
    }

    /// Returns where the car stops if it obeys `twist` for a tick and then brakes, or `None` if a
    /// wall is in the way.
    fn resting_pose(&self, twist: Twist) -> Option<FinitePose> {
        let (state, twist) = (&self.body.state, self.body.limited(twist, self.dt));
        let turned =
            state.pose.along_arc(state.measured, self.body.lag()).along_arc(twist, self.dt);
        let braking = turned.forward() * self.body.braking_distance(twist.speed, 0.0);
        let position = (turned.position + braking).finite()?;
        let path = Polar::between(state.pose.position, position);
        let is_clear = self
            .surroundings
            .cast_among_all(state.pose.position, path, self.outer_radius + ESCAPE_GAP * self.margin)
            .is_none();
        is_clear.then_some(Pose { position, ..turned })
    }

    fn circle_fits(&self, pose: FinitePose, side: f32, gap: f32) -> bool {
        let center = (pose.position
            + pose.forward().perpendicular() * (side * self.turning_radius))
            .saturated();
        let radius = self.turning_radius + self.outer_radius + gap;
        // A vehicle behind is no obstacle, because the car can leave the circle before it.
        let blocks = |other: &Body| {
            let from_circle =
                (Polar::between(center, other.stopping_point()).length - self.turning_radius).abs();
            (other.position() - self.body.position()).dot(pose.forward()) > 0.0
                && from_circle < self.outer_radius + other.outer_radius() + gap
        };
        self.surroundings.space.is_disk_free(center, radius)
            && !self.surroundings.others().any(blocks)
    }

    /// Returns whether the straight run ahead of `pose` is long, or passes a circle that fits.
    #[inline(never)]
    fn has_lane(&self, pose: FinitePose, gap: f32) -> bool {
        let lane = Polar { direction: pose.forward(), length: LANE_LENGTH * self.turning_radius };
        let Some(free) =
            self.surroundings.cast_among_all(pose.position, lane, self.outer_radius + 0.5 * gap)
        else {
            return true;
        };
        (1..=LANE_SAMPLES).any(|sample| {
            let distance = free * f32::from(sample) / f32::from(LANE_SAMPLES + 1);
            let pose = Pose { position: pose.position + lane.direction * distance, ..pose };
            self.circle_fits(pose, 1.0, gap) || self.circle_fits(pose, -1.0, gap)
        })
    }
}
