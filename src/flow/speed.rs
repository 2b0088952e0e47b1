//! Reads a field: finds how fast an agent can move without overshooting a turn or its goal.

use super::cell::SPACING;
use super::graph::Side;
use super::heading::Heading;
use super::layout::Cell;
use super::lookup::{Lookup, Sample};
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, max, min, sqrt};

/// An agent always has this far to stop in, in cells, unless its goal is nearer.
const MIN_ROOM: f32 = 0.6;
/// A route counts as straight while it stays within this many cells of the agent's line of travel,
/// plus a fraction of the distance along that line.
const STRAIGHT_WIDTH: f32 = 0.75;
const STRAIGHT_SLOPE: f32 = 0.125;

impl Lookup<'_> {
    /// Returns the desired velocity at a position, both in ground coordinates. `dt` must be
    /// positive and finite.
    pub(super) fn velocity(&self, ground: VecN<2>, motor: &Motor, dt: f32) -> Option<VecN<2>> {
        let mut sample = self.sample(ground)?;
        if sample.value.is_crevice() {
            sample = self.out_of_crevice(sample);
        }
        let cell_size = self.graph.layout.cell_size();
        Some(match self.heading(&sample)? {
            Heading::Arrive(offset) => {
                let Polar { direction, length } = offset.polar();
                direction * motor.approach_speed(length, dt)
            }
            Heading::Return(offset) => {
                // The route goes on from that point, so the agent need not stop exactly there.
                let Polar { direction, length } = offset.polar();
                direction * motor.approach_speed((length + SPACING) * cell_size, dt)
            }
            Heading::Detour(offset) => {
                // A step must not go past the point, which is only a quarter of a cell away.
                let Polar { direction, length } = offset.polar();
                direction
                    * min(self.speed_along(&sample, direction, motor, dt), length * cell_size / dt)
            }
            Heading::Along(vector) => {
                let direction = vector / sqrt(vector.dot(vector));
                let mut speed = self.speed_along(&sample, direction, motor, dt);
                // A long step could jump over a lower cell into a higher one, and then jump back.
                while speed * dt > SPACING * cell_size
                    && self.overshoots(&sample, direction * (speed * dt / cell_size))
                {
                    speed /= 2.0;
                }
                direction * speed
            }
        })
    }

    /// Returns whether a step by `offset` ends in a cell that is higher than the agent's own, or
    /// meets a wall, along which it could slide into one.
    #[inline(never)]
    fn overshoots(&self, sample: &Sample, offset: VecN<2>) -> bool {
        let point = self.graph.locate_nearby(sample.position + offset);
        !self.graph.is_clear(sample.cell, sample.position, offset)
            || point
                .is_none_or(|point| self.value(point.cell(self.graph.layout).index) > sample.value)
    }

    /// Follows the field along `direction` for as far as the motor needs to stop. If the route
    /// turns or ends before that, it returns the speed at which the agent can stop there.
    #[inline]
    fn speed_along(&self, sample: &Sample, direction: VecN<2>, motor: &Motor, dt: f32) -> f32 {
        let cell_size = self.graph.layout.cell_size();
        let look_ahead = motor.approach_distance(motor.max_speed(), dt) / cell_size;
        let (speed, lag) = (motor.max_speed(), dt + motor.response_time());
        // Such a motor can take any turn, and needs no warning of a goal before it is next to it.
        if look_ahead <= 1.0
            && speed * (dt + motor.stopping_distance_per_speed(speed)) <= MIN_ROOM * cell_size
        {
            return speed;
        }
        let mut cell = sample.cell;
        let mut traveled = 0.0;
        while traveled < look_ahead {
            let Some(next) = self.next_along(cell, sample.position, direction) else {
                let cost = self.graph.data(cell.index).total_cost();
                let remaining = traveled + max(self.value(cell.index).cost_to_go() / cost, 0.5);
                // The agent may go a little past the center of the last cell.
                let room = max(traveled + SPACING, MIN_ROOM);
                return min(
                    motor.approach_speed(remaining * cell_size, dt),
                    motor.stoppable_speed(room * cell_size, lag),
                );
            };
            if self.value(next.index).is_source() {
                return motor.approach_speed(self.offset_to_end(sample, next).polar().length, dt);
            }
            (cell, traveled) = (next, max(direction.dot(next.center() - sample.position), 0.0));
        }
        speed
    }

    /// Returns the lower, linked neighbor that stays nearest to the line from `start` along
    /// `direction`, unless the route leaves that line.
    #[inline]
    fn next_along(&self, cell: Cell, start: VecN<2>, direction: VecN<2>) -> Option<Cell> {
        let mut best = (f32::INFINITY, None);
        for side in Side::facing(direction) {
            let next = self.graph.step(cell, side);
            let offset = next.center() - start;
            let aside = direction.perpendicular().dot(offset).abs();
            if (self.graph.crossings(cell.index, side) != 0)
                & (self.value(next.index) < self.value(cell.index))
                & (aside < min(best.0, STRAIGHT_WIDTH + STRAIGHT_SLOPE * direction.dot(offset)))
            {
                best = (aside, Some(next));
            }
        }
        best.1
    }
}
