//! The broad phase: a cheap bounding-box test that picks the walls near a move, so that only those
//! need an exact test. It is the same with or without an index.

use super::wall::{Capsule, SKIN_FRACTION};
use crate::math::{Axis, VecN, max, min, saturate};

/// An axis-aligned bounding box (AABB) that moves along a straight line.
///
/// Even with rounding, it enters a box no later than it enters any box inside that one. An index
/// that skips a node therefore skips only walls that a linear scan would also reject.
pub(super) struct SweptAabb<const N: usize> {
    /// The corner that leads on every axis, at the start of the move.
    front: VecN<N>,
    /// The opposite corner.
    back: VecN<N>,
    /// Slightly less than `1 / direction` on each axis, so that rounding cannot delay an entry. It
    /// is saturated to a finite value so that no product is NaN.
    entry_factors: VecN<N>,
    /// Slightly more than `1 / direction`, so that rounding cannot hasten an exit.
    exit_factors: VecN<N>,
    /// The lower corner of the box around the whole move.
    low: VecN<N>,
    /// The upper corner of that box.
    high: VecN<N>,
    /// The length of the move. A cast shortens it to the nearest hit so far.
    pub(super) length: f32,
    /// The unit direction of the move, or zero.
    pub(super) direction: VecN<N>,
    /// The center and radius of the ball inside the box, at the start of the move.
    pub(super) ball: (VecN<N>, f32),
}

impl<const N: usize> SweptAabb<N> {
    /// Returns a cube around `center` that does not move. It is infinite along `up`.
    #[inline]
    pub(super) fn stationary(center: VecN<N>, half_extent: f32, up: Option<Axis>) -> Self {
        let cube = VecN([half_extent; N]);
        let half_extents = up.map_or(cube, |up| cube.with_axis_of(VecN([f32::INFINITY; N]), up));
        let (low, high) = (center - half_extents, center + half_extents);
        Self {
            front: high,
            back: low,
            entry_factors: VecN([f32::MAX; N]),
            exit_factors: VecN([f32::MAX; N]),
            low,
            high,
            length: 0.0,
            direction: VecN::ZERO,
            ball: (center, half_extent),
        }
    }

    /// Returns a box that does not move, from its finite corners. It is infinite along `up`.
    #[inline]
    pub(super) fn between([low, high]: [VecN<N>; 2], up: Option<Axis>) -> Self {
        let (center, half_extents) = (low * 0.5 + high * 0.5, high * 0.5 - low * 0.5);
        let cube = Self::stationary(center.flattened(up), half_extents.polar().length, up);
        let extruded =
            |corner: VecN<N>, of_cube| up.map_or(corner, |up| corner.with_axis_of(of_cube, up));
        let (low, high) = (extruded(low, cube.low), extruded(high, cube.high));
        Self { front: high, back: low, low, high, ..cube }
    }

    /// Sweeps a stationary box by `length` along the unit vector `direction`.
    #[inline]
    pub(super) fn swept(mut self, direction: VecN<N>, length: f32) -> Self {
        for axis in 0..N {
            let bounds = [self.low.0[axis], self.high.0[axis]];
            let component = direction.0[axis];
            let backward = component.is_sign_negative();
            self.front.0[axis] = bounds[usize::from(!backward)];
            self.back.0[axis] = bounds[usize::from(backward)];
            let inverse = 1.0 / component;
            self.entry_factors.0[axis] = saturate(inverse * (1.0 - SKIN_FRACTION));
            self.exit_factors.0[axis] = saturate(inverse * (1.0 + SKIN_FRACTION));
            let travel = component * length * (1.0 + SKIN_FRACTION);
            self.low.0[axis] += min(travel, 0.0);
            self.high.0[axis] += max(travel, 0.0);
        }
        Self { length, direction, ..self }
    }

    /// Runs the slab test against `K` boxes. Returns how far this box moves before it touches each
    /// one, and whether it touches it at all.
    ///
    /// `bounds(axis, high)` gives the boxes' upper bounds on an axis if `high` is true, and their
    /// lower bounds otherwise.
    #[inline(always)]
    pub(super) fn entry_distances<const K: usize>(
        &self,
        bounds: impl Fn(usize, bool) -> [f32; K],
    ) -> ([f32; K], [bool; K]) {
        let (mut entry, mut exit) = ([0.0; K], [self.length; K]);
        for axis in 0..N {
            let (entry_factor, exit_factor) =
                (self.entry_factors.0[axis], self.exit_factors.0[axis]);
            let backward = entry_factor.is_sign_negative();
            let (near, far) = (bounds(axis, backward), bounds(axis, !backward));
            for k in 0..K {
                entry[k] = max(entry[k], (near[k] - self.front.0[axis]) * entry_factor);
                exit[k] = min(exit[k], (far[k] - self.back.0[axis]) * exit_factor);
            }
        }
        (entry, core::array::from_fn(|k| entry[k] <= exit[k]))
    }

    /// Returns whether the box around the whole move misses a wall's bounding box. This cheap test
    /// rules out most walls.
    #[inline(always)]
    pub(super) fn is_far_from(&self, wall: &Capsule<N>) -> bool {
        let corners = wall.aabb();
        let mut disjoint = false;
        for axis in 0..N {
            disjoint |= corners[0].0[axis] > self.high.0[axis];
            disjoint |= corners[1].0[axis] < self.low.0[axis];
        }
        disjoint
    }

    /// Returns how far this box moves before it touches a wall's bounding box, or `None` if it
    /// misses. The result is meaningless for a wall that is to be ignored.
    #[inline(always)]
    pub(super) fn entry_distance(&self, wall: &Capsule<N>) -> Option<f32> {
        if self.is_far_from(wall) {
            return None;
        }
        let corners = wall.aabb();
        let ([distance], [enters]) =
            self.entry_distances(|axis, high| [corners[usize::from(high)].0[axis]]);
        enters.then_some(distance)
    }
}
