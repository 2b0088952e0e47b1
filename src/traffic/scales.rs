//! The lengths, speeds and times in which local avoidance works. They follow from the margin and
//! the agent's speed, so the rules need no tuning for other units or frame rates.
//!
//! The *time unit* of all timers is the time in which an agent crosses its margin. It is 0.08 s for
//! a margin of 0.16 and a speed of 2.

use crate::math::{Lanes, max};

/// A spring that acted in fewer steps than this would oscillate.
const MIN_SPRING_STEPS: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Scales<L> {
    pub(super) margin: f32,
    pub(super) cruise_speed: L,
    pub(super) dt: f32,
    /// The gap below which a neighbor is *close*.
    pub(super) range: L,
    /// The time in which the springs of `spacing.rs` act.
    pub(super) spring_time: L,
    /// The length of this step in time units. It is at most 1.
    pub(super) elapsed: L,
}

impl<L: Lanes> Scales<L> {
    #[inline(always)]
    pub(super) fn new(margin: f32, cruise_speed: L, dt: f32) -> Self {
        let (time_unit, step) = (cruise_speed.splat(margin) / cruise_speed, cruise_speed.splat(dt));
        Self {
            margin,
            cruise_speed,
            dt,
            range: max(step.splat(2.0 * margin), cruise_speed * dt) + margin,
            spring_time: max(time_unit, step * MIN_SPRING_STEPS),
            elapsed: step / max(time_unit, step),
        }
    }
}
