//! How far along its path an agent is.

use super::Path;
use super::route::Route;
use crate::body::motor::Motor;
use crate::math::{Polar, VecN, Vector, min, sanitize, saturate};

/// A loop is at least this many look-aheads across. With fewer, the agent would be done with its
/// far side as soon as with its near side, and turn on the spot.
const LOOP_SIZE: f32 = 4.0;

/// The segment that an agent is on.
pub(super) struct Leg<'a, V, const N: usize> {
    pub(super) aim: VecN<N>,
    pub(super) end: VecN<N>,
    /// The route, and the end's index in it. It is `None` once only the end is left to reach.
    pub(super) onward: Option<(Route<'a, V>, usize)>,
    /// Shorter than the path's own on a small loop.
    pub(super) look_ahead: f32,
}

impl<'a, V: Copy> Path<'a, V> {
    pub(super) fn route(&self, motor: &Motor) -> Route<'a, V> {
        Route { points: self.points, closed: self.closed, up: motor.up() }
    }

    /// Moves on past the segments that are done, but never past the last.
    #[inline(always)]
    pub(super) fn advance<const N: usize>(
        &mut self,
        position: VecN<N>,
        motor: &Motor,
    ) -> Option<Leg<'a, V, N>>
    where
        V: Vector<N>,
    {
        let (route, mut look_ahead) = (self.route(motor), self.look_ahead);
        if self.closed {
            let (_, first) = route.onward(0).next()?;
            let reach = route.reach(first, look_ahead, LOOP_SIZE * look_ahead);
            if reach <= look_ahead {
                return Some(Leg { aim: first, end: first, onward: None, look_ahead });
            }
            look_ahead = min(look_ahead, reach / LOOP_SIZE);
        }

        // A loop must come back round to a good point.
        (self.segment, _) = route.onward(self.segment).next()?;
        let mut points = route.onward(self.segment);
        let (_, mut start) = points.next()?;
        while let Some((index, end)) = points.next() {
            if let Some(aim) = self.aim_on(start, end, position, look_ahead) {
                return Some(Leg { aim, end, onward: Some((route, index)), look_ahead });
            }
            if points.clone().next().is_some() {
                self.segment = index;
            }
            start = end;
        }
        Some(Leg { aim: start, end: start, onward: None, look_ahead })
    }

    /// The point to aim at on a segment, or `None` if the segment is done.
    #[inline]
    fn aim_on<const N: usize>(
        &self,
        start: VecN<N>,
        end: VecN<N>,
        position: VecN<N>,
        look_ahead: f32,
    ) -> Option<VecN<N>> {
        let (segment, to_end) = (Polar::between(start, end), Polar::between(position, end));
        let to_go = saturate(to_end.length * to_end.direction.dot(segment.direction));
        ((to_go > 0.0 || self.strict) && to_end.length > look_ahead).then(|| {
            let short = sanitize::limit(to_go - look_ahead);
            if short < segment.length {
                (end - segment.direction * short).saturated()
            } else {
                start
            }
        })
    }

    /// The length of the way to the end, added up only until it is `enough`.
    pub(super) fn way_left<const N: usize>(
        &self,
        position: V,
        motor: &Motor,
        enough: f32,
    ) -> Option<f32>
    where
        V: Vector<N>,
    {
        let mut from = motor.horizontal(sanitize::vector(position)?);
        if self.closed || self.points.is_empty() {
            return Some(if self.closed { f32::INFINITY } else { 0.0 });
        }
        let Leg { aim, end, onward, .. } = { *self }.advance(from, motor)?;
        let later = onward.into_iter().flat_map(|(route, index)| route.onward(index).skip(1));

        // Short lengths are gathered first, since a long total would round each of them off.
        let (mut total, mut gathered) = (0.0, 0.0);
        for point in [aim, end].into_iter().chain(later.map(|(_, point)| point)) {
            (gathered, from) = (gathered + Polar::between(from, point).length, point);
            if gathered > total / 1024.0 {
                (total, gathered) = (total + gathered, 0.0);
            }
            if total >= enough {
                break;
            }
        }
        Some(saturate(total + gathered))
    }
}
