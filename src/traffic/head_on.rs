//! Breaks the deadlock of agents that meet head-on where they cannot pass.
//!
//! The side with the lower rank backs away, with the whole queue behind it. It keeps right, which
//! opens a lane if there is room for one. If the other side still cannot advance, as it cannot when
//! the first has its back to a wall, the two trade roles.

use super::pair::{Pair, outweighs};
use super::progress::JOINED;
use super::right_of_way::TIE_BREAK;
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{VecN, max, min};

/// An agent that advances at less than this fraction of its desired speed is stalled.
const STALLED_FRACTION: f32 = 0.2;
/// The range of [`stall`]. A deadlock is forgotten faster than it builds up.
const STALL_RANGE: [f32; 2] = [-3.0, 2.0];
/// An agent with no goal whose desired speed is under this fraction of its neighbor's only holds
/// its position, and nobody gives way to it.
const HOLDING_FRACTION: f32 = 0.24;

// All times are in the unit of `scales.rs`.
/// The time for which a meeting is stuck before the lower rank gives way. Giving way sooner slows
/// crowds that would have passed each other anyway.
const TIME_TO_YIELD: f32 = 120.0;
/// That time passes faster, by up to this factor plus 1, if both agents have already waited long.
const IMPATIENCE: f32 = 5.0;
/// The time for which the higher rank is blocked after that, before it gives way instead.
const TIME_TO_TRADE: f32 = 60.0;
/// The time for which an agent keeps giving way. A crowd needs that long to start moving through a
/// door, and the door would close again if the other side came back sooner.
const YIELD_TIME: f32 = 48.0;
/// The least that `yield_time` loses from one agent of a queue to the next, which gives the retreat
/// its direction.
const LOSS: f32 = 0.4;
/// The speed to the right while giving way, as a fraction of the desired speed.
const KEEP_RIGHT: f32 = 0.3;

pub(super) struct HeadOn<const N: usize> {
    /// The largest [`stall`] among the oncoming neighbors to whom the agent must give way.
    oncoming_stall: Option<f32>,
    /// The largest `yield_time` among the outsiders in the agent's way.
    yield_time_ahead: f32,
    /// The largest `yield_time` that the agent's own queue passes on.
    queue_yield_time: f32,
    /// It points away from the neighbors that drive the agent back.
    away: VecN<N>,
}

impl<const N: usize> HeadOn<N> {
    pub(super) const NONE: Self = Self {
        oncoming_stall: None,
        yield_time_ahead: 0.0,
        queue_yield_time: 0.0,
        away: VecN::ZERO,
    };

    #[inline]
    pub(super) fn add_outsider(&mut self, pair: &Pair<N>, nearness: f32) {
        let Pair { own, other, toward, .. } = *pair;
        if other.never_yields || !(own.has_goal() && other.has_goal() || pair.is_opposed()) {
            return;
        }
        let facing = toward.dot(own.desired);
        if facing > 0.5 * own.desired_speed {
            self.yield_time_ahead = max(self.yield_time_ahead, other.progress.yield_time);
        }
        let is_oncoming = (-toward.dot(other.desired) > 0.5 * other.desired_speed)
            & (other.urgency > 0.5)
            & (other.has_goal() | (other.desired_speed > HOLDING_FRACTION * own.desired_speed));
        if is_oncoming & ((own.progress.settled >= JOINED) | pair.is_opposed() | (facing > 0.0)) {
            self.away = self.away - toward * nearness;
            if own.is_giving_way() || is_outranked(own, other) {
                let stall =
                    stall(other) * (1.0 + IMPATIENCE * other.progress.waited * own.progress.waited);
                self.oncoming_stall = Some(self.oncoming_stall.map_or(stall, |it| max(it, stall)));
            }
        }
    }

    #[inline]
    pub(super) fn add_group_member(&mut self, pair: &Pair<N>, nearness: f32) {
        let Pair { own, other, toward, .. } = *pair;
        // A cluster can be pushed from any side, and a queue only from its head.
        let is_heard = pair.is_other_ahead() | (own.progress.settled >= JOINED);
        let theirs = other.progress.yield_time * f32::from(is_heard);
        self.queue_yield_time = max(self.queue_yield_time, theirs);
        self.away = self.away - toward * (nearness * f32::from(theirs > own.progress.yield_time));
    }

    /// Returns the velocity with which the agent gives way.
    #[inline]
    pub(super) fn velocity(&self, own: &StepState<N>, scales: &Scales) -> VecN<N> {
        self.away.truncated(1.0) * scales.cruise_speed - own.left_of(own.desired) * KEEP_RIGHT
    }

    /// Returns the next `deadlock` and `yield_time`.
    #[inline]
    pub(super) fn next(&self, own: &StepState<N>, scales: &Scales) -> (f32, f32) {
        if own.is_direct {
            return (0.0, 0.0);
        }
        let (progress, elapsed) = (own.progress, scales.elapsed);
        let (rate, yield_time) = match self.oncoming_stall {
            Some(stall) => (stall / TIME_TO_YIELD, YIELD_TIME),
            // The other side must have set off again before this agent does.
            None if self.yield_time_ahead > 0.0 && progress.settled < JOINED => {
                (stall(own) / TIME_TO_TRADE, self.yield_time_ahead + 1.5 * YIELD_TIME)
            }
            None => (STALL_RANGE[0] / TIME_TO_TRADE, 0.0),
        };
        let deadlock = if own.is_giving_way() { 0.0 } else { progress.deadlock + rate * elapsed };
        let gives_way = deadlock >= 1.0 || own.is_giving_way() && self.oncoming_stall.is_some();
        let remaining =
            max(progress.yield_time - elapsed, self.queue_yield_time - max(LOSS, elapsed));
        (deadlock, max(remaining, if gives_way { yield_time } else { 0.0 }))
    }
}

/// Returns 1 for an agent that stands still, and less than 0 for one that is not stalled. It is
/// linear in the speed, so an agent that sways back and forth counts as standing still.
#[inline]
fn stall<const N: usize>(state: &StepState<N>) -> f32 {
    let stall = 1.0 - state.forward_speed() / (STALLED_FRACTION * state.desired_speed);
    max(STALL_RANGE[0], min(stall, STALL_RANGE[1]))
}

/// Returns whether `own` must give way to `other`, which is on its way.
#[inline]
fn is_outranked<const N: usize>(own: &StepState<N>, other: &StepState<N>) -> bool {
    if own.progress.settled >= JOINED || outweighs(other.mass, own.mass) {
        true
    } else if own.has_arrived_once != other.has_arrived_once {
        // A displaced agent would otherwise fight its way back and block the passage again.
        own.has_arrived_once
    } else {
        // Goals give the same rank at every bend of a route, and to every agent of a group.
        let has_goals = own.has_goal() && other.has_goal();
        let apart = if has_goals { other.goal - own.goal } else { other.desired - own.desired };
        let rank = TIE_BREAK.resized().dot(apart);
        apart.0.into_iter().fold(rank, |rank, next| if rank == 0.0 { next } else { rank }) > 0.0
    }
}
