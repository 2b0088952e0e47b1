//! Finds the walls near the agents in some lanes. Agents that are close together share one query.

use super::aabb::Aabb;
use super::settings::Traffic;
use super::step_state::StepState;
use crate::math::{Lanes, Polar, VecN, max, min, positive_part, vectorized};
use crate::walls::query::adapter::WallQuery;
use crate::walls::wall::{Capsule, SKIN_FRACTION};

/// A wall that a path misses by this fraction of the lengths involved cannot block it. That is
/// several times the skin that the exact query keeps.
const CLEARANCE: f32 = 8.0 * SKIN_FRACTION;
/// A query costs as much as several walls, so lanes always share a box up to this many look-ahead
/// distances wide.
const SHARED_LOOK_AHEADS: f32 = 8.0;

/// An agent in each lane, and the walls around them.
pub(super) struct NearWalls<'a, const N: usize, L: Lanes> {
    pub(super) traffic: &'a Traffic,
    pub(super) own: &'a StepState<N, L>,
    pub(super) walls: &'a dyn WallQuery,
    pub(super) dt: f32,
    /// The direction and gap to the nearest wall, if that is within two margins or the agent's
    /// stopping range. They are zero and `+inf` otherwise.
    pub(super) nearest: Polar<N, L>,
    /// No wall but the nearest is closer than this. Nor is a round fence, even if it is the nearest.
    other_gap: L,
    /// A wall that a path misses by this much cannot block it.
    clearance: L,
}

/// A callback that takes a wall, the lanes that see it, and the direction and gap to it.
type Visitor<'a, const N: usize, L> = dyn FnMut(&Capsule<N>, <L as Lanes>::Mask, &Polar<N, L>) + 'a;

impl<'a, const N: usize, L: Lanes> NearWalls<'a, N, L> {
    /// Runs the one query that most steps need.
    #[inline(never)]
    pub(super) fn new(
        traffic: &'a Traffic,
        own: &'a StepState<N, L>,
        walls: &'a dyn WallQuery,
        dt: f32,
    ) -> Self {
        vectorized!(own.radius, {
            let size = own.position.max_abs() + own.radius + own.stop_range;
            let range =
                max(size.splat(2.0 * traffic.margin()), own.stop_range + size * (2.0 * CLEARANCE));
            let mut near = Self {
                traffic,
                own,
                walls,
                dt,
                nearest: no_wall(size),
                other_gap: range,
                clearance: size * CLEARANCE,
            };
            let (mut nearest, mut other_gap, mut largest_wall) = (near.nearest, range, 0.0);
            near.for_each_wall(size.splat_mask(true), range, &mut |wall, lanes, offset| {
                vectorized!(range, {
                    // The rounding of a thick wall can matter beyond the range.
                    largest_wall = max(largest_wall, wall.radius + wall.ring_radius);
                    let gap = L::select(offset.length.is_finite(), offset.length, range.splat(0.0));
                    let is_other =
                        range.splat_mask(wall.is_ring()) | !offset.length.less_than(range);
                    let second = L::select(is_other, gap, max(gap, nearest.length));
                    other_gap.assign(lanes, min(other_gap, second));
                    keep_nearer(&mut nearest, offset, lanes & offset.length.less_than(range));
                })
            });
            (near.nearest, near.other_gap) = (nearest, other_gap);
            near.clearance = near.clearance + largest_wall * CLEARANCE;
            near
        })
    }

    /// Returns the nearest wall on the side to which `side` points, and the nearest on the other
    /// side, among those whose gap to the agent is under `range`. Each is given as its direction and
    /// that gap. With no such wall, and outside `lanes`, these are zero and `+inf`.
    #[inline(never)]
    pub(super) fn nearest_on_each_side(
        &self,
        lanes: L::Mask,
        side: VecN<N, L>,
        range: L,
    ) -> [Polar<N, L>; 2] {
        vectorized!(range, {
            let [mut this_side, mut other_side] = [no_wall(range); 2];
            self.for_each_wall(lanes, range, &mut |_, lanes, wall| {
                vectorized!(range, {
                    let is_near = lanes & wall.length.less_than(range);
                    let is_opposite = wall.direction.dot(side).is_below(0.0);
                    keep_nearer(&mut this_side, wall, is_near & !is_opposite);
                    keep_nearer(&mut other_side, wall, is_near & is_opposite);
                })
            });
            [this_side, other_side]
        })
    }

    /// Returns those of `lanes` in which the gap to a wall is under `range`.
    #[inline(always)]
    pub(super) fn is_within(&self, lanes: L::Mask, range: L) -> L::Mask {
        let [nearest, _] = self.nearest_on_each_side(lanes, VecN::zero(range), range);
        nearest.length.is_below(f32::INFINITY)
    }

    /// Returns those of `lanes` in which a wall hides the point at `offset` from the agent's center.
    #[inline(always)]
    pub(super) fn hide(&self, lanes: L::Mask, offset: VecN<N, L>) -> L::Mask {
        let mut hidden = 0;
        for lane in L::lanes_in(lanes) {
            let body = self.own.query_body(lane, self.dt);
            hidden |= u32::from(self.walls.hides(&body, offset.lane(lane).resized())) << lane;
        }
        self.own.radius.mask_from_bits(hidden)
    }

    /// Returns a mask that is false only where no wall or fence can interfere with either of two
    /// displacements. The other lanes need an exact query each.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn may_block(&self, [first, second]: [VecN<N, L>; 2]) -> L::Mask {
        let Self { own, nearest, other_gap, clearance, .. } = *self;
        // A capsule lies behind the tangent at its nearest point.
        let closing = max(nearest.direction.dot(first), nearest.direction.dot(second));
        let length = max(first.dot(first), second.dot(second)).sqrt();
        let is_clear = (first + second).is_finite()
            & clearance.within(1e-20, 1e12)
            & (positive_part(closing) + clearance).less_than(nearest.length)
            & (length + clearance).less_than(other_gap);
        if !self.walls.has_fences() {
            return !is_clear;
        }
        let mut bits = L::bits(!is_clear);
        for lane in L::lanes_in(is_clear) {
            bits |= u32::from(!self.walls.fences_allow(&own.query_body(lane, self.dt))) << lane;
        }
        length.mask_from_bits(bits)
    }

    /// Calls `visit` for each wall whose gap to the agent in one of `lanes` is under `range`. It
    /// also visits more distant walls.
    #[inline(never)]
    fn for_each_wall(&self, lanes: L::Mask, range: L, visit: &mut Visitor<'_, N, L>) {
        let (own, shared_width) = (self.own, SHARED_LOOK_AHEADS * self.traffic.look_ahead());
        vectorized!(range, {
            let half_extent = (own.radius + range) * 1.001 + own.position.max_abs() * CLEARANCE;
            let boxes = Aabb::around(own.position, half_extent);
            let mut remaining = lanes;
            while let Some(first) = L::lanes_in(remaining).next() {
                // Ground agents and flying agents see walls differently.
                let is_ground = range.splat_mask(L::is_set(own.is_ground, first));
                let mut lanes = remaining & !(own.is_ground ^ is_ground);
                let mut aabb = boxes.union(lanes);
                if (aabb.high - aabb.low).max_abs() > shared_width
                    && boxes.is_scattered(lanes, &aabb)
                {
                    (lanes, aabb) = (range.mask_from_bits(1 << first), boxes.lane(first));
                }
                remaining = remaining & !lanes;
                let corners = [aabb.low.saturated().resized(), aabb.high.saturated().resized()];
                self.walls.for_each_wall(corners, own.up_in(first), &mut |near| {
                    // This stays outside, because a scalar square root is very slow in AVX code.
                    let prepared = near.wall.map(VecN::resized).prepared();
                    vectorized!(range, {
                        let offset = prepared.offset_from(own.position.flattened(near.up));
                        let gap = offset.length - prepared.wall.radius - own.radius;
                        visit(&prepared.wall, lanes, &Polar { length: gap, ..offset });
                    })
                });
            }
        })
    }
}

#[inline(always)]
fn no_wall<const N: usize, L: Lanes>(witness: L) -> Polar<N, L> {
    Polar { direction: VecN::zero(witness), length: witness.splat(f32::INFINITY) }
}

/// Replaces `best` in those of `lanes` in which `wall` is nearer. Walls come in no fixed order, so
/// the direction breaks ties.
#[cfg_attr(not(debug_assertions), inline(always))]
fn keep_nearer<const N: usize, L: Lanes>(
    best: &mut Polar<N, L>,
    wall: &Polar<N, L>,
    lanes: L::Mask,
) {
    // Adding zero turns -0 into 0, so that equal directions have equal bits.
    let (direction, gap) = (wall.direction + VecN::zero(wall.length), wall.length + 0.0);
    let mut difference = gap - best.length;
    for axis in 0..N {
        difference =
            L::select(difference.is_zero(), direction.0[axis] - best.direction.0[axis], difference);
    }
    let is_nearer = lanes & difference.is_below(0.0) & gap.is_finite();
    best.direction.assign(is_nearer, direction);
    best.length.assign(is_nearer, gap);
}
