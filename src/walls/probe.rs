//! The cheap test that picks the walls near a move, with or without an index.

use super::wall::Capsule;
use crate::math::{Axis, VecN, larger, saturate, smaller};

/// `K` axis-aligned boxes, with the same coordinate of each side by side.
#[derive(Clone, Copy)]
pub(super) struct Boxes<const N: usize, const K: usize> {
    pub(super) low: [[f32; K]; N],
    pub(super) high: [[f32; K]; N],
}

impl<const N: usize> Boxes<N, 1> {
    #[inline(always)]
    pub(super) fn round(wall: &Capsule<N>) -> Self {
        let mut round = Self { low: [[0.0]; N], high: [[0.0]; N] };
        for axis in 0..N {
            let (from, to) = (wall.from.0[axis], wall.to.0[axis]);
            round.low[axis] = [smaller(from, to) - wall.radius];
            round.high[axis] = [larger(from, to) + wall.radius];
        }
        round
    }
}

/// A cube on a straight move.
///
/// Even with rounding, it enters a box no later than any box inside that one. So an index that
/// skips what it does not enter skips only what a plain scan would.
pub(super) struct Probe<const N: usize> {
    low: VecN<N>,
    high: VecN<N>,
    /// The distance moved for each unit along an axis. It is finite, so that no product is NaN.
    pace: VecN<N>,
    /// A search shortens it as it finds walls.
    pub(super) length: f32,
}

impl<const N: usize> Probe<N> {
    /// The cube reaches `reach` from `center` along each axis, and without end along `up`.
    #[inline]
    pub(super) fn at_rest(center: VecN<N>, reach: f32, up: Option<Axis>) -> Self {
        let reach = VecN([reach; N]);
        let reach = up.map_or(reach, |up| reach.with_axis_of(VecN([f32::INFINITY; N]), up));
        Self { low: center - reach, high: center + reach, pace: VecN([f32::MAX; N]), length: 0.0 }
    }

    #[inline]
    pub(super) fn moving(mut self, direction: VecN<N>, length: f32) -> Self {
        for axis in 0..N {
            self.pace.0[axis] = saturate(1.0 / direction.0[axis]);
        }
        Self { length, ..self }
    }

    /// How far it moves before it touches each box, or `+inf` if it never does.
    #[inline(always)]
    pub(super) fn entries<const K: usize>(&self, boxes: &Boxes<N, K>) -> [f32; K] {
        let (mut enter, mut leave) = ([0.0; K], [self.length; K]);
        for axis in 0..N {
            for k in 0..K {
                let low = (boxes.low[axis][k] - self.high.0[axis]) * self.pace.0[axis];
                let high = (boxes.high[axis][k] - self.low.0[axis]) * self.pace.0[axis];
                enter[k] = larger(enter[k], smaller(low, high));
                leave[k] = smaller(leave[k], larger(low, high));
            }
        }
        for k in 0..K {
            enter[k] = if enter[k] <= leave[k] { enter[k] } else { f32::INFINITY };
        }
        enter
    }

    #[inline(always)]
    pub(super) fn entry(&self, wall: &Capsule<N>) -> Option<f32> {
        let [entry] = self.entries(&Boxes::round(wall));
        (entry < f32::INFINITY).then_some(entry)
    }
}
