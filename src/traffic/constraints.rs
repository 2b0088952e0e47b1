//! The collision constraints, which turn any preferred velocity into one that causes no contact.
//!
//! An agent's *stopping segment* is the line along which it would brake to a stop, and that segment
//! is reserved for it. A ballistic agent may be stopped at once, so its segment is only one step
//! long. The *skin* is a small extra gap that absorbs rounding error. The code cites these steps of
//! the argument in `docs/traffic.md`:
//!
//! 1. Two agents agree on an axis that separates their segments, and each may use less than half of
//!    the gap along it.
//! 2. A velocity is accepted only after a check that it obeys all of these limits and avoids walls.
//! 3. Otherwise the agent brakes in a straight line, which keeps it on its segment.
//! 4. If the segments are already in contact, each agent may use less than half of the gap between
//!    the two bodies instead.

use super::pair::Pair;
use super::segments::separating_axis;
use super::step_state::{Limits, StepState};
use crate::math::{
    FeasibleRegion, HalfPlane, Polar, VecN, max, min, nearest_within, power_of_two, saturate,
};
use crate::walls::query::adapter::{Blocked, QueryBody, WallQuery};
use crate::walls::query::slide::MAX_SLIDES;

/// The skin as a fraction of the lengths in a pair's computation. It covers about 30 rounding
/// errors of the largest length.
pub(super) const SKIN: f32 = power_of_two(-18);
/// The number of neighbor half-planes that are kept. A speed limit replaces the looser ones.
const MAX_NEIGHBORS: usize = 8;

pub(super) struct CollisionConstraints<const N: usize> {
    /// The velocities that keep the agent within its half of every gap.
    region: FeasibleRegion<N, MAX_NEIGHBORS>,
    min_skin: f32,
    velocity: VecN<N>,
    /// The largest change of velocity that the motor can make in this step.
    max_change: f32,
    /// The fraction of the braking velocity that is safe.
    braking_fraction: f32,
    limits: Limits,
    dt: f32,
}

impl<const N: usize> CollisionConstraints<N> {
    #[inline]
    pub(super) fn new(own: &StepState<N>, limits: Limits, max_acceleration: f32, dt: f32) -> Self {
        // What stops a ballistic agent is an impact, and not its motor.
        let max_change = if own.is_ballistic { f32::INFINITY } else { max_acceleration * dt };
        Self {
            region: FeasibleRegion::new(limits.speed_bound),
            min_skin: f32::MAX,
            velocity: own.velocity,
            max_change,
            braking_fraction: 1.0,
            limits,
            dt,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: &Pair<N>) {
        let skin = skin(pair);
        if pair.gap >= pair.own.stop_range + pair.other.stop_range + skin {
            return;
        }
        self.min_skin = min(self.min_skin, skin);
        if pair.gap < -skin / 8.0 {
            // Half-planes between overlapping agents would freeze a pile of them, so the
            // rules of local avoidance separate them instead. Where one of the two ignores those
            // rules, the agent at least goes no deeper.
            if pair.other.is_kinematic || pair.own.is_direct || pair.own.is_ballistic {
                self.region.add(HalfPlane { normal: pair.toward, bound: 0.0 });
                if self.braking().dot(pair.toward) > 0.0 {
                    self.braking_fraction = 0.0;
                }
            }
        } else if self.split_segment_gap(pair, skin).is_none() {
            // The numbers are out of range, and standing still is always safe.
            (self.region.radius, self.braking_fraction) = (0.0, 0.0);
        }
    }

    /// Adds the half-plane of step 1. Returns `None` if the numbers are out of range.
    #[inline]
    fn split_segment_gap(&mut self, pair: &Pair<N>, skin: f32) -> Option<()> {
        let (own, other) = (pair.own.stop_offset(), pair.other.stop_offset());
        if own.is_zero() && other.is_zero() {
            return self.limit(pair.toward, (max(0.0, pair.gap) - skin) / 2.0, self.limits.horizon);
        }
        let offset = (pair.other.position - pair.own.position).finite()?;
        let axis = separating_axis(own.finite()?, offset, other.finite()?).unwrap_or(pair.toward);
        let (own_extent, other_extent) = (max(0.0, own.dot(axis)), max(0.0, -other.dot(axis)));
        let gap =
            offset.dot(axis) - (own_extent + other_extent) - (pair.own.radius + pair.other.radius);
        // Inside the skin, the bound is negative. Clamping it to zero would let rounding errors
        // close the gap over many steps.
        self.limit(axis, own_extent + (max(0.0, gap) - skin) / 2.0, self.limits.horizon)?;
        if gap >= skin / 8.0 { Some(()) } else { self.split_body_gap(pair, skin) }
    }

    /// Adds the half-plane of step 4. The half-plane of step 1 also stays, because agents would
    /// otherwise leave their segments.
    #[cold]
    fn split_body_gap(&mut self, pair: &Pair<N>, skin: f32) -> Option<()> {
        let (half, closing) = ((pair.gap - skin) / 2.0, self.braking().dot(pair.toward) * self.dt);
        if pair.gap < skin / 8.0 {
            self.braking_fraction = 0.0;
        } else if closing > 0.0 {
            self.braking_fraction = min(self.braking_fraction, max(0.0, half / closing));
        }
        self.limit(pair.toward, half, self.dt)
    }

    /// Limits the agent to moving `distance` along `normal` in `time`. Returns `None` if `distance`
    /// is non-finite.
    #[inline]
    fn limit(&mut self, normal: VecN<N>, distance: f32, time: f32) -> Option<()> {
        let bound = distance / time;
        distance.is_finite().then(|| self.region.add(HalfPlane { normal, bound }))
    }

    /// Returns the velocity after one step of full braking.
    fn braking(&self) -> VecN<N> {
        self.velocity - self.velocity.truncated(self.max_change)
    }

    /// Returns the safe velocity nearest to `preferred`, or a braking velocity if none is found.
    #[inline]
    pub(super) fn safe_velocity(
        &self,
        preferred: VecN<N>,
        query_body: &QueryBody,
        walls: Option<&dyn WallQuery>,
    ) -> VecN<N> {
        let found = match walls {
            None => self.nearest(self.region.planes(), preferred),
            Some(walls) => self.nearest_among_walls(walls, query_body, preferred),
        };
        found.filter(|&found| self.is_safe(found)).unwrap_or_else(|| self.brake(query_body, walls))
    }

    /// Works like `nearest`, but adds a half-plane for each wall that the result would hit, as
    /// `Walls::step` does.
    fn nearest_among_walls(
        &self,
        walls: &dyn WallQuery,
        query_body: &QueryBody,
        preferred: VecN<N>,
    ) -> Option<VecN<N>> {
        let fenced = walls.limit_fence_violations(query_body, preferred.resized()).resized();
        let preferred = if fenced == preferred { preferred } else { self.solve(&[], fenced, 0.0)? };
        let mut planes = [HalfPlane::UNSET; MAX_NEIGHBORS + MAX_SLIDES];
        let neighbors = self.region.planes().len();
        planes.iter_mut().zip(self.region.planes()).for_each(|(copy, plane)| *copy = *plane);
        let mut velocity = self.nearest(self.region.planes(), preferred)?;
        for count in neighbors..=neighbors + MAX_SLIDES + 1 {
            let contact =
                match walls.blocking_contact(query_body, velocity.resized(), self.limits.horizon) {
                    None => return Some(velocity),
                    Some(Blocked::NoNormal) => return None,
                    Some(Blocked::ByWall(contact)) => contact,
                };
            velocity = if count < neighbors + MAX_SLIDES {
                let HalfPlane { normal, bound } = contact.plane;
                *planes.get_mut(count)? = HalfPlane { normal: normal.resized(), bound };
                self.nearest(planes.get(..=count)?, preferred)?
            } else {
                velocity.truncated(contact.distance)
            };
        }
        None
    }

    /// Returns the velocity nearest to `preferred` that the motor can reach and that obeys the
    /// half-planes, at least approximately.
    #[inline]
    fn nearest(&self, planes: &[HalfPlane<N>], preferred: VecN<N>) -> Option<VecN<N>> {
        if self.region.radius == self.limits.speed_bound
            && planes.iter().all(|plane| plane.slack(preferred) >= 0.0)
        {
            return Some(preferred);
        }
        // An agent inside the skins of two neighbors may have no feasible velocity. The second
        // attempt allows it to stay still, and step 2 checks whether that is safe.
        self.solve(planes, preferred, -f32::MAX).or_else(|| self.solve(planes, preferred, 0.0))
    }

    fn solve(
        &self,
        planes: &[HalfPlane<N>],
        preferred: VecN<N>,
        min_bound: f32,
    ) -> Option<VecN<N>> {
        // A motor that can reverse the velocity in one step imposes no limit.
        let limited = self.max_change / 2.0 < self.limits.speed_bound;
        let (center, radius) = if limited {
            (self.velocity, self.max_change)
        } else {
            (VecN::ZERO, self.region.radius)
        };
        let mut shifted = [HalfPlane::UNSET; MAX_NEIGHBORS + MAX_SLIDES];
        for (shifted, &HalfPlane { normal, bound }) in shifted.iter_mut().zip(planes) {
            *shifted = HalfPlane { normal, bound: max(min_bound, bound) - normal.dot(center) };
        }
        let found =
            nearest_within(shifted.get(..planes.len())?, radius, (preferred - center).finite()?)?;
        Some((center + found).finite()?.truncated(self.region.radius))
    }

    /// Performs the check of step 2, so that safety does not depend on the solver's accuracy.
    #[inline]
    fn is_safe(&self, velocity: VecN<N>) -> bool {
        let Limits { speed_bound, horizon, .. } = self.limits;
        let tolerance = saturate(self.min_skin / 4.0 / horizon);
        // The last term is needed because a motor treats subnormal speeds as zero.
        let allowed_change =
            1.0001 * self.max_change + 1e-6 * speed_bound + 2.0 * f32::MIN_POSITIVE;
        self.region.planes().iter().all(|plane| plane.slack(velocity) >= -tolerance)
            && Polar::between(self.velocity, velocity).length <= allowed_change
    }

    /// Returns the braking velocity of step 3.
    #[cold]
    fn brake(&self, query_body: &QueryBody, walls: Option<&dyn WallQuery>) -> VecN<N> {
        let velocity = self.braking() * self.braking_fraction;
        walls.map_or(velocity, |walls| {
            walls.stop_at_first_wall(query_body, velocity.resized()).resized()
        })
    }
}

/// Returns the extra gap that absorbs this agent's rounding error. It ignores the neighbor's
/// desired speed, so a huge one cannot slow others. The neighbor's own skin covers the rounding of
/// its step.
#[inline]
fn skin<const N: usize>(Pair { own, other, .. }: &Pair<N>) -> f32 {
    let max_coordinate = max(own.position.max_abs(), other.position.max_abs());
    SKIN * (max_coordinate
        + (own.radius + other.radius)
        + own.stop_range
        + other.stop_offset().max_abs())
}
