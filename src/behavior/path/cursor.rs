//! Moves a point along a path, for a follower that must search the path for a way past an obstacle.

use super::Path;
use super::polyline::Polyline;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, min};

/// A point counts as being on a segment within this fraction of the look-ahead and its coordinates.
const ON_SEGMENT_TOLERANCE: f32 = 1e-3;

/// A point on a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct PathPoint<const N: usize> {
    /// The index of the point at which its segment starts.
    pub(crate) segment: usize,
    pub(crate) position: VecN<N>,
}

/// Where and how fast a path asks its follower to go. It makes no allowance for a current.
pub(crate) struct Aim<const N: usize> {
    pub(crate) target: PathPoint<N>,
    pub(crate) speed: f32,
    /// The end of the path, if the follower is on the last segment.
    pub(crate) end: Option<VecN<N>>,
}

impl<V: Vector<2>> Path<'_, V> {
    pub(crate) fn look_ahead(&self) -> f32 {
        self.look_ahead
    }

    /// Advances past completed segments, as [`Path::velocity`] does. Returns `None` if no finite
    /// point remains.
    pub(crate) fn aim(&mut self, position: VecN<2>, motor: &Motor, dt: f32) -> Option<Aim<2>> {
        let segment = self.advance(position, motor)?;
        let is_last = (segment.continuation).is_none_or(|(polyline, index)| {
            !self.closed && polyline.points_from(index).nth(1).is_none()
        });
        Some(Aim {
            target: PathPoint { segment: self.segment, position: segment.target },
            speed: self.course(position, &segment, motor, dt).speed,
            end: is_last.then_some(segment.end),
        })
    }

    /// Returns the point that is `distance` after `point`, or the end of the path if that is
    /// nearer. Returns `None` if `point` is the end. A closed path ends one lap after `start`.
    pub(crate) fn point_after(
        &self,
        mut point: PathPoint<2>,
        mut distance: f32,
        start: PathPoint<2>,
    ) -> Option<PathPoint<2>> {
        let before = point;
        let mut corners = self.flat_polyline().points_from(point.segment).skip(1).peekable();
        while let Some((index, corner)) = corners.next() {
            let Polar { direction, length } = Polar::between(point.position, corner);
            if distance < length {
                point.position = (point.position + direction * distance).saturated();
                return Some(point);
            }
            (point.position, distance) = (corner, distance - length);
            if index == start.segment || corners.peek().is_none() {
                break;
            }
            point.segment = index;
        }
        (point != before).then_some(point)
    }

    /// Returns whether `point` is still ahead on this path. The caller may have changed paths.
    pub(crate) fn passes_through(&self, point: PathPoint<2>) -> bool {
        let mut ends = self.flat_polyline().points_from(point.segment);
        let is_ahead =
            point.segment < self.points.len() && (self.closed || point.segment >= self.segment);
        let (Some((_, from)), Some((_, to))) = (ends.next().filter(|_| is_ahead), ends.next())
        else {
            return false;
        };
        let (segment, offset) = (Polar::between(from, to), Polar::between(from, point.position));
        let expected = (from + segment.direction * min(offset.length, segment.length)).saturated();
        let tolerance = ON_SEGMENT_TOLERANCE * (self.look_ahead + point.position.max_abs());
        Polar::between(expected, point.position).length <= tolerance
    }

    /// Skips the segments before that of `point`.
    pub(crate) fn skip_to(&mut self, point: PathPoint<2>) {
        *self = self.with_segment(point.segment);
    }

    fn flat_polyline(&self) -> Polyline<'_, V> {
        Polyline { points: self.points, closed: self.closed, up: None }
    }
}
