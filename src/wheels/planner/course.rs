//! Measures how far a car can drive along a *course*: a turn at full lock, and then a straight run.

use super::context::Planner;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, min, positive_part, saturate, sqrt};
use crate::wheels::safety::body::{Body, sign};

/// An arc is cast as chords that each turn by at most this many radians.
const CHORD_ANGLE: f32 = 0.4;
/// This many chords make a whole circle.
const MAX_CHORDS: u8 = 16;

#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) gear: f32,
    /// The change of heading, in radians.
    pub(super) turn: f32,
    /// The length of the arc and the straight run together.
    pub(super) length: f32,
    /// The gap to keep from walls and vehicles.
    pub(super) gap: f32,
}

impl<V: Vector<2>> Planner<'_, V> {
    /// Returns how much of a course is free, which is its whole length if nothing is in the way.
    #[inline(never)]
    pub(super) fn free_length(&self, Course { gear, turn, length, gap }: Course) -> f32 {
        let (radius, pose) = (self.size + gap, self.body.state.pose);
        let cast = |from: VecN<2>, heading: f32, length: f32| {
            let direction = VecN(cos_sin(heading)) * gear;
            (self.cast_among_all(from, Polar { direction, length }, radius), direction)
        };
        // The car sets off along its heading, and not along the first chord.
        if let (Some(free), _) = cast(pose.position, pose.heading, min(length, 0.5 * self.margin)) {
            return free;
        }
        let arc = min(length, turn.abs() * self.turning_radius);
        let angle = positive_part(arc / self.turning_radius);
        let chords = ((angle / CHORD_ANGLE) as u8).saturating_add(1).min(MAX_CHORDS);
        let chord = (arc / f32::from(chords), sign(turn) * angle / f32::from(chords));
        let (mut from, mut heading, mut covered) = (pose.position, pose.heading, 0.0);
        for (step, bend) in (0..chords).map(|_| chord).chain([(length - arc, 0.0)]) {
            let (hit, direction) = cast(from, heading + 0.5 * bend, step);
            if let Some(free) = hit {
                return covered + free;
            }
            (from, heading, covered) = (from + direction * step, heading + bend, covered + step);
        }
        length
    }

    /// Casts a disk against the walls, and against the other vehicles where they are and where they can stop.
    pub(super) fn cast_among_all(&self, from: VecN<2>, path: Polar<2>, radius: f32) -> Option<f32> {
        if path.length == 0.0 {
            return None;
        }
        let mut first = self.surroundings.space.cast(from, path, radius);
        let disks = |other| [(other, Body::position(other)), (other, stopping_point(other))];
        for (other, center) in self.surroundings.others().flat_map(disks) {
            let (offset, reach) = (center - from, radius + other.size());
            let along = offset.dot(path.direction);
            let aside = offset.dot(path.direction.perpendicular());
            if along > 0.0 && aside.abs() < reach {
                let distance = positive_part(along - sqrt((reach - aside) * (reach + aside)));
                if distance < first.unwrap_or(path.length) {
                    first = Some(distance);
                }
            }
        }
        first
    }
}

/// Returns where a vehicle would come to rest if it braked now.
pub(super) fn stopping_point(body: &Body) -> VecN<2> {
    let speed = body.state.measured.speed;
    let travel = saturate(speed * body.wheels.motor().stopping_distance_per_speed(speed.abs()));
    (body.position() + body.state.pose.forward() * travel).saturated()
}
