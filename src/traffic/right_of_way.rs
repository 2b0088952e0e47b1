//! The right-of-way rules for close neighbors, which decide who goes first and who yields. They are
//! heuristics, and guarantee nothing.

use super::state::{Pair, StepState};
use crate::math::{FeasibleRegion, HalfPlane, VecN, clamp01, max, min, nearest_within};

/// This vector breaks ties in right of way. It is not perpendicular to any axis or diagonal, so
/// symmetric layouts also resolve. If it were longer, an agent that only holds its position could
/// block a slow agent permanently.
const TIE_BREAK: VecN<3> = VecN([0.2, 0.15, 0.075]);
/// An agent counts as blocked if it moves at less than this fraction of its desired speed.
const BLOCKED_FRACTION: f32 = 0.25;
/// Two agents whose desired speeds are far below this value both count as idle.
const IDLE_SPEED: f32 = 1e-18;

/// The combined effect of the right-of-way rules on one agent.
pub(super) struct RightOfWay<const N: usize> {
    /// The velocities that do not push into a neighbor. Walls are left out, because a door with
    /// two-way traffic would otherwise deadlock.
    region: FeasibleRegion<N, 6>,
    /// The velocity with which the agent backs away, in units of the cruise speed.
    retreat: VecN<N>,
    /// The deepest intrusion into the agent's margin, weighted by how much it yields to that
    /// neighbor. It ranges from 0 to 1.
    intrusion: f32,
    margin: f32,
    cruise_speed: f32,
    /// The allowed closing speed per unit of gap beyond the margin.
    closing_rate: f32,
    /// The gap below which a neighbor affects the rules.
    pub(super) range: f32,
}

/// Returns the gap below which a neighbor affects the rules.
#[inline]
pub(super) fn range(margin: f32, cruise_speed: f32, dt: f32) -> f32 {
    margin + max(2.0 * margin, cruise_speed * dt)
}

impl<const N: usize> RightOfWay<N> {
    #[inline]
    pub(super) fn new(margin: f32, cruise_speed: f32, dt: f32) -> Self {
        Self {
            region: FeasibleRegion::new(cruise_speed),
            retreat: VecN::ZERO,
            intrusion: 0.0,
            margin,
            cruise_speed,
            closing_rate: min(cruise_speed / (2.0 * margin), 1.0 / dt),
            range: range(margin, cruise_speed, dt),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: &Pair<N>) {
        let Pair { toward, gap, other, .. } = *pair;
        if gap >= self.range {
            return;
        }
        let yield_fraction = yield_fraction(pair);
        let follow = (gap - self.margin) * self.closing_rate + other.velocity.dot(toward);
        // The agent with the right of way creeps into the margin, which makes the other back away.
        let creep = max(0.0, 1.0 - 2.0 * yield_fraction) * self.cruise_speed / 4.0;
        self.region.add(HalfPlane { normal: toward, bound: max(0.0, follow) + creep });

        let depth = yield_fraction * clamp01(1.0 - gap / self.margin);
        self.retreat = self.retreat - toward * depth;
        self.intrusion = max(self.intrusion, depth);
    }

    /// Returns the desired velocity after the rules have adjusted it. `separation` is an extra
    /// velocity away from coincident neighbors, in units of the cruise speed.
    #[inline]
    pub(super) fn adjusted_velocity(
        &self,
        own: &StepState<N>,
        sidestep: VecN<N>,
        separation: VecN<N>,
    ) -> VecN<N> {
        // A blocked agent goes straight ahead. Otherwise two opposing queues, each pressed against
        // its right-hand door post, would wait for each other permanently.
        let (speed, blocked_speed) =
            (own.velocity.polar().length, BLOCKED_FRACTION * own.desired_speed);
        let sidestep =
            if speed < blocked_speed { sidestep * (speed / blocked_speed) } else { sidestep };
        // A yielding agent backs away when a neighbor enters its margin. Otherwise a party can jam
        // a doorway permanently.
        let target = (own.desired * (1.0 - 3.0 * self.intrusion) + sidestep)
            .finite_or_zero()
            .truncated(self.cruise_speed);
        let constrained =
            nearest_within(self.region.planes(), self.region.radius, target).unwrap_or(VecN::ZERO);
        (constrained + (self.retreat + separation) * self.cruise_speed)
            .finite_or_zero()
            .truncated(self.cruise_speed)
    }
}

/// Returns the fraction of the yielding that falls to this agent, from 0 to 1. The fractions of a
/// pair add up to 1, unless one of the agents never yields.
#[inline]
fn yield_fraction<const N: usize>(pair: &Pair<N>) -> f32 {
    let higher_speed = max(IDLE_SPEED, max(pair.own.desired_speed, pair.other.desired_speed));
    let ((own, own_length), (other, other_length)) =
        (normalized_desired(pair.own, higher_speed), normalized_desired(pair.other, higher_speed));
    let behind = 2.0 * pair.toward.dot(own + other);
    // Agents that share a goal would never come to rest if they made way for each other.
    let idle_bias = if pair.same_goal() { 0.0 } else { 4.0 * (other_length - own_length) };
    let min_fraction = f32::from(pair.other.never_yields);
    max(min_fraction, min(0.5 + behind + idle_bias + TIE_BREAK.resized().dot(other - own), 1.0))
}

/// Returns the desired velocity scaled to a length of at most 1, and that length. The length
/// reaches 1 at two thirds of the pair's higher desired speed, because a slow agent would otherwise
/// always yield.
#[inline]
fn normalized_desired<const N: usize>(state: &StepState<N>, higher_speed: f32) -> (VecN<N>, f32) {
    let scale = 1.0 / max(higher_speed * (2.0 / 3.0), state.desired_speed);
    (state.desired * scale, state.desired_speed * scale)
}
