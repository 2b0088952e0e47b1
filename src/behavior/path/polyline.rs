//! Geometric queries on the points of a path. They skip non-finite points, and ignore height if the
//! motor is on the ground.

use crate::math::{Axis, Polar, VecN, Vector, max, min, sanitize, saturate};

/// The maximum number of points that one search for corners reads.
const MAX_POINT_READS: usize = 256;

/// The number of evenly spaced points that are sampled to estimate the extent of a closed path.
const EXTENT_SAMPLES: usize = 64;

/// A chord that skips points may be this fraction of the path length before it, because distant
/// corners need not be located exactly.
const STRIDE_FRACTION: f32 = 1.0 / 16.0;

/// The points of a path, with the up axis of the motor that follows it.
#[derive(Clone, Copy)]
pub(super) struct Polyline<'a, V> {
    pub(super) points: &'a [V],
    pub(super) closed: bool,
    pub(super) up: Option<Axis>,
}

impl<V: Copy> Polyline<'_, V> {
    /// Returns the finite points and their indices, starting at the index `from`. An open path ends
    /// at its last point, and a closed path wraps around and ends at `from` again.
    #[inline]
    pub(super) fn points_from<const N: usize>(
        self,
        from: usize,
    ) -> impl Iterator<Item = (usize, VecN<N>)> + Clone
    where
        V: Vector<N>,
    {
        (from..self.last_index(from).saturating_add(1)).filter_map(move |index| self.point(index))
    }

    /// Returns the path after the point `start` as chords, which are offsets from one point to a
    /// later one. It ends early after [`MAX_POINT_READS`] reads.
    ///
    /// A chord skips points only if it is then no longer than `stride`, or than [`STRIDE_FRACTION`]
    /// of the length so far. The index step doubles after a short chord, and halves when a chord
    /// would be too long.
    #[inline]
    pub(super) fn chords<const N: usize>(
        self,
        (mut index, mut start): (usize, VecN<N>),
        stride: f32,
    ) -> impl Iterator<Item = Polar<N>>
    where
        V: Vector<N>,
    {
        let last = self.last_index(index);
        // The index step is a power of two, and this mask is one less.
        let mut step_mask = 0_usize;
        let mut length_so_far = 0.0;
        // Returns `None` at the end of the path, and `Some(None)` if this read gives no chord.
        let read = move |_| {
            let before_last = last.checked_sub(1).filter(|&before_last| index <= before_last)?;
            // Chords end at multiples of the step, so that they stay in place as the agent moves.
            let next = (index | step_mask).min(before_last) + 1;
            let candidate = self.point(next).map(|(_, end)| (end, Polar::between(start, end)));
            let max_length = max(stride, STRIDE_FRACTION * length_so_far);
            if next > index + 1 && candidate.is_none_or(|(_, chord)| chord.length > max_length) {
                step_mask >>= 1;
                return Some(None);
            }
            index = next;
            Some(candidate.map(|(end, chord)| {
                if chord.length < 0.5 * max_length {
                    step_mask = step_mask << 1 | 1;
                }
                start = end;
                length_so_far += chord.length;
                chord
            }))
        };
        (0..MAX_POINT_READS).map_while(read).flatten()
    }

    /// Estimates the distance from `from` to the farthest point, by sampling the points.
    ///
    /// It returns as soon as a distance reaches `cutoff`. If no sample is beyond `min_extent`, it
    /// reads all points until one is, so a result of at most `min_extent` is exact.
    #[inline]
    pub(super) fn extent<const N: usize>(self, from: VecN<N>, min_extent: f32, cutoff: f32) -> f32
    where
        V: Vector<N>,
    {
        let count = self.points.len();
        let mut farthest = 0.0;
        // A few points from all around the loop nearly always reach the cutoff, so they come first.
        let coarse = [4, 2, 6, 1, 3, 5, 7].map(|eighths| count / 8 * eighths + count % 8 / 2);
        let fine =
            (0..EXTENT_SAMPLES.min(count)).map(|sample| sample * count.div_ceil(EXTENT_SAMPLES));
        for (reads, index) in coarse.into_iter().chain(fine).chain(0..count).enumerate() {
            if farthest >= cutoff
                || farthest > min_extent && reads >= coarse.len() + EXTENT_SAMPLES.min(count)
            {
                break;
            }
            if let Some((_, point)) = self.point(index) {
                farthest = max(farthest, Polar::between(from, point).length);
            }
        }
        farthest
    }

    /// Returns the start index of the segment nearest to `position`, or `None` if no point is
    /// finite. A later segment is preferred only if it is nearer by more than `margin`.
    pub(super) fn nearest_segment<const N: usize>(
        self,
        position: VecN<N>,
        margin: f32,
    ) -> Option<usize>
    where
        V: Vector<N>,
    {
        let (mut nearest, mut start) = self.points_from(0).next()?;
        let mut index = nearest;
        let mut min_distance = f32::INFINITY;
        for next @ (_, end) in self.points_from(index).skip(1) {
            let segment = Polar::between(start, end);
            let from_start = Polar::between(start, position);
            let along = saturate(from_start.length * from_start.direction.dot(segment.direction));
            let closest = start + segment.direction * min(segment.length, sanitize::limit(along));
            let distance = Polar::between(position, closest.saturated()).length;
            if distance < min_distance - margin {
                (nearest, min_distance) = (index, distance);
            }
            (index, start) = next;
        }
        Some(nearest)
    }

    /// Returns the last index of a traversal that starts at `from`. On a closed path it is
    /// `from + len`, which [`Self::point`] wraps around.
    #[inline]
    fn last_index(self, from: usize) -> usize {
        let count = self.points.len();
        if self.closed { from.saturating_add(count) } else { count.saturating_sub(1) }
    }

    /// Wraps `index` around the slice at most once, and returns the wrapped index and its point.
    /// Returns `None` if the point is non-finite or the index is still out of range.
    #[inline]
    fn point<const N: usize>(self, index: usize) -> Option<(usize, VecN<N>)>
    where
        V: Vector<N>,
    {
        let index = index.checked_sub(self.points.len()).unwrap_or(index);
        Some((index, sanitize::vector(*self.points.get(index)?)?.flattened(self.up)))
    }
}
