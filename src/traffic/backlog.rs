//! Makes a cluster spread out for the queue that is still waiting to join it.
//!
//! Each agent passes on the longest route that it has heard of, the *backlog*. Members whose own
//! route is much shorter move away from where that news came from. The cluster therefore fills the
//! space around its goal evenly, and does not block the way in.

use super::pair::Pair;
use super::progress::RESTING;
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{VecN, clamp01, max, min};

/// What the backlog loses per unit of distance as it is passed on. The loss gives it a direction,
/// and lets a slightly lopsided cluster rest.
const LOSS: f32 = 0.4;
/// The further loss along a column at full speed, which needs no room yet.
const MOVING_LOSS: f32 = 0.5;
/// A member begins to make room when the backlog exceeds its own route by this many radii, and
/// makes full room at twice that.
const MIN_EXCESS: f32 = 4.0;
/// The largest excess that is passed on, in radii. A long queue would otherwise drive the cluster
/// further out than it needs to be in the end.
const MAX_EXCESS: f32 = 32.0;
/// The speed at which a member makes room, as a fraction of its cruise speed.
const OUTWARD_SPEED: f32 = 0.7;

pub(super) struct Backlog<const N: usize> {
    /// The largest backlog that a neighbor passes on.
    heard: f32,
    /// It points away from the neighbors with a larger backlog.
    outward: VecN<N>,
}

impl<const N: usize> Backlog<N> {
    pub(super) const NONE: Self = Self { heard: 0.0, outward: VecN::ZERO };

    #[inline]
    pub(super) fn add_group_member(&mut self, pair: &Pair<N>, nearness: f32, scales: &Scales) {
        let Pair { own, other, toward, distance, .. } = *pair;
        let motion = clamp01(other.forward_speed() / scales.cruise_speed);
        let loss = distance * (LOSS + MOVING_LOSS * motion);
        self.heard = max(self.heard, other.progress.backlog - loss);
        let slope = clamp01((other.progress.backlog - own.progress.backlog) / loss);
        self.outward = self.outward - toward * (slope * nearness);
    }

    /// Returns how much room the agent makes, from 0 to 1.
    #[inline]
    pub(super) fn room(&self, own: &StepState<N>) -> f32 {
        let excess = (self.heard - own.route_length) / (MIN_EXCESS * own.radius);
        clamp01(excess - 1.0) * clamp01(own.progress.settled)
    }

    /// Returns the velocity with which the agent makes room.
    #[inline]
    pub(super) fn velocity(&self, scales: &Scales) -> VecN<N> {
        self.outward.truncated(1.0) * (OUTWARD_SPEED * scales.cruise_speed)
    }

    /// Returns the next `backlog`. It is NaN for an agent with no goal, which is stored as 0.
    #[inline]
    pub(super) fn next(&self, own: &StepState<N>) -> f32 {
        let heard = min(self.heard, own.route_length + MAX_EXCESS * own.radius);
        if own.progress.settled < RESTING { max(own.route_length, heard) } else { heard }
    }
}
