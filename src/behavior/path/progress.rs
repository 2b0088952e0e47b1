//! Tracks an agent's progress along its path: the current segment, the point to aim at, and the
//! remaining distance.

use super::Path;
use super::polyline::Polyline;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, min, sanitize, saturate};

/// The look-ahead is shortened until a closed path is at least this many look-aheads across.
/// Otherwise the agent would complete the far side together with the near side, and turn in place.
const MIN_LOOP_EXTENT: f32 = 4.0;

/// The segment that an agent is following.
pub(super) struct ActiveSegment<'a, V, const N: usize> {
    /// The point on the segment that the agent aims at.
    pub(super) target: VecN<N>,
    pub(super) end: VecN<N>,
    /// The polyline, and the index of `end` in it. It is `None` if the agent only has to stop at
    /// `end`.
    pub(super) continuation: Option<(Polyline<'a, V>, usize)>,
    /// The look-ahead in effect, which on a small closed path is shorter than the path's setting.
    pub(super) look_ahead: f32,
}

impl<'a, V: Copy> Path<'a, V> {
    pub(super) fn polyline(&self, motor: &Motor) -> Polyline<'a, V> {
        Polyline { points: self.points, closed: self.closed, up: motor.up() }
    }

    /// Advances past the completed segments, but never past the last one, and returns the segment
    /// to follow. Returns `None` if no finite point remains.
    #[inline(always)]
    pub(super) fn advance<const N: usize>(
        &mut self,
        position: VecN<N>,
        motor: &Motor,
    ) -> Option<ActiveSegment<'a, V, N>>
    where
        V: Vector<N>,
    {
        let polyline = self.polyline(motor);
        let mut look_ahead = self.look_ahead;
        if self.closed {
            let (_, first) = polyline.points_from(0).next()?;
            let extent = polyline.extent(first, look_ahead, MIN_LOOP_EXTENT * look_ahead);
            if extent <= look_ahead {
                return Some(ActiveSegment {
                    target: first,
                    end: first,
                    continuation: None,
                    look_ahead,
                });
            }
            look_ahead = min(look_ahead, extent / MIN_LOOP_EXTENT);
        }

        // Start at a finite point, because a closed path must return to the point where it starts.
        (self.segment, _) = polyline.points_from(self.segment).next()?;
        let mut points = polyline.points_from(self.segment);
        let (_, mut start) = points.next()?;
        while let Some((index, end)) = points.next() {
            if let Some(target) = self.target_on_segment(start, end, position, look_ahead) {
                let continuation = Some((polyline, index));
                return Some(ActiveSegment { target, end, continuation, look_ahead });
            }
            if points.clone().next().is_some() {
                self.segment = index;
            }
            start = end;
        }
        Some(ActiveSegment { target: start, end: start, continuation: None, look_ahead })
    }

    /// Returns the point to aim at, or `None` if the segment is complete. That point is one
    /// look-ahead beyond the agent's projection onto the segment's line, clamped to the segment.
    #[inline]
    fn target_on_segment<const N: usize>(
        &self,
        start: VecN<N>,
        end: VecN<N>,
        position: VecN<N>,
        look_ahead: f32,
    ) -> Option<VecN<N>> {
        let (segment, to_end) = (Polar::between(start, end), Polar::between(position, end));
        let remaining = saturate(to_end.length * to_end.direction.dot(segment.direction));
        // An agent that a cross current holds off the line only ever nears the level of the end.
        let level_margin = min(0.5 * look_ahead, 0.25 * segment.length);
        let incomplete = (remaining > level_margin || self.strict) && to_end.length > look_ahead;
        incomplete.then(|| {
            let target_to_end = sanitize::limit(remaining - look_ahead);
            if target_to_end < segment.length {
                (end - segment.direction * target_to_end).saturated()
            } else {
                start
            }
        })
    }

    /// Returns the distance along the path to its end, but stops summing once it reaches `cutoff`.
    /// Returns `None` if the position or all remaining points of an open path are non-finite.
    pub(super) fn remaining_up_to<const N: usize>(
        &self,
        position: V,
        motor: &Motor,
        cutoff: f32,
    ) -> Option<f32>
    where
        V: Vector<N>,
    {
        let mut from = motor.horizontal(sanitize::vector(position)?);
        if self.closed || self.points.is_empty() {
            return Some(if self.closed { f32::INFINITY } else { 0.0 });
        }
        // Advancing a copy leaves the caller's progress unchanged.
        let ActiveSegment { target, end, continuation, .. } = { *self }.advance(from, motor)?;
        let later = continuation
            .into_iter()
            .flat_map(|(polyline, index)| polyline.points_from(index).skip(1));

        // Short lengths go into a subtotal first, because a large total would round each one off.
        let (mut total, mut subtotal) = (0.0, 0.0);
        for point in [target, end].into_iter().chain(later.map(|(_, point)| point)) {
            subtotal += Polar::between(from, point).length;
            from = point;
            if subtotal > total / 1024.0 {
                (total, subtotal) = (total + subtotal, 0.0);
            }
            if total >= cutoff {
                break;
            }
        }
        Some(saturate(total + subtotal))
    }
}
