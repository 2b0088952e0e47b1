//! Measures how far a car can drive along a *course*: a turn at full lock, and then a straight run.

use super::context::Planner;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, min, positive_part};
use crate::wheels::safety::body::sign;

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
        let (radius, pose) = (self.outer_radius + gap, self.body.state.pose);
        let cast = |from: VecN<2>, heading: f32, length: f32| {
            let direction = VecN(cos_sin(heading)) * gear;
            (self.surroundings.cast_among_all(from, Polar { direction, length }, radius), direction)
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
}
