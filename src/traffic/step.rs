//! Advances one agent by one time step.

use super::agent::Agent;
use super::control::Control;
use super::impulses::Momentum;
use super::limits::Motors;
use super::progress::{ARRIVED, Progress};
use super::settings::Traffic;
use super::sidestep::Sidestep;
use super::solver::{Solution, VelocitySolver};
use super::step_state::StepState;
use crate::math::{Axis, VecN, Vector, sanitize};
use crate::walls::query::adapter::WallQueryAdapter;
use crate::walls::set::Walls;

/// An agent is pinned if a wall leaves it under this fraction of its speed.
const PINNED_FRACTION: f32 = 0.5;

/// What the solver has decided for one agent. See [`Solution`].
pub(super) struct Outcome<const N: usize> {
    pub(super) velocity: VecN<N>,
    pub(super) progress: Progress,
    pub(super) momentum: Option<Momentum<N, f32>>,
}

impl Traffic {
    /// Returns the agent after one step, in which it avoids other agents and walls. Its position,
    /// velocity and state change.
    ///
    /// ```text
    /// preferred = motor.drive(velocity, desired adjusted by local avoidance, dt)
    /// velocity  = the velocity nearest to preferred that hits no agent and no wall
    /// position  = position + velocity * dt
    /// ```
    ///
    /// A [knocked-back](Agent::knock_back) agent, and one that it hits, may move less than their
    /// new velocities say, so always use the returned position.
    ///
    /// Two agents that do not overlap will not overlap at any moment of the step, provided that
    /// neither is kinematic and these conditions hold. Each has the other in `others`. Both step
    /// from the same snapshot, with the same settings and `dt`. Both move exactly as the result
    /// says. The [guide](crate::guide::guarantees#crowds) gives the full guarantee.
    ///
    /// `others` may include the agent itself, because any agent at the same position is skipped.
    /// Two identical agents at one position therefore stay together, whereas
    /// [`batch::traffic`](crate::batch::traffic) separates them. If `dt` is not positive and
    /// finite, nothing moves. [`Agent`] describes the effect of other invalid input.
    ///
    /// # Examples
    /// ```
    /// use steermath::traffic::{Agent, Traffic};
    /// use steermath::walls::Walls;
    /// use steermath::{Motor, checked, distance};
    ///
    /// let traffic = checked!(Traffic::new(0.2, 3.0));
    /// let motor = checked!(Motor::new(2.0, 4.0, 0.1));
    /// let walls = Walls::new(&[]);
    /// let mut pair = [[-5.0, 0.0], [5.0, 0.0]].map(|start| Agent::new(start, 0.5, motor));
    /// (pair[0].desired, pair[1].desired) = ([2.0, 0.0], [-2.0, 0.0]);
    /// for _ in 0..300 {
    ///     let snapshot = pair;
    ///     for agent in &mut pair {
    ///         *agent = traffic.step(agent, &snapshot, &walls, 0.02);
    ///     }
    ///     assert!(distance(pair[0].position, pair[1].position) > 1.0);
    /// }
    /// assert!(pair[0].position[0] > 5.0);
    /// ```
    #[must_use]
    pub fn step<'b, V: Vector<N> + 'b, const N: usize>(
        &self,
        agent: &Agent<V>,
        others: impl IntoIterator<Item = &'b Agent<V>>,
        walls: &Walls<V>,
        dt: f32,
    ) -> Agent<V> {
        let mut next = *agent;
        let (mut others, mut crowd_up) = (others.into_iter(), None);
        if agent.control == Control::Kinematic {
            crowd_up = others.find_map(|other| other.motor.up());
        }
        apply_step(&mut next, crowd_up, walls, dt, || {
            if walls.conflicts_with::<N>(agent.motor.up()) {
                return None;
            }
            let own = StepState::of(agent, self, dt)?;
            let walls = WallQueryAdapter(walls);
            let motor = Motors::of(&agent.motor);
            let mut solver = VelocitySolver::new(self, &own, motor, walls.as_query(), dt);
            let mut sidestep = Sidestep::of(&own, solver.pressing());
            for other in others {
                // An agent has one ground plane, whatever up axis another ground agent has.
                let up = own.up.filter(|_| Axis::within::<N>(other.motor.up()).is_some());
                let motor = up.map_or(other.motor, |up| other.motor.on_ground(up));
                let Some(other) = StepState::with_motor(other, motor, self, dt) else {
                    continue;
                };
                sidestep.add(self, &other, true);
                solver.add_neighbor(&other, true);
            }
            let Solution { velocity, progress, momentum, .. } = solver.solve(&sidestep.sums);
            Some(Outcome { velocity, progress, momentum: momentum.map(|(_, momentum)| momentum) })
        });
        next
    }
}

/// Moves the agent by one step. If `solve` returns `None`, the agent stops where it is.
///
/// `solve` is not called for a kinematic agent. In 3D, unless its motor has an up axis, it meets
/// walls as a ground agent with the up axis `crowd_up` does.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn apply_step<V: Vector<N>, const N: usize>(
    agent: &mut Agent<V>,
    crowd_up: Option<Axis>,
    walls: &Walls<V>,
    dt: f32,
    solve: impl FnOnce() -> Option<Outcome<N>>,
) {
    let Agent { position, velocity, radius, motor, control, .. } = *agent;
    if let Some(state) = agent.changed_state() {
        agent.state = state;
    }
    agent.state.age_route();
    let is_kinematic = control == Control::Kinematic;
    let up = motor.up().or(crowd_up.filter(|_| is_kinematic && N == 3));
    let is_paused = sanitize::time_step(dt).is_none();
    if is_kinematic || !is_paused {
        (agent.state.is_knocked_back, agent.state.is_pinned) = (false, false);
    }
    if is_kinematic || is_paused {
        (agent.position, agent.velocity) = slide(walls, up, [position, velocity], radius, dt);
        return;
    }
    let step = solve().and_then(|Outcome { velocity: horizontal, progress, momentum }| {
        // An agent that is held still keeps its arrival.
        if motor.max_speed() > 0.0 {
            agent.state.progress = progress;
            agent.state.has_arrived_once |= progress.settled >= ARRIVED;
        }
        let old = VecN::of(velocity).finite_or_zero();
        let with_fall = |new: VecN<N>| motor.up().map_or(new, |up| new.with_axis_of(old, up));
        let next_position = (VecN::of(position) + with_fall(horizontal) * dt).finite()?.out();
        let Some(momentum) = momentum else {
            return Some((next_position, with_fall(horizontal).out()));
        };
        let (_, kept) =
            slide(walls, up, [position, with_fall(momentum.velocity).out()], radius, dt);
        let speed = motor.horizontal(VecN::of(kept)).polar().length;
        agent.state.is_knocked_back = speed > momentum.recovery_speed;
        agent.state.is_pinned =
            momentum.is_pinned || speed < PINNED_FRACTION * momentum.velocity.polar().length;
        Some((next_position, kept))
    });
    (agent.position, agent.velocity) = step.unwrap_or((position, VecN::<N>::ZERO.out()));
}

/// Returns a body's position and velocity after a step among the walls alone. It is not inlined,
/// which saves flash.
#[inline(never)]
fn slide<V: Vector<N>, const N: usize>(
    walls: &Walls<V>,
    up: Option<Axis>,
    [position, velocity]: [V; 2],
    radius: f32,
    dt: f32,
) -> (V, V) {
    walls.step_with_up_axis(up, position, velocity, radius, dt)
}
