//! Decides when an agent has arrived.
//!
//! The agents of a group that have reached their goal form a *cluster*. It begins with the agent on
//! the goal, and grows by contact: every other member needs a close member with a shorter route,
//! its *link*. So a cluster cannot exist away from its goal, and a part that is cut off walks on.
//!
//! An agent with a link joins if it is inside the cluster already, or if it has stopped getting
//! nearer. Until then it pushes on, and the cluster makes room for it (see `backlog.rs`).

use super::pair::Pair;
use super::progress::{ARRIVED, ASLEEP, JOINED, LEADER_ASLEEP, RESTING};
use super::scales::Scales;
use super::step_state::StepState;
use crate::math::{VecN, clamp01, max, min};
use crate::walls::query::adapter::WallQuery;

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

/// What an agent has learned about its cluster from its close neighbors.
pub(super) struct Arrival<const N: usize> {
    is_at_target: bool,
    /// Whether any neighbor of another group is on its way.
    is_passed: bool,
    /// Whether any neighbor is in the agent's group.
    has_company: bool,
    /// Of the members with a shorter route, the one that is most nearly straight ahead.
    link: Option<Link<N>>,
    /// The largest `settled` among the neighbors of the group with a longer route.
    settled_behind: f32,
    cluster_radius: f32,
}

#[derive(Clone, Copy)]
struct Link<const N: usize> {
    offset: VecN<N>,
    /// The agent's desired speed toward this neighbor.
    alignment: f32,
}

impl<const N: usize> Arrival<N> {
    pub(super) const NONE: Self = Self {
        is_at_target: false,
        is_passed: false,
        has_company: false,
        link: None,
        settled_behind: 0.0,
        cluster_radius: 0.0,
    };

    #[inline]
    pub(super) fn add_outsider(&mut self, pair: &Pair<N>) {
        self.is_at_target |= pair.is_target();
        self.is_passed |= pair.other.urgency * pair.other.desired_speed > 0.0;
    }

    #[inline]
    pub(super) fn add_group_member(&mut self, pair: &Pair<N>) {
        let Pair { own, other, toward, distance, .. } = *pair;
        let (theirs, alignment) = (other.progress, toward.dot(own.desired));
        self.has_company = true;
        self.cluster_radius =
            max(self.cluster_radius, theirs.cluster_radius - RADIUS_LOSS * distance);
        if !pair.is_other_ahead() {
            self.settled_behind = max(self.settled_behind, theirs.settled);
        } else if theirs.settled >= JOINED && self.link.is_none_or(|it| alignment > it.alignment) {
            self.link = Some(Link { offset: toward * distance, alignment });
        }
    }

    /// Returns whether the agent could get nearer without passing a member of its cluster. It then
    /// pushes on the others, so that one agent ends up on the goal itself.
    #[inline]
    pub(super) fn leads(&self) -> bool {
        self.link.is_none() && !self.is_at_target
    }

    /// Returns the fraction of its desired velocity that the agent still follows. One that is alone
    /// never sleeps, so that it returns to its exact place.
    #[inline]
    pub(super) fn wakefulness(&self, own: &StepState<N>) -> f32 {
        if self.has_company { clamp01(self.asleep(own) - own.progress.settled) } else { 1.0 }
    }

    /// Returns the value of `settled` at which the agent is asleep.
    #[inline]
    fn asleep(&self, own: &StepState<N>) -> f32 {
        let is_short_of_goal = self.leads() && own.route_length > GOAL_RANGE * own.radius;
        if is_short_of_goal { LEADER_ASLEEP } else { ASLEEP }
    }

    /// Returns the next `cluster_radius`, given the next `settled`.
    #[inline]
    pub(super) fn cluster_radius(&self, own: &StepState<N>, settled: f32) -> f32 {
        if settled >= JOINED { max(own.route_length, self.cluster_radius) } else { 0.0 }
    }

    /// Returns the next `settled`. `room` tells how much room the agent is making, from 0 to 1.
    #[inline]
    pub(super) fn settled(
        &self,
        own: &StepState<N>,
        scales: &Scales,
        room: f32,
        walls: Option<&dyn WallQuery>,
    ) -> f32 {
        let (settled, elapsed) = (own.progress.settled, scales.elapsed);
        if !own.has_goal() || has_route_jumped(own) {
            return 0.0;
        }
        // In a cluster, the goal may lie in the gap between several agents.
        let goal_range = own.radius * (1.0 + clamp01(settled)) + scales.margin;
        let is_at_goal = own.route_length < goal_range || self.is_at_target;
        let speed = own.velocity.polar().length / scales.cruise_speed;
        let is_linked = |link| settled >= JOINED || self.may_join(own, link, scales, walls);
        if !(is_at_goal || self.link.is_some_and(is_linked)) {
            // Gaps open while a cluster makes room, and they must not break it up.
            let limit = if speed > LEAVING_SPEED { JOINED } else { RESTING };
            return min(settled, limit) - (1.0 - room) * elapsed / TIME_TO_LEAVE;
        }

        // An agent at the edge may yet get nearer, so it reports arrival only after standing still.
        let certain = if is_at_goal || self.settled_behind >= ARRIVED { ARRIVED } else { JOINED };
        if settled < certain {
            min(certain, settled + elapsed / TIME_TO_JOIN)
        } else if self.is_passed && speed > RESTING_SPEED {
            // It is being pushed aside, so the cluster must become round again afterward.
            min(settled, ARRIVED)
        } else if settled < RESTING {
            settled + clamp01(1.0 - speed / RESTING_SPEED) * elapsed / TIME_TO_REST
        } else {
            let stillness = max(-4.0, 1.0 - speed / SLEEPING_SPEED);
            // An agent that has led in vain stays asleep, or two could take turns forever.
            min(
                max(self.asleep(own), settled),
                max(RESTING, settled + stillness * elapsed / TIME_TO_SLEEP),
            )
        }
    }

    fn may_join(
        &self,
        own: &StepState<N>,
        link: Link<N>,
        scales: &Scales,
        walls: Option<&dyn WallQuery>,
    ) -> bool {
        let (body, depth) = (own.query_body(scales.dt), self.cluster_radius - own.route_length);
        let is_near =
            |walls: &dyn WallQuery| walls.nearest_wall(&body, DOOR_RANGE * own.radius).is_some();
        let is_behind = |walls: &dyn WallQuery| walls.hides(&body, link.offset.resized());
        let is_inside = || {
            self.settled_behind >= JOINED
                || depth > DOOR_DEPTH * own.radius
                || depth > 0.0 && !walls.is_some_and(is_near)
        };
        !own.is_giving_way()
            && (own.progress.waited >= 1.0 || is_inside())
            && !walls.is_some_and(is_behind)
    }
}

/// Returns the next `waited`. It falls while the agent advances, so that swaying adds up to nothing.
#[inline]
pub(super) fn waited<const N: usize>(own: &StepState<N>, scales: &Scales) -> f32 {
    let stall = min(1.0 - own.forward_speed() / (WAITING_SPEED * scales.cruise_speed), 2.0);
    let is_on_its_way =
        own.progress.settled < JOINED && (own.has_goal() || own.desired_speed > 0.0);
    own.progress.waited + if is_on_its_way { stall * scales.elapsed / PATIENCE } else { 0.0 }
}

/// Returns whether a member of a cluster is suddenly far outside it. It may have been teleported,
/// or a door may have opened a route to a goal that it could not reach.
#[inline]
fn has_route_jumped<const N: usize>(own: &StepState<N>) -> bool {
    own.progress.settled >= JOINED
        && own.route_length > 2.0 * own.progress.cluster_radius + 8.0 * own.radius
}
