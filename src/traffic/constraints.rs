//! The guard: whatever velocity it is asked for, it gives one that touches nobody.
//!
//! Each agent owns its *stopping segment*, the line on which it would brake. The argument, whose
//! numbers the code cites, is in `docs/traffic.md`:
//!
//! 1. A pair agrees on a direction that parts their segments, and each takes under half of the gap.
//! 2. An answer is taken only once it is seen to keep within all those halves, and clear of walls.
//! 3. Otherwise the agent brakes in a straight line, which stays on its segment.
//! 4. If the segments already meet, each takes under half of the gap between the bodies instead.

use super::segments::parting;
use super::state::{Body, Limits, Pair};
use crate::math::{
    FeasibleRegion, HalfPlane, Polar, VecN, max, min, nearest_within, power_of_two, saturate,
};
use crate::walls::query::adapter::{Blocked, QueryBody, WallQuery};
use crate::walls::query::slide::MAX_SLIDES;

/// The skin's share of the lengths that a pair rounds: some 30 roundings of the largest.
pub(super) const SKIN: f32 = power_of_two(-18);
const NEIGHBORS: usize = 8;

pub(super) struct Guard<const N: usize> {
    /// The velocities that keep within this agent's half of every gap.
    cell: FeasibleRegion<N, NEIGHBORS>,
    least_skin: f32,
    velocity: VecN<N>,
    /// The most that the motor can change that by.
    change: f32,
    /// The share of the braking velocity that is safe.
    keep: f32,
    limits: Limits,
    dt: f32,
}

impl<const N: usize> Guard<N> {
    #[inline]
    pub(super) fn new(own: &Body<N>, limits: Limits, max_acceleration: f32, dt: f32) -> Self {
        let (cell, change) = (FeasibleRegion::new(limits.top), max_acceleration * dt);
        Self { cell, least_skin: f32::MAX, velocity: own.velocity, change, keep: 1.0, limits, dt }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: &Pair<N>) {
        let skin = skin(pair);
        if pair.gap >= pair.own.reach + pair.other.reach + skin {
            return;
        }
        self.least_skin = min(self.least_skin, skin);
        if pair.gap < -skin / 8.0 {
            // Planes between those who overlap would freeze a pile. The manners part them.
            if pair.other.scripted {
                self.cell.add(HalfPlane { normal: pair.toward, bound: 0.0 });
                if self.braking().dot(pair.toward) > 0.0 {
                    self.keep = 0.0;
                }
            }
        } else if self.share_gap(pair, skin).is_none() {
            // The numbers are out of range, and standing still is always safe.
            (self.cell.radius, self.keep) = (0.0, 0.0);
        }
    }

    /// Step 1.
    #[inline]
    fn share_gap(&mut self, pair: &Pair<N>, skin: f32) -> Option<()> {
        let (own, other) = (pair.own.stop(), pair.other.stop());
        if own.is_zero() && other.is_zero() {
            return self.limit(pair.toward, (max(0.0, pair.gap) - skin) / 2.0, self.limits.horizon);
        }
        let offset = (pair.other.position - pair.own.position).finite()?;
        let across = parting(own.finite()?, offset, other.finite()?).unwrap_or(pair.toward);
        let (owned, theirs) = (max(0.0, own.dot(across)), max(0.0, -other.dot(across)));
        let gap = offset.dot(across) - (owned + theirs) - (pair.own.radius + pair.other.radius);
        // Inside the skin the bound is negative. Held at zero, it would let rounding creep through.
        self.limit(across, owned + (max(0.0, gap) - skin) / 2.0, self.limits.horizon)?;
        if gap >= skin / 8.0 { Some(()) } else { self.brace(pair, skin) }
    }

    /// Step 4. The plane of step 1 stays too, or agents would leave their segments.
    #[cold]
    fn brace(&mut self, pair: &Pair<N>, skin: f32) -> Option<()> {
        let (half, closing) = ((pair.gap - skin) / 2.0, self.braking().dot(pair.toward) * self.dt);
        if pair.gap < skin / 8.0 {
            self.keep = 0.0;
        } else if closing > 0.0 {
            self.keep = min(self.keep, max(0.0, half / closing));
        }
        self.limit(pair.toward, half, self.dt)
    }

    /// Lets the agent go `distance` along `normal` in `time`.
    #[inline]
    fn limit(&mut self, normal: VecN<N>, distance: f32, time: f32) -> Option<()> {
        let bound = distance / time;
        distance.is_finite().then(|| self.cell.add(HalfPlane { normal, bound }))
    }

    fn braking(&self) -> VecN<N> {
        self.velocity - self.velocity.truncated(self.change)
    }

    /// The safe velocity nearest `wanted`, or else one that brakes.
    #[inline]
    pub(super) fn allow(
        &self,
        wanted: VecN<N>,
        at: &QueryBody,
        walls: Option<&dyn WallQuery>,
    ) -> VecN<N> {
        let found = match walls {
            None => self.nearest(self.cell.planes(), wanted),
            Some(walls) => self.nearest_among(walls, at, wanted),
        };
        found.filter(|&found| self.is_safe(found)).unwrap_or_else(|| self.brake(at, walls))
    }

    /// Each wall that the answer would meet adds a plane, as in `Walls::step`.
    fn nearest_among(
        &self,
        walls: &dyn WallQuery,
        at: &QueryBody,
        wanted: VecN<N>,
    ) -> Option<VecN<N>> {
        let limit_violation = walls.limit_violation(at, wanted.resized()).resized();
        let wanted =
            if limit_violation == wanted { wanted } else { self.solve(&[], limit_violation, 0.0)? };
        let mut planes = [HalfPlane::UNSET; NEIGHBORS + MAX_SLIDES];
        let neighbors = self.cell.planes().len();
        planes.iter_mut().zip(self.cell.planes()).for_each(|(copy, plane)| *copy = *plane);
        let mut velocity = self.nearest(self.cell.planes(), wanted)?;
        for count in neighbors..=neighbors + MAX_SLIDES + 1 {
            let contact = match walls.blocking_contact(at, velocity.resized(), self.limits.horizon)
            {
                None => return Some(velocity),
                Some(Blocked::NoNormal) => return None,
                Some(Blocked::ByWall(contact)) => contact,
            };
            velocity = if count < neighbors + MAX_SLIDES {
                let HalfPlane { normal, bound } = contact.plane;
                *planes.get_mut(count)? = HalfPlane { normal: normal.resized(), bound };
                self.nearest(planes.get(..=count)?, wanted)?
            } else {
                velocity.truncated(contact.distance)
            };
        }
        None
    }

    /// The velocity nearest `wanted` that the motor can reach and that obeys the planes, or nearly.
    #[inline]
    fn nearest(&self, planes: &[HalfPlane<N>], wanted: VecN<N>) -> Option<VecN<N>> {
        if self.cell.radius == self.limits.top && planes.iter().all(|it| it.slack(wanted) >= 0.0) {
            return Some(wanted);
        }
        // Between two skins there may be no way out. Step 2 tells whether staying put will do.
        self.solve(planes, wanted, -f32::MAX).or_else(|| self.solve(planes, wanted, 0.0))
    }

    fn solve(&self, planes: &[HalfPlane<N>], wanted: VecN<N>, floor: f32) -> Option<VecN<N>> {
        // A motor that can turn right round in one step is no limit.
        let limited = self.change / 2.0 < self.limits.top;
        let (center, ball) =
            if limited { (self.velocity, self.change) } else { (VecN::ZERO, self.cell.radius) };
        let mut shifted = [HalfPlane::UNSET; NEIGHBORS + MAX_SLIDES];
        for (shifted, &HalfPlane { normal, bound }) in shifted.iter_mut().zip(planes) {
            *shifted = HalfPlane { normal, bound: max(floor, bound) - normal.dot(center) };
        }
        let found =
            nearest_within(shifted.get(..planes.len())?, ball, (wanted - center).finite()?)?;
        Some((center + found).finite()?.truncated(self.cell.radius))
    }

    /// Step 2. The solver is not trusted.
    #[inline]
    fn is_safe(&self, velocity: VecN<N>) -> bool {
        let Limits { top, horizon, .. } = self.limits;
        let give = saturate(self.least_skin / 4.0 / horizon);
        // A motor takes subnormal speeds for zero.
        let most_change = 1.0001 * self.change + 1e-6 * top + 2.0 * f32::MIN_POSITIVE;
        self.cell.planes().iter().all(|plane| plane.slack(velocity) >= -give)
            && Polar::between(self.velocity, velocity).length <= most_change
    }

    /// Step 3.
    #[cold]
    fn brake(&self, at: &QueryBody, walls: Option<&dyn WallQuery>) -> VecN<N> {
        let velocity = self.braking() * self.keep;
        walls.map_or(velocity, |walls| walls.stop_at_first_wall(at, velocity.resized()).resized())
    }
}

/// The clearance that pays for this agent's rounding. The other pays for that of its own step, so a
/// wild wish holds up nobody else.
#[inline]
fn skin<const N: usize>(Pair { own, other, .. }: &Pair<N>) -> f32 {
    let place = max(own.position.max_abs(), other.position.max_abs());
    SKIN * (place + (own.radius + other.radius) + own.reach + other.stop().max_abs())
}
