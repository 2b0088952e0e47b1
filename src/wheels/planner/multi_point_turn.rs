//! Chooses the gear of a car that can reverse. Both gears turn its heading the same way, so
//! changing gear at each wall makes a multi-point turn.

use core::f32::consts::PI;

use super::avoid::PADDING;
use super::context::Planner;
use super::course::Course;
use super::steer::TURN_END_ERROR;
use crate::math::{Vector, min, positive_part};
use crate::wheels::safety::body::sign;
use crate::wheels::twist::Twist;

/// A gear is blocked once a wall is within this fraction of the margin.
pub(super) const BLOCKED_GAP: f32 = 0.3;
/// A reversing car drives forward again once its turn fits with this fraction of the margin. It is
/// more than [`BLOCKED_GAP`], so that the car does not change gear on every tick.
const CLEAR_GAP: f32 = 0.7;

impl<V: Vector<2>> Planner<'_, V> {
    /// Removes a heading error, at up to `speed`.
    pub(super) fn multi_point_turn(&mut self, error: f32, speed: f32) -> Twist {
        let (length, gap) = (self.look_ahead(speed), BLOCKED_GAP * self.margin);
        let course = Course { gear: 1.0, turn: error, length, gap };
        let [ahead, behind] = [1.0, -1.0].map(|gear| self.free_length(Course { gear, ..course }));
        let coasting = self.body.state.measured.speed * self.body.lag();
        let is_blocked_ahead = ahead - positive_part(coasting) < gap;
        let is_blocked_behind = behind - positive_part(-coasting) < gap;
        if is_blocked_ahead && is_blocked_behind {
            return self.creep_straight(length, speed);
        }

        let turn_fits = || {
            let length = min(error.abs(), PI) * self.turning_radius + self.margin;
            self.free_length(Course { length, gap: CLEAR_GAP * self.margin, ..course }) >= length
        };
        self.turn.is_reversing = if self.turn.is_reversing {
            !is_blocked_behind && (self.turn.is_making_room || !turn_fits())
        } else {
            is_blocked_ahead || self.turn.is_making_room && behind > 0.5 * self.turning_radius
        };
        if self.turn.is_reversing && error.abs() >= TURN_END_ERROR {
            self.turn.side = sign(error);
        }
        let (gear, free) = if self.turn.is_reversing { (-1.0, behind) } else { (1.0, ahead) };
        let speed = gear * min(speed, self.stopping_speed(free, gear));
        Twist { speed, yaw_rate: self.yaw_rate_for(error) }
    }

    /// Frees a car whose turn is blocked in both gears.
    fn creep_straight(&mut self, length: f32, speed: f32) -> Twist {
        let gap = (PADDING - 1.0) * self.outer_radius;
        let [ahead, behind] =
            [1.0, -1.0].map(|gear| self.free_length(Course { gear, turn: 0.0, length, gap }));
        self.turn.is_reversing = ahead <= behind;
        let (gear, free) = if self.turn.is_reversing { (-1.0, behind) } else { (1.0, ahead) };
        let speed = gear * min(speed, self.stopping_speed(min(free, self.margin), gear));
        Twist { speed, yaw_rate: 0.0 }
    }
}
