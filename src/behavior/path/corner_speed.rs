//! The speed limit for the corners ahead on a path.
//!
//! Each corner is expressed as an *equivalent stop distance*: the distance to a full stop for which
//! the agent would brake as much as it must for that corner. The smallest one sets the speed.

use super::progress::ActiveSegment;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, max, min, sanitize, saturate, sqrt};

/// A chord shorter than this fraction of the look-ahead may be noise, so its turn is scaled down.
const NOISE_FRACTION: f32 = 1.0 / 8.0;

/// How far an agent may drift from the path during a turn, as a fraction of the look-ahead.
const MAX_DRIFT: f32 = 0.25;

/// The parameters that determine how fast an agent can take a corner.
pub(super) struct CornerSpeedLimit<'a> {
    pub(super) motor: &'a Motor,
    pub(super) dt: f32,
    pub(super) look_ahead: f32,
}

impl CornerSpeedLimit<'_> {
    /// Returns the smallest equivalent stop distance among the corners ahead and the end of the
    /// path. It stops searching where a corner is too far away to lower the speed.
    #[inline(always)]
    pub(super) fn equivalent_stop_distance<V: Vector<N>, const N: usize>(
        &self,
        position: VecN<N>,
        to_target: Polar<N>,
        segment: &ActiveSegment<V, N>,
    ) -> f32 {
        let Some((polyline, index)) = segment.continuation else { return to_target.length };
        let braking_range = self.motor.approach_distance(self.motor.max_speed(), self.dt);

        // The first corner is the turn onto the path at the target point.
        let target_to_end = Polar::between(segment.target, segment.end);
        let mut heading = without_drift_correction(to_target.direction, target_to_end.direction);
        let mut stop_distance =
            self.corner_stop_distance(&mut heading, to_target.length, target_to_end);
        let mut distance = Polar::between(position, segment.end).length;
        let mut chords = polyline.chords((index, segment.end), 0.5 * self.look_ahead);
        while distance - self.look_ahead <= min(stop_distance, braking_range) {
            let Some(chord) = chords.next() else { return min(stop_distance, distance) };
            stop_distance =
                min(stop_distance, self.corner_stop_distance(&mut heading, distance, chord));
            distance = saturate(distance + chord.length);
        }
        stop_distance
    }

    /// Returns the equivalent stop distance of the turn from `heading` onto a chord that starts
    /// `distance` ahead, or `f32::MAX` if there is no turn.
    ///
    /// It also moves `heading` toward the chord's direction. The heading lags by about one
    /// look-ahead, so closely spaced turns add up to the curve that they form.
    #[inline(never)]
    fn corner_stop_distance<const N: usize>(
        &self,
        heading: &mut VecN<N>,
        distance: f32,
        chord: Polar<N>,
    ) -> f32 {
        let change = chord.direction - *heading;
        let fraction = min(1.0, sanitize::limit(chord.length / self.look_ahead));
        *heading = *heading + change * fraction;

        // Between unit vectors at the angle θ, the change has the length `2 sin(θ/2)`.
        let turn = sqrt(change.dot(change)) * min(1.0, fraction / NOISE_FRACTION);
        if turn == 0.0 {
            return f32::MAX;
        }
        // A slight turn can be completed along the chord that follows it.
        let turn_length =
            max(self.look_ahead, min(chord.length, self.look_ahead * MAX_DRIFT / turn));
        let by_acceleration = self.motor.curve_speed_by_acceleration(saturate(turn_length / turn));
        let by_lag = self.motor.curve_speed_by_lag(saturate(self.look_ahead / turn), self.dt);
        let speed = min(by_acceleration, by_lag);
        let distance_to_turn = sanitize::limit(distance - self.look_ahead);
        saturate(distance_to_turn + self.motor.approach_distance(speed, self.dt))
    }
}

/// Returns the direction to the target point, without the small deviation from `along_path` that
/// only keeps the agent on the path.
///
/// Braking for that deviation would use up acceleration that the agent needs for turning, so it
/// would drift farther. A deviation is removed up to [`MAX_DRIFT`], and fully kept from twice that.
#[inline]
fn without_drift_correction<const N: usize>(to_target: VecN<N>, along_path: VecN<N>) -> VecN<N> {
    let deviation = to_target - along_path;
    let kept = min(1.0, sanitize::limit(sqrt(deviation.dot(deviation)) / MAX_DRIFT - 1.0));
    along_path + deviation * kept
}
