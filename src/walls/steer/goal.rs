//! Recognizes a body that is arriving at a goal where it cannot stand.
//!
//! Below the max speed, arrive's desired velocity gives its goal away: the goal is at the end of
//! the look-ahead. But a body that only cruises slowly can have the same desired velocity, and it
//! must still take its detour. Only the body's own motion tells the two apart, in three phases:
//!
//! 1. *Slowing.* Arrive's speed is falling, so a lagging body is faster than desired. A cruising
//!    body never is.
//! 2. *Braking.* The wall now slows the body more than arrive does. It is heading into the wall, or
//!    closing in while it slides toward the goal. A cruising body has already turned aside.
//! 3. *Resting.* The body is at exactly the gap that belongs to its goal, which is narrower than
//!    the gap of a detour.

use super::avoidance::WallAvoidance;
use super::detour::DetourSearch;
use crate::math::{Polar, VecN, Vector, max, min, sqrt};
use crate::walls::query::context::{QueryContext, WallHit};

/// Two speeds whose ratio is under this are equal, apart from rounding.
const SPEED_TOLERANCE: f32 = 1.001;
/// The standoff is at most this fraction of the goal's depth, so that the wall stays in sight.
const STANDOFF_FRACTION: f32 = 1.0 / 8.0;
/// A body is at its standoff if its gap differs by less than this fraction.
const STANDOFF_TOLERANCE: f32 = 1.0 / 256.0;
/// Lag shows in a body's motion only if the motor stops within this many response times. One with
/// less lag brakes straight toward the wall whether it is arriving or not.
const MAX_STOPPING_LAGS: f32 = 4.5;
/// A body that has been braking for its goal exceeds the wall's approach speed by this factor. A
/// cruising one has turned aside before it does.
const BRAKING_RATIO: f32 = 1.4;
/// Such a body moves along the wall at less than this fraction of its closing speed.
const HEAD_ON_SLOPE: f32 = 0.5;
/// A cruising body has its full lateral speed before the wall is within this fraction of its
/// look-ahead.
const SETTLING_FRACTION: f32 = 0.5;
/// A settling body slides at up to this multiple of its desired speed along the wall. The lag of
/// arrive accounts for a factor of two.
const MAX_SLIDE_RATIO: f32 = 2.5;
/// A settling body may drift along the wall at this fraction of the desired speed.
const DRIFT_FRACTION: f32 = 0.02;

impl<V: Vector<N>, const N: usize> WallAvoidance<'_, V, N> {
    /// Returns whether the desired `speed` could be that of arrive as it slows down, with a motor
    /// whose lag would show it.
    pub(super) fn may_be_arriving(&self, speed: f32) -> bool {
        let motor = self.motor;
        speed * SPEED_TOLERANCE < motor.max_speed()
            && motor.stopping_distance_per_speed(speed) < MAX_STOPPING_LAGS * motor.response_time()
    }

    /// Returns the gap from `hit` at which the body should come to rest, if it is arriving at a
    /// goal that no detour would reach.
    pub(super) fn final_standoff(
        &self,
        desired: &Polar<N>,
        look_ahead: f32,
        hit: &WallHit<N>,
    ) -> Option<f32> {
        let Polar { direction: forward, length: speed } = *desired;
        if speed * SPEED_TOLERANCE >= self.motor.max_speed() {
            return None;
        }
        let standoff = self.standoff_for_goal(forward, look_ahead, hit);
        let velocity = self.velocity.flattened(self.context.up);
        let speed_fraction = velocity.polar().length / speed;

        // These are phases 2 and 3.
        let is_stopping_at_wall = || {
            let Polar { direction: normal, length } = hit.wall.offset_from(self.context.center);
            let excess_gap = length - hit.wall.radius - self.context.radius - standoff;
            let (closing, limit) = (velocity.dot(normal), self.approach_speed(excess_gap));
            let (slide, desired_slide) = (normal.reject(velocity), normal.reject(forward).polar());
            let slide_speed = slide.polar().length;

            let is_head_on = excess_gap > 0.0
                && closing > BRAKING_RATIO * limit
                && slide_speed < HEAD_ON_SLOPE * closing;
            // The slower a body is, the faster it must close in. One that sets off does not.
            let is_closing = excess_gap > 0.0 && closing > limit * max(1.0 - speed_fraction, 0.0);
            let is_settling = hit.contact.distance < SETTLING_FRACTION * look_ahead
                && (is_closing
                    || excess_gap.abs()
                        < STANDOFF_TOLERANCE * standoff + self.context.ball.skin_width())
                && slide.dot(desired_slide.direction) > -DRIFT_FRACTION * speed
                && slide_speed < (MAX_SLIDE_RATIO * desired_slide.length + DRIFT_FRACTION) * speed;
            is_head_on || is_settling
        };
        let is_arriving = speed_fraction > SPEED_TOLERANCE
            || self.may_be_arriving(speed) && is_stopping_at_wall();
        (is_arriving && self.is_unreachable(forward, look_ahead, hit)).then_some(standoff)
    }

    /// Returns the gap at which the body rests beside the goal at `distance` along `forward`.
    ///
    /// The gap grows with the goal's depth, so it records which goal the body stopped for. Any
    /// other desired velocity asks for another gap, and releases the body.
    fn standoff_for_goal(&self, forward: VecN<N>, distance: f32, hit: &WallHit<N>) -> f32 {
        let (context, margin) = (self.context, self.clearance.margin());
        let depth = if hit.wall.from == hit.wall.to {
            let goal = (context.center + forward * distance).saturated();
            max(hit.wall.radius + context.radius - hit.wall.offset_from(goal).length, 0.0)
        } else {
            (distance - hit.contact.distance) * forward.dot(hit.contact.plane.normal)
        };
        STANDOFF_FRACTION * min(min(depth, sqrt(margin) * sqrt(depth) / 2.0), 3.0 * margin)
    }

    /// Returns whether `hit` is what keeps the body from the goal at `distance` along `forward`.
    /// The goal then overlaps the near side of that wall, or the wall is part of a fence that
    /// forbids the goal, or of an enclosure around it.
    pub(super) fn is_unreachable(&self, forward: VecN<N>, distance: f32, hit: &WallHit<N>) -> bool {
        let QueryContext { walls, up, center, radius, .. } = *self.context;
        let (clearance, normal) = (self.clearance, hit.contact.plane.normal);
        let [goal, stop] =
            [distance, hit.contact.distance].map(|it| (center + forward * it).saturated());
        let to_wall = hit.wall.offset_from(goal);
        // A goal on the wall's segment is as near from this side as from the other.
        let is_on_near_side =
            to_wall.direction.dot(normal) * to_wall.length > -clearance.margin() / 8.0;
        let is_fenced_off = || {
            !self.context.fences_allow(goal.on_ground(up))
                && !self
                    .context
                    .fits_at((stop + normal * clearance.margin()).saturated().on_ground(up))
        };
        let is_enclosed = || {
            let (left, forward) = (self.context.left_of(forward)?, -forward);
            let context = &QueryContext::new(walls, goal.out(), radius, up)?;
            let inner = context.cast(&Polar { direction: forward, length: distance })?;
            let search = |lateral| DetourSearch { context, clearance, forward, lateral, gap: 0.0 };
            let is_at_stop = inner.wall.offset_from(stop).length - inner.wall.radius
                < radius + search(left).min_opening();
            Some(
                is_at_stop && search(left).is_enclosed(&inner) && search(-left).is_enclosed(&inner),
            )
        };
        is_on_near_side && to_wall.length < hit.wall.radius + radius
            || is_fenced_off()
            || is_enclosed() == Some(true)
    }
}
