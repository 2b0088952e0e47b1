//! Decides when an agent has arrived.
//!
//! The agents of a group that have reached their goal form a *cluster*. It begins with the agent on
//! the goal, and grows by contact: every other member needs a close member with a shorter route,
//! its *link*. So a cluster cannot exist away from its goal, and a part that is cut off walks on.
//!
//! An agent with a link joins if it is inside the cluster already, or if it has stopped getting
//! nearer. Until then it pushes on, and the cluster makes room for it (see `backlog.rs`).

use super::pair::{ClosePair, Pair};
use super::progress::{ARRIVED, ASLEEP, JOINED, LEADER_ASLEEP, RESTING};
use super::scales::Scales;
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::math::{Lanes, VecN, clamp01, max, min};

// All times are in the unit of `scales.rs`. In these, `settled` changes by 1.
const TIME_TO_JOIN: f32 = 3.0;
const TIME_TO_REST: f32 = 32.0;
const TIME_TO_SLEEP: f32 = 24.0;
const TIME_TO_LEAVE: f32 = 20.0;
/// An agent that gets no nearer for this long joins the cluster where it is.
const PATIENCE: f32 = 60.0;

// These speeds are fractions of the cruise speed.
/// An agent that advances more slowly than this is waiting.
const WAITING_SPEED: f32 = 0.1;
/// An agent comes to rest only below this speed.
const RESTING_SPEED: f32 = 0.2;
/// An agent falls asleep below this speed, and wakes above it.
const SLEEPING_SPEED: f32 = 0.05;
/// An agent with no link has left its place above this speed. Making room is slower.
const LEAVING_SPEED: f32 = 0.85;

/// The agent that leads a cluster tries to get within this many radii of the goal.
const GOAL_RANGE: f32 = 0.5;
/// What the cluster's radius loses per unit of distance as it is passed on, so that an outdated
/// value fades.
const RADIUS_LOSS: f32 = 0.1;
/// An agent within this many radii of a wall may be in a door. If it joined the cluster there, the
/// queue behind it would stay outside.
const DOOR_RANGE: f32 = 6.0;
/// Such an agent counts as inside only if the cluster extends this many radii beyond it. With no
/// such limit, a queue in narrow aisles would push the cluster around in a circle.
const DOOR_DEPTH: f32 = 24.0;

/// An agent moves toward its goal if even its nearest link has a [`ClosePair::nearness`] under this,
/// and so is about to go out of range.
const LINK_NEARNESS: f32 = 0.1;

/// What an agent has learned about its cluster from its close neighbors.
pub(super) struct Arrival<const N: usize, L: Lanes> {
    is_at_target: L::Mask,
    /// Whether any neighbor of another group is on its way.
    is_passed: L::Mask,
    /// Whether any neighbor is in the agent's group.
    has_company: L::Mask,
    /// The offset to the member that is most nearly straight ahead, of those with a shorter route.
    link: VecN<N, L>,
    has_link: L::Mask,
    /// The greatest [`ClosePair::nearness`] among the members with a shorter route.
    link_nearness: L,
    /// The agent's desired speed toward its link.
    alignment: L,
    /// The largest `settled` among the neighbors of the group with a longer route.
    settled_behind: L,
    cluster_radius: L,
}

impl<const N: usize, L: Lanes> Arrival<N, L> {
    #[inline(always)]
    pub(super) fn new(zero: L) -> Self {
        let no = zero.splat_mask(false);
        Self {
            is_at_target: no,
            is_passed: no,
            has_company: no,
            link: VecN::zero(zero),
            has_link: no,
            link_nearness: zero,
            alignment: zero,
            settled_behind: zero,
            cluster_radius: zero,
        }
    }

    #[inline(always)]
    pub(super) fn add_outsider(&mut self, &ClosePair { pair, lanes, .. }: &ClosePair<N, L>) {
        let is_on_its_way = (pair.other.urgency * pair.other.desired_speed).is_above(0.0);
        self.is_at_target = self.is_at_target | lanes & pair.is_target();
        self.is_passed = self.is_passed | lanes & is_on_its_way;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_group_member(&mut self, close: &ClosePair<N, L>) {
        let ClosePair { pair, lanes, nearness, .. } = *close;
        let Pair { own, other, toward, distance, .. } = *pair;
        let (theirs, alignment) = (&other.progress, toward.dot(own.desired));
        self.has_company = self.has_company | lanes;
        let cluster_radius = theirs.cluster_radius - distance * RADIUS_LOSS;
        self.cluster_radius = max(self.cluster_radius, cluster_radius.masked(lanes));
        let is_ahead = pair.is_other_ahead();
        self.settled_behind = max(self.settled_behind, theirs.settled.masked(lanes & !is_ahead));
        let is_straighter = !self.has_link | self.alignment.less_than(alignment);
        let can_link = lanes & is_ahead & theirs.has_joined();
        self.link_nearness = max(self.link_nearness, nearness.masked(can_link));
        let is_link = can_link & is_straighter;
        self.link.assign(is_link, toward * distance);
        self.alignment.assign(is_link, alignment);
        self.has_link = self.has_link | is_link;
    }

    /// Tests whether the agent could get nearer without passing a member of its cluster. It then
    /// pushes on the others, so that one agent ends up on the goal itself.
    #[inline(always)]
    pub(super) fn leads(&self) -> L::Mask {
        !(self.has_link | self.is_at_target)
    }

    /// Returns how hard the agent pushes so as not to lose its last link, from 0 to 1. Without this
    /// hysteresis, a link that is barely in range would be lost and regained forever.
    #[inline(always)]
    pub(super) fn holding_on(&self) -> L {
        clamp01((self.link_nearness / LINK_NEARNESS).complement())
            .masked(self.has_link & !self.is_at_target)
    }

    /// Returns the fraction of its desired velocity that the agent still follows. One that is alone
    /// never sleeps, so that it returns to its exact place.
    #[inline(always)]
    pub(super) fn wakefulness(&self, own: &StepState<N, L>) -> L {
        let in_company = max(clamp01(self.asleep(own) - own.progress.settled), self.holding_on());
        L::select(self.has_company, in_company, in_company.splat(1.0))
    }

    /// Returns the value of `settled` at which the agent is asleep.
    #[inline(always)]
    fn asleep(&self, own: &StepState<N, L>) -> L {
        let is_short_of_goal = self.leads() & (own.radius * GOAL_RANGE).less_than(own.route_length);
        L::select(is_short_of_goal, own.radius.splat(LEADER_ASLEEP), own.radius.splat(ASLEEP))
    }

    /// Returns the next `cluster_radius`, given the next `settled`.
    #[inline(always)]
    pub(super) fn cluster_radius(&self, own: &StepState<N, L>, settled: L) -> L {
        max(own.route_length, self.cluster_radius).masked(settled.reaches(JOINED))
    }

    /// Returns the next `settled`. `room` tells how much room the agent is making, from 0 to 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn settled(
        &self,
        own: &StepState<N, L>,
        scales: &Scales<L>,
        room: L,
        walls: Option<&NearWalls<N, L>>,
    ) -> L {
        let (settled, elapsed) = (own.progress.settled, scales.elapsed);
        let can_settle = own.has_goal() & !has_route_jumped(own);
        if !L::any(can_settle) {
            return settled.splat(0.0);
        }
        let (joined, arrived) = (settled.splat(JOINED), settled.splat(ARRIVED));
        let resting = settled.splat(RESTING);
        // In a cluster, the goal may lie in the gap between several agents.
        let goal_range = own.radius * (clamp01(settled) + 1.0) + scales.margin;
        let is_at_goal = own.route_length.less_than(goal_range) | self.is_at_target;
        let is_in_place = is_at_goal | self.has_link & own.progress.has_joined();
        let is_in_place = is_in_place | self.may_join(own, self.has_link & !is_in_place, walls);
        let speed = own.velocity.polar().length / scales.cruise_speed;

        // Gaps open while a cluster makes room, and they must not break it up.
        let limit = L::select(speed.is_above(LEAVING_SPEED), joined, resting);
        let mut next = min(settled, limit) - room.complement() * elapsed / TIME_TO_LEAVE;
        if L::any(is_in_place) {
            // An agent at the edge may yet get nearer, so it reports arrival only after standing
            // still.
            let certain =
                L::select(is_at_goal | self.settled_behind.reaches(ARRIVED), arrived, joined);
            let joining = min(certain, settled + elapsed / TIME_TO_JOIN);
            let slowing =
                settled + clamp01((speed / RESTING_SPEED).complement()) * elapsed / TIME_TO_REST;
            let stillness = max(speed.splat(-4.0), (speed / SLEEPING_SPEED).complement());
            // An agent that has led in vain stays asleep, or two could take turns forever.
            let sleeping = min(
                max(self.asleep(own), settled),
                max(resting, settled + stillness * elapsed / TIME_TO_SLEEP),
            );
            let undisturbed = L::select(settled.is_below(RESTING), slowing, sleeping);
            // After it has been pushed aside, the cluster must become round again.
            let is_pushed_aside = self.is_passed & speed.is_above(RESTING_SPEED);
            let after_joining = L::select(is_pushed_aside, min(settled, arrived), undisturbed);
            let in_place = L::select(settled.less_than(certain), joining, after_joining);
            next = L::select(is_in_place, in_place, next);
        }
        next.masked(can_settle)
    }

    /// Returns those of `lanes` in which the agent may join the cluster through its link.
    #[inline(always)]
    fn may_join(
        &self,
        own: &StepState<N, L>,
        lanes: L::Mask,
        walls: Option<&NearWalls<N, L>>,
    ) -> L::Mask {
        let (lanes, depth) = (lanes & !own.is_giving_way(), self.cluster_radius - own.route_length);
        let is_certain = own.progress.waited.reaches(1.0)
            | self.settled_behind.reaches(JOINED)
            | (own.radius * DOOR_DEPTH).less_than(depth);
        let mut joins = lanes & (is_certain | depth.is_above(0.0));
        if let Some(walls) = walls
            && L::any(joins)
        {
            joins = joins & !walls.is_within(joins & !is_certain, own.radius * DOOR_RANGE);
            joins = joins & !walls.hide(joins, self.link);
        }
        joins
    }
}

/// Returns the next `waited`. It falls while the agent advances, so that swaying adds up to nothing.
#[inline(always)]
pub(super) fn waited<const N: usize, L: Lanes>(own: &StepState<N, L>, scales: &Scales<L>) -> L {
    let advance = own.forward_speed() / (scales.cruise_speed * WAITING_SPEED);
    let stall = min(advance.complement(), advance.splat(2.0));
    let is_on_its_way =
        !own.progress.has_joined() & (own.has_goal() | own.desired_speed.is_above(0.0));
    own.progress.waited + (stall * scales.elapsed / PATIENCE).masked(is_on_its_way)
}

/// Tests whether a member of a cluster is suddenly far outside it. It may have been teleported,
/// or a door may have opened a route to a goal that it could not reach.
#[inline(always)]
fn has_route_jumped<const N: usize, L: Lanes>(own: &StepState<N, L>) -> L::Mask {
    let limit = own.progress.cluster_radius * 2.0 + own.radius * 8.0;
    own.progress.has_joined() & limit.less_than(own.route_length)
}
