//! Breaks the deadlock of agents that meet head-on where they cannot pass.
//!
//! The side with the lower rank backs away, with the whole queue behind it. It keeps right, which
//! opens a lane if there is room for one. If the other side still cannot advance, as it cannot when
//! the first has its back to a wall, the two trade roles.

use super::pair::{ClosePair, Pair, outweighs};
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{Lanes, VecN, max, min};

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

pub(super) struct HeadOn<const N: usize, L: Lanes> {
    /// Whether a wall is within two margins of the agent.
    is_at_wall: L::Mask,
    /// The largest [`stall`] among the oncoming neighbors to whom the agent must give way, or
    /// `-inf` if there is none.
    oncoming_stall: L,
    /// The largest `yield_time` among the outsiders in the agent's way.
    yield_time_ahead: L,
    /// The largest `yield_time` that the agent's own queue passes on.
    queue_yield_time: L,
    /// It points away from the neighbors that drive the agent back.
    away: VecN<N, L>,
}

impl<const N: usize, L: Lanes> HeadOn<N, L> {
    #[inline(always)]
    pub(super) fn new(zero: L, is_at_wall: L::Mask) -> Self {
        Self {
            is_at_wall,
            oncoming_stall: zero.splat(f32::NEG_INFINITY),
            yield_time_ahead: zero,
            queue_yield_time: zero,
            away: VecN::zero(zero),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_outsider(&mut self, close: &ClosePair<N, L>) {
        let ClosePair { pair, lanes, nearness, .. } = *close;
        let Pair { own, other, toward, .. } = *pair;
        // Agents with no goals form no group, so the next in line would replace each one that backs
        // away. After a trade of roles they therefore retreat together, but only along walls: in the
        // open, a shared retreat causes jams. Only a trade gives more than `YIELD_TIME`.
        let has_traded = other.progress.yield_time.is_above(YIELD_TIME);
        let is_retreating =
            lanes & self.is_at_wall & has_traded & !(own.has_goal() | other.has_goal());
        if L::any(is_retreating) {
            let is_ahead = toward.dot(own.desired + other.desired).is_above(0.0);
            let is_queued = is_ahead & own.desired.dot(other.desired).is_above(0.0);
            self.follow_retreat(close, is_retreating & is_queued);
        }
        let lanes =
            lanes & !other.never_yields & (own.has_goal() & other.has_goal() | pair.is_opposed());
        if !L::any(lanes) {
            return;
        }
        let facing = toward.dot(own.desired);
        let is_in_the_way = lanes & (own.desired_speed * 0.5).less_than(facing);
        self.yield_time_ahead =
            max(self.yield_time_ahead, other.progress.yield_time.masked(is_in_the_way));
        let is_oncoming = lanes
            & (other.desired_speed * 0.5).less_than(-toward.dot(other.desired))
            & other.urgency.is_above(0.5)
            & (other.has_goal()
                | (own.desired_speed * HOLDING_FRACTION).less_than(other.desired_speed))
            & (own.progress.has_joined() | pair.is_opposed() | facing.is_above(0.0));
        if L::exits_early(!is_oncoming) {
            return;
        }
        self.away = self.away - (toward * nearness).masked(is_oncoming);
        let must_give_way = is_oncoming & (own.is_giving_way() | is_outranked(pair));
        let stall = stall(other) * (other.progress.waited * IMPATIENCE * own.progress.waited + 1.0);
        self.oncoming_stall.assign(must_give_way, max(self.oncoming_stall, stall));
    }

    #[inline(always)]
    pub(super) fn add_group_member(&mut self, close: &ClosePair<N, L>) {
        // A cluster can be pushed from any side, and a queue only from its head.
        let is_heard = close.pair.is_other_ahead() | close.pair.own.progress.has_joined();
        self.follow_retreat(close, close.lanes & is_heard);
    }

    /// Takes over the `yield_time` of a neighbor in the agent's own queue.
    #[inline(always)]
    fn follow_retreat(&mut self, close: &ClosePair<N, L>, lanes: L::Mask) {
        let ClosePair { pair: &Pair { own, other, toward, .. }, nearness, .. } = *close;
        let theirs = other.progress.yield_time.masked(lanes);
        self.queue_yield_time = max(self.queue_yield_time, theirs);
        self.away =
            self.away - (toward * nearness).masked(own.progress.yield_time.less_than(theirs));
    }

    /// Returns the velocity with which the agent gives way.
    #[inline(always)]
    pub(super) fn velocity(&self, own: &StepState<N, L>, scales: &Scales<L>) -> VecN<N, L> {
        let away = self.away.truncated(own.radius.splat(1.0));
        away * scales.cruise_speed - own.left_of(own.desired).times(KEEP_RIGHT)
    }

    /// Returns the next `deadlock` and `yield_time`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next(&self, own: &StepState<N, L>, scales: &Scales<L>) -> (L, L) {
        let (progress, elapsed) = (own.progress, scales.elapsed);
        let is_met = self.oncoming_stall.is_above(f32::NEG_INFINITY);
        let is_blocked = self.yield_time_ahead.is_above(0.0) & !progress.has_joined();
        let stall = L::select(is_blocked, stall(own), elapsed.splat(STALL_RANGE[0]));
        let rate = L::select(is_met, self.oncoming_stall / TIME_TO_YIELD, stall / TIME_TO_TRADE);
        // The other side must have set off again before this agent does.
        let after_trading = (self.yield_time_ahead + 1.5 * YIELD_TIME).masked(is_blocked);
        let yield_time = L::select(is_met, elapsed.splat(YIELD_TIME), after_trading);

        let deadlock = (progress.deadlock + rate * elapsed).masked(!own.is_giving_way());
        let gives_way = deadlock.reaches(1.0) | own.is_giving_way() & is_met;
        let loss = max(elapsed.splat(LOSS), elapsed);
        let remaining = max(progress.yield_time - elapsed, self.queue_yield_time - loss);
        let yield_time = max(remaining, yield_time.masked(gives_way));
        (deadlock.masked(!own.is_direct), yield_time.masked(!own.is_direct))
    }
}

/// Returns 1 for an agent that stands still, and less than 0 for one that is not stalled. It is
/// linear in the speed, so an agent that sways back and forth counts as standing still.
#[inline(always)]
fn stall<const N: usize, L: Lanes>(state: &StepState<N, L>) -> L {
    let stall = (state.forward_speed() / (state.desired_speed * STALLED_FRACTION)).complement();
    max(stall.splat(STALL_RANGE[0]), min(stall, stall.splat(STALL_RANGE[1])))
}

/// Tests whether the agent must give way to its neighbor, which is on its way.
#[inline(always)]
fn is_outranked<const N: usize, L: Lanes>(pair: &Pair<N, L>) -> L::Mask {
    let Pair { own, other, .. } = *pair;
    // Goals give the same rank at every bend of a route, and to every agent of a group.
    let has_goals = own.has_goal() & other.has_goal();
    let apart = VecN::select(has_goals, other.goal - own.goal, other.desired - own.desired);
    let mut rank = pair.tie_break().dot(apart);
    for axis in 0..N {
        rank = L::select(rank.is_zero(), apart.0[axis], rank);
    }
    // A displaced agent would otherwise fight its way back and block the passage again.
    let is_one_displaced = own.has_arrived_once ^ other.has_arrived_once;
    own.progress.has_joined()
        | outweighs(other.mass, own.mass)
        | is_one_displaced & own.has_arrived_once
        | !is_one_displaced & rank.is_above(0.0)
}
