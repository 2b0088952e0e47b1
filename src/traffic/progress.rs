//! The numbers that local avoidance carries from one step to the next.

use crate::math::{Lanes, clamp01, min, positive_part};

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
pub(super) struct Progress<L = f32> {
    /// It is 0 on the way, and then rises through the values above.
    pub(super) settled: L,
    /// It rises to 1 while the agent gets no nearer to its goal.
    pub(super) waited: L,
    /// The longest route from any part of the agent's cluster, or 0 if it has not joined one.
    pub(super) cluster_radius: L,
    /// The route length at the far end of the queue that is waiting for room in the cluster.
    pub(super) backlog: L,
    /// It rises to 1 while a head-on meeting is stuck, and the agent then gives way.
    pub(super) deadlock: L,
    /// The time for which the agent will go on giving way.
    pub(super) yield_time: L,
}

impl<L: Lanes> Progress<L> {
    /// Returns the numbers cut to their ranges, so that extreme input leaves no NaN in the state.
    #[inline(always)]
    pub(super) fn clamped(self) -> Self {
        Self {
            settled: up_to(LEADER_ASLEEP, self.settled),
            waited: up_to(1.0, self.waited),
            cluster_radius: up_to(f32::MAX, self.cluster_radius),
            backlog: up_to(f32::MAX, self.backlog),
            deadlock: up_to(1.0, self.deadlock),
            yield_time: up_to(MAX_YIELD_TIME, self.yield_time),
        }
    }

    /// Returns 1 while the agent gives way, which fades to 0 at the end of that time.
    #[inline(always)]
    pub(super) fn retreat(&self) -> L {
        clamp01(self.yield_time / 8.0)
    }

    /// Returns 1 for an agent on its way, and 0 for one that has joined its cluster or gives way.
    #[inline(always)]
    pub(super) fn urgency(&self) -> L {
        positive_part(-self.settled + JOINED) * self.retreat().complement()
    }

    #[inline(always)]
    pub(super) fn has_joined(&self) -> L::Mask {
        self.settled.reaches(JOINED)
    }

    /// Returns the bits of the numbers in one lane.
    #[inline(always)]
    pub(super) fn bits_in(&self, lane: usize) -> [u32; 6] {
        let Self { settled, waited, cluster_radius, backlog, deadlock, yield_time } = self;
        let bits = |number: &L| number.lane(lane).to_bits();
        [
            bits(settled),
            bits(waited),
            bits(cluster_radius),
            bits(backlog),
            bits(deadlock),
            bits(yield_time),
        ]
    }
}

impl Progress {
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

/// Cuts a value to `limit`. A negative or non-finite value gives 0.
#[inline(always)]
fn up_to<L: Lanes>(limit: f32, value: L) -> L {
    min(value.splat(limit), value.masked(value.within(0.0, f32::MAX)))
}
