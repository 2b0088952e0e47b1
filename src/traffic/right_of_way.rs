//! The manners of close quarters: who goes first, and who makes room. They promise nothing.

use super::state::{Body, Pair};
use crate::math::{FeasibleRegion, HalfPlane, VecN, clamp01, max, min, nearest_within};

/// Who goes first when nothing else tells. No axis or diagonal is square to it. If it were longer,
/// one who only holds a place could keep a slow walker out for good.
const TIE_BREAK: VecN<3> = VecN([0.2, 0.15, 0.075]);
/// One who moves at less than this share of its wish is held up.
const HELD_UP: f32 = 0.25;
/// Two who wish for far less than this are both idle.
const IDLE: f32 = 1e-18;

pub(super) struct Manners<const N: usize> {
    /// The velocities that do not shove. Walls stay out of it, or a two-way door deadlocks.
    cell: FeasibleRegion<N, 6>,
    /// Where it makes room, in paces.
    away: VecN<N>,
    /// How far into its margin is the deepest of those that it yields to, from 0 to 1.
    press: f32,
    margin: f32,
    pace: f32,
    /// The speed that it closes at, for each length of gap beyond the margin.
    closing_rate: f32,
    /// The gap from which a neighbour counts.
    pub(super) range: f32,
}

/// The gap from which a neighbour counts.
#[inline]
pub(super) fn range(margin: f32, pace: f32, dt: f32) -> f32 {
    margin + max(2.0 * margin, pace * dt)
}

impl<const N: usize> Manners<N> {
    #[inline]
    pub(super) fn new(margin: f32, pace: f32, dt: f32) -> Self {
        Self {
            cell: FeasibleRegion::new(pace),
            away: VecN::ZERO,
            press: 0.0,
            margin,
            pace,
            closing_rate: min(pace / (2.0 * margin), 1.0 / dt),
            range: range(margin, pace, dt),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: &Pair<N>) {
        let Pair { toward, gap, other, .. } = *pair;
        if gap >= self.range {
            return;
        }
        let yielding = yielding(pair);
        let follow = (gap - self.margin) * self.closing_rate + other.velocity.dot(toward);
        // Who has the right of way creeps into the margin, which asks the other to make room.
        let creep = max(0.0, 1.0 - 2.0 * yielding) * self.pace / 4.0;
        self.cell.add(HalfPlane { normal: toward, bound: max(0.0, follow) + creep });

        let depth = yielding * clamp01(1.0 - gap / self.margin);
        self.away = self.away - toward * depth;
        self.press = max(self.press, depth);
    }

    /// The velocity to ask of the motor. `parting` is more room to make, in paces.
    #[inline]
    pub(super) fn goal(&self, own: &Body<N>, sidestep: VecN<N>, parting: VecN<N>) -> VecN<N> {
        // One who is held up goes straight on. Else two files, each pressed to its right-hand door
        // post, would wait for each other for good.
        let (speed, slow) = (own.velocity.polar().length, HELD_UP * own.wish_speed);
        let sidestep = if speed < slow { sidestep * (speed / slow) } else { sidestep };
        // One who is pressed backs off. Without that, mates arch in a door for good.
        let aim =
            (own.wish * (1.0 - 3.0 * self.press) + sidestep).finite_or_zero().truncated(self.pace);
        let polite =
            nearest_within(self.cell.planes(), self.cell.radius, aim).unwrap_or(VecN::ZERO);
        (polite + (self.away + parting) * self.pace).finite_or_zero().truncated(self.pace)
    }
}

/// How much of the giving way is this agent's, from 0 to 1. A pair's two shares add up to 1.
#[inline]
fn yielding<const N: usize>(pair: &Pair<N>) -> f32 {
    let keenest = max(IDLE, max(pair.own.wish_speed, pair.other.wish_speed));
    let ((own, own_size), (other, other_size)) =
        (eagerness(pair.own, keenest), eagerness(pair.other, keenest));
    let behind = 2.0 * pair.toward.dot(own + other);
    // Mates that made way for each other would never come to rest.
    let idler = if pair.are_mates() { 0.0 } else { 4.0 * (other_size - own_size) };
    let least = f32::from(pair.other.fixed);
    max(least, min(0.5 + behind + idler + TIE_BREAK.resized().dot(other - own), 1.0))
}

/// The wish as a vector of length up to 1, and that length. It is full from two thirds of the keener
/// wish, or a slow walker would yield for ever.
#[inline]
fn eagerness<const N: usize>(body: &Body<N>, keenest: f32) -> (VecN<N>, f32) {
    let scale = 1.0 / max(keenest * (2.0 / 3.0), body.wish_speed);
    (body.wish * scale, body.wish_speed * scale)
}
