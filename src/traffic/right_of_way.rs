//! Decides which of two close neighbors goes first.

use super::pair::{Pair, Precedence};
use super::step_state::{IDLE_SPEED, StepState};
use crate::math::{Lanes, VecN, clamp01, max, min};

/// How sharply the right of way passes from one agent to the other.
const GAIN: f32 = 2.0;
/// The same within a group. Its agents do not sidestep each other, so they would hesitate in doors.
const GROUP_GAIN: f32 = 16.0;
/// The urgency that a displaced agent shows to outsiders. It lets them pass before it goes back.
const DISPLACED_URGENCY: f32 = 1.0 / 3.0;

#[derive(Clone, Copy)]
pub(super) struct RightOfWay<L> {
    /// The fraction of the yielding that falls to the agent, from 0 to 1. The fractions of a pair
    /// add up to 1, unless one of them is direct or cannot steer.
    pub(super) yielding: L,
    /// How much more urgent the agent is than its neighbor, from -1 to 1.
    pub(super) lead: L,
}

impl<L: Lanes> RightOfWay<L> {
    /// The agent that is behind yields, and so does the less urgent one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of<const N: usize>(
        pair: &Pair<N, L>,
        is_in_group: L::Mask,
        precedence: Precedence<L>,
    ) -> Self {
        let Pair { own, other, toward, gap, .. } = *pair;
        let higher_speed = max(gap.splat(IDLE_SPEED), max(own.desired_speed, other.desired_speed));
        let (own_intent, own_length) = intent(own, higher_speed, is_in_group);
        let (other_intent, other_length) = intent(other, higher_speed, is_in_group);
        let agreement = own_intent.dot(other_intent);
        // In a head-on meeting, the agent that is gaining ground keeps the right of way. The two
        // could otherwise trade it forever.
        let gaining = toward.dot(own.velocity + other.velocity) / higher_speed;
        let behind = toward.dot(own_intent + other_intent) - clamp01(-agreement) * gaining;
        // Speed gives no rank within a group, or its fast agents would pin its slow ones in a door.
        let lead = L::select(is_in_group, own.urgency - other.urgency, own_length - other_length);
        let gain = L::select(is_in_group, gap.splat(GROUP_GAIN), gap.splat(GAIN));
        // Two agents that walk exactly abreast differ only in their positions.
        let difference = other_intent - own_intent + toward * (clamp01(agreement) * 0.5);
        let yielding = gain * (behind - lead * 2.0) + 0.5 + pair.tie_break().dot(difference);
        let always_yields = precedence.is_others | precedence.is_neither;
        Self { yielding: L::select(always_yields, gap.splat(1.0), clamp01(yielding)), lead }
    }
}

/// Returns the desired velocity scaled to a length of at most the urgency, and that length. The
/// length is full from two thirds of the pair's higher desired speed, because a slow agent would
/// otherwise always yield.
#[inline(always)]
fn intent<const N: usize, L: Lanes>(
    state: &StepState<N, L>,
    higher_speed: L,
    is_in_group: L::Mask,
) -> (VecN<N, L>, L) {
    let as_displaced = min(state.urgency, higher_speed.splat(DISPLACED_URGENCY));
    let urgency = L::select(state.has_arrived_once & !is_in_group, as_displaced, state.urgency);
    let scale = urgency / max(higher_speed * (2.0 / 3.0), state.desired_speed);
    (state.desired * scale, state.desired_speed * scale)
}
