//! The numbers that local avoidance carries from one step to the next.

use crate::math::{clamp01, max, min, sanitize};

/// At this value of `settled`, an agent has joined its cluster and stops hurrying.
pub(super) const JOINED: f32 = 1.0;
/// At this value, it reports its arrival.
pub(super) const ARRIVED: f32 = 1.25;
/// At this value, it has stood still for a while. It stops pushing, and needs no more room.
pub(super) const RESTING: f32 = 2.0;
/// At this value, it no longer even follows its desired velocity, so its cluster stops completely.
pub(super) const ASLEEP: f32 = 3.0;
/// The agent that leads a cluster falls asleep only at this value, if it is short of the goal.
pub(super) const LEADER_ASLEEP: f32 = 8.0;
/// The largest value of `yield_time`.
const MAX_YIELD_TIME: f32 = 256.0;

/// How far an agent has come in arriving and in giving way. Times are in the unit of `scales.rs`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Progress {
    /// It is 0 on the way, and then rises through the values above.
    pub(super) settled: f32,
    /// It rises to 1 while the agent gets no nearer to its goal.
    pub(super) waited: f32,
    /// The longest route from any part of the agent's cluster, or 0 if it has not joined one.
    pub(super) cluster_radius: f32,
    /// The route length at the far end of the queue that is waiting for room in the cluster.
    pub(super) backlog: f32,
    /// It rises to 1 while a head-on meeting is stuck, and the agent then gives way.
    pub(super) deadlock: f32,
    /// The time for which the agent will go on giving way.
    pub(super) yield_time: f32,
}

impl Progress {
    /// Returns the numbers cut to their ranges, so that extreme input leaves no NaN in the state.
    #[inline]
    pub(super) fn clamped(self) -> Self {
        let up_to = |limit: f32, value: f32| min(limit, sanitize::speed(value));
        Self {
            settled: up_to(LEADER_ASLEEP, self.settled),
            waited: up_to(1.0, self.waited),
            cluster_radius: sanitize::speed(self.cluster_radius),
            backlog: sanitize::speed(self.backlog),
            deadlock: up_to(1.0, self.deadlock),
            yield_time: up_to(MAX_YIELD_TIME, self.yield_time),
        }
    }

    /// Returns 1 while the agent gives way, which fades to 0 at the end of that time.
    #[inline]
    pub(super) fn retreat(&self) -> f32 {
        clamp01(self.yield_time / 8.0)
    }

    /// Returns 1 for an agent on its way, and 0 for one that has joined its cluster or gives way.
    #[inline]
    pub(super) fn urgency(&self) -> f32 {
        max(0.0, JOINED - self.settled) * (1.0 - self.retreat())
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> [u32; 6] {
        let Self { settled, waited, cluster_radius, backlog, deadlock, yield_time } = self;
        let bits = f32::to_bits;
        [
            bits(settled),
            bits(waited),
            bits(cluster_radius),
            bits(backlog),
            bits(deadlock),
            bits(yield_time),
        ]
    }

    #[inline(always)]
    pub(super) fn from_bits(
        [settled, waited, cluster_radius, backlog, deadlock, yield_time]: [u32; 6],
    ) -> Self {
        Self {
            settled: f32::from_bits(settled),
            waited: f32::from_bits(waited),
            cluster_radius: f32::from_bits(cluster_radius),
            backlog: f32::from_bits(backlog),
            deadlock: f32::from_bits(deadlock),
            yield_time: f32::from_bits(yield_time),
        }
    }
}
