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
use crate::math::{Polar, VecN, Vector, max, min, power_of_two};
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

impl<V: Vector<N>, const N: usize> QueryContext<'_, V, N> {
    /// Returns whether the whole body, centered at `point`, is on the allowed side of every fence.
    pub(in crate::walls) fn fits_at(&self, point: VecN<2>) -> bool {
        self.fences().all(|fence| !fence.is_violated_at(point)) && self.overlap_at(point).is_none()
    }

    /// Returns the direction toward the fence that the body would overlap most at `point`, and the
    /// depth of that overlap.
    fn overlap_at(&self, point: VecN<2>) -> Option<Polar<2>> {
        let aabb = SweptAabb::stationary(point, self.radius + self.ball.skin_width(), None);
        let mut deepest: Option<Polar<2>> = None;
        for fence in self.fences() {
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
        let mut best = BestPosition { position: None, distance: f32::INFINITY };
        // The whole outlines go first, so that most runs are then ruled out by distance alone.
        for max_runs in [1, MAX_RUNS] {
            for fence in self.fences().filter(|fence| max_runs == 1 || fence.capsule_count() > 1) {
                let count = fence.capsule_count();
                let run_len = count.div_ceil(max_runs).max(1);
                for first in (0..count).step_by(run_len) {
                    self.sample_run(fence, first..count.min(first + run_len), &mut best);
                }
            }
        }
        best.position
    }

    /// Updates `best` with samples beside a run. They start at its nearest point and spread in both
    /// directions.
    fn sample_run(&self, fence: &Fence<'_>, run: Range<usize>, best: &mut BestPosition) {
        let start = self.ground_position();
        let Some((index, nearest)) = fence.nearest_among(run.clone(), start) else { return };
        let Some(wall) = fence.capsule(index) else { return };
        let nearest_point = (start + nearest.direction * nearest.length).saturated();
        let size = max(nearest_point.max_abs(), wall.radius + wall.ring_radius);
        let standoff = self.radius + 2.0 * max(self.ball.skin_width(), SKIN_FRACTION * size);
        let least_distance = (nearest.length - wall.radius).abs() - standoff;
        let span = Polar::between(wall.from, wall.to);
        let along = (nearest_point - wall.from).dot(span.direction) / span.length;
        let nearest_position = index as f32 + max(0.0, along);

        let spreads = (0..=DOUBLINGS).map(|doubling| power_of_two(doubling - DOUBLINGS));
        for fraction in [0.0].into_iter().chain(spreads.flat_map(|spread| [spread, -spread])) {
            // No sample can be more than a hair nearer than the best.
            if best.distance <= least_distance * 1.001 {
                return;
            }
            let sample = match fence.outline {
                Outline::Circle { center, radius } => {
                    let radius = radius + if fence.keeps_out() { standoff } else { -standoff };
                    Some(around_circle(VecN(center), radius, start, fraction * PI))
                }
                Outline::Polygon { is_clockwise, .. } => {
                    let position = nearest_position + fraction * run.len() as f32;
                    let leftward = if is_clockwise == fence.keeps_out() { 1.0 } else { -1.0 };
                    along_run(fence, &run, position).map(|(point, left)| {
                        // At a corner, the normal is the direction from the body to that corner.
                        let toward = nearest.direction;
                        let alignment = if fraction == 0.0 { toward.dot(left) } else { 0.0 };
                        let left =
                            if alignment == 0.0 { left } else { toward * alignment.signum() };
                        point + left * (leftward * standoff)
                    })
                }
            };
            if let Some(sample) = sample {
                self.try_sample(sample, standoff, best);
            }
        }
    }

    /// Updates `best` with `sample`, or with a point nearby if a corner leaves no room there.
    fn try_sample(&self, mut sample: VecN<2>, standoff: f32, best: &mut BestPosition) {
        for _ in 0..=MAX_PUSHES {
            let Some(point) = sample.finite() else { return };
            let distance = Polar::between(self.ground_position(), point).length;
            if distance >= best.distance || self.fences().any(|fence| fence.is_violated_at(point)) {
                return;
            }
            let Some(overlap) = self.overlap_at(point) else {
                *best = BestPosition { position: Some(point), distance };
                return;
            };
            // The push goes a little too far, or the pushes in a corner would never get clear.
            sample = point - overlap.direction * (overlap.length + standoff / 16.0);
        }
    }
}

/// Returns the point of a circle that is `angle` away from its point nearest to `start`.
fn around_circle(center: VecN<2>, radius: f32, start: VecN<2>, angle: f32) -> VecN<2> {
    let offset = Polar::between(center, start);
    let outward = if offset.length > 0.0 { offset.direction } else { VecN([1.0, 0.0]) };
    let [cos, sin] = cos_sin(angle);
    center + (outward * cos + outward.perpendicular() * sin) * radius
}

/// Returns a point of a polygon, and the unit normal to the left of its edge. `position` counts
/// edges from the first corner, and is clamped to the run.
fn along_run(fence: &Fence<'_>, run: &Range<usize>, position: f32) -> Option<(VecN<2>, VecN<2>)> {
    let index = (position as usize).max(run.start).min(run.end.saturating_sub(1));
    let Capsule { from, to, .. } = fence.capsule(index)?;
    let Polar { direction, length } = Polar::between(from, to);
    let along = min(max(position - index as f32, 0.0), 1.0) * length;
    Some((from + direction * along, direction.perpendicular()))
}
