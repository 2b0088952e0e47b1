//! A path's points, as a motor sees them: level, and without the bad ones.

use crate::math::{Axis, Polar, VecN, Vector, max, min, sanitize, saturate};

/// The most points that are read for the corners ahead.
const MOST_READS: usize = 256;

/// The points that are read for the size of a loop.
const SAMPLES: usize = 64;

/// Far corners need not be placed exactly. A stride may be this share of the way to it.
const STRIDE_SHARE: f32 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub(super) struct Route<'a, V> {
    pub(super) points: &'a [V],
    pub(super) closed: bool,
    pub(super) up: Option<Axis>,
}

impl<V: Copy> Route<'_, V> {
    /// The good points from an index on: to the end, or once round and back.
    #[inline]
    pub(super) fn onward<const N: usize>(
        self,
        from: usize,
    ) -> impl Iterator<Item = (usize, VecN<N>)> + Clone
    where
        V: Vector<N>,
    {
        (from..self.last_after(from).saturating_add(1)).filter_map(move |index| self.point(index))
    }

    /// The way on from a point, as chords. Each skips points if it is then no longer than `stride`,
    /// or than its share of the way so far.
    #[inline]
    pub(super) fn chords<const N: usize>(
        self,
        (mut index, mut start): (usize, VecN<N>),
        stride: f32,
    ) -> impl Iterator<Item = Polar<N>>
    where
        V: Vector<N>,
    {
        let (last, mut skip_bits, mut so_far) = (self.last_after(index), 0_usize, 0.0);
        let read = move |_| {
            // Strides end on round indexes, so that they stay put as the agent moves.
            let next = (index | skip_bits).min(last.checked_sub(1).filter(|&it| index <= it)?) + 1;
            let end = self.point(next).map(|(_, end)| (end, Polar::between(start, end)));
            let longest = max(stride, STRIDE_SHARE * so_far);
            if next > index + 1 && end.is_none_or(|(_, chord)| chord.length > longest) {
                skip_bits >>= 1;
                return Some(None);
            }
            index = next;
            Some(end.map(|(end, chord)| {
                if chord.length < 0.5 * longest {
                    skip_bits = skip_bits << 1 | 1;
                }
                (start, so_far) = (end, so_far + chord.length);
                chord
            }))
        };
        (0..MOST_READS).map_while(read).flatten()
    }

    /// The distance from a point to the farthest of a sample, or to any that is far `enough`. If
    /// none is beyond `least`, it reads them all.
    #[inline]
    pub(super) fn reach<const N: usize>(self, from: VecN<N>, least: f32, enough: f32) -> f32
    where
        V: Vector<N>,
    {
        // A few points from all round the loop nearly always settle it.
        let (count, mut farthest) = (self.points.len(), 0.0);
        let few = [4, 2, 6, 1, 3, 5, 7].map(|eighths| count / 8 * eighths + count % 8 / 2);
        let spread = (0..SAMPLES.min(count)).map(|sample| sample * count.div_ceil(SAMPLES));
        for (read, index) in few.into_iter().chain(spread).chain(0..count).enumerate() {
            if farthest >= enough || farthest > least && read >= few.len() + SAMPLES.min(count) {
                break;
            }
            if let Some((_, point)) = self.point(index) {
                farthest = max(farthest, Polar::between(from, point).length);
            }
        }
        farthest
    }

    /// The index at which the nearest segment starts. A later one must be nearer by `margin`.
    pub(super) fn nearest_segment<const N: usize>(
        self,
        position: VecN<N>,
        margin: f32,
    ) -> Option<usize>
    where
        V: Vector<N>,
    {
        let (mut nearest, mut start) = self.onward(0).next()?;
        let (mut index, mut least) = (nearest, f32::INFINITY);
        for next @ (_, end) in self.onward(index).skip(1) {
            let (segment, from_start) =
                (Polar::between(start, end), Polar::between(start, position));
            let along = saturate(from_start.length * from_start.direction.dot(segment.direction));
            let foot = start + segment.direction * min(segment.length, sanitize::limit(along));
            let distance = Polar::between(position, foot.saturated()).length;
            if distance < least - margin {
                (nearest, least) = (index, distance);
            }
            (index, start) = next;
        }
        Some(nearest)
    }

    /// The last index of the way on from another. On a loop, it runs into a second lap.
    #[inline]
    fn last_after(self, index: usize) -> usize {
        let count = self.points.len();
        if self.closed { index.saturating_add(count) } else { count.saturating_sub(1) }
    }

    /// The point at an index of the first or second lap, with its index in the slice.
    #[inline]
    fn point<const N: usize>(self, index: usize) -> Option<(usize, VecN<N>)>
    where
        V: Vector<N>,
    {
        let index = index.checked_sub(self.points.len()).unwrap_or(index);
        Some((index, sanitize::vector(*self.points.get(index)?)?.flattened(self.up)))
    }
}
