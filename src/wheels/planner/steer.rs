//! Turns a direction and a speed into a twist.

use core::f32::consts::TAU;

use super::context::Planner;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, max, min, positive_part};
use crate::wheels::safety::body::sign;
use crate::wheels::twist::Twist;

/// A multi-point turn ends once the heading error is under this many radians.
pub(super) const TURN_END_ERROR: f32 = 1.0;
/// Beyond this heading error, a multi-point turn keeps its side even if the other is shorter.
const TURN_LATCH_ERROR: f32 = 2.0;
/// A vehicle that makes room by driving forward steers away from its goal by this many radians.
const ROOM_MAKING_ERROR: f32 = 0.5;

impl<V: Vector<2>> Planner<'_, V> {
    /// Drives along a desired velocity, around the obstacles within `distance`.
    pub(super) fn steer_along(&mut self, direction: VecN<2>, speed: f32, distance: f32) -> Twist {
        let speed = min(speed, self.body.wheels.motor().max_speed());
        let look_ahead = min(max(self.margin, self.look_ahead(speed)), distance);
        let bent = self.avoid(Polar { direction, length: speed }, look_ahead, distance);
        self.turn.is_making_room = false;
        self.steer(bent.direction, bent.length)
    }

    /// Turns toward a direction, at up to `speed`.
    #[inline(never)]
    pub(super) fn steer(&mut self, direction: VecN<2>, speed: f32) -> Twist {
        if speed == 0.0 || direction.is_zero() {
            return Twist::default();
        }
        let mut error = self.bearing(self.out_of_overlap(direction));
        if error.abs() < TURN_END_ERROR {
            self.turn.side = 0.0;
        } else if error.abs() > TURN_LATCH_ERROR && error * self.turn.side < 0.0 {
            error += TAU * self.turn.side;
        }
        // A differential drive faces its direction before it sets off, but a car must roll to turn.
        let alignment = positive_part(cos_sin(error)[0]);
        let aligned_speed = speed * (alignment * alignment * alignment);
        let speed = max(aligned_speed, min(speed, self.body.wheels.cornering_speed()));
        if self.turning_radius > 0.0 && self.can_reverse() {
            return self.multi_point_turn(error, speed);
        }
        if self.turn.is_making_room {
            error = -ROOM_MAKING_ERROR * sign(error);
        }
        if self.body.is_boat() && error < -ROOM_MAKING_ERROR && self.has_boat_on_right() {
            error = ROOM_MAKING_ERROR;
        }
        let twist = Twist { speed, yaw_rate: self.yaw_rate_for(error) };
        // The safety filter keeps a boat's circle free.
        if self.needs_circle() && !self.body.is_boat() { self.keep_way_out(twist) } else { twist }
    }
}
