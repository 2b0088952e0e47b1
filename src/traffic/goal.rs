//! The calls that give an agent a goal.

use super::agent::Agent;
use crate::behavior::arrive::arrive_velocity;
use crate::body::motor::Motor;
use crate::flow::{FlowField, Terrain};
use crate::math::{Polar, VecN, Vector, max, min};
use crate::walls::set::Walls;
use crate::walls::steer::approach::Approach;
use crate::walls::steer::clearance::Clearance;

/// The gap that `head_for` keeps from walls, in radii.
const WALL_MARGIN: f32 = 0.4;
/// How far `head_for` looks for the end of a wall, in radii.
const DETOUR: f32 = 12.0;
/// `head_for` looks at least this many radii ahead at full speed. A motor with no lag would look
/// only one frame ahead, which is too late to steer around anything.
const MIN_LOOK_AHEAD: f32 = 0.25;

impl<V> Agent<V> {
    /// Sets the [`goal`](Self::goal), for an agent whose [`desired`](Self::desired) velocity you
    /// compute yourself. Give the final destination, not the next waypoint.
    ///
    /// Call it in every frame if the goal moves. A move of more than the agent's radius is a new
    /// order, and clears its arrival. Smaller moves wear the arrival off gradually, and the goal may
    /// sway within a quarter of the radius with no effect.
    ///
    /// Without a [flow field](Self::follow), agents judge who is nearer to the goal by the straight
    /// distance. A large group may therefore fail to arrive where its route bends near the goal.
    pub fn set_goal<const N: usize>(&mut self, goal: V)
    where
        V: Vector<N>,
    {
        self.set_route(Some(goal), None, 0);
    }

    /// Sets the goal, and a desired velocity that arrives there and steers around nearby walls.
    /// Call it in every frame, with the `dt` of the step.
    ///
    /// If the goal is inside a wall or a closed box of up to about 16 radii across, or a fence
    /// forbids it, the agent arrives beside that obstacle instead.
    ///
    /// This is not pathfinding. The agent goes around a wall only if its end is within 12 radii,
    /// and otherwise stays behind it and does not report arrival, unless the goal is within a
    /// fraction of a radius of that wall. Use [`follow`](Self::follow) in a level with rooms.
    ///
    /// The desired velocity is zero if `goal` or the position is non-finite, or
    /// if `dt` is not positive and finite.
    ///
    /// The [module](super) has an example.
    #[doc(alias = "move_to", alias = "set_destination")]
    pub fn head_for<const N: usize>(&mut self, goal: V, walls: &Walls<V>, dt: f32)
    where
        V: Vector<N>,
    {
        let Self { position, velocity, radius, motor, .. } = *self;
        let motor = with_min_response_time(motor, MIN_LOOK_AHEAD * radius / motor.max_speed());
        let clearance = Clearance::new(radius, WALL_MARGIN * radius, DETOUR * radius).ok();
        let (desired, route_length) = clearance
            .and_then(|clearance| {
                Approach { position, velocity, walls, clearance, motor, dt }.toward(goal)
            })
            .unwrap_or_else(|| (arrive_velocity(position, goal, &motor, dt), None));
        self.desired = desired;
        self.set_route(Some(goal), route_length, 0);
    }

    /// Sets the goal and the desired velocity from a flow field. Call it in every frame, with the
    /// `dt` of the step.
    ///
    /// The goal becomes the field's goal that is nearest in a straight line, at a height of 0 in
    /// 3D. All agents on one field are one group. If no goal can be reached, they arrive where the
    /// field leads them, and they set off again when a rebuilt field has a route.
    ///
    /// Wherever [`FlowField::distance`] is `None`, as it is before the field is built, the agent
    /// waits with no goal. The [guide](crate::guide::crowds) has a whole program.
    pub fn follow<S: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[u32]>, const N: usize>(
        &mut self,
        field: &FlowField<S>,
        terrain: &Terrain<T>,
        dt: f32,
    ) where
        V: Vector<N>,
    {
        let Self { position, motor, .. } = *self;
        self.desired = field.velocity(terrain, position, &motor, dt);
        let cost_to_go = field.distance(terrain, position);
        let goal = cost_to_go.and_then(|_| field.nearest_goal(position));
        // Arrival compares route lengths with radii, so the cost of the ground at the goal is
        // divided out. Where the ground is cheaper than that, the straight line limits the error.
        let route_length = cost_to_go.zip(goal).map(|(cost_to_go, goal)| {
            let straight = Polar::between(motor.horizontal(VecN::of(position)), VecN::of(goal));
            max(cost_to_go / terrain.cost_near(goal), min(cost_to_go, straight.length))
        });
        self.set_route(goal, route_length, field.id());
    }

    fn set_route<const N: usize>(&mut self, goal: Option<V>, length: Option<f32>, field_id: u16)
    where
        V: Vector<N>,
    {
        self.goal = goal;
        self.state = self.current_state();
        self.state.set_route(length, field_id);
    }
}

fn with_min_response_time(motor: Motor, least: f32) -> Motor {
    let response_time = max(motor.response_time(), least);
    let slower = Motor::new(motor.max_speed(), motor.max_acceleration(), response_time);
    slower.map_or(motor, |slower| motor.up().map_or(slower, |up| slower.on_ground(up)))
}
