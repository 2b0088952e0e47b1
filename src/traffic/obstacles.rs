//! Steers around agents that cannot move, on the side that the walls leave open.
//!
//! The sidesteps around a row of such *obstacles* would cancel in each of its gaps, so the agent
//! aims past one end of the whole row instead. A flying agent can go over a row, and only sidesteps.

use super::pair::Pair;
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::horizontal_axes;
use super::step_state::StepState;
use crate::math::{Polar, VecN, clamp01, max, min, sqrt};
use crate::walls::query::adapter::WallQuery;

/// The number of nearest obstacles that an agent considers.
const MAX_OBSTACLES: usize = 8;
/// What staying on the side that it has taken is worth to an agent, in quarter turns. That
/// outweighs any row that is not a pocket.
const PERSISTENCE: f32 = 2.0;
/// What keeping right is worth.
const KEEP_RIGHT: f32 = 0.05;
/// The agent has turned fully once it has covered this fraction of its look-ahead distance.
const FADE_IN_FRACTION: f32 = 2.0 / 3.0;

/// An obstacle, in ground coordinates.
#[derive(Clone, Copy)]
struct Obstacle {
    offset: VecN<2>,
    /// The distance between the centers at which the agent passes: both radii and the margin.
    width: f32,
    gap: f32,
}

/// The obstacles within an agent's look-ahead distance, nearest first.
pub(super) struct Obstacles {
    nearest: [Obstacle; MAX_OBSTACLES],
    count: usize,
}

impl Obstacles {
    pub(super) const NONE: Self = Self {
        nearest: [Obstacle { offset: VecN::ZERO, width: 0.0, gap: f32::INFINITY }; MAX_OBSTACLES],
        count: 0,
    };

    #[inline]
    pub(super) fn add<const N: usize>(&mut self, traffic: &Traffic, pair: &Pair<N>) {
        let Pair { own, other, gap, .. } = *pair;
        let is_on_a_plane = || horizontal_axes::<N>(own.up).dot(VecN([1.0; N])) == 2.0;
        if pair.is_obstacle() && gap < traffic.look_ahead() && is_on_a_plane() {
            let offset = (other.position - own.position).on_ground(own.up);
            let width = own.radius + other.radius + traffic.margin();
            let mut farther = Obstacle { offset, width, gap };
            for kept in &mut self.nearest {
                if farther.gap < kept.gap {
                    core::mem::swap(kept, &mut farther);
                }
            }
            self.count = MAX_OBSTACLES.min(self.count + 1);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Returns what to add to the desired velocity, if a row is in the way and one of its ends is
    /// open.
    #[inline(never)]
    pub(super) fn detour<const N: usize>(
        &self,
        traffic: &Traffic,
        own: &StepState<N>,
        scales: &Scales,
        walls: Option<&dyn WallQuery>,
    ) -> Option<VecN<N>> {
        let (obstacles, desired) = (self.nearest.get(..self.count)?, own.desired * own.urgency);
        let Polar { direction: forward, length: speed } = desired.on_ground(own.up).polar();
        let (first, distance) = (0..MAX_OBSTACLES)
            .zip(obstacles)
            .find_map(|(index, obstacle)| Some((index, obstacle.distance_along(forward)?)))?;
        // An agent that slows for its goal looks less far, so that it can stop in front of the row.
        let look_ahead = traffic.look_ahead() * (speed / scales.cruise_speed);
        if look_ahead <= max(distance, 0.0) || own.route_length < distance + scales.margin {
            return None;
        }

        let row = Row::around(first, obstacles, scales.margin);
        let velocity = own.velocity.on_ground(own.up);
        let leftward =
            forward.perpendicular().dot(velocity) / max(velocity.polar().length, speed / 4.0);
        let (left, right) = (row.end(forward, 1.0)?, row.end(forward, -1.0)?);
        let bias = KEEP_RIGHT - PERSISTENCE * leftward;
        let ends = if left.turn + bias < right.turn - bias { [left, right] } else { [right, left] };
        let velocity_past = |Tangent { line, .. }| {
            let velocity = VecN::<N>::from_ground(line.direction * speed, own.up).finite()?;
            let time = max(max(line.length, own.radius) / speed, scales.dt);
            let blocks = |walls: &dyn WallQuery| {
                walls
                    .blocking_contact(&own.query_body(scales.dt), velocity.resized(), time)
                    .is_some()
            };
            (!walls.is_some_and(blocks)).then_some(velocity)
        };
        let weight = clamp01((1.0 - distance / look_ahead) / FADE_IN_FRACTION);
        Some((ends.into_iter().find_map(velocity_past)? - desired) * weight)
    }
}

/// Obstacles whose gaps are too narrow for the agent and one margin.
struct Row<'a> {
    obstacles: &'a [Obstacle],
    /// One bit for each of `obstacles`, which is set if it is in the row.
    members: u8,
}

impl<'a> Row<'a> {
    fn around(first: usize, obstacles: &'a [Obstacle], margin: f32) -> Self {
        let mut row = Self { obstacles, members: 1 << first };
        for _ in 1..obstacles.len() {
            for (index, obstacle) in (0..MAX_OBSTACLES).zip(obstacles) {
                let is_joined = |member: &Obstacle| {
                    let (apart, least) =
                        (member.offset - obstacle.offset, member.width + obstacle.width - margin);
                    apart.dot(apart) < least * least
                };
                let is_member = row.iter().any(is_joined);
                row.members |= u8::from(is_member) << index;
            }
        }
        row
    }

    fn iter(&self) -> impl Iterator<Item = &'a Obstacle> {
        let members = (0..MAX_OBSTACLES)
            .zip(self.obstacles)
            .filter(|(index, _)| self.members >> index & 1 != 0);
        members.map(|(_, obstacle)| obstacle)
    }

    /// Returns the tangent that passes the whole row on the left, for a `side` of 1, or on the
    /// right, for -1.
    fn end(&self, forward: VecN<2>, side: f32) -> Option<Tangent> {
        let tangents = self.iter().map(|obstacle| obstacle.tangent(forward, side));
        tangents.reduce(|outer, next| if next.turn > outer.turn { next } else { outer })
    }
}

/// A line from the agent that just passes an obstacle.
#[derive(Clone, Copy)]
struct Tangent {
    line: Polar<2>,
    /// It grows with the turn from the desired direction to that side, by 1 for each quarter turn.
    turn: f32,
}

impl Obstacle {
    /// Returns how far the agent can go along `forward` before it enters the margin, if it ever
    /// does.
    fn distance_along(&self, forward: VecN<2>) -> Option<f32> {
        let (along, across) = (forward.dot(self.offset), forward.perpendicular().dot(self.offset));
        let half_chord_squared = self.width * self.width - across * across;
        (along > 0.0 && half_chord_squared > 0.0).then(|| along - sqrt(half_chord_squared))
    }

    fn tangent(&self, forward: VecN<2>, side: f32) -> Tangent {
        let Polar { direction: toward, length: distance } = self.offset.polar();
        let sine = min(1.0, self.width / distance);
        let (cosine, lateral) = (sqrt(1.0 - sine * sine), forward.perpendicular() * side);
        let direction = toward * cosine + toward.perpendicular() * (side * sine);
        let turn = match (direction.dot(lateral) >= 0.0, toward.dot(lateral) > 0.0) {
            (true, _) => 1.0 - direction.dot(forward),
            // The tangent has turned by more than half a circle.
            (false, true) => 3.0 + direction.dot(forward),
            // The whole obstacle is on the other side.
            (false, false) => direction.dot(forward) - 1.0,
        };
        Tangent { line: Polar { direction, length: distance * cosine }, turn }
    }
}
