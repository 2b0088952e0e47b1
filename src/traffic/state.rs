//! What an agent is in one step. It follows from the agent alone, so its neighbours get the same
//! numbers as it does.

use super::agent::Agent;
use super::settings::Traffic;
use crate::body::motor::Motor;
use crate::math::{Axis, Polar, VecN, Vector, max, min, sanitize, saturate};

/// A stopping segment is cut off at this many steps' travel. Its rounding widens the skin of every
/// neighbour, so without an end, one body with next to no brakes would freeze the crowd.
const LONGEST_STOP: f32 = 65_536.0;
/// Slower speeds round too coarsely for a skin in proportion to them.
const LEAST_TOP: f32 = 1e-30;

/// An agent with good data, as others see it. A walker's vectors have no height.
#[derive(Clone, Copy)]
pub(super) struct Body<const N: usize> {
    pub(super) position: VecN<N>,
    pub(super) velocity: VecN<N>,
    pub(super) wish: VecN<N>,
    pub(super) wish_speed: f32,
    pub(super) radius: f32,
    /// Braking now, it stops at `velocity * coast`.
    pub(super) coast: f32,
    /// This step and the stop after it end within this distance.
    pub(super) reach: f32,
    pub(super) party: u8,
    pub(super) up: Option<Axis>,
    pub(super) scripted: bool,
    /// It is scripted or has no speed, so it will not give way.
    pub(super) fixed: bool,
}

/// What a body can do in this step.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The speed that manners work at. It is finite even if the motor's is not.
    pub(super) pace: f32,
    /// The greatest speed that it can have. A knock-back may fade.
    pub(super) top: f32,
    /// At any speed up to `top`, this step and the stop after it end within `velocity * horizon`.
    pub(super) horizon: f32,
}

impl Limits {
    #[inline]
    pub(super) fn new(motor: &Motor, speed: f32, wish_speed: f32, margin: f32, dt: f32) -> Self {
        let stroll = saturate(2.0 * margin / (dt + motor.response_time()));
        let pace = min(motor.max_speed(), max(wish_speed, stroll));
        let top = min(max(pace, speed), speed + motor.max_acceleration() * dt);
        Self { pace, top, horizon: dt + coast(top, motor, dt) }
    }
}

#[inline]
fn coast(speed: f32, motor: &Motor, dt: f32) -> f32 {
    min(speed / motor.max_acceleration() / 2.0, LONGEST_STOP * dt)
}

pub(super) fn is_scripted(motor: &Motor) -> bool {
    motor.max_acceleration() == 0.0
}

impl<const N: usize> Body<N> {
    /// `None` for a bad position or an endless radius.
    #[inline(always)]
    pub(super) fn of<V: Vector<N>>(agent: &Agent<V>, traffic: &Traffic, dt: f32) -> Option<Self> {
        let (Agent { party, motor, .. }, margin) = (*agent, traffic.margin());
        let (position, radius) = (sanitize::vector(agent.position)?, sanitize::limit(agent.radius));
        let velocity = motor.horizontal(VecN::of(agent.velocity).finite_or_zero());
        let (speed, scripted) = (velocity.polar().length, is_scripted(&motor));
        let (wish, wish_speed, coast, reach) = if scripted {
            (velocity, speed, 0.0, speed * dt)
        } else {
            let desired = motor.horizontal(VecN::of(agent.desired).finite_or_zero());
            let polar = desired.polar();
            let wish = polar.truncated_to(motor.max_speed()).unwrap_or(desired);
            let wish_speed = min(polar.length, motor.max_speed());
            let Limits { top, horizon, .. } = Limits::new(&motor, speed, wish_speed, margin, dt);
            (wish, wish_speed, coast(speed, &motor, dt), max(top, LEAST_TOP) * horizon)
        };
        radius.is_finite().then_some(Self {
            position: motor.horizontal(position),
            velocity,
            wish,
            wish_speed,
            radius,
            coast,
            reach,
            party,
            up: motor.up(),
            scripted,
            fixed: scripted || motor.max_speed() == 0.0,
        })
    }

    /// Its stopping segment runs from its position to here.
    #[inline]
    pub(super) fn stop(&self) -> VecN<N> {
        self.velocity * self.coast
    }

    /// The body as a walker with this up axis meets it.
    #[cold]
    pub(super) fn flattened(&self, up: Option<Axis>) -> Self {
        let (position, velocity) = (self.position.flattened(up), self.velocity.flattened(up));
        let wish = self.wish.flattened(up);
        Self { position, velocity, wish, wish_speed: wish.polar().length, ..*self }
    }
}

/// An agent and one neighbour.
pub(super) struct Pair<'a, const N: usize> {
    pub(super) own: &'a Body<N>,
    pub(super) other: &'a Body<N>,
    /// The unit vector to the neighbour.
    pub(super) toward: VecN<N>,
    pub(super) distance: f32,
    /// Between their surfaces. It is negative if they overlap.
    pub(super) gap: f32,
}

impl<'a, const N: usize> Pair<'a, N> {
    #[inline]
    pub(super) fn new(own: &'a Body<N>, other: &'a Body<N>) -> Self {
        let Polar { direction: toward, length: distance } =
            Polar::between(own.position, other.position);
        Self { own, other, toward, distance, gap: distance - (own.radius + other.radius) }
    }

    #[inline]
    pub(super) fn are_mates(&self) -> bool {
        self.own.party != 0 && self.own.party == self.other.party
    }
}
