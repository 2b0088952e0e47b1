//! The collision constraints, which turn any preferred velocity into one that causes no contact.
//!
//! An agent's *stopping segment* is the line along which it would brake to a stop, and that segment
//! is reserved for it. A ballistic agent may be stopped at once, so its segment is only one step
//! long. The *skin* is a small extra gap that absorbs rounding error. The code cites these steps of
//! the argument in `docs/explanation/guarantees.md`:
//!
//! 1. Two agents agree on an axis that separates their segments, and each may use less than half of
//!    the gap along it.
//! 2. A velocity is accepted only after a check that it obeys all of these limits and avoids walls.
//! 3. Otherwise the agent brakes in a straight line, which keeps it on its segment.
//! 4. If the segments are already in contact, each agent may use less than half of the gap between
//!    the two bodies instead.

use super::limits::Limits;
use super::pair::Pair;
use super::segments::{separating_axis, square_distance};
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::math::{
    FeasibleRegion, Found, HalfPlane, Lanes, Polar, VecN, max, min, nearest_within, positive_part,
    power_of_two, vectorized,
};
use crate::walls::query::adapter::{Blocked, QueryBody, WallQuery};
use crate::walls::query::slide::MAX_SLIDES;
use crate::walls::wall::SKIN_FRACTION;

/// The skin as a fraction of the lengths in a pair's computation. It covers about 30 rounding
/// errors of the largest length.
pub(super) const SKIN: f32 = power_of_two(-18);
/// The number of neighbor half-planes that are kept. A speed limit replaces the looser ones.
const MAX_NEIGHBORS: usize = 8;

pub(super) struct CollisionConstraints<const N: usize, L: Lanes> {
    /// The velocities that keep the agent within its half of every gap.
    region: FeasibleRegion<N, MAX_NEIGHBORS, L>,
    min_skin: L,
    velocity: VecN<N, L>,
    /// The largest change of velocity that the motor can make in this step.
    max_change: L,
    /// The fraction of the braking velocity that is safe.
    braking_fraction: L,
    may_rest: L::Mask,
    limits: Limits<L>,
    dt: f32,
}

impl<const N: usize, L: Lanes> CollisionConstraints<N, L> {
    #[inline(always)]
    pub(super) fn new(
        own: &StepState<N, L>,
        limits: Limits<L>,
        max_acceleration: L,
        dt: f32,
    ) -> Self {
        // What stops a ballistic agent is an impact, and not its motor.
        let unlimited = max_acceleration.splat(f32::INFINITY);
        Self {
            region: FeasibleRegion::new(limits.speed_bound),
            min_skin: unlimited.splat(f32::MAX),
            velocity: own.velocity,
            max_change: L::select(own.is_ballistic, unlimited, max_acceleration * dt),
            braking_fraction: unlimited.splat(1.0),
            may_rest: own.may_rest(),
            limits,
            dt,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, pair: &Pair<N, L>, lanes: L::Mask) {
        let (&Pair { own, other, gap, .. }, skin) = (pair, skin(pair));
        let mut lanes = lanes & !(own.stop_range + other.stop_range + skin).at_most(gap);
        if !L::any(lanes) {
            return;
        }
        if L::any(lanes & min(own.max_deviation, other.max_deviation).is_finite()) {
            let (offset, radii) = (other.position - own.position, own.radius + other.radius + skin);
            let is_missed =
                misses([offset, own.stop_offset()], own.max_deviation, radii + other.stop_range)
                    | misses(
                        [-offset, other.stop_offset()],
                        other.max_deviation,
                        radii + own.stop_range,
                    );
            lanes = lanes & !is_missed;
        }
        self.min_skin.assign(lanes, min(self.min_skin, skin));
        let overlaps = lanes & gap.less_than(-skin / 8.0);
        // Half-planes between overlapping agents would freeze a pile of them, so the rules of local
        // avoidance separate them instead. Where one of the two ignores those rules, the agent at
        // least goes no deeper.
        let is_blocked = overlaps & (other.is_kinematic | own.is_direct | own.is_ballistic);
        if L::any(is_blocked) {
            self.go_no_deeper(pair.toward, is_blocked);
        }
        if L::any(lanes & !overlaps) {
            self.split_segment_gap(pair, skin, lanes & !overlaps);
        }
    }

    #[cold]
    #[inline(never)]
    fn go_no_deeper(&mut self, toward: VecN<N, L>, lanes: L::Mask) {
        vectorized!(self.min_skin, {
            self.region.add(HalfPlane { normal: toward, bound: self.min_skin.splat(0.0) }, lanes);
            let would_close = lanes & self.braking().dot(toward).is_above(0.0);
            self.braking_fraction = self.braking_fraction.masked(!would_close);
        })
    }

    /// Adds the half-plane of step 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_segment_gap(&mut self, pair: &Pair<N, L>, skin: L, lanes: L::Mask) {
        let (own, other) = (pair.own.stop_offset(), pair.other.stop_offset());
        let has_segments = lanes & !(own.is_zero() & other.is_zero());
        let (mut axis, mut own_extent, mut gap) = (pair.toward, skin.splat(0.0), pair.gap);
        if L::any(has_segments) {
            let offset = pair.other.position - pair.own.position;
            self.stand_still(
                has_segments & !(offset.is_finite() & own.is_finite() & other.is_finite()),
            );
            let (between, is_found) = separating_axis(own, offset, other);
            axis = VecN::select(has_segments & is_found, between, axis);
            own_extent = positive_part(own.dot(axis));
            let extents = own_extent + positive_part(-other.dot(axis));
            let between = offset.dot(axis) - extents - (pair.own.radius + pair.other.radius);
            gap = L::select(has_segments, between, gap);
        }
        // Inside the skin, the bound is negative. Clamping it to zero would let rounding errors
        // close the gap over many steps.
        self.limit(
            axis,
            [own_extent + (positive_part(gap) - skin) / 2.0, self.limits.horizon],
            lanes,
        );
        let are_in_contact = has_segments & !(skin / 8.0).at_most(gap);
        if L::any(are_in_contact) {
            self.split_body_gap([pair.gap, skin], pair.toward, are_in_contact);
        }
    }

    /// Adds the half-plane of step 4. The half-plane of step 1 also stays, because agents would
    /// otherwise leave their segments.
    #[cold]
    #[inline(never)]
    fn split_body_gap(&mut self, [gap, skin]: [L; 2], toward: VecN<N, L>, lanes: L::Mask) {
        vectorized!(gap, {
            let (half, closing) = ((gap - skin) / 2.0, self.braking().dot(toward) * self.dt);
            let shortened = min(self.braking_fraction, positive_part(half / closing));
            let fraction =
                L::select(lanes & closing.is_above(0.0), shortened, self.braking_fraction);
            self.braking_fraction = fraction.masked(!(lanes & gap.less_than(skin / 8.0)));
            self.limit(toward, [half, gap.splat(self.dt)], lanes);
        })
    }

    /// Limits the agent to moving `distance` along `normal` in `time`.
    #[inline(always)]
    fn limit(&mut self, normal: VecN<N, L>, [distance, time]: [L; 2], lanes: L::Mask) {
        self.region.add(HalfPlane { normal, bound: distance / time }, lanes & distance.is_finite());
        self.stand_still(lanes & !distance.is_finite());
    }

    /// Stops the agent where the numbers are out of range. Standing still is always safe.
    #[inline(always)]
    fn stand_still(&mut self, lanes: L::Mask) {
        self.region.radius = self.region.radius.masked(!lanes);
        self.braking_fraction = self.braking_fraction.masked(!lanes);
    }

    /// Returns the velocity after one step of full braking.
    #[inline(never)]
    fn braking(&self) -> VecN<N, L> {
        vectorized!(self.min_skin, { self.velocity - self.velocity.truncated(self.max_change) })
    }

    /// Returns the safe velocity nearest to `preferred`, or a braking velocity if none is found.
    #[inline(never)]
    pub(super) fn safe_velocity(
        &self,
        preferred: VecN<N, L>,
        walls: Option<&NearWalls<N, L>>,
    ) -> VecN<N, L> {
        vectorized!(self.min_skin, {
            let (found, is_found) = self.nearest(self.region.planes(), preferred);
            let (mut velocity, must_brake) = (found, !(is_found & self.is_safe(found)));
            if L::any(must_brake) {
                velocity = VecN::select(must_brake, self.braking() * self.braking_fraction, found);
            }
            let Some(near) = walls else { return velocity };
            let needs_query = must_brake
                | near.may_block([found * self.limits.horizon, preferred.times(self.dt)]);
            for lane in L::lanes_in(needs_query) {
                let (body, found) = (near.own.query_body(lane, self.dt), found.lane(lane));
                let found = L::is_set(is_found, lane).then_some(found);
                let exact =
                    self.lane(lane).among_walls(near.walls, &body, preferred.lane(lane), found);
                velocity.set_lane(lane, exact);
            }
            velocity
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lane(&self, lane: usize) -> CollisionConstraints<N, f32> {
        let Limits { cruise_speed, speed_bound, horizon } = &self.limits;
        CollisionConstraints {
            region: self.region.lane(lane),
            min_skin: self.min_skin.lane(lane),
            velocity: self.velocity.lane(lane),
            max_change: self.max_change.lane(lane),
            braking_fraction: self.braking_fraction.lane(lane),
            may_rest: L::is_set(self.may_rest, lane),
            limits: Limits {
                cruise_speed: cruise_speed.lane(lane),
                speed_bound: speed_bound.lane(lane),
                horizon: horizon.lane(lane),
            },
            dt: self.dt,
        }
    }

    /// Returns the velocity nearest to `preferred` that the motor can reach and that obeys the
    /// half-planes, at least approximately.
    #[inline(never)]
    fn nearest(&self, planes: &[HalfPlane<N, L>], preferred: VecN<N, L>) -> Found<N, L> {
        vectorized!(self.min_skin, {
            let mut is_found = self.region.inner_radius().equals(self.limits.speed_bound);
            for plane in planes {
                is_found = is_found & plane.slack(preferred).reaches(0.0);
            }
            let mut velocity = preferred;
            // An agent inside the skins of two neighbors may have no feasible velocity. The second
            // attempt allows it to stay still, and step 2 checks whether that is safe.
            for min_bound in [-f32::MAX, 0.0] {
                if !L::all(is_found) {
                    let (solved, is_solved) = self.solve(planes, preferred, min_bound);
                    (velocity, is_found) =
                        (VecN::select(is_found, velocity, solved), is_found | is_solved);
                }
            }
            (velocity, is_found)
        })
    }

    #[inline(never)]
    fn solve(
        &self,
        planes: &[HalfPlane<N, L>],
        preferred: VecN<N, L>,
        min_bound: f32,
    ) -> Found<N, L> {
        vectorized!(self.min_skin, {
            // A motor that can reverse the velocity in one step imposes no limit.
            let is_limited = (self.max_change / 2.0).less_than(self.limits.speed_bound);
            let center = self.velocity.masked(is_limited);
            let radius = L::select(is_limited, self.max_change, self.region.radius);
            let mut shifted = [HalfPlane::unbounded(radius); MAX_NEIGHBORS + MAX_SLIDES];
            for (shifted, &HalfPlane { normal, bound }) in shifted.iter_mut().zip(planes) {
                let bound = max(radius.splat(min_bound), bound) - normal.dot(center);
                *shifted = HalfPlane { normal, bound };
            }
            let (shifted, target) =
                (shifted.get(..planes.len()).unwrap_or_default(), preferred - center);
            let (change, is_found) = nearest_within(shifted, radius, target);
            let is_found = is_found & target.is_finite() & (center + change).is_finite();
            (self.region.cut((center + change).masked(is_found)), is_found)
        })
    }

    /// Performs the check of step 2, so that safety does not depend on the solver's accuracy.
    #[inline(never)]
    fn is_safe(&self, velocity: VecN<N, L>) -> L::Mask {
        vectorized!(self.min_skin, {
            let Limits { speed_bound, horizon, .. } = self.limits;
            let tolerance =
                positive_part(min(self.min_skin / 4.0 / horizon, horizon.splat(f32::MAX)));
            // The last term is needed because a motor treats subnormal speeds as zero.
            let allowed_change =
                self.max_change * 1.0001 + speed_bound * 1e-6 + 2.0 * f32::MIN_POSITIVE;
            let mut is_safe =
                Polar::between(self.velocity, velocity).length.at_most(allowed_change);
            for plane in self.region.planes() {
                is_safe = is_safe & (-tolerance).at_most(plane.slack(velocity));
            }
            is_safe
        })
    }
}

impl<const N: usize> CollisionConstraints<N, f32> {
    /// Works like `safe_velocity` for one agent, given what `nearest` has `found` without the walls.
    #[inline(never)]
    fn among_walls(
        &self,
        walls: &dyn WallQuery,
        body: &QueryBody,
        preferred: VecN<N>,
        found: Option<VecN<N>>,
    ) -> VecN<N> {
        let found = self.nearest_among_walls(walls, body, preferred, found);
        found.filter(|&found| self.is_safe(found)).unwrap_or_else(|| {
            walls
                .stop_at_first_wall(body, (self.braking() * self.braking_fraction).resized())
                .resized()
        })
    }

    /// Works like `nearest`, but adds a half-plane for each wall that the result would hit, as
    /// `Walls::step` does.
    fn nearest_among_walls(
        &self,
        walls: &dyn WallQuery,
        body: &QueryBody,
        mut preferred: VecN<N>,
        mut found: Option<VecN<N>>,
    ) -> Option<VecN<N>> {
        let if_found = |(velocity, is_found): Found<N, f32>| is_found.then_some(velocity);
        let fenced = walls.limit_fence_violations(body, preferred.resized()).resized();
        if fenced != preferred {
            preferred = if_found(self.solve(&[], fenced, 0.0))?;
            found = if_found(self.nearest(self.region.planes(), preferred));
        }
        let mut planes = [HalfPlane::UNSET; MAX_NEIGHBORS + MAX_SLIDES];
        let (neighbors, mut velocity) = (self.region.planes().len(), found?);
        planes.iter_mut().zip(self.region.planes()).for_each(|(copy, plane)| *copy = *plane);
        let skin = (body.center.max_abs() + body.radius) * SKIN_FRACTION;
        let is_settling = self.may_rest && self.velocity.max_abs() * self.limits.horizon < skin;
        for count in neighbors..=neighbors + MAX_SLIDES + 1 {
            let contact =
                match walls.blocking_contact(body, velocity.resized(), self.limits.horizon) {
                    None => return Some(velocity),
                    Some(Blocked::NoNormal) => return None,
                    Some(Blocked::ByWall(contact)) => contact,
                };
            velocity = if count < neighbors + MAX_SLIDES {
                // A negative bound pushes the agent out of the wall's skin. An agent that is settling
                // would creep back in and never rest, so the first two contacts, which are enough for
                // a corner, only stop it.
                let HalfPlane { normal, mut bound } = contact.plane;
                if is_settling && count < neighbors + 2 {
                    bound = max(bound, 0.0);
                }
                *planes.get_mut(count)? = HalfPlane { normal: normal.resized(), bound };
                if_found(self.nearest(planes.get(..=count)?, preferred))?
            } else {
                velocity.truncated(contact.distance)
            };
        }
        None
    }
}

/// Tests whether an agent is fast, and cannot come within `range` of the point at `offset` from it.
#[inline(always)]
pub(super) fn misses<const N: usize, L: Lanes>(
    [offset, stop_offset]: [VecN<N, L>; 2],
    max_deviation: L,
    range: L,
) -> L::Mask {
    let range = (range + max_deviation) * 1.001;
    (range * range).less_than(square_distance(offset, stop_offset))
}

/// Returns the extra gap that absorbs this agent's rounding error. It ignores the neighbor's
/// desired speed, so a huge one cannot slow others. The neighbor's own skin covers the rounding of
/// its step.
#[inline(always)]
fn skin<const N: usize, L: Lanes>(Pair { own, other, .. }: &Pair<N, L>) -> L {
    let max_coordinate = max(own.position.max_abs(), other.position.max_abs());
    (max_coordinate + (own.radius + other.radius) + own.stop_range + other.stop_offset().max_abs())
        * SKIN
}
