use super::clearance::Clearance;
use super::detour::Side;
use crate::body::motor::Motor;
use crate::math::{HalfPlane, Polar, VecN, Vector, max, min, sanitize, saturate};
use crate::walls::query::context::{Met, Near, View};
use crate::walls::set::Walls;

/// What sideways speed counts for, against the turn, in the choice of a side. It keeps a body to the
/// side that it has taken, with no state.
const COMMITMENT: f32 = 8.0;
/// The avoidance has faded in fully after this share of the look ahead.
const FADE_IN: f32 = 0.25;
/// How many walls may bend one aim. If more would, the body stops.
const LIMITS: usize = 8;
/// An aim obeys a limit if it breaks it by less than this share of its speed.
const TOLERANCE: f32 = 1e-4;
/// A body that touches a wall leaves it at this share of its speed. Were it to slide straight along,
/// rounding would lean it inward, and the guard would stop it.
const PARTING: f32 = 0.01;
/// How finely the guard searches for a safe share of the speed.
const HALVINGS: usize = 4;

/// The wish, bent round the walls ahead and slowed so that the motor can stop short of them.
///
/// Pass the result to [`Motor::drive`], with the same motor and `dt`. It looks as far along the wish
/// as the motor needs to arrive from that speed, so an arrive wish still reaches a goal beside a wall.
///
/// 1. If a wall is in the way, it aims past the end of that wall and of all that is joined to it, on
///    the side that it is already moving to, or else the one with the smaller turn.
/// 2. It slides along what it cannot get round, half a margin off.
/// 3. It slows down if the motor could not otherwise stop in time.
///
/// A free wish is only cut to the motor's top speed. But on the wrong side of a [`Fence`](crate::walls::Fence)
/// it is replaced by the way to the nearest spot where the body fits, if there is one, and a body that
/// lies across a fence is eased toward that spot.
///
/// This is not path finding: a body may stay in a deep pocket, and it circles a goal that is inside
/// a rock. A motor with no lag and no limit on acceleration looks only one frame ahead, which is too
/// little to go round anything.
///
/// In 3D, it takes walls as upright for a motor [on the ground](Motor::on_ground). The other calls have
/// no motor, so give a walker an [upright](Walls::upright) set all the same. Among rods and spheres a
/// flyer slides and slows, but does not look for a way round.
///
/// It is zero with a bad position, and unless `dt` is positive and finite. A bad velocity or wish
/// counts as zero.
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
///     let wish = arrive_velocity(position, goal, &motor, dt);
///     let wish = avoid_walls_velocity(position, velocity, wish, &walls, &clearance, &motor, dt);
///     velocity = motor.drive(velocity, wish, dt);
///     (position, velocity) = walls.step(position, velocity, clearance.radius(), dt);
/// }
/// assert!(distance(position, goal) < 0.01);
/// # Ok::<(), steermath::Error>(())
/// ```
///
#[cfg_attr(doc, doc = include_str!("../../../docs/img/level.svg"))]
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
        let view = &View::new(walls, position, clearance.radius(), motor.up())?;
        let (velocity, dt) = (VecN::of(velocity).finite_or_zero(), sanitize::time_step(dt)?);
        let pilot = Pilot { view, clearance, motor, velocity, dt };
        let wish = motor.attainable(VecN::of(desired).finite_or_zero());
        let level = wish.flattened(view.up);
        let level = pilot.round_walls(pilot.back_inside_fences(level).unwrap_or(level)).finite()?;
        Some(pilot.slowed_to_be_safe(level, wish))
    })
}

struct Pilot<'a, V, const N: usize> {
    view: &'a View<'a, V, N>,
    clearance: &'a Clearance,
    motor: &'a Motor,
    velocity: VecN<N>,
    dt: f32,
}

impl<V: Vector<N>, const N: usize> Pilot<'_, V, N> {
    fn speed_to_stop_in(&self, distance: f32) -> f32 {
        if distance > 0.0 { self.motor.approach_speed(saturate(distance), self.dt) } else { 0.0 }
    }

    /// A body that lies across a fence is eased off it too, or noise would ratchet it through.
    fn back_inside_fences(&self, wish: VecN<N>) -> Option<VecN<N>> {
        let (view, start) = (self.view, self.view.ground());
        if view.walls.fences.is_empty() || view.fits_at(start) {
            return None;
        }
        let way = Polar::between(start, view.home()?);
        let inward = VecN::from_ground(way.direction, view.up);
        let speed = self.speed_to_stop_in(way.length + self.clearance.margin() / 2.0);
        if view.walls.fences.iter().any(|fence| !fence.allows(start.0) || fence.shuts_out(start)) {
            return Some(inward * speed);
        }
        let eased = wish + inward * max(speed - wish.dot(inward), 0.0);
        Some(self.motor.attainable(eased.finite()?))
    }

    fn round_walls(&self, wish: VecN<N>) -> VecN<N> {
        let Polar { direction, length: speed } = wish.polar();
        let look = self.motor.approach_distance(speed, self.dt);
        let Some(met) = self.view.first_met(&Polar { direction, length: look }) else {
            return wish;
        };
        let aim = self.way_round(direction, speed, &met).map_or(wish, |way| way * speed);
        let weight = min(1.0, (1.0 - met.contact.distance / look) / FADE_IN);
        wish * (1.0 - weight) + self.slid(aim, speed, look).unwrap_or(VecN::ZERO) * weight
    }

    /// The direction of the better way round. A tie goes left.
    fn way_round(&self, ahead: VecN<N>, speed: f32, met: &Met<N>) -> Option<VecN<N>> {
        let (view, clearance) = (self.view, self.clearance);
        let left = view.left_of(ahead)?;
        let mut best = None;
        for aside in [left, -left] {
            let side = Side { view, clearance, ahead, aside };
            let Some(turn) = side.turn_round(met) else { continue };
            let score = COMMITMENT * self.velocity.dot(aside) - speed * turn;
            if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, side.turned(turn)));
            }
        }
        best.map(|(_, way)| way)
    }

    /// The velocity nearest the aim that closes on no wall faster than it could arrive there.
    fn slid(&self, aim: VecN<N>, speed: f32, look: f32) -> Option<VecN<N>> {
        let mut limits = [HalfPlane::UNSET; LIMITS];
        let (mut slid, mut count) = (aim, 0);
        while let Some(broken) = self.most_broken_limit(slid, speed, look) {
            let (earlier, [limit, ..]) = limits.split_at_mut_checked(count)? else { return None };
            *limit = broken;
            (slid, count) = (limit.nearest_on(aim, earlier, None)?.finite()?, count + 1);
        }
        Some(slid.truncated(speed))
    }

    fn most_broken_limit(&self, aim: VecN<N>, speed: f32, look: f32) -> Option<HalfPlane<N>> {
        let view = self.view;
        let (mut worst, mut rank) = (None, (TOLERANCE * speed, 0));
        let mut probe = view.probe(view.center, look + self.clearance.margin());
        view.search(&mut probe, &mut |Near { number, wall, .. }, _| {
            let Polar { direction: normal, length } = wall.offset_from(view.center);
            let (gap, closing) = (length - wall.radius, aim.dot(normal));
            let bound = if gap < view.radius + 2.0 * view.body.skin() {
                -PARTING * speed
            } else if closing >= rank.0 {
                self.speed_to_stop_in(gap - view.radius - self.clearance.margin() / 2.0)
            } else {
                return;
            };
            if length > 0.0 && (closing - bound, rank.1) > (rank.0, *number) {
                (worst, rank) = (Some(HalfPlane { normal, bound }), (closing - bound, *number));
            }
        });
        worst
    }

    /// The most of `level` after which the motor can still stop short of every wall. Upright walls
    /// leave a flyer the climb that it wished for.
    fn slowed_to_be_safe(&self, level: VecN<N>, wish: VecN<N>) -> VecN<N> {
        let slowed = |share: f32| match self.view.up {
            Some(up) => self.motor.attainable((level * share).with_axis_of(wish, up)),
            None => level * share,
        };
        let is_safe = |share: f32| {
            let next = self.motor.next_velocity(self.velocity, slowed(share), self.dt);
            let Polar { direction, length: speed } = next.flattened(self.view.up).polar();
            let length = saturate(speed * saturate(self.dt + self.motor.coasting_time(speed)));
            self.view.first_met(&Polar { direction, length }).is_none()
        };
        if level.is_zero() || is_safe(1.0) {
            return slowed(1.0);
        }
        let (mut share, mut step) = (0.0, 0.5);
        for _ in 0..HALVINGS {
            if is_safe(share + step) {
                share += step;
            }
            step /= 2.0;
        }
        slowed(share)
    }
}
