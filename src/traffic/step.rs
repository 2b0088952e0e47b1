//! Advances one agent by one time step.

use super::agent::Agent;
use super::settings::Traffic;
use super::sidestep::Sidestep;
use super::solver::VelocitySolver;
use super::state::{StepState, is_kinematic};
use crate::math::{Axis, VecN, Vector, sanitize};
use crate::walls::query::adapter::WallQueryAdapter;
use crate::walls::set::Walls;

impl Traffic {
    /// Returns one agent's next position and velocity, avoiding other agents and walls.
    ///
    /// ```text
    /// preferred = motor.drive(velocity, desired adjusted by the right-of-way rules, dt)
    /// velocity  = the velocity nearest to preferred that hits no agent and no wall
    /// position  = position + velocity * dt
    /// ```
    ///
    /// Two agents that do not overlap will not overlap at any moment of the step, provided that
    /// neither is kinematic and these conditions hold. Each has the other in `others`. Both step
    /// from the same snapshot, with the same settings and `dt`. Both move exactly as the result
    /// says. The [guide](crate::guide::traffic) gives the full guarantee.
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
    ///         (agent.position, agent.velocity) = traffic.step(agent, &snapshot, &walls, 0.02);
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
    ) -> (V, V) {
        apply_step(agent, walls, dt, || {
            if walls.conflicts_with::<N>(agent.motor.up()) {
                return None;
            }
            let own = StepState::of(agent, self, dt)?;
            let mut sidestep = Sidestep::of(&own);
            let mut solver = VelocitySolver::new(self, &own, &agent.motor, dt);
            for other in others {
                // An agent has one ground plane, whatever up axis another ground agent has.
                let up = Axis::within::<N>(own.up)
                    .filter(|_| Axis::within::<N>(other.motor.up()).is_some());
                let motor = up.map_or(other.motor, |up| other.motor.on_ground(up));
                let Some(other) = StepState::of(&Agent { motor, ..*other }, self, dt) else {
                    continue;
                };
                sidestep.add(self, &other);
                solver.add_neighbor(&other);
            }
            Some(solver.solve(sidestep.sum, WallQueryAdapter(walls).as_query()))
        })
    }
}

/// Returns the agent's next position and velocity. `solve` returns the new horizontal velocity, and
/// is not called for a kinematic agent. If it returns `None`, the agent stops where it is.
#[inline]
pub(super) fn apply_step<V: Vector<N>, const N: usize>(
    agent: &Agent<V>,
    walls: &Walls<V>,
    dt: f32,
    solve: impl FnOnce() -> Option<VecN<N>>,
) -> (V, V) {
    let Agent { position, velocity, radius, motor, .. } = *agent;
    if is_kinematic(&motor) || sanitize::time_step(dt).is_none() {
        return walls.step_with_up_axis(motor.up(), position, velocity, radius, dt);
    }
    let step = solve().and_then(|horizontal| {
        let old = VecN::of(velocity).finite_or_zero();
        let next = motor.up().map_or(horizontal, |up| horizontal.with_axis_of(old, up));
        Some(((VecN::of(position) + next * dt).finite()?.out(), next.out()))
    });
    step.unwrap_or((position, VecN::<N>::ZERO.out()))
}
