//! What an agent remembers between steps, and how that is saved.

use super::progress::Progress;
use crate::error::{Error, require};
use crate::math::{Polar, VecN, max, sanitize};

/// The flags in the first saved element. Its upper half is the field's ID.
const HAS_GOAL: u32 = 1;
const HAS_ROUTE: u32 = 2;
const HAS_ARRIVED_ONCE: u32 = 4;
const IS_ROUTE_USED: u32 = 8;
const IS_KNOCKED_BACK: u32 = 16;
const IS_PINNED: u32 = 32;

/// This bit is set in every `rest` but 0.
pub(super) const IS_AT_REST: u32 = 1 << 31;

/// A goal that stays within this many radii of the remembered one has not moved, so that a target
/// may sway or jitter.
const GOAL_TOLERANCE: f32 = 0.25;

/// What an [`Agent`](super::Agent) remembers between steps, such as how far it has settled at its
/// goal, whether it is giving way to another group, and whether it is knocked back.
///
/// Save it with the agent's other fields, and a restored game continues with bit-identical results.
/// The default is the state of a new agent.
///
/// # Examples
/// ```
/// use steermath::traffic::{Agent, AgentState};
///
/// let motor = steermath::Motor::new(2.0, 8.0, 0.1)?;
/// let mut unit = Agent::new([0.0, 0.0], 0.5, motor);
/// unit.set_goal([9.0, 0.0]);
/// let saved = (unit.position, unit.velocity, unit.goal, unit.state.to_bits());
///
/// let mut loaded = Agent::new(saved.0, 0.5, motor);
/// (loaded.velocity, loaded.goal) = (saved.1, saved.2);
/// loaded.state = AgentState::from_bits(saved.3)?;
/// assert_eq!(loaded, unit);
/// # Ok::<(), steermath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AgentState {
    /// The goal that the other fields refer to, because the user may assign another at any time.
    goal: Option<[f32; 3]>,
    /// The length of the route to the goal, unless that is the straight line.
    pub(super) route_length: Option<f32>,
    /// Whether a step has been taken since the route was set.
    is_route_used: bool,
    /// Identifies a flow field with several goals, whose followers are one group. It is 0 for none.
    pub(super) field_id: u16,
    /// Whether the agent has reported arrival at this goal, even if it has been displaced since.
    pub(super) has_arrived_once: bool,
    pub(super) progress: Progress,
    pub(super) is_knocked_back: bool,
    /// See `impulses.rs`.
    pub(super) is_pinned: bool,
    /// It is 0 unless the last batch step left the agent at rest. See `batch/rest.rs`.
    pub(super) rest: u32,
}

impl AgentState {
    /// Returns the state as integers, for saving it without serde.
    #[must_use]
    pub fn to_bits(self) -> [u32; 16] {
        let tag = (u32::from(self.goal.is_some()) * HAS_GOAL)
            | (u32::from(self.route_length.is_some()) * HAS_ROUTE)
            | (u32::from(self.has_arrived_once) * HAS_ARRIVED_ONCE)
            | (u32::from(self.is_route_used) * IS_ROUTE_USED)
            | (u32::from(self.is_knocked_back) * IS_KNOCKED_BACK)
            | (u32::from(self.is_pinned) * IS_PINNED)
            | (u32::from(self.field_id) << 16);
        let [x, y, z] = self.goal.unwrap_or_default().map(f32::to_bits);
        let route_length = self.route_length.unwrap_or_default().to_bits();
        let [a, b, c, d, e, f] = self.progress.bits_in(0);
        // The spare elements let a later release add state without changing the format.
        [tag, x, y, z, route_length, a, b, c, d, e, f, self.rest, 0, 0, 0, 0]
    }

    /// Restores a state from [`to_bits`](Self::to_bits).
    ///
    /// # Errors
    /// Returns an error if no state has these bits, for example if they hold a non-finite number.
    pub fn from_bits(bits: [u32; 16]) -> Result<Self, Error> {
        let [tag, x, y, z, route_length, progress @ .., rest, _, _, _, _] = bits;
        let goal = VecN([x, y, z].map(f32::from_bits)).finite_or_zero();
        let route_length = sanitize::speed(f32::from_bits(route_length));
        let state = Self {
            goal: (tag & HAS_GOAL != 0).then_some(goal.0),
            route_length: (tag & HAS_ROUTE != 0).then_some(route_length),
            is_route_used: tag & IS_ROUTE_USED != 0,
            field_id: (tag >> 16) as u16,
            has_arrived_once: tag & HAS_ARRIVED_ONCE != 0,
            progress: Progress::from_bits(progress).clamped(),
            is_knocked_back: tag & IS_KNOCKED_BACK != 0,
            is_pinned: tag & IS_PINNED != 0,
            rest: if rest & IS_AT_REST != 0 { rest } else { 0 },
        };
        require!(state.to_bits() == bits, "AgentState: `bits` must come from `to_bits`");
        Ok(state)
    }

    pub(super) fn set_route(&mut self, length: Option<f32>, field_id: u16) {
        (self.route_length, self.field_id) = (length.map(sanitize::speed), field_id);
        self.is_route_used = false;
    }

    /// Forgets a route that the user has stopped renewing. It lasts for one more step, because
    /// agents that step in place read it after its owner has moved.
    #[inline]
    pub(super) fn age_route(&mut self) {
        if self.is_route_used {
            self.set_route(None, 0);
        }
        self.is_route_used = self.route_length.is_some();
    }

    /// Returns the state of an agent with this radius whose goal is now `goal`, which is finite.
    /// Returns `None` if that is this state.
    #[inline(always)]
    pub(super) fn for_goal(&self, goal: Option<VecN<3>>, radius: f32) -> Option<Self> {
        (self.goal != goal.map(|goal| goal.0)).then(|| self.for_new_goal(goal, radius))
    }

    /// A goal that has moved by more than the radius is a new order. A smaller move only lowers
    /// `settled`, so that a cluster can follow a slow target.
    #[inline(never)]
    fn for_new_goal(self, goal: Option<VecN<3>>, radius: f32) -> Self {
        let moved = self.goal.zip(goal).map(|(old, new)| Polar::between(VecN(old), new).length);
        let Progress { settled, deadlock, yield_time, .. } = self.progress;
        let (progress, has_arrived_once) = match moved {
            Some(moved) if moved <= GOAL_TOLERANCE * radius => return self,
            Some(moved) if moved <= radius => {
                let settled = max(0.0, settled - 0.5 * moved / radius);
                (Progress { settled, ..self.progress }, self.has_arrived_once && settled > 0.0)
            }
            _ => (Progress { deadlock, yield_time, ..Progress::default() }, false),
        };
        let mut next = Self { goal: goal.map(|goal| goal.0), has_arrived_once, progress, ..self };
        next.set_route(None, 0);
        next
    }
}
