//! Combines the rules that adjust an agent's desired velocity. They are heuristics, and guarantee
//! nothing.
//!
//! | file | rule |
//! |---|---|
//! | `sidestep.rs` | Steer around distant neighbors, and keep right. |
//! | `obstacles.rs` | Steer around rows of agents that cannot move. |
//! | `near_walls.rs` | Slide past others along a wall, do not drift along it, and leave a wedge. |
//! | `right_of_way.rs` | Decide which of two close neighbors yields. |
//! | `spacing.rs` | Keep the margin. |
//! | `arrival.rs` | Join the cluster at the goal, and come to rest. |
//! | `backlog.rs` | Make room in the cluster for the queue. |
//! | `head_on.rs` | Back out of a deadlock. |

use super::arrival::{self, Arrival};
use super::backlog::Backlog;
use super::head_on::HeadOn;
use super::near_walls::{NearWalls, release};
use super::obstacles::Obstacles;
use super::pair::{Pair, Precedence};
use super::progress::{Progress, RESTING};
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::SidestepSums;
use super::spacing::{Request, Spacing};
use super::step_state::StepState;
use crate::math::{VecN, clamp01, max};
use crate::walls::query::adapter::WallQuery;

/// The sidestep fades out below this fraction of the desired speed. Two opposing queues, each
/// pressed against its right-hand door post, would otherwise wait for each other permanently.
const BLOCKED_FRACTION: f32 = 1.0 / 6.0;

/// What the rules have collected from one agent's neighbors.
pub(super) struct LocalAvoidance<'a, const N: usize> {
    traffic: &'a Traffic,
    own: &'a StepState<N>,
    pub(super) scales: Scales,
    obstacles: Obstacles,
    spacing: Spacing<N>,
    arrival: Arrival<N>,
    backlog: Backlog<N>,
    head_on: HeadOn<N>,
}

impl<'a, const N: usize> LocalAvoidance<'a, N> {
    #[inline]
    pub(super) fn new(traffic: &'a Traffic, own: &'a StepState<N>, scales: Scales) -> Self {
        Self {
            traffic,
            own,
            scales,
            obstacles: Obstacles::NONE,
            spacing: Spacing::new(&scales),
            arrival: Arrival::NONE,
            backlog: Backlog::NONE,
            head_on: HeadOn::NONE,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: &Pair<N>) {
        let scales @ &Scales { margin, range, .. } = &self.scales;
        self.obstacles.add(self.traffic, pair);
        if pair.gap >= range {
            return;
        }
        // The nearness is 0 at the end of the range, and 1 within the margin.
        let (nearness, is_in_group) =
            (clamp01((range - pair.gap) / (range - margin)), pair.is_in_group());
        let precedence = pair.precedence(is_in_group);
        if precedence == Precedence::Own {
            return;
        }
        self.spacing.add(pair, (is_in_group, precedence), nearness, scales);
        if is_in_group {
            self.arrival.add_group_member(pair);
            self.backlog.add_group_member(pair, nearness, scales);
            self.head_on.add_group_member(pair, nearness);
        } else {
            self.arrival.add_outsider(pair);
            self.head_on.add_outsider(pair, nearness);
        }
    }

    /// Returns the velocity to ask of a motor that takes the time `motor_lag` to follow it.
    #[inline]
    pub(super) fn velocity(
        &self,
        sums: &SidestepSums<N>,
        motor_lag: f32,
        walls: Option<&dyn WallQuery>,
    ) -> VecN<N> {
        let Self { own, ref scales, .. } = *self;
        let blend = |from: VecN<N>, to: VecN<N>, weight: f32| from + (to - from) * weight;
        let wakefulness = self.arrival.wakefulness(own);
        let mut velocity = own.desired * (wakefulness - self.spacing.back_off(own));
        let (room, retreat) = (self.backlog.room(own), own.progress.retreat());
        if room > 0.0 {
            velocity = blend(velocity, self.backlog.velocity(scales), room);
        }
        if retreat > 0.0 {
            velocity = blend(velocity, self.head_on.velocity(own, scales), retreat);
        }
        velocity =
            (velocity + self.sidestep(sums, walls)).finite_or_zero().truncated(scales.cruise_speed);
        let squeeze = self.spacing.squeeze;
        let squeezed = walls.filter(|_| !squeeze.is_zero()).map(|walls| self.near(walls));
        if let Some(way_out) = squeezed.as_ref().and_then(|it| it.way_out_of_wedge(squeeze)) {
            velocity = blend(velocity, way_out.direction * scales.cruise_speed, way_out.length);
        }

        // Agents that have just joined a cluster push on the rest, which makes it round.
        let rounding =
            max(clamp01(RESTING - own.progress.settled), f32::from(self.arrival.leads()));
        let making_way = max(room, retreat);
        let request =
            Request { velocity, pushing: max(making_way, rounding), friction: 1.0 - making_way };
        let velocity = self.spacing.velocity(own, &request, motor_lag, scales);
        let jammed = squeezed.filter(|_| own.progress.waited >= 1.0 && own.urgency > 0.0);
        jammed.map_or(velocity, |it| velocity + it.buckling(scales.cruise_speed))
    }

    /// Returns what to add to the desired velocity to steer around distant neighbors.
    #[inline]
    fn sidestep(&self, sums: &SidestepSums<N>, walls: Option<&dyn WallQuery>) -> VecN<N> {
        let own = self.own;
        if !self.obstacles.is_empty()
            && let Some(detour) = self.obstacles.detour(self.traffic, own, &self.scales, walls)
        {
            return detour;
        }
        let drift = walls
            .filter(|_| !sums.around_queue.is_zero())
            .and_then(|walls| self.near(walls).drift(own.desired * own.urgency - sums.pressing));
        let sidestep = sums.total - sums.around_queue * drift.unwrap_or(0.0);
        let (speed, blocked_speed) =
            (own.velocity.polar().length, BLOCKED_FRACTION * own.desired_speed);
        let faded =
            if speed < blocked_speed { sidestep * (speed / blocked_speed) } else { sidestep };
        if sums.pressing.is_zero() { faded } else { faded + release(sums.pressing, sidestep) }
    }

    #[inline]
    fn near<'b>(&'b self, walls: &'b dyn WallQuery) -> NearWalls<'b, N> {
        NearWalls { traffic: self.traffic, own: self.own, walls, dt: self.scales.dt }
    }

    /// Returns the agent's progress after this step.
    #[inline]
    pub(super) fn progress(&self, walls: Option<&dyn WallQuery>) -> Progress {
        let Self { own, ref scales, .. } = *self;
        let settled = self.arrival.settled(own, scales, self.backlog.room(own), walls);
        let (deadlock, yield_time) = self.head_on.next(own, scales);
        let next = Progress {
            settled,
            waited: arrival::waited(own, scales),
            cluster_radius: self.arrival.cluster_radius(own, settled),
            backlog: self.backlog.next(own),
            deadlock,
            yield_time,
        };
        next.clamped()
    }
}
