//! Steers around agents that cannot move, on the side that the walls leave open.
//!
//! The sidesteps around a row of such *obstacles* would cancel in each of its gaps, so the agent
//! aims past one end of the whole row instead. A flying agent can go over a row, and only sidesteps.

use super::pair::Pair;
use super::scales::Scales;
use super::settings::Traffic;
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::math::{Axis, Lanes, Polar, VecN, clamp01, max, min, sqrt, vectorized};

/// The number of nearest obstacles that an agent considers.
const MAX_OBSTACLES: usize = 8;
/// What staying on the side that it has taken is worth to an agent, in quarter turns. That
/// outweighs any row that is not a pocket.
const PERSISTENCE: f32 = 2.0;
/// What keeping right is worth.
const KEEP_RIGHT: f32 = 0.05;
/// The agent has turned fully once it has covered this fraction of its look-ahead distance.
const FADE_IN_FRACTION: f32 = 2.0 / 3.0;

/// An obstacle in each lane.
#[derive(Clone, Copy)]
struct Obstacle<const N: usize = 2, L = f32> {
    offset: VecN<N, L>,
    /// The distance between the centers at which the agent passes: both radii and the margin.
    width: L,
    /// It is infinite if there is no obstacle.
    gap: L,
}

impl<const N: usize, L: Lanes> Obstacle<N, L> {
    #[inline(always)]
    fn assign(&mut self, mask: L::Mask, obstacle: Self) {
        self.offset.assign(mask, obstacle.offset);
        self.width.assign(mask, obstacle.width);
        self.gap.assign(mask, obstacle.gap);
    }
}

/// The obstacles within an agent's look-ahead distance, nearest first.
pub(super) struct Obstacles<const N: usize, L>([Obstacle<N, L>; MAX_OBSTACLES]);

impl<const N: usize, L: Lanes> Obstacles<N, L> {
    #[inline(always)]
    pub(super) fn new(zero: L) -> Self {
        let none =
            Obstacle { offset: VecN::zero(zero), width: zero, gap: zero.splat(f32::INFINITY) };
        Self([none; MAX_OBSTACLES])
    }

    /// Adds the neighbor in some lanes, in which it is an obstacle.
    #[inline(never)]
    pub(super) fn add(&mut self, traffic: &Traffic, pair: &Pair<N, L>, lanes: L::Mask) {
        let Pair { own, other, gap, .. } = *pair;
        vectorized!(gap, {
            let is_on_a_plane = if N == 2 { !own.is_ground } else { own.is_ground };
            let lanes = lanes & gap.is_below(traffic.look_ahead()) & is_on_a_plane;
            let width = own.radius + other.radius + traffic.margin();
            let mut farther = Obstacle { offset: other.position - own.position, width, gap };
            for kept in &mut self.0 {
                let (swaps, old) = (lanes & farther.gap.less_than(kept.gap), *kept);
                kept.assign(swaps, farther);
                farther.assign(swaps, old);
            }
        })
    }

    /// Returns the lanes that have an obstacle.
    #[inline(always)]
    pub(super) fn lanes(&self) -> L::Mask {
        self.0[0].gap.is_below(f32::INFINITY)
    }

    /// Returns what to add to the desired velocity in one lane, if a row is in the way and one of
    /// its ends is open.
    #[inline(never)]
    pub(super) fn detour(
        &self,
        lane: usize,
        (traffic, scales): (&Traffic, &Scales<L>),
        own: &StepState<N, L>,
        walls: Option<&NearWalls<N, L>>,
    ) -> Option<VecN<N>> {
        let (body, mut count) = (own.query_body(lane, scales.dt), 0);
        let mut obstacles = [Obstacle { offset: VecN::ZERO, width: 0.0, gap: 0.0 }; MAX_OBSTACLES];
        for (copy, Obstacle { offset, width, gap }) in obstacles.iter_mut().zip(&self.0) {
            let offset = to_ground(offset.lane(lane), body.up);
            *copy = Obstacle { offset, width: width.lane(lane), gap: gap.lane(lane) };
            count += usize::from(copy.gap < f32::INFINITY);
        }
        let (obstacles, desired) =
            (obstacles.get(..count)?, own.desired.lane(lane) * own.urgency.lane(lane));
        let Polar { direction: forward, length: speed } = to_ground(desired, body.up).polar();
        let (first, distance) = (0..MAX_OBSTACLES)
            .zip(obstacles)
            .find_map(|(index, obstacle)| Some((index, obstacle.distance_along(forward)?)))?;
        // An agent that slows for its goal looks less far, so that it can stop in front of the row.
        let look_ahead = traffic.look_ahead() * (speed / scales.cruise_speed.lane(lane));
        if look_ahead <= max(distance, 0.0)
            || own.route_length.lane(lane) < distance + scales.margin
        {
            return None;
        }

        let row = Row::around(first, obstacles, scales.margin);
        let velocity = to_ground(own.velocity.lane(lane), body.up);
        let leftward =
            forward.perpendicular().dot(velocity) / max(velocity.polar().length, speed / 4.0);
        let (left, right) = (row.end(forward, 1.0)?, row.end(forward, -1.0)?);
        let bias = KEEP_RIGHT - PERSISTENCE * leftward;
        let ends = if left.turn + bias < right.turn - bias { [left, right] } else { [right, left] };
        let velocity_past = |Tangent { line, .. }| {
            let velocity = (line.direction * speed).resized().to_world(body.up).finite()?;
            let time = max(max(line.length, body.radius) / speed, scales.dt);
            let blocks = |near: &NearWalls<N, L>| {
                near.walls.blocking_contact(&body, velocity, time).is_some()
            };
            (!walls.is_some_and(blocks)).then(|| velocity.resized())
        };
        let weight = clamp01((1.0 - distance / look_ahead) / FADE_IN_FRACTION);
        Some((ends.into_iter().find_map(velocity_past)? - desired) * weight)
    }
}

/// Returns a vector's coordinates on the ground, in which right is the sidestep's right.
fn to_ground<const N: usize>(vector: VecN<N>, up: Option<Axis>) -> VecN<2> {
    vector.resized().to_z_up(up).resized()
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
