//! The manner that works at a distance: step aside from those who are in the way, and keep right.

use super::settings::Traffic;
use super::state::Body;
use crate::math::{Axis, Lanes, VecN, power_of_two};

/// An agent aims to pass this far to the right, in widths of the pair. That turns a ring of agents
/// into a roundabout.
const KEEP_RIGHT: f32 = 0.625;
/// How hard it turns for each width that it is off that line.
const GAIN: f32 = 4.0;
/// The squared speeds and distances that give a direction. Beyond them nobody steps aside.
const SQUARES: [f32; 2] = [power_of_two(-119), power_of_two(120)];

/// The sum of the sidesteps of one agent in each lane.
#[derive(Clone, Copy)]
pub(super) struct Sidestep<const N: usize, L> {
    pub(super) position: VecN<N, L>,
    pub(super) wish: VecN<N, L>,
    pub(super) radius: L,
    /// As [`party_key`] gives it.
    pub(super) party: L,
    /// As [`level_axes`] gives it.
    pub(super) level: VecN<N, L>,
    pub(super) sum: VecN<N, L>,
}

/// Equal to a neighbour's party only for mates.
#[inline(always)]
pub(super) fn party_key(party: u8) -> f32 {
    if party == 0 { -1.0 } else { f32::from(party) }
}

/// One on each axis that counts, and zero on the up axis.
#[inline(always)]
pub(super) fn level_axes<const N: usize>(up: Option<Axis>) -> VecN<N> {
    VecN([1.0; N]).flattened(up)
}

impl<const N: usize> Sidestep<N, f32> {
    #[inline]
    pub(super) fn of(own: &Body<N>) -> Self {
        let Body { position, wish, radius, party, up, .. } = *own;
        let (party, level) = (party_key(party), level_axes(up));
        Self { position, wish, radius, party, level, sum: VecN::ZERO }
    }
}

impl<const N: usize, L: Lanes> Sidestep<N, L> {
    /// Adds nothing for a mate, or for one who is out of sight or out of the way.
    #[inline(always)]
    pub(super) fn add(&mut self, traffic: &Traffic, other: &Body<N>) {
        let any = self.radius;
        let (zero, one) = (any.splat(0.0), any.splat(1.0));
        let same_party = self.party.equals(any.splat(other.party.into()));
        let level = self.level.flattened(other.up);
        let offset = (VecN::splat(any, other.position) - self.position).times_each(level);
        let (square, radii) = (offset.dot(offset), self.radius + any.splat(other.radius));
        let sight = radii + any.splat(traffic.look_ahead());
        let in_sight = square.less_than(sight * sight);
        let seen = if other.fixed { in_sight } else { in_sight & !same_party };
        if L::shortcut(!seen) {
            return;
        }

        // Its wish counts as well as its velocity, or a ring that has come to a stand never turns.
        let drift = VecN::splat(any, (other.velocity + other.wish) * 0.5);
        // A party makes way for its own scripted body, but would circle it if it tried to get past.
        let wish = if other.scripted { self.wish.masked(!same_party) } else { self.wish };
        let closing = (wish - drift).times_each(level);
        let square_speed = closing.dot(closing);
        let nearing = seen
            & zero.less_than(closing.dot(offset))
            & square_speed.within(SQUARES[0], SQUARES[1])
            & square.within(SQUARES[0], SQUARES[1]);
        if L::shortcut(!nearing) {
            return;
        }
        let speed = square_speed.sqrt();
        let width = radii + any.splat(traffic.margin());
        let (turn, miss) = turn_and_miss(closing, speed, offset, width, level);

        let gap = square.sqrt() - radii;
        let nearness =
            one - gap.masked(zero.less_than(gap)) * any.splat(1.0 / traffic.look_ahead());
        let weight = (one - miss) * nearness * any.splat(if other.fixed { 2.0 } else { 1.0 });
        let in_the_way = nearing & miss.less_than(one) & zero.less_than(nearness);
        self.sum = self.sum + (turn * weight).masked(in_the_way);
    }
}

/// The turn, at most `speed` long, and by how many widths the present course misses the neighbour.
#[inline(always)]
fn turn_and_miss<const N: usize, L: Lanes>(
    closing: VecN<N, L>,
    speed: L,
    offset: VecN<N, L>,
    width: L,
    level: VecN<N, L>,
) -> (VecN<N, L>, L) {
    let (one, keep_right, gain) = (speed.splat(1.0), speed.splat(KEEP_RIGHT), speed.splat(GAIN));
    let right = -closing.perpendicular_kernel().times_each(level);
    if N == 2 {
        // All of it lies on one line, so it needs no more roots.
        let miss = right.dot(offset) / (speed * width);
        let turn = gain * (keep_right - miss);
        let turn = L::select(turn.less_than(-one), -one, L::select(one.less_than(turn), one, turn));
        return (right * turn, miss.abs());
    }
    let right = right * (one / right.dot(right).sqrt());
    let miss = (closing * (one / speed)).reject(offset) * (one / width);
    let turn = (right * keep_right - miss) * gain;
    let size = turn.dot(turn).sqrt();
    (turn * (speed / L::select(one.less_than(size), size, one)), miss.dot(miss).sqrt())
}
