//! Bends a direction around walls and other vehicles.

use super::context::Planner;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, max, min, positive_part};
use crate::walls::set::Walls;
use crate::walls::steer::avoid::avoid_walls_velocity;
use crate::walls::steer::clearance::Clearance;
use crate::walls::steer::obstacle::Obstacle;
use crate::walls::wall::Wall;
use crate::wheels::safety::body::{Body, SKIN};

/// The planner steers around this many of the nearest vehicles. The filter checks all of them.
const MAX_NEIGHBORS: usize = 8;
/// A vehicle below this fraction of its max speed is steered around like a wall.
const SLOW_FRACTION: f32 = 0.3;
/// The planner's radius for the body, as a multiple of its outer radius. It covers the filter's
/// skin.
pub(super) const PADDING: f32 = 1.04;

impl<'a, V: Vector<2>> Planner<'a, V> {
    /// If a wall blocks the straight line to a goal, returns the line past that end of the obstacle
    /// which gives the shorter way. Returns `None` if the line is free, or no end is in range.
    pub(super) fn tangent_toward(&self, goal: VecN<2>) -> Option<Polar<2>> {
        let (position, walls) = (self.body.position(), self.surroundings.space.walls());
        let direct = Polar::between(position, goal);
        let in_range = Polar {
            length: min(positive_part(direct.length - self.margin), self.detour_range()),
            ..direct
        };
        let obstacle = Obstacle::on_line(walls, position, in_range, self.clearance(0.0)?)?;
        let cost = |tangent: &Polar<2>| {
            let corner = (position + tangent.direction * tangent.length).saturated();
            let turning = self.bearing(tangent.direction).abs()
                * (self.turning_radius + 4.0 * self.outer_radius);
            turning + tangent.length + Polar::between(corner, goal).length
        };
        let tangents = [1.0, -1.0].into_iter().filter_map(|side| obstacle.tangent(side));
        tangents.reduce(|left, right| if cost(&right) < cost(&left) { right } else { left })
    }

    /// Returns `desired`, bent around the obstacles within `look_ahead` and slowed for them. The
    /// vehicle will drive straight for `distance`. Outside a fence, the result leads back in.
    pub(super) fn avoid(&mut self, desired: Polar<2>, look_ahead: f32, distance: f32) -> Polar<2> {
        // With a time step of 1, this motor looks as far ahead as its speed.
        let (Ok(motor), Some(clearance)) =
            (Motor::new(look_ahead, f32::INFINITY, 0.0), self.clearance(look_ahead))
        else {
            return desired;
        };
        // The velocity only keeps the vehicle on the side of an obstacle that it is facing.
        let position = self.body.position().out();
        let velocity = (self.body.state.pose.forward() * (0.25 * look_ahead)).out();
        let bend = |ahead: V, walls: &Walls<'_, V>| {
            avoid_walls_velocity(position, velocity, ahead, walls, &clearance, &motor, 1.0)
        };
        let (walls, neighbors) = (self.surroundings.space.walls(), self.neighbors());
        let mut ahead = (desired.direction * look_ahead).out();
        if neighbors[0].is_some() {
            // Vehicles and walls must be in one set, or a vehicle dodges into a wall and jams. They
            // replace the caller's dynamic walls, which only the second pass sees.
            ahead = bend(ahead, &walls.with_changing(&neighbors.map(|other| self.as_wall(other))));
        }
        let Polar { direction, length } = VecN::of(bend(ahead, walls)).polar();
        let fraction = min(1.0, 4.0 * length / look_ahead);
        let bent = Polar { direction, length: desired.length * fraction };
        self.signals.is_blocked = desired.length > 0.0 && fraction < 1.0;
        let away = self.way_to_yield();
        self.is_yielding = away.is_some();
        if let Some(away) = away {
            // It must also back away from the door post that it is wedged against.
            let outward = self.outward(self.outer_radius + 0.5 * self.margin);
            let direction = if outward.is_zero() { away } else { outward.polar().direction };
            return Polar {
                direction,
                length: min(desired.length, self.stopping_speed(self.outer_radius, 0.0)),
            };
        }
        if neighbors[0].is_none() || bent.length == 0.0 {
            bent
        } else {
            self.give_way(bent, distance, &neighbors)
        }
    }

    /// Turns a direction to within 30° of straight out, if sensor errors put the vehicle too near
    /// an obstacle. The filter would refuse to slide along it, since that may really lead closer.
    pub(super) fn out_of_overlap(&self, direction: VecN<2>) -> VecN<2> {
        if self.body.position_error + self.body.heading_error == 0.0 {
            return direction;
        }
        let outward = self.outward((1.0 + SKIN) * self.outer_radius).polar().direction;
        (direction + outward * 2.0).polar().direction
    }

    /// Returns the sum of the directions away from the walls and from each vehicle that a disk of
    /// `radius` around this vehicle overlaps.
    fn outward(&self, radius: f32) -> VecN<2> {
        let position = self.body.position();
        let from_walls =
            Polar::between(position, self.surroundings.space.pushed_out(position, radius));
        self.surroundings.others().fold(from_walls.direction, |sum, other| {
            let Polar { direction, length } = Polar::between(other.position(), position);
            if length < radius + other.outer_radius() { sum + direction } else { sum }
        })
    }

    pub(super) fn clearance(&self, look_ahead: f32) -> Option<Clearance> {
        let margin = self.margin * if self.needs_circle() { 1.5 } else { 0.5 };
        Clearance::new(self.passing_radius(), max(margin, 1e-3 * look_ahead), self.detour_range())
            .ok()
    }

    /// Returns the radius that must fit along a line for the planner to take it. It exceeds the
    /// radius with which the vehicle's maneuvers test that line, or they would refuse it.
    pub(super) fn passing_radius(&self) -> f32 {
        match (self.turning_radius > 0.0, self.needs_circle()) {
            (false, _) => PADDING * self.outer_radius,
            (true, false) => self.outer_radius + 0.5 * self.margin,
            (true, true) => self.outer_radius + 0.9 * self.margin,
        }
    }

    /// Returns the size of the largest obstacle that the vehicle steers around.
    pub(super) fn detour_range(&self) -> f32 {
        64.0 * self.outer_radius + 4.0 * self.turning_radius
    }

    /// Returns the nearest vehicles, in order.
    fn neighbors(&self) -> [Option<&'a Body>; MAX_NEIGHBORS] {
        let (mut nearest, mut distances) = ([None; MAX_NEIGHBORS], [f32::INFINITY; MAX_NEIGHBORS]);
        for other in self.surroundings.others() {
            let (mut other, mut distance) = (Some(other), self.surroundings.distance_to(other));
            for (kept, kept_distance) in nearest.iter_mut().zip(&mut distances) {
                if distance < *kept_distance {
                    core::mem::swap(kept, &mut other);
                    core::mem::swap(kept_distance, &mut distance);
                }
            }
        }
        nearest
    }

    /// Returns a slow vehicle as a post, and a boat that is loitering as its whole circle. For any
    /// other, it returns a wall that is ignored.
    fn as_wall(&self, other: Option<&Body>) -> Wall<V> {
        let (center, radius) = match other {
            Some(it)
                if it.is_boat()
                    && it.state.in_force.twist == it.resting_twist(it.state.in_force.side) =>
            {
                (it.claim().apex, it.claim().radius)
            }
            Some(it)
                if it.state.measured.speed.abs()
                    <= SLOW_FRACTION * it.wheels.motor().max_speed() =>
            {
                (it.position(), it.outer_radius())
            }
            _ => (VecN([f32::NAN; 2]), 0.0),
        };
        Wall::circle(center.out(), radius)
    }
}
