//! The lengths, speeds and times in which local avoidance works. They follow from the margin and
//! the agent's speed, so the rules need no tuning for other units or frame rates.
//!
//! The *time unit* of all timers is the time in which an agent crosses its margin. It is 0.08 s for
//! a margin of 0.16 and a speed of 2.

use crate::math::max;

/// A spring that acted in fewer steps than this would oscillate.
const MIN_SPRING_STEPS: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Scales {
    pub(super) margin: f32,
    pub(super) cruise_speed: f32,
    pub(super) dt: f32,
    /// The gap below which a neighbor is *close*.
    pub(super) range: f32,
    /// The time in which the springs of `spacing.rs` act.
    pub(super) spring_time: f32,
    /// The length of this step in time units. It is at most 1.
    pub(super) elapsed: f32,
}

impl Scales {
    #[inline]
    pub(super) fn new(margin: f32, cruise_speed: f32, dt: f32) -> Self {
        let time_unit = margin / cruise_speed;
        Self {
            margin,
            cruise_speed,
            dt,
            range: margin + max(2.0 * margin, cruise_speed * dt),
            spring_time: max(time_unit, MIN_SPRING_STEPS * dt),
            elapsed: dt / max(time_unit, dt),
        }
    }
}
