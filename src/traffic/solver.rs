//! Chooses the next velocity of the agent in each lane. The solver collects the neighbors one at a
//! time, and then solves.
//!
//! One lane never affects another, and skipping a branch that no lane needs changes no bit. So the
//! results do not depend on the number of lanes, or on which agents are solved together.

use super::constraints::CollisionConstraints;
use super::impulses::{Impulses, Momentum};
use super::limits::{Limits, Motion, Motors};
use super::local_avoidance::LocalAvoidance;
use super::pair::Pair;
use super::progress::Progress;
use super::scales::Scales;
use super::settings::Traffic;
use super::sidestep::SidestepSums;
use super::step_state::StepState;
use super::wall_search::NearWalls;
use crate::behavior::coincident::COINCIDENT_DISTANCE;
use crate::math::{Lanes, VecN, vectorized};
use crate::walls::query::adapter::WallQuery;

/// The outcome of a step for the agent in each lane.
pub(super) struct Solution<const N: usize, L: Lanes = f32> {
    /// The velocity by which the agent moves. It is horizontal for a ground agent.
    pub(super) velocity: VecN<N, L>,
    /// The velocity that was asked of the motor.
    pub(super) requested: VecN<N, L>,
    /// The velocity that the motor would give if nothing were in the way.
    pub(super) preferred: VecN<N, L>,
    pub(super) progress: Progress<L>,
    /// The lanes in which the agent is ballistic or was hit by one that is, and their momentum.
    pub(super) momentum: Option<(L::Mask, Momentum<N, L>)>,
}

/// What non-kinematic agents have collected from their close neighbors, for local avoidance and for
/// the collision constraints.
pub(super) struct VelocitySolver<'a, const N: usize, L: Lanes> {
    own: &'a StepState<N, L>,
    motor: Motors<L>,
    walls: Option<NearWalls<'a, N, L>>,
    avoidance: LocalAvoidance<'a, N, L>,
    constraints: CollisionConstraints<N, L>,
    impulses: Impulses<N, L>,
    /// The sum of the directions in which to move away from coincident neighbors.
    pub(super) separation: VecN<N, L>,
}

impl<'a, const N: usize, L: Lanes> VelocitySolver<'a, N, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        traffic: &'a Traffic,
        own: &'a StepState<N, L>,
        motor: Motors<L>,
        walls: Option<&'a dyn WallQuery>,
        dt: f32,
    ) -> Self {
        let StepState { velocity, desired_speed, is_ballistic, .. } = *own;
        let motion = Motion { speed: velocity.polar().length, desired_speed, is_ballistic };
        let (limits, zero) =
            (Limits::new(&motor, motion, traffic.margin(), dt), own.radius.splat(0.0));
        let scales = Scales::new(traffic.margin(), limits.cruise_speed, dt);
        let walls = walls.map(|walls| NearWalls::new(traffic, own, walls, dt));
        Self {
            own,
            motor,
            avoidance: LocalAvoidance::new(traffic, own, scales, walls.as_ref()),
            walls,
            constraints: CollisionConstraints::new(own, limits, motor.max_acceleration, dt),
            impulses: Impulses::new(zero),
            separation: VecN::zero(zero),
        }
    }

    #[inline(always)]
    pub(super) fn scales(&self) -> &Scales<L> {
        &self.avoidance.scales
    }

    /// Returns the part of the agent's desired velocity that presses into a wall.
    #[inline(always)]
    pub(super) fn pressing(&self) -> VecN<N, L> {
        match &self.walls {
            Some(walls) => walls.pressing(),
            None => VecN::zero(self.own.radius),
        }
    }

    /// Adds a neighbor in some lanes. Returns those in which the two positions coincide, and adds
    /// nothing there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_neighbor(&mut self, other: &StepState<N, L>, lanes: L::Mask) -> L::Mask {
        let (mut own, mut other, flattened) = (self.own, other, &mut None);
        let (up, is_mixed) = (own.up.or(other.up), lanes & (own.is_ground ^ other.is_ground));
        if up.is_some() && L::any(is_mixed) {
            let pair: &(_, _) =
                flattened.insert((own.flattened(up, is_mixed), other.flattened(up, is_mixed)));
            (own, other) = (&pair.0, &pair.1);
        }
        let pair = Pair::new(own, other);
        let is_coincident = lanes & !pair.distance.is_above(COINCIDENT_DISTANCE);
        let lanes = lanes & !is_coincident;
        if !L::any(lanes) {
            return is_coincident;
        }
        self.avoidance.add(&pair, lanes);
        self.constraints.add(&pair, lanes);
        let may_hit = lanes & (own.is_ballistic | other.is_ballistic);
        if L::any(may_hit) {
            self.impulses.add(&pair, may_hit, self.walls.as_ref(), self.avoidance.scales.dt);
        }
        is_coincident
    }

    #[inline(never)]
    pub(super) fn solve(&self, sums: &SidestepSums<N, L>) -> Solution<N, L> {
        let Self { own, ref motor, ref avoidance, ref impulses, .. } = *self;
        let (walls, scales) = (self.walls.as_ref(), &avoidance.scales);
        vectorized!(own.radius, {
            let (is_steered, mut requested) = (!(own.is_direct | own.is_ballistic), own.desired);
            if L::any(is_steered) {
                requested = VecN::select(is_steered, self.steered_velocity(sums), requested);
            }
            let preferred = motor.drive(own.velocity, requested, scales.dt);
            let velocity = self.constraints.safe_velocity(preferred, walls);
            let (has_momentum, mut momentum) = (own.is_ballistic | impulses.lanes(), None);
            if L::any(has_momentum) {
                momentum = Some((
                    has_momentum,
                    impulses.momentum(own, motor, [requested, velocity], scales),
                ));
            }
            let progress = avoidance.progress(walls);
            Solution { velocity, requested, preferred, progress, momentum }
        })
    }

    /// Returns the velocity that local avoidance asks of the motor.
    #[inline(always)]
    fn steered_velocity(&self, sums: &SidestepSums<N, L>) -> VecN<N, L> {
        let Scales { cruise_speed, dt, .. } = self.avoidance.scales;
        let motor_lag = self.motor.response_time + dt;
        let mut velocity = self.avoidance.velocity(sums, motor_lag, self.walls.as_ref());
        let is_separating = !self.separation.is_zero();
        if L::any(is_separating) {
            let away =
                self.own.horizontal(self.separation).polar().direction * (cruise_speed * 0.5);
            velocity = VecN::select(is_separating, velocity + away, velocity);
        }
        self.own.horizontal(velocity.finite_or_zero().truncated(cruise_speed))
    }
}
