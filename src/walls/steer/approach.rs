//! Steers toward a known goal. `avoid.rs` sees only a desired velocity, so it cannot tell a goal in
//! a recess of a wall from one behind that wall, and may go around the whole wall.

use super::avoid::avoid_walls_velocity;
use super::avoidance::WallAvoidance;
use super::clearance::Clearance;
use crate::behavior::arrive::arrive_velocity;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, min, sanitize, sqrt};
use crate::walls::query::context::{QueryContext, WallHit};
use crate::walls::set::Walls;

/// A goal beyond the corner of a fence is moved back across both of the corner's walls.
const MAX_GOAL_MOVES: usize = 2;

/// A body on its way to a goal.
pub(crate) struct Approach<'a, V> {
    pub(crate) position: V,
    pub(crate) velocity: V,
    pub(crate) walls: &'a Walls<'a, V>,
    pub(crate) clearance: Clearance,
    pub(crate) motor: Motor,
    pub(crate) dt: f32,
}

/// How a body gets to its goal.
struct Plan<const N: usize> {
    goal: VecN<N>,
    /// Whether `goal` has been moved out of an obstacle.
    is_moved: bool,
    /// The direction past a corner, beyond which the goal is in sight.
    past_corner: Option<VecN<N>>,
    /// Whether the body may need a detour. If not, it only slides along the walls.
    may_detour: bool,
}

impl<V> Approach<'_, V> {
    /// Returns the desired velocity. If the body cannot stand at the goal, it also returns the
    /// distance to the point beside the goal where it stops. Returns `None` for invalid input.
    pub(crate) fn toward<const N: usize>(&self, goal: V) -> Option<(V, Option<f32>)>
    where
        V: Vector<N>,
    {
        let Self { position, velocity, walls, ref clearance, ref motor, dt } = *self;
        let context = &QueryContext::new(walls, position, clearance.radius(), motor.up())?;
        let dt = sanitize::time_step(dt)?;
        let avoidance = WallAvoidance { context, clearance, motor, velocity: VecN::ZERO, dt };
        let plan = avoidance.plan(sanitize::vector(goal)?)?;

        let straight = VecN::of(arrive_velocity(position, plan.goal.out(), motor, dt));
        let desired = plan.past_corner.map_or(straight, |direction| {
            let turned = direction * straight.flattened(context.up).polar().length;
            context.up.map_or(turned, |up| turned.with_axis_of(straight, up))
        });
        let detour = if plan.may_detour { clearance.detour() } else { 0.0 };
        let clearance = &Clearance::new(clearance.radius(), clearance.margin(), detour).ok()?;
        let steered =
            avoid_walls_velocity(position, velocity, desired.out(), walls, clearance, motor, dt);
        // Other agents make way only for a body that wants to move.
        let desired = if VecN::of(steered).is_zero() { desired.out() } else { steered };
        Some((desired, plan.is_moved.then(|| avoidance.line_to(plan.goal).length)))
    }
}

impl<V: Vector<N>, const N: usize> WallAvoidance<'_, V, N> {
    #[inline(never)]
    fn plan(&self, goal: VecN<N>) -> Option<Plan<N>> {
        let mut plan = Plan { goal, is_moved: false, past_corner: None, may_detour: true };
        for _ in 0..MAX_GOAL_MOVES {
            let line = self.line_to(plan.goal);
            let length = min(line.length, self.clearance.detour());
            let Some(hit) = self.context.cast(&Polar { length, ..line }) else { break };
            // The depth is how far the goal lies beyond the plane in which the body meets the wall.
            let normal = hit.contact.plane.normal;
            let depth = (line.length - hit.contact.distance) * line.direction.dot(normal);
            // All sides of a pillar are about equally near to a goal in its middle.
            let is_in_pillar = hit.wall.from == hit.wall.to
                && hit.wall.offset_from(plan.goal.flattened(self.context.up)).length
                    < hit.wall.radius / 2.0;
            if !is_in_pillar && !self.is_unreachable(line.direction, line.length, &hit) {
                plan.past_corner = self.past_corner(&hit, plan.goal);
                plan.may_detour &= plan.past_corner.is_none() && depth >= self.context.radius;
                break;
            }
            let back = if is_in_pillar {
                line.direction * (line.length - hit.contact.distance)
            } else {
                normal * depth
            };
            plan.goal = (plan.goal - back).finite()?;
            (plan.is_moved, plan.may_detour) = (true, false);
        }
        Some(plan)
    }

    fn line_to(&self, point: VecN<N>) -> Polar<N> {
        Polar::between(self.context.center, point.flattened(self.context.up))
    }

    /// Returns the direction that passes an end of the wall in the way, if the body has a clear
    /// path to that end and from there to the goal. Of two such ends, it takes the shorter route.
    fn past_corner(&self, hit: &WallHit<N>, goal: VecN<N>) -> Option<VecN<N>> {
        let (context, clearance, wall) = (self.context, self.clearance, &hit.wall);
        let left =
            context.left_of(self.line_to(goal).direction).filter(|_| wall.from != wall.to)?;
        let passing_distance = wall.radius + context.radius + clearance.margin() / 2.0;
        let route = |end: VecN<N>, other_end: VecN<N>| {
            let to_end = Some(self.line_to(end)).filter(|it| it.length < clearance.detour())?;
            let side = if left.dot(other_end - context.center) > 0.0 { -1.0 } else { 1.0 };
            let sine = min(1.0, passing_distance / to_end.length);
            let cosine = sqrt(1.0 - sine * sine);
            let direction =
                to_end.direction * cosine + context.left_of(to_end.direction)? * (side * sine);

            let beyond = end + Polar::between(other_end, end).direction * passing_distance;
            let there = QueryContext::new(context.walls, beyond.out(), context.radius, context.up)?;
            let onward = Polar::between(there.center, goal.flattened(context.up));
            let is_clear =
                context.cast(&Polar { direction, length: to_end.length * cosine }).is_none()
                    && there.cast(&onward).is_none();
            is_clear.then_some((to_end.length + onward.length, direction))
        };
        let routes = [route(wall.from, wall.to), route(wall.to, wall.from)].into_iter().flatten();
        Some(routes.reduce(|first, second| if second.0 < first.0 { second } else { first })?.1)
    }
}
