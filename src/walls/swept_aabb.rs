//! The cheap test that picks the walls near a move, with or without an index.

use super::wall::Capsule;
use crate::math::{Axis, VecN, max, min, saturate};

/// A cube on a straight move.
///
/// Even with rounding, it enters a box no later than any box inside that one. So an index that
/// skips what it does not enter skips only what a plain scan would.
pub(super) struct Probe<const N: usize> {
    /// The corner that leads on every axis, and the one that trails.
    front: VecN<N>,
    back: VecN<N>,
    /// The distance moved for each unit along an axis. It is finite, so that no product is NaN.
    pace: VecN<N>,
    /// The box round the whole move.
    low: VecN<N>,
    high: VecN<N>,
    /// A search shortens it as it finds walls.
    pub(super) length: f32,
}

impl<const N: usize> Probe<N> {
    /// The cube reaches `reach` from `center` along each axis, and without end along `up`.
    #[inline]
    pub(super) fn at_rest(center: VecN<N>, reach: f32, up: Option<Axis>) -> Self {
        let reach = VecN([reach; N]);
        let reach = up.map_or(reach, |up| reach.with_axis_of(VecN([f32::INFINITY; N]), up));
        let (low, high) = (center - reach, center + reach);
        Self { front: high, back: low, pace: VecN([f32::MAX; N]), low, high, length: 0.0 }
    }

    #[inline]
    pub(super) fn moving(mut self, direction: VecN<N>, length: f32) -> Self {
        for axis in 0..N {
            let (sides, way) = ([self.low.0[axis], self.high.0[axis]], direction.0[axis]);
            let backward = way.is_sign_negative();
            self.front.0[axis] = sides[usize::from(!backward)];
            self.back.0[axis] = sides[usize::from(backward)];
            self.pace.0[axis] = saturate(1.0 / way);
            self.low.0[axis] += min(way * length, 0.0);
            self.high.0[axis] += max(way * length, 0.0);
        }
        Self { length, ..self }
    }

    /// How far it moves before it touches each of `K` boxes, and whether it does. `sides` gives their
    /// low sides on an axis, or their high sides.
    #[inline(always)]
    pub(super) fn entries<const K: usize>(
        &self,
        sides: impl Fn(usize, bool) -> [f32; K],
    ) -> ([f32; K], [bool; K]) {
        let (mut enter, mut leave) = ([0.0; K], [self.length; K]);
        for axis in 0..N {
            let pace = self.pace.0[axis];
            let backward = pace.is_sign_negative();
            let (near, far) = (sides(axis, backward), sides(axis, !backward));
            for k in 0..K {
                enter[k] = max(enter[k], (near[k] - self.front.0[axis]) * pace);
                leave[k] = min(leave[k], (far[k] - self.back.0[axis]) * pace);
            }
        }
        (enter, core::array::from_fn(|k| enter[k] <= leave[k]))
    }

    /// The same for the box round one wall. For a bad wall it means nothing.
    #[inline(always)]
    pub(super) fn entry(&self, wall: &Capsule<N>) -> Option<f32> {
        let corners = wall.corners();
        let mut apart = false;
        for axis in 0..N {
            apart |= corners[0].0[axis] > self.high.0[axis];
            apart |= corners[1].0[axis] < self.low.0[axis];
        }
        if apart {
            return None;
        }
        let ([entry], [enters]) = self.entries(|axis, high| [corners[usize::from(high)].0[axis]]);
        enters.then_some(entry)
    }
}
