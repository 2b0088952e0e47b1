//! Measures the obstacle on a straight line in 2D, for a planner that knows where it is going.

use super::clearance::Clearance;
use super::detour::DetourSearch;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector};
use crate::walls::query::context::{QueryContext, WallHit};
use crate::walls::set::Walls;

/// The first wall that a body hits along a line, together with the walls that are joined to it.
pub(crate) struct Obstacle<'a, V> {
    context: QueryContext<'a, V, 2>,
    clearance: Clearance,
    line: Polar<2>,
    hit: WallHit<2>,
}

impl<'a, V: Vector<2>> Obstacle<'a, V> {
    /// Returns `None` if the line is free.
    pub(crate) fn on_line(
        walls: &'a Walls<'a, V>,
        from: VecN<2>,
        line: Polar<2>,
        clearance: Clearance,
    ) -> Option<Self> {
        let context = QueryContext::new(walls, from.out(), clearance.radius(), None)?;
        Some(Self { hit: context.cast(&line)?, context, clearance, line })
    }

    /// Returns the straight move that passes the obstacle's end on the left for a `side` of 1, or
    /// on the right for -1. Returns `None` if there is no end within the clearance's detour.
    pub(crate) fn tangent(&self, side: f32) -> Option<Polar<2>> {
        let search = self.search(side, self.clearance.margin());
        let detour = search.detour(&self.hit)?;
        let [cos, sin] = cos_sin(detour.angle);
        Some(Polar {
            direction: search.forward * cos + search.lateral * sin,
            length: detour.distance,
        })
    }

    /// Returns whether the obstacle lies between the ends of the line, and winds all the way around
    /// the start to both sides.
    pub(crate) fn encloses_start(&self) -> bool {
        let end = (self.context.center + self.line.direction * self.line.length).saturated();
        self.hit.wall.offset_from(end).direction.dot(self.line.direction) < 0.0
            && [1.0, -1.0].into_iter().all(|side| self.search(side, 0.0).is_enclosed(&self.hit))
    }

    fn search(&self, side: f32, gap: f32) -> DetourSearch<'_, V, 2> {
        let (context, clearance, forward) = (&self.context, &self.clearance, self.line.direction);
        DetourSearch { context, clearance, forward, lateral: forward.perpendicular() * side, gap }
    }
}
