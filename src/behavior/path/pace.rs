//! How fast the corners ahead allow an agent to go.

use super::progress::Leg;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate, sqrt};

/// A chord under this share of the look-ahead shows less of its turn, since it may be noise.
const NOISE: f32 = 1.0 / 8.0;

/// An agent may drift this many look-aheads from the path in the course of a bend.
const DRIFT: f32 = 0.25;

pub(super) struct Pace<'a> {
    pub(super) motor: &'a Motor,
    pub(super) dt: f32,
    pub(super) look_ahead: f32,
}

impl Pace<'_> {
    /// The distance to a stop that would slow the agent as much as the way ahead does.
    #[inline(always)]
    pub(super) fn room<V: Vector<N>, const N: usize>(
        &self,
        position: VecN<N>,
        to_aim: Polar<N>,
        leg: &Leg<V, N>,
    ) -> f32 {
        let Some((route, index)) = leg.onward else { return to_aim.length };
        let at_full_speed = self.motor.approach_distance(self.motor.max_speed(), self.dt);

        // Turning onto the path at the aim is the first corner.
        let onward = Polar::between(leg.aim, leg.end);
        let mut course = without_drift(to_aim.direction, onward.direction);
        let mut room = self.corner(&mut course, to_aim.length, onward);
        let mut distance = Polar::between(position, leg.end).length;
        let mut chords = route.chords((index, leg.end), 0.5 * self.look_ahead);
        while distance - self.look_ahead <= min(room, at_full_speed) {
            let Some(chord) = chords.next() else { return min(room, distance) };
            room = min(room, self.corner(&mut course, distance, chord));
            distance = saturate(distance + chord.length);
        }
        room
    }

    /// The room that the turn onto a chord leaves. The course follows the chords within about a
    /// look-ahead, so close bends add up to the curve that they make.
    #[inline(never)]
    fn corner<const N: usize>(&self, course: &mut VecN<N>, distance: f32, chord: Polar<N>) -> f32 {
        let (bend, share) = (chord.direction - *course, chord.length / self.look_ahead);
        let share = min(1.0, sanitize::limit(share));
        *course = *course + bend * share;

        let turn = sqrt(bend.dot(bend)) * min(1.0, share / NOISE);
        if turn == 0.0 {
            return f32::MAX;
        }
        // A slight bend can be finished along the chord after it.
        let spread = max(self.look_ahead, min(chord.length, self.look_ahead * DRIFT / turn));
        let by_grip = self.motor.curve_speed_by_acceleration(saturate(spread / turn));
        let speed =
            min(by_grip, self.motor.curve_speed_by_lag(saturate(self.look_ahead / turn), self.dt));
        let straight = sanitize::limit(distance - self.look_ahead);
        saturate(straight + self.motor.approach_distance(speed, self.dt))
    }
}

/// The direction to the aim, less the part that only holds the agent to the path. Braking for that
/// would take the grip that it needs to turn, and it would drift further.
#[inline]
fn without_drift<const N: usize>(to_aim: VecN<N>, onward: VecN<N>) -> VecN<N> {
    let off = to_aim - onward;
    onward + off * min(1.0, sanitize::limit(sqrt(off.dot(off)) / DRIFT - 1.0))
}
