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
use super::near_walls::release;
use super::obstacles::Obstacles;
use super::pair::{ClosePair, Pair};
use super::progress::{Progress, RESTING};
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::SidestepSums;
use super::spacing::{Request, Spacing};
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::math::{Lanes, VecN, clamp01, max, vectorized};

/// The sidestep fades out below this fraction of the desired speed. Two opposing queues, each
/// pressed against its right-hand door post, would otherwise wait for each other permanently.
const BLOCKED_FRACTION: f32 = 1.0 / 6.0;

/// What the rules have collected from the neighbors of the agent in each lane.
pub(super) struct LocalAvoidance<'a, const N: usize, L: Lanes> {
    traffic: &'a Traffic,
    own: &'a StepState<N, L>,
    pub(super) scales: Scales<L>,
    obstacles: Obstacles<N, L>,
    spacing: Spacing<N, L>,
    arrival: Arrival<N, L>,
    backlog: Backlog<N, L>,
    head_on: HeadOn<N, L>,
}

impl<'a, const N: usize, L: Lanes> LocalAvoidance<'a, N, L> {
    #[inline(always)]
    pub(super) fn new(
        traffic: &'a Traffic,
        own: &'a StepState<N, L>,
        scales: Scales<L>,
        walls: Option<&NearWalls<N, L>>,
    ) -> Self {
        let zero = own.radius.splat(0.0);
        let is_at_wall = match walls {
            Some(walls) => walls.nearest.length.is_below(2.0 * scales.margin),
            None => zero.splat_mask(false),
        };
        Self {
            traffic,
            own,
            scales,
            obstacles: Obstacles::new(zero),
            spacing: Spacing::new(&scales),
            arrival: Arrival::new(zero),
            backlog: Backlog::new(zero),
            head_on: HeadOn::new(zero, is_at_wall),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, pair: &Pair<N, L>, lanes: L::Mask) {
        let scales @ &Scales { margin, range, .. } = &self.scales;
        let is_obstacle = lanes & pair.is_obstacle();
        if L::any(is_obstacle) {
            self.obstacles.add(self.traffic, pair, is_obstacle);
        }
        let lanes = lanes & !range.at_most(pair.gap);
        if !L::any(lanes) {
            return;
        }
        let (nearness, is_in_group) =
            (clamp01((range - pair.gap) / (range - margin)), pair.is_in_group());
        let precedence = pair.precedence(is_in_group);
        let lanes = lanes & !precedence.is_own;
        let close = ClosePair { pair, lanes, nearness, is_in_group, precedence };
        self.spacing.add(&close, scales);
        let members = ClosePair { lanes: lanes & is_in_group, ..close };
        if L::any(members.lanes) {
            self.arrival.add_group_member(&members);
            self.backlog.add_group_member(&members, scales);
            self.head_on.add_group_member(&members);
        }
        let outsiders = ClosePair { lanes: lanes & !is_in_group, ..close };
        if L::any(outsiders.lanes) {
            self.arrival.add_outsider(&outsiders);
            self.head_on.add_outsider(&outsiders);
        }
    }

    /// Returns the velocity to ask of a motor that takes the time `motor_lag` to follow it.
    #[inline(never)]
    pub(super) fn velocity(
        &self,
        sums: &SidestepSums<N, L>,
        motor_lag: L,
        walls: Option<&NearWalls<N, L>>,
    ) -> VecN<N, L> {
        let Self { own, ref scales, .. } = *self;
        vectorized!(motor_lag, {
            let wakefulness = self.arrival.wakefulness(own);
            let mut velocity = own.desired * (wakefulness - self.spacing.back_off(own));
            let (room, retreat) = (self.backlog.room(own), own.progress.retreat());
            if L::any(room.is_above(0.0)) {
                velocity = blend(velocity, self.backlog.velocity(scales), room);
            }
            if L::any(retreat.is_above(0.0)) {
                velocity = blend(velocity, self.head_on.velocity(own, scales), retreat);
            }
            velocity = (velocity + self.sidestep(sums, walls)).finite_or_zero();
            velocity = velocity.truncated(scales.cruise_speed);
            let is_squeezed = !self.spacing.squeeze.is_zero();
            if let Some(walls) = walls
                && L::any(is_squeezed)
            {
                let way_out = walls.way_out_of_wedge(self.spacing.squeeze);
                velocity = blend(velocity, way_out.direction * scales.cruise_speed, way_out.length);
            }

            // Agents that have just joined a cluster push on the rest, which makes it round.
            let leading =
                L::select(self.arrival.leads(), room.splat(1.0), self.arrival.holding_on());
            let rounding = max(clamp01(-own.progress.settled + RESTING), leading);
            let making_way = max(room, retreat);
            let (pushing, friction) = (max(making_way, rounding), making_way.complement());
            let request = Request { velocity, pushing, friction };
            velocity = self.spacing.velocity(own, &request, motor_lag, scales);
            let is_jammed =
                is_squeezed & own.progress.waited.reaches(1.0) & own.urgency.is_above(0.0);
            if let Some(walls) = walls
                && L::any(is_jammed)
            {
                let buckled = velocity + walls.buckling(scales.cruise_speed);
                velocity = VecN::select(is_jammed, buckled, velocity);
            }
            velocity
        })
    }

    /// Returns what to add to the desired velocity to steer around distant neighbors.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sidestep(&self, sums: &SidestepSums<N, L>, walls: Option<&NearWalls<N, L>>) -> VecN<N, L> {
        let (own, mut sidestep) = (self.own, sums.total);
        let overtakes = !sums.around_queue.is_zero();
        if let Some(walls) = walls
            && L::any(overtakes)
        {
            let drift = walls.drift(overtakes, own.desired * own.urgency - sums.pressing);
            sidestep = sidestep - (sums.around_queue * drift).masked(overtakes);
        }
        let (speed, blocked_speed) =
            (own.velocity.polar().length, own.desired_speed * BLOCKED_FRACTION);
        let is_blocked = speed.less_than(blocked_speed);
        let mut faded = VecN::select(is_blocked, sidestep * (speed / blocked_speed), sidestep);
        let is_pressing = !sums.pressing.is_zero();
        if L::any(is_pressing) {
            faded = VecN::select(is_pressing, faded + release(sums.pressing, sidestep), faded);
        }
        for lane in L::lanes_in(self.obstacles.lanes()) {
            if let Some(detour) =
                self.obstacles.detour(lane, (self.traffic, &self.scales), own, walls)
            {
                faded.set_lane(lane, detour);
            }
        }
        faded
    }

    /// Returns the agent's progress after this step.
    #[inline(never)]
    pub(super) fn progress(&self, walls: Option<&NearWalls<N, L>>) -> Progress<L> {
        let Self { own, ref scales, .. } = *self;
        vectorized!(own.radius, {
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
        })
    }
}

/// Moves `from` toward `to` by a fraction. It stays exactly as it is where that is zero.
#[inline(always)]
fn blend<const N: usize, L: Lanes>(from: VecN<N, L>, to: VecN<N, L>, weight: L) -> VecN<N, L> {
    VecN::select(weight.is_above(0.0), from + (to - from) * weight, from)
}
