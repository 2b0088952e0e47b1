//! Decides which of two close neighbors goes first.

use super::pair::{Pair, Precedence};
use super::step_state::{IDLE_SPEED, StepState};
use crate::math::{VecN, clamp01, max, min};

/// This vector breaks ties in right of way. It is not perpendicular to any axis or diagonal, so
/// symmetric layouts also resolve. If it were longer, an agent that only holds its position could
/// block a slow agent permanently.
pub(super) const TIE_BREAK: VecN<3> = VecN([0.2, 0.15, 0.075]);
/// How sharply the right of way passes from one agent to the other.
const GAIN: f32 = 2.0;
/// The same within a group. Its agents do not sidestep each other, so they would hesitate in doors.
const GROUP_GAIN: f32 = 16.0;
/// The urgency that a displaced agent shows to outsiders. It lets them pass before it goes back.
const DISPLACED_URGENCY: f32 = 1.0 / 3.0;

#[derive(Clone, Copy)]
pub(super) struct RightOfWay {
    /// The fraction of the yielding that falls to the agent, from 0 to 1. The fractions of a pair
    /// add up to 1, unless one of them is direct or cannot steer.
    pub(super) yielding: f32,
    /// How much more urgent the agent is than its neighbor, from -1 to 1.
    pub(super) lead: f32,
}

impl RightOfWay {
    /// The agent that is behind yields, and so does the less urgent one.
    #[inline]
    pub(super) fn of<const N: usize>(
        pair: &Pair<N>,
        is_in_group: bool,
        precedence: Precedence,
    ) -> Self {
        let Pair { own, other, toward, .. } = *pair;
        let higher_speed = max(IDLE_SPEED, max(own.desired_speed, other.desired_speed));
        let (own_intent, own_length) = intent(own, higher_speed, is_in_group);
        let (other_intent, other_length) = intent(other, higher_speed, is_in_group);
        let agreement = own_intent.dot(other_intent);
        // In a head-on meeting, the agent that is gaining ground keeps the right of way. The two
        // could otherwise trade it forever.
        let gaining = toward.dot(own.velocity + other.velocity) / higher_speed;
        let behind = toward.dot(own_intent + other_intent) - clamp01(-agreement) * gaining;
        // Speed gives no rank within a group, or its fast agents would pin its slow ones in a door.
        let (lead, gain) = if is_in_group {
            (own.urgency - other.urgency, GROUP_GAIN)
        } else {
            (own_length - other_length, GAIN)
        };
        // Two agents that walk exactly abreast differ only in their positions.
        let difference = other_intent - own_intent + toward * (0.5 * clamp01(agreement));
        let yielding = 0.5 + gain * (behind - 2.0 * lead) + TIE_BREAK.resized().dot(difference);
        let yielding =
            if precedence == Precedence::Equal { max(0.0, min(yielding, 1.0)) } else { 1.0 };
        Self { yielding, lead }
    }
}

/// Returns the desired velocity scaled to a length of at most the urgency, and that length. The
/// length is full from two thirds of the pair's higher desired speed, because a slow agent would
/// otherwise always yield.
#[inline]
fn intent<const N: usize>(
    state: &StepState<N>,
    higher_speed: f32,
    is_in_group: bool,
) -> (VecN<N>, f32) {
    let limit = if state.has_arrived_once & !is_in_group { DISPLACED_URGENCY } else { 1.0 };
    let scale = min(state.urgency, limit) / max(higher_speed * (2.0 / 3.0), state.desired_speed);
    (state.desired * scale, state.desired_speed * scale)
}
