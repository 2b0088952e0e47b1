//! Finds the nearest position where a body fits on the allowed side of all its fences.
//!
//! Projecting onto the nearest edge is not enough, because another fence may forbid the far side of
//! that edge or leave too little space there. So the search samples positions along the outlines.
//! Testing a sample reads every edge, so each outline is cut into a bounded number of *runs* of
//! consecutive edges, and each run gets a bounded number of samples.

use core::f32::consts::PI;
use core::ops::Range;

use super::context::QueryContext;
use crate::math::angle::cos_sin;
use crate::math::{Polar, VecN, Vector, clamp01, max, power_of_two};
use crate::walls::fence::Fence;
use crate::walls::outline::Outline;
use crate::walls::swept_aabb::SweptAabb;
use crate::walls::wall::{Capsule, SKIN_FRACTION};

/// The most runs that one outline is cut into.
const MAX_RUNS: usize = 16;
/// The offset of the samples along a run doubles this many times, ending at the run's length.
const DOUBLINGS: i32 = 10;
/// A sample that is too close to a wall is moved away from it at most this many times.
const MAX_PUSHES: usize = 3;

/// The nearest allowed position so far, and its distance from the body.
struct BestPosition {
    position: Option<VecN<2>>,
    distance: f32,
}

/// Consecutive edges of a polygon, or a whole circle.
struct Run<'a> {
    fence: &'a Fence<'a>,
    indices: Range<usize>,
    /// The wall that is nearest to the body, and the offset from the body to it.
    wall: Capsule<2>,
    nearest: Polar<2>,
    /// The nearest point's position on a polygon, counted in edges from the first corner.
    position: f32,
    /// The distance of a sample from the outline.
    standoff: f32,
}

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns whether the whole body, centered at `point`, is on the allowed side of every fence.
    pub(in crate::walls) fn fits_at(&self, point: VecN<2>) -> bool {
        self.fences_allow(point) && self.overlap_at(point, &|_| true).is_none()
    }

    /// Returns whether `point` itself is on the allowed side of every fence.
    pub(in crate::walls) fn fences_allow(&self, point: VecN<2>) -> bool {
        self.fences().all(|fence| fence.allows(point.0))
    }

    /// Returns the direction toward the fence that the body would overlap most at `point`, and the
    /// depth of that overlap. It reads only the fences that `counts` accepts.
    pub(super) fn overlap_at(
        &self,
        point: VecN<2>,
        counts: &dyn Fn(&Fence<'_>) -> bool,
    ) -> Option<Polar<2>> {
        let aabb = SweptAabb::stationary(point, self.radius + self.ball.skin_width(), None);
        let mut deepest: Option<Polar<2>> = None;
        for fence in self.fences().filter(|fence| counts(fence)) {
            let is_near = |wall: &Capsule<2>| wall.is_ring() || aabb.entry_distance(wall).is_some();
            for wall in fence.capsules().filter(is_near) {
                let Polar { direction, length } = wall.offset_from(point);
                let depth = self.radius - (length - wall.radius);
                if depth > deepest.map_or(0.0, |overlap| overlap.length) {
                    deepest = Some(Polar { direction, length: depth });
                }
            }
        }
        deepest
    }

    /// Returns the nearest sampled position where the body fits, or `None` if it fits at none.
    pub(in crate::walls) fn nearest_allowed_position(&self) -> Option<VecN<2>> {
        let start = self.ground_position();
        let mut best = BestPosition { position: None, distance: f32::INFINITY };
        // Usually the body only has to clear the nearest wall of one fence.
        for fence in self.fences() {
            let run = self.run(fence, 0..fence.capsule_count())?;
            self.try_sample(&run, 0.0, &mut best);
            let to_outline = (run.nearest.length - run.wall.radius).abs();
            let needed =
                run.standoff + if fence.allows(start.0) { -to_outline } else { to_outline };
            if best.distance <= needed * 1.001 {
                return best.position;
            }
        }
        for fence in self.fences() {
            let count = fence.capsule_count();
            let run_len = count.div_ceil(MAX_RUNS).max(1);
            for first in (0..count).step_by(run_len) {
                self.sample_run(&self.run(fence, first..count.min(first + run_len))?, &mut best);
            }
        }
        best.position
    }

    fn run<'f>(&self, fence: &'f Fence<'f>, indices: Range<usize>) -> Option<Run<'f>> {
        let start = self.ground_position();
        let (index, nearest) = fence.nearest_among(indices.clone(), start)?;
        let wall = fence.capsule(index)?;
        let nearest_point = (start + nearest.direction * nearest.length).saturated();
        let size = max(nearest_point.max_abs(), wall.radius + wall.ring_radius);
        let standoff = self.radius + 2.0 * max(self.ball.skin_width(), SKIN_FRACTION * size);
        let span = Polar::between(wall.from, wall.to);
        let along = max(0.0, (nearest_point - wall.from).dot(span.direction) / span.length);
        Some(Run { fence, indices, wall, nearest, position: index as f32 + along, standoff })
    }

    /// Updates `best` with samples beside a run. They start at its nearest point and spread in both
    /// directions.
    fn sample_run(&self, run: &Run<'_>, best: &mut BestPosition) {
        if (run.nearest.length - run.wall.radius).abs() - run.standoff >= best.distance {
            return;
        }
        self.try_sample(run, 0.0, best);
        for sign in [1.0, -1.0] {
            for doubling in 0..=DOUBLINGS {
                let fraction = sign * power_of_two(doubling - DOUBLINGS);
                self.try_sample(run, fraction, best);
                if run.ends_before(fraction) {
                    break;
                }
            }
        }
    }

    /// Updates `best` with one sample, or with a point nearby if a corner leaves no room there.
    fn try_sample(&self, run: &Run<'_>, fraction: f32, best: &mut BestPosition) {
        let start = self.ground_position();
        let Some(mut sample) = run.sample(start, fraction) else { return };
        for _ in 0..=MAX_PUSHES {
            let Some(point) = sample.finite() else { return };
            let distance = Polar::between(start, point).length;
            // The sample's own fence nearly always allows it, so the others are asked first.
            let others = self.fences().filter(|&fence| !core::ptr::eq(fence, run.fence));
            if distance >= best.distance || !others.chain([run.fence]).all(|it| it.allows(point.0))
            {
                return;
            }
            let Some(overlap) = self.overlap_at(point, &|_| true) else {
                *best = BestPosition { position: Some(point), distance };
                return;
            };
            // The push goes a little too far, or the pushes in a corner would never get clear.
            sample = point - overlap.direction * (overlap.length + run.standoff / 16.0);
        }
    }
}

impl Run<'_> {
    fn position_at(&self, fraction: f32) -> f32 {
        self.position + fraction * self.indices.len() as f32
    }

    /// Returns whether [`Self::sample`] is clamped to an end of the run.
    fn ends_before(&self, fraction: f32) -> bool {
        let positions = self.indices.start as f32..self.indices.end as f32;
        self.fence.capsule_count() > 1 && !positions.contains(&self.position_at(fraction))
    }

    /// Returns a point on the allowed side, which is `fraction` of the run's length away from its
    /// point nearest to `start`. On a circle, a fraction of 1 is half a turn.
    fn sample(&self, start: VecN<2>, fraction: f32) -> Option<VecN<2>> {
        let outward = if self.fence.keeps_out() { self.standoff } else { -self.standoff };
        match self.fence.outline {
            Outline::Circle { center, radius } => {
                let offset = Polar::between(VecN(center), start);
                let radial = if offset.length > 0.0 { offset.direction } else { VecN([1.0, 0.0]) };
                let [cos, sin] = cos_sin(fraction * PI);
                Some(
                    VecN(center)
                        + (radial * cos + radial.perpendicular() * sin) * (radius + outward),
                )
            }
            Outline::Polygon { is_clockwise, .. } => {
                let position = self.position_at(fraction);
                let last = self.indices.end.saturating_sub(1);
                let index = (position as usize).max(self.indices.start).min(last);
                let Capsule { from, to, .. } = self.fence.capsule(index)?;
                let Polar { direction, length } = Polar::between(from, to);
                let mut left = direction.perpendicular();
                // If the nearest point is a corner, its normal is in line with the body.
                let alignment = self.nearest.direction.dot(left);
                if fraction == 0.0 && alignment != 0.0 {
                    left = self.nearest.direction * alignment.signum();
                }
                let point = from + direction * (clamp01(position - index as f32) * length);
                Some(point + left * if is_clockwise { outward } else { -outward })
            }
        }
    }
}
