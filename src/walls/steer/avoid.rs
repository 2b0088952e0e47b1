//! Wall avoidance. The parent module lists its stages.

use super::avoidance::WallAvoidance;
use super::clearance::Clearance;
use super::side::HUGGING_FRACTION;
use crate::body::motor::Motor;
use crate::math::{HalfPlane, Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::query::context::{Candidate, QueryContext, WallHit};
use crate::walls::set::Walls;

/// Avoidance fades in over this fraction of the look-ahead distance, starting at its far end.
const FADE_IN_FRACTION: f32 = 0.25;
/// The same for the detour of a slow body, which must turn aside before it seems to be arriving.
const QUICK_FADE_IN_FRACTION: f32 = 0.05;
/// The most walls that can constrain one velocity. If more would, the body stops.
const MAX_CONSTRAINTS: usize = 8;
/// A velocity may violate a constraint by this fraction of the desired speed.
const VIOLATION_TOLERANCE: f32 = 1e-4;
/// A body that touches a wall moves away from it at this fraction of the desired speed. If it slid
/// exactly along the wall, rounding would carry it inward.
const SEPARATION_FRACTION: f32 = 0.01;
/// The number of bisection steps with which the stopping-distance check looks for a safe speed.
const BISECTION_STEPS: usize = 4;

/// Returns the desired velocity, steered around the walls ahead and slowed so that the motor can
/// stop short of them.
///
/// Pass the result to [`Motor::drive`], with the same motor and `dt`. The look-ahead along
/// `desired` is the distance that the motor needs to arrive from that speed, so a body that uses
/// [`arrive_velocity`](crate::arrive_velocity) still reaches a goal next to a wall.
///
/// 1. If a wall is in the way, the body aims past the end of that wall and of all walls joined to
///    it. It prefers the side that it is already moving toward, and otherwise the smaller turn.
///    It slows down before an end that it must turn sharply around.
/// 2. The body slides along walls that it cannot steer around, at a distance of half the margin.
///    In a hall that leaves less room than that, it only slides along the hall.
/// 3. The body slows down if the motor could not otherwise stop in time.
/// 4. A body that is arriving at a goal where it cannot stand takes no detour, and stops beside
///    it. That goal may overlap a wall, or lie in a keep-out fence or a closed box. If the obstacle
///    is small enough for a detour, the gap at rest is less than half the margin.
///
/// With no wall in the way of the desired velocity or of braking, `desired` is only limited to the
/// motor's max speed. Fences are an exception. On the forbidden side of a
/// [`Fence`](crate::walls::Fence), `desired` is replaced by a velocity toward the nearest position
/// where the body fits, if there is one. A body that overlaps a fence is nudged toward that
/// position.
///
/// This is not pathfinding: a body can get stuck in a deep dead end. A body with a short look-ahead
/// sees a wall late, and passes it closer than the margin.
///
/// The function is not told the goal, and infers it from the way that arrive slows down. The body
/// may go around the obstacle before it stops. It keeps circling if its motor has almost no lag, or
/// if the goal is deep inside: by more than half the look-ahead at max speed, or too far from every
/// side for any to be clearly nearest. A body whose desired speed is cut just before an obstacle
/// moves like an arriving one, and may stop there.
///
/// In 3D, the walls are treated as upright if the motor is [on the ground](Motor::on_ground). The
/// other wall queries take no motor, so a ground agent still needs an [upright](Walls::upright)
/// set. Among capsules and spheres, a flying agent takes no detours. It slides around them,
/// even if they are dead ahead, and comes to rest beside a goal that is inside one.
///
/// The result is zero if the position is non-finite, or if `dt` is not positive and finite. A
/// non-finite `velocity` or `desired` is treated as zero.
///
/// # Examples
///
/// ```
/// use steermath::walls::{Clearance, Wall, Walls, avoid_walls_velocity};
/// use steermath::{Motor, arrive_velocity, distance};
///
/// let level = [Wall::line([0.0, -2.0], [0.0, 2.0])];
/// let walls = Walls::new(&level);
/// let (motor, clearance) = (Motor::new(4.0, 14.0, 0.08)?, Clearance::new(0.5, 0.2, 6.0)?);
/// let (mut position, mut velocity, goal, dt) = ([-9.0, 0.0], [0.0; 2], [9.0, 0.0], 1.0 / 60.0);
/// for _ in 0..600 {
///     let desired = arrive_velocity(position, goal, &motor, dt);
///     let desired =
///         avoid_walls_velocity(position, velocity, desired, &walls, &clearance, &motor, dt);
///     velocity = motor.drive(velocity, desired, dt);
///     (position, velocity) = walls.step(position, velocity, clearance.radius(), dt);
/// }
/// assert!(distance(position, goal) < 0.01);
/// # Ok::<(), steermath::Error>(())
/// ```
#[doc(alias = "wall_avoidance", alias = "whiskers")]
#[must_use]
pub fn avoid_walls_velocity<V: Vector<N>, const N: usize>(
    position: V,
    velocity: V,
    desired: V,
    walls: &Walls<'_, V>,
    clearance: &Clearance,
    motor: &Motor,
    dt: f32,
) -> V {
    sanitize::or_zero(|| {
        let context = &QueryContext::new(walls, position, clearance.radius(), motor.up())?;
        let velocity = VecN::of(velocity).finite_or_zero();
        let dt = sanitize::time_step(dt)?;
        let avoidance = WallAvoidance { context, clearance, motor, velocity, dt };

        let desired = motor.goal_velocity(VecN::of(desired).finite_or_zero());
        let horizontal = desired.flattened(context.up);
        let recovered = avoidance.recover_from_fences(horizontal);
        let relaxed = recovered.and_then(|_| context.allowing_fence_overlap());
        let avoidance = WallAvoidance { context: relaxed.as_ref().unwrap_or(context), ..avoidance };
        avoidance.steer(recovered.unwrap_or(horizontal), desired)
    })
}

/// The limits on how a body approaches the walls around it.
struct ApproachLimits {
    /// The desired speed.
    speed: f32,
    look_ahead: f32,
    /// The gap at which the body must be able to stop.
    standoff: f32,
    /// The least speed away from a wall that the body touches.
    separation: f32,
}

impl<V: Vector<N>, const N: usize> WallAvoidance<'_, V, N> {
    /// Returns a velocity that brings the body back to the allowed side of its fences. Returns
    /// `None` if the body already fits, or if no allowed position is found.
    fn recover_from_fences(&self, desired: VecN<N>) -> Option<VecN<N>> {
        let context = self.context;
        let start = context.ground_position();
        if context.walls.fences.is_empty() || context.fits_at(start) {
            return None;
        }
        let to_allowed = Polar::between(start, context.nearest_allowed_position()?);
        let inward = VecN::from_ground(to_allowed.direction, context.up);
        let speed = self.approach_speed(to_allowed.length + self.clearance.margin() / 2.0);
        if !context.fences_allow(start) {
            return Some(inward * speed);
        }
        // The center is allowed, but the body overlaps a fence. It is nudged inward too, because
        // position noise could otherwise carry it through a little at a time.
        let nudged = desired + inward * max(speed - desired.dot(inward), 0.0);
        Some(self.motor.goal_velocity(nudged.finite()?))
    }

    /// Steers `horizontal` around the walls within the look-ahead distance along it, and slows the
    /// result. `desired` supplies any vertical velocity.
    #[inline]
    fn steer(&self, horizontal: VecN<N>, desired: VecN<N>) -> Option<VecN<N>> {
        let Polar { direction, length: speed } = horizontal.polar();
        let path = Polar { direction, length: self.motor.approach_distance(speed, self.dt) };
        let (mut hit, mut hall, mut squeezed) = (self.context.cast(&path), None, None);
        if hit.is_some() {
            let margin = self.clearance.margin();
            hall = self.context.hall(margin).filter(|hall| hall.gap < margin / 2.0);
            squeezed = hall.and_then(|hall| self.context.loosely_in(&hall));
            hit = squeezed.as_ref().map_or(hit, |context| context.cast(&path));
        }
        let this = WallAvoidance { context: squeezed.as_ref().unwrap_or(self.context), ..*self };
        let steered = match (hit, hall) {
            (None, _) => horizontal,
            (Some(_), Some(hall)) => {
                this.slide_along_hall(horizontal.perpendicular_part(hall.normal).finite()?)
            }
            (Some(hit), None) => this.steer_around(&hit, horizontal, path.length).finite()?,
        };
        Some(this.limit_to_stopping_distance(steered, desired))
    }

    /// Blends `desired` with a velocity that avoids the walls, which gains weight as `hit` gets
    /// closer. It is marked cold, which keeps the call fast when nothing is in the way.
    #[cold]
    fn steer_around(&self, hit: &WallHit<N>, desired: VecN<N>, look_ahead: f32) -> VecN<N> {
        let heading @ Polar { length: speed, .. } = desired.polar();
        let slide = |target, standoff| {
            let limits = ApproachLimits {
                speed,
                look_ahead,
                standoff,
                separation: SEPARATION_FRACTION * speed,
            };
            self.limit_approach(target, &limits)
                // A body that is wedged between two walls cannot move away from both.
                .or_else(|| {
                    self.limit_approach(target, &ApproachLimits { separation: 0.0, ..limits })
                })
                .unwrap_or(VecN::ZERO)
        };
        let margin = self.clearance.margin();
        let (avoiding, fade_in) = match self.detour_velocity(&heading, look_ahead, hit) {
            Some(detour) => {
                if let Some(standoff) = self.final_standoff(&heading, look_ahead, hit) {
                    return slide(desired, standoff);
                }
                // A wider standoff would push the body out of sight of the wall at each corner.
                let standoff = min(margin, HUGGING_FRACTION * look_ahead) / 2.0;
                let fade_in = if self.may_be_arriving(speed) {
                    QUICK_FADE_IN_FRACTION
                } else {
                    FADE_IN_FRACTION
                };
                (slide(detour, standoff), fade_in)
            }
            None => {
                let slid = slide(desired, margin / 2.0);
                let nudged = self
                    .nudge(&heading, slid, hit)
                    .map(|nudge| slide((desired + nudge).saturated(), margin / 2.0));
                (nudged.unwrap_or(slid), FADE_IN_FRACTION)
            }
        };
        let weight = min(1.0, (1.0 - hit.contact.distance / look_ahead) / fade_in);
        desired * (1.0 - weight) + avoiding * weight
    }

    /// Slows a velocity along a hall, so that the body can stop half a margin from the hall's end.
    ///
    /// The hall leaves no room for a standoff, so [`Self::limit_approach`] would stop the body at
    /// the start of each new wall.
    fn slide_along_hall(&self, velocity: VecN<N>) -> VecN<N> {
        let Polar { direction, length: speed } = velocity.polar();
        let standoff = self.clearance.margin() / 2.0;
        let length = saturate(self.motor.approach_distance(speed, self.dt) + standoff);
        let limit = |hit: WallHit<N>| self.approach_speed(hit.contact.distance - standoff);
        direction * min(speed, self.context.cast(&Polar { direction, length }).map_or(speed, limit))
    }

    /// Returns the velocity nearest to `target` that approaches no wall faster than the body could
    /// arrive there, limited to the desired speed.
    ///
    /// Each pass adds the most violated constraint and solves again. Returns `None` if there is no
    /// solution, or if it takes more than [`MAX_CONSTRAINTS`].
    fn limit_approach(&self, target: VecN<N>, limits: &ApproachLimits) -> Option<VecN<N>> {
        let mut constraints = [HalfPlane::UNSET; MAX_CONSTRAINTS];
        let mut count = 0;
        let mut velocity = target;
        while let Some(violated) = self.most_violated_constraint(velocity, limits) {
            let (earlier, [newest, ..]) = constraints.split_at_mut_checked(count)? else {
                return None;
            };
            *newest = violated;
            velocity = newest.nearest_on(target, earlier)?.finite()?;
            count += 1;
        }
        Some(velocity.truncated(limits.speed))
    }

    /// Returns the constraint that `velocity` violates most, or `None` if it satisfies them all.
    ///
    /// Each nearby wall has one constraint: a half-plane that limits the speed toward that wall, so
    /// that the body can stop at the standoff. The lower wall ID wins a tie.
    fn most_violated_constraint(
        &self,
        velocity: VecN<N>,
        limits: &ApproachLimits,
    ) -> Option<HalfPlane<N>> {
        let ApproachLimits { speed, look_ahead, standoff, separation } = *limits;
        let context = self.context;
        let mut worst = None;
        let (mut worst_violation, mut worst_id) = (VIOLATION_TOLERANCE * speed, 0);
        let range = look_ahead + self.clearance.margin();
        let mut aabb = context.aabb_at(context.center, range);
        context.for_each_candidate(&mut aabb, &mut |Candidate { id, wall, .. }, _| {
            let Polar { direction: normal, length } = wall.offset_from(context.center);
            let surface_distance = length - wall.radius;
            let closing_speed = velocity.dot(normal);
            let is_touching = surface_distance < context.radius + 2.0 * context.ball.skin_width();
            let bound = if is_touching {
                -separation
            } else if closing_speed >= worst_violation && surface_distance < context.radius + range
            {
                self.approach_speed(surface_distance - context.radius - standoff)
            } else {
                // This wall is out of range, or its bound of at least zero is not the worst.
                return;
            };
            let violation = closing_speed - bound;
            // The IDs are swapped between the tuples, so that the lower ID wins a tie.
            if length > 0.0 && (violation, worst_id) > (worst_violation, *id) {
                worst = Some(HalfPlane { normal, bound });
                (worst_violation, worst_id) = (violation, *id);
            }
        });
        worst
    }

    /// Scales `steered` down until the motor, after one step toward it, could still stop short of
    /// every wall. The result is zero if no tested fraction is safe.
    ///
    /// Among upright walls only the horizontal part is scaled, and a flying agent takes its
    /// vertical velocity from `desired`.
    #[inline]
    fn limit_to_stopping_distance(&self, steered: VecN<N>, desired: VecN<N>) -> VecN<N> {
        let scaled = |fraction: f32| match self.context.up {
            Some(up) => self.motor.goal_velocity((steered * fraction).with_axis_of(desired, up)),
            None => steered * fraction,
        };
        let can_stop = |fraction: f32| {
            let next = self.motor.next_velocity(self.velocity, scaled(fraction), self.dt);
            let Polar { direction, length: speed } = next.flattened(self.context.up).polar();
            let stopping_distance =
                saturate(speed * saturate(self.dt + self.motor.stopping_distance_per_speed(speed)));
            // A wedged body slides exactly along its walls, and rounding tilts it into one of them.
            self.context.cast(&Polar { direction, length: stopping_distance }).is_none_or(|hit| {
                hit.contact.distance == 0.0
                    && direction.dot(hit.contact.plane.normal) < VIOLATION_TOLERANCE
            })
        };
        if steered.is_zero() || can_stop(1.0) {
            return scaled(1.0);
        }
        let (mut fraction, mut increment) = (0.0, 0.5);
        for _ in 0..BISECTION_STEPS {
            if can_stop(fraction + increment) {
                fraction += increment;
            }
            increment /= 2.0;
        }
        scaled(fraction)
    }
}
