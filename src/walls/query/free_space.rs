//! Walls, for a body that plans a course of its own.

use super::context::{Near, View};
use crate::math::{Polar, VecN, Vector, min};
use crate::walls::set::Walls;

/// What a round body sees from where it stands. Points and moves must be finite.
pub(crate) struct FreeSpace<'a, V>(View<'a, V, 2>);

impl<'a, V: Vector<2>> FreeSpace<'a, V> {
    pub(crate) fn new(walls: &'a Walls<'a, V>, center: VecN<2>, radius: f32) -> Option<Self> {
        View::new(walls, center.out(), radius, None).map(Self)
    }

    pub(crate) fn moved_to(&self, center: VecN<2>) -> Option<Self> {
        Self::new(self.0.walls, center, self.0.radius)
    }

    /// How much of a straight move it can make, or `None` for all of it.
    pub(crate) fn run(&self, step: &Polar<2>) -> Option<f32> {
        self.0.first_met(step).map(|met| met.contact.distance)
    }

    /// The distance from `point` to the nearest wall, up to `enough`.
    pub(crate) fn room_about(&self, point: VecN<2>, enough: f32) -> f32 {
        let (point, mut room) = (point.flattened(self.0.up), enough);
        self.0.search(&mut self.0.probe(point, enough), &mut |Near { wall, .. }, _| {
            room = min(room, wall.offset_from(point).length - wall.radius);
        });
        room
    }
}
