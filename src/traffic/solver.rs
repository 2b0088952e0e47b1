//! One agent's step: it meets its neighbours one by one, and then decides.

use super::constraints::{Guard, SKIN};
use super::right_of_way::{self, Manners};
use super::settings::Traffic;
use super::state::{Body, Limits, Pair};
use crate::behavior::coincident::{COINCIDENT_DISTANCE, separation_direction};
use crate::body::motor::Motor;
use crate::math::{VecN, max};
use crate::walls::query::adapter::{QueryBody, WallQuery};

/// What an agent that is not scripted has learnt of those close to it.
pub(super) struct Outlook<'a, const N: usize> {
    own: &'a Body<N>,
    motor: &'a Motor,
    dt: f32,
    manners: Manners<N>,
    guard: Guard<N>,
    /// The way to leave those who are at its very point.
    parting: VecN<N>,
}

impl<'a, const N: usize> Outlook<'a, N> {
    #[inline]
    pub(super) fn new(traffic: &Traffic, own: &'a Body<N>, motor: &'a Motor, dt: f32) -> Self {
        let limits = limits_of(traffic, own, motor, dt);
        let manners = Manners::new(traffic.margin(), limits.pace, dt);
        let guard = Guard::new(own, limits, motor.max_acceleration(), dt);
        Self { own, motor, dt, manners, guard, parting: VecN::ZERO }
    }

    /// A neighbour counts only if their centres are within this, plus its [`footprint`].
    #[inline]
    pub(super) fn range(&self) -> f32 {
        padded(self.own, max(self.manners.range, self.own.reach))
    }

    /// False for one at its very point, whom it skips.
    #[inline]
    pub(super) fn meet(&mut self, other: &Body<N>) -> bool {
        let (mut own, mut other, level) = (self.own, other, &mut None);
        if own.up != other.up {
            let pair: &(_, _) = level.insert((own.flattened(other.up), other.flattened(own.up)));
            (own, other) = (&pair.0, &pair.1);
        }
        let pair = Pair::new(own, other);
        if pair.distance <= COINCIDENT_DISTANCE {
            return false;
        }
        self.manners.add(&pair);
        self.guard.add(&pair);
        true
    }

    /// Two at one point leave by opposite ways, which their indices give. No corner can block both.
    #[cold]
    pub(super) fn part(&mut self, [own, other]: [usize; 2]) {
        self.parting = self.parting
            + self.motor.horizontal(separation_direction(own) - separation_direction(other));
    }

    /// Its next velocity, with no height if it walks.
    #[inline]
    pub(super) fn decide(&self, sidestep: VecN<N>, walls: Option<&dyn WallQuery>) -> VecN<N> {
        let Self { own, motor, dt, .. } = *self;
        let parting = if self.parting.is_zero() {
            self.parting
        } else {
            self.parting.polar().direction * 0.5
        };
        let wanted =
            motor.next_velocity(own.velocity, self.manners.goal(own, sidestep, parting), dt);
        let at = QueryBody { center: own.position.resized(), radius: own.radius, up: own.up, dt };
        self.guard.allow(wanted, &at, walls)
    }
}

#[inline]
fn limits_of<const N: usize>(traffic: &Traffic, own: &Body<N>, motor: &Motor, dt: f32) -> Limits {
    Limits::new(motor, own.velocity.polar().length, own.wish_speed, traffic.margin(), dt)
}

/// How far from its centre a body may be in the way of another's step.
#[inline]
pub(super) fn footprint<const N: usize>(body: &Body<N>) -> f32 {
    padded(body, body.reach)
}

/// Two bodies are nothing to each other from twice the larger of their extents apart.
#[inline]
pub(super) fn extent<const N: usize>(
    traffic: &Traffic,
    body: &Body<N>,
    motor: &Motor,
    dt: f32,
) -> f32 {
    let manners =
        right_of_way::range(traffic.margin(), limits_of(traffic, body, motor, dt).pace, dt);
    let own = if body.scripted { 0.0 } else { manners };
    padded(body, max(max(traffic.look_ahead() / 2.0, own), body.reach))
}

/// A gap beyond the body, as a distance from its centre, with room for skins and rounding.
#[inline]
fn padded<const N: usize>(body: &Body<N>, gap: f32) -> f32 {
    (body.radius + gap) * 1.001 + 2.0 * SKIN * body.position.max_abs() + COINCIDENT_DISTANCE
}
