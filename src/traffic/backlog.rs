//! Makes a cluster spread out for the queue that is still waiting to join it.
//!
//! Each agent passes on the longest route that it has heard of, the *backlog*. Members whose own
//! route is much shorter move away from where that news came from. The cluster therefore fills the
//! space around its goal evenly, and does not block the way in.

use super::pair::{ClosePair, Pair};
use super::progress::RESTING;
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{Lanes, VecN, clamp01, max, min};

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

pub(super) struct Backlog<const N: usize, L: Lanes> {
    /// The largest backlog that a neighbor passes on.
    heard: L,
    /// It points away from the neighbors with a larger backlog.
    outward: VecN<N, L>,
}

impl<const N: usize, L: Lanes> Backlog<N, L> {
    #[inline(always)]
    pub(super) fn new(zero: L) -> Self {
        Self { heard: zero, outward: VecN::zero(zero) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_group_member(&mut self, close: &ClosePair<N, L>, scales: &Scales<L>) {
        let ClosePair { pair, lanes, nearness, .. } = *close;
        let Pair { own, other, toward, distance, .. } = *pair;
        let motion = clamp01(other.forward_speed() / scales.cruise_speed);
        let loss = distance * (motion * MOVING_LOSS + LOSS);
        self.heard = max(self.heard, (other.progress.backlog - loss).masked(lanes));
        let slope = clamp01((other.progress.backlog - own.progress.backlog) / loss);
        self.outward = self.outward - (toward * (slope * nearness)).masked(lanes);
    }

    /// Returns how much room the agent makes, from 0 to 1.
    #[inline(always)]
    pub(super) fn room(&self, own: &StepState<N, L>) -> L {
        let excess = (self.heard - own.route_length) / (own.radius * MIN_EXCESS);
        clamp01(excess - 1.0) * clamp01(own.progress.settled)
    }

    /// Returns the velocity with which the agent makes room.
    #[inline(always)]
    pub(super) fn velocity(&self, scales: &Scales<L>) -> VecN<N, L> {
        self.outward.truncated(self.heard.splat(1.0)) * (scales.cruise_speed * OUTWARD_SPEED)
    }

    /// Returns the next `backlog`. It is NaN for an agent with no goal, which is stored as 0.
    #[inline(always)]
    pub(super) fn next(&self, own: &StepState<N, L>) -> L {
        let heard = min(self.heard, own.route_length + own.radius * MAX_EXCESS);
        L::select(own.progress.settled.is_below(RESTING), max(own.route_length, heard), heard)
    }
}
